"""The commands that a game has besides its ruleset's own, in the order of the help."""

from referee.engine.builtin import corrections, customising, hex_layout, layout, looks, positions
from referee.engine.commands.command import Command
from referee.engine.ruleset import AnyRuleset
from referee.game import controls, undo
from referee.game.own_scenarios import save, save_with_map
from referee.game.tape import tape


def shared_commands(ruleset: AnyRuleset) -> list[Command]:
    anywhere = [*looks.COMMANDS, *corrections.COMMANDS, *customising.COMMANDS, *undo.COMMANDS, *controls.COMMANDS]
    if ruleset.scenario.ON_HEXES:
        return [*hex_layout.COMMANDS, *anywhere, save_with_map]
    return [*corrections.MEASURED, *positions.COMMANDS, tape, *layout.COMMANDS, *customising.MEASURED, *anywhere, save]
