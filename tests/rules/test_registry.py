"""The rules know what a scenario's file says, and never which scenario it is."""

import ast
from pathlib import Path

import referee
from referee.rules import registry


def names_a_scenario(path):
    nodes = ast.walk(ast.parse(path.read_text("utf-8")))
    return any(isinstance(node, ast.Constant) and node.value in registry.SCENARIOS for node in nodes)


def test_only_the_registry_names_a_scenario():
    modules = Path(referee.__file__).parent.rglob("*.py")
    assert list(filter(names_a_scenario, modules)) == [Path(registry.__file__)]
