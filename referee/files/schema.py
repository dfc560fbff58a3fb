"""JSON Schemas, with which an editor can complete and check a file as it is typed."""

from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from referee.files.notes import field_notes
from referee.rules.registry import ruleset_named


class _WithNotes(GenerateJsonSchema):
    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        described = super().model_schema(schema)
        for key, note in field_notes(schema["cls"]).items():
            described["properties"][key]["description"] = note
        return described

    def field_title_should_be_set(self, schema: object) -> bool:
        return False


def scenario_schema(ruleset: str) -> dict[str, Any]:
    schema = ruleset_named(ruleset).scenario_type.model_json_schema(schema_generator=_WithNotes)
    schema["properties"]["house-rules"]["type"] = ["object", "string"]
    return {"$schema": _WithNotes.schema_dialect, **schema, "title": "Referee scenario", "required": ["ruleset"]}


def rules_schema(ruleset: str) -> dict[str, Any]:
    """House rules name only what they change, so nothing but the ruleset is required."""
    schema = ruleset_named(ruleset).book_type.model_json_schema(schema_generator=_WithNotes)
    for table in schema["$defs"].values():
        table.pop("required", None)
        table["properties"].pop("changed", None)
        table["properties"]["like"] = {"type": "string", "description": "For a new entry, the one to copy."}
    schema["properties"]["options"] = {"type": "object", "description": "Each option's new default."}
    return {"$schema": _WithNotes.schema_dialect, **schema, "title": "Referee house rules", "required": ["ruleset"]}
