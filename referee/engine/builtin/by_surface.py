"""The commands that lay out each kind of surface and correct what is on it, in the order that `help` lists them."""

from collections.abc import Sequence

from referee.engine.builtin import corrections, customising, hex_layout, layout, positions
from referee.engine.commands.command import Command
from referee.engine.ruleset import AnyRuleset
from referee.engine.surfaces.hexes import HexSurface


def surface_commands(ruleset: AnyRuleset, measuring: Sequence[Command] = ()) -> list[Command]:
    """`measuring` are an upper layer's commands that need a tape, and so are left out on hexes."""
    if ruleset.surface_type is HexSurface:
        return [*hex_layout.COMMANDS, *ruleset.fixture_commands]
    placing = [*corrections.MEASURED, *positions.COMMANDS, *measuring]
    return [*placing, layout.terrain, *ruleset.fixture_commands, *customising.MEASURED]
