"""The commands that a game has besides its ruleset's own, in the order of the help."""

from referee.engine.builtin import corrections, customising, hex_layout, layout, looks, positions
from referee.engine.commands.command import Command
from referee.engine.ruleset import AnyRuleset
from referee.engine.surfaces.hexes import HexSurface
from referee.game import standing
from referee.game.commands import controls, undo
from referee.game.commands.amending import amend
from referee.game.commands.own_scenarios import save, save_with_map
from referee.game.commands.tape import tape


def shared_commands(ruleset: AnyRuleset) -> list[Command]:
    anywhere = [
        *looks.COMMANDS,
        *corrections.COMMANDS,
        *customising.COMMANDS,
        *undo.COMMANDS,
        amend,
        *controls.COMMANDS,
        standing.ask,
    ]
    if ruleset.surface_type is HexSurface:
        return [*hex_layout.COMMANDS, *ruleset.fixture_commands, *anywhere, save_with_map]
    laying_out = [layout.terrain, layout.alter, *ruleset.fixture_commands, *customising.MEASURED]
    return [*corrections.MEASURED, *positions.COMMANDS, tape, *laying_out, *anywhere, save]
