"""Writing the table as it stands to a scenario file that people can read and edit."""

import os
import textwrap
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomlkit
from pydantic import BaseModel

from referee.common.errors import Refusal
from referee.common.wording import reason, slug
from referee.engine.book import Squad
from referee.engine.forces import can_stand, places_of
from referee.engine.hex_table import LIES, HexBook
from referee.engine.play import AnyPlay
from referee.engine.scenario import ModelPlan, Scenario, TableSize, UnitPlan
from referee.engine.state import Model
from referee.engine.surfaces.inches import InchSurface
from referee.files.folders import check_file_name
from referee.files.house_rules import printed_book
from referee.files.notes import field_notes
from referee.files.toml_text import toml_section, toml_value
from referee.geometry.hex_map import HexMap, written_hexes
from referee.geometry.notation import decimal, direction_name
from referee.geometry.points import TOLERANCE, Point

_WIDTH = 110
_HOUSE = "house-rules"
_HEADER = """\
# A scenario for Referee. Check it after editing with: referee check FILE
"""
_POINTS = "# Points are X,Y in inches from the south-west corner.\n"
_MAP_HEADER = """\
# A hex map for Referee. Play on it with --map FILE, and check it after editing with: referee check FILE
# 0101-0305 is the block of hexes with those corners, and 0808/0809 is the side between two hexes.
"""


def scenario_of(play: AnyPlay, title: str) -> Scenario:
    """The game's scenario, with the table, the forces and the options as they are now."""
    options = {name: value for name, value in play.state.options.items() if value != play.book.options[name].choices[0]}
    scenario = play.scenario.but(title=title, options=options)
    with_surface = _with_table if scenario.SURFACE is InchSurface else _with_map
    return play.ruleset.as_scenario(play, with_surface(play, scenario))


def _with_map(play: AnyPlay, scenario: Scenario) -> Scenario:
    """A map that has been changed goes among the house rules."""
    name, house = play.state.map_name, scenario.house_rules
    if play.board.sheet.but(last_row=0) != _printed_map(play):
        house = {**house, "maps": {**house.get("maps", {}), name: _map_entry(play)}}
    summary = "A map of your own." if scenario.free_play else scenario.summary
    return scenario.but(summary=summary, map=name, house_rules=house)


def _printed_map(play: AnyPlay) -> HexMap | None:
    book = printed_book(play.book.ruleset)
    rule = book.maps.get(play.state.map_name) if isinstance(book, HexBook) else None
    return rule and rule.sheet()


def _map_entry(play: AnyPlay) -> dict[str, Any]:
    """The map as a house rule. That is merged with the ruleset's map, so kinds that have gone are written as empty."""
    sheet = play.board.sheet
    printed = _printed_map(play) or sheet
    entry = sheet.model_dump(by_alias=True, exclude={"last_row", "heights", *LIES})
    for lie in LIES:
        kinds, write = getattr(sheet, lie), written_hexes if lie == "terrain" else " ".join
        entry[lie] = {kind: write(kinds.get(kind, ())) for kind in {**getattr(printed, lie), **kinds}}
    # Our account of a stand-in does not fit the map that has replaced it.
    account = {"text": ""} if printed.stand_in and not sheet.stand_in else {}
    return entry | account | {"heights": [written_hexes(hexes) for hexes in sheet.heights]}


def map_text(play: AnyPlay) -> str:
    entry, book = _map_entry(play), play.book
    keys = {key: toml_value(value) for key, value in entry.items() if key not in LIES}
    maps = {play.state.map_name: keys | {lie: entry[lie] for lie in LIES if entry[lie]}}
    return f"{_MAP_HEADER}\n" + tomlkit.dumps({"format": book.format, "ruleset": book.ruleset, "maps": maps})


def _with_table(play: AnyPlay, scenario: Scenario) -> Scenario:
    state, units = play.state, dict[str, list[Model]]()
    for model in state.on_table():
        units.setdefault(model.home, []).append(model)
    return scenario.but(
        summary=scenario.summary if scenario.units or scenario.terrain else "A table of your own.",
        table=TableSize(width=state.width, depth=state.depth),
        terrain=state.terrain,
        **{sort: getattr(state, sort) for sort in scenario.FIXTURES},
        units=tuple(_plan(play, name, units[name]) for name in state.units if name in units),
    )


def _plan(play: AnyPlay, name: str, models: Sequence[Model]) -> UnitPlan:
    """A ready-made squad that still stands in its ranks takes one line. Any other is listed model by model."""
    unit, facing = play.state.units[name], models[0].facing
    in_order = all(m.number == i and m.facing == facing and not m.climbed for i, m in enumerate(models, start=1))
    alone = {models[0].profile: Squad(models=(models[0].profile,))}
    for squad_name, squad in {**alone, **play.book.squads}.items():
        if in_order and squad.models == tuple(model.profile for model in models):
            middle = Point(0, 0).shifted(places_of(play, squad, Point(0, 0), facing)[0], models[0].at)
            places = zip(places_of(play, squad, middle, facing), models, strict=True)
            if all(place.distance(model.at) < TOLERANCE and _undisturbed(play, model) for place, model in places):
                return UnitPlan(
                    name=name, title=unit.title, colour=unit.colour, squad=squad_name, at=middle, facing=facing
                )
    plans, highest = [], 0
    for model in models:
        number = None if model.number == highest + 1 else model.number
        plans.append(
            ModelPlan(profile=model.profile, at=model.at, facing=model.facing, roof=model.climbed, number=number)
        )
        highest = max(highest, model.number)
    return UnitPlan(name=name, title=unit.title, colour=unit.colour, models=tuple(plans))


def _undisturbed(play: AnyPlay, model: Model) -> bool:
    """Whether setting its squad down again would leave this model just where it is."""
    base = play.base(model)
    return len(play.crowd.around(base.at, base.radius)) == 1 and can_stand(play, model.profile)(model.at)


def scenario_text(scenario: Scenario) -> str:
    header, notes = _HEADER, field_notes(type(scenario))
    values = {"format": scenario.format, **_plain(scenario)}
    if scenario.SURFACE is InchSurface:
        # The table's size is the first thing that anyone looks for, so it is written even if it is the default.
        header, values["table"] = header + _POINTS, {key: _plain(value) for key, value in scenario.table}
    order = [field.alias for field in type(scenario).model_fields.values()]

    def position(key: str) -> tuple[bool, int]:
        """Sections come last, since TOML gives a [section] all that follows it. Fixtures follow the terrain."""
        return isinstance(values[key], dict), order.index("terrain" if key in scenario.FIXTURES else key)

    blocks = [header]
    for key in sorted(values, key=position):
        value = values[key]
        comment = textwrap.wrap(notes.get(key, ""), _WIDTH, initial_indent="# ", subsequent_indent="# ")
        if comment or isinstance(value, dict | list) or key == "format":
            blocks.append("\n")
        item = toml_section(value, depth=2 if key == _HOUSE else 1) if isinstance(value, dict) else toml_value(value)
        blocks.append("\n".join([*comment, tomlkit.dumps({key: item}).lstrip()]))
    return "".join(blocks)


def _plain(value: Any, key: str = "") -> Any:
    """Plain data without its defaults, and with points and directions as they are typed."""
    if isinstance(value, BaseModel):
        fields = type(value).model_fields
        given = {fields[name].alias or name: inner for name, inner in value if inner != fields[name].default}
        return {name: _plain(inner, name) for name, inner in given.items()}
    if isinstance(value, Point):
        return ",".join(map(decimal, value))
    if isinstance(value, dict):
        return {name: _plain(inner) for name, inner in value.items()}
    if isinstance(value, tuple | list):
        return [_plain(inner) for inner in value]
    if key == "facing":
        return direction_name(value)
    return int(value) if isinstance(value, float) and value.is_integer() else value


def copied_text(text: str, title: str, house_rules: Mapping[str, Any]) -> str:
    """A scenario's text under a new title, with its comments and layout kept.

    House rules from a file beside it are written in, as the copy may go to another folder.
    """
    document = tomlkit.parse(text)
    keys = {slug(key): key for key in document}
    document[keys.get("title", "title")] = title
    if not isinstance(document.get(keys.get(_HOUSE, _HOUSE)), str):
        return document.as_string()
    del document[keys[_HOUSE]]
    document[_HOUSE] = toml_section(house_rules, depth=2)
    return document.as_string()


def write_file(path: Path, text: str) -> None:
    """A write that fails leaves any earlier file whole. One that succeeds keeps the earlier file as .bak."""
    check_file_name(path, Refusal)
    draft = path.with_name(f".{path.name}.new")
    try:
        with draft.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            path.with_name(f"{path.name}.bak").write_bytes(path.read_bytes())
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise Refusal(
            f"Cannot write {path}: {reason(error)}. Choose a folder that exists and can be written to."
        ) from None
