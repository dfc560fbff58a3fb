import pytest

from referee.game.commands.help import reference
from tests.game.positions import DUEL


def test_every_declared_example_parses_and_uses_its_own_command(umpire):
    vocabulary = umpire.game.vocabulary
    for command in vocabulary.commands:
        for example in command.examples:
            calls = vocabulary.parse_line(example)
            assert command in [call.command for call in calls], example
            assert all(call.matches for call in calls), example


def test_no_two_commands_share_a_word(umpire):
    words = [word for command in umpire.game.vocabulary.commands for word in (command.verb, *command.aliases)]
    assert len(words) == len(set(words))


def test_every_command_is_in_the_help_and_the_reference(umpire):
    overview, manual = umpire.do("help").text, reference(umpire.game.vocabulary)
    for command in umpire.game.vocabulary.commands:
        assert command.summary
        assert f"\n  {command.verb}" in overview
        assert f"### {command.verb}\n" in manual
        assert command.examples[0] in umpire.do(f"help {command.verb}").text


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("mvoe a 3e", "Did you mean move?"),
        ("help udno", "Did you mean undo?"),
        ("xyzzy", "Type help"),
        ("sight a 1w", "Expected a target"),
        ("sight a ww1", "Did you mean w1?"),
        ("sight a.7 w1", "It has a.1"),
        ("add b troper 3,3", "Did you mean trooper?"),
        ("terrain wods circle 3,3 1", "Did you mean woods?"),
        ("terrain woods cirle 3,3 1", "Did you mean circle?"),
        ("set ruot-tests off", "Did you mean rout-tests?"),
        ("set rout-tests maybe", "Choose on or off"),
        ("rule covr", "Did you mean cover?"),
        ("view bgus", "Did you mean bugs?"),
        ("add b trooper", "missing at the end: a point"),
        ("undo sideways", "more than the command takes"),
        ("add b trooper 30,5,20", "ambiguous"),
        ("move a 4,5e", "Write 4.5e"),
        ("terrain woods circle 30,30 4,5", "Write 4.5"),
        ("place a 72.04,3", "72.04,3 is off the table"),
    ],
)
def test_a_slip_is_answered_with_its_cure(umpire, line, cure):
    umpire.do(*DUEL)
    assert cure in umpire.refused(line)


@pytest.mark.parametrize("ending", ["facing e roof", "roof facing e"])
def test_optional_parts_come_in_any_order(umpire, ending):
    umpire.do("terrain bunker rect 20,20 30,30", "add t1 tanker 5,5", f"place t1 25,25 {ending}")
    assert (umpire.models["t1.1"]["facing"], umpire.models["t1.1"]["level"]) == (90, 1)
