"""The help's examples run in the game in hand."""

import pytest

from referee import open_game
from referee.files.folders import bundled
from tests.rules.skirmish.tables import ambush
from tests.umpire import Umpire

__all__ = ["ambush"]
TABLES = {
    "shock-force-blank": ["add a nuke-squad 20,10", "add b squad 10,30", "add w1 warriors 30,10", "hole h1 60,40"],
    "dirtside-blank": [
        "add a squad 20,10",
        "add b squad 10,30",
        "add e engineers 50,5",
        "add w1 pack 30,10",
        "hole h1 60,40",
    ],
    "ogre-blank": ["add o1 mk3 0820", "add h1 hvy 0810"],
}
FIRST = {"alter": "terrain {terrain} circle 40,40 3", "revive": "remove a.3", "redo": "roll d6; undo"}
"""What must have happened, for an example to make sense."""
SHARED = (
    "referee.engine.",
    "referee.mechanics.holes",
    "referee.game.commands.controls",
    "referee.game.commands.undo",
    "referee.bots.",
)


def shared_examples(game):
    commands = (c for c in game.vocabulary.commands if c.function.__module__.startswith(SHARED) and c.verb != "why")
    # An extension's examples need its own part of the game, such as a card's marker.
    return [e for c in commands for e in c.examples if not (c.extension and e in c.extension.examples)]


def refusals(umpire, examples):
    found = {}
    for example in examples:
        position = umpire.game.position
        for line in filter(None, FIRST.get(example.split()[0], "").split("; ")):
            umpire.do(line.format(terrain=next(iter(umpire.game.ruleset.book.terrain))))
        if not (reply := umpire.game.send(example)).ok:
            found[example] = reply.text
        umpire.game.position = position
    return found


@pytest.mark.parametrize("blank", TABLES)
def test_every_example_of_a_shared_command_is_accepted(blank, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    umpire = Umpire(blank, dice="auto")
    umpire.do(*TABLES[blank])
    assert refusals(umpire, shared_examples(umpire.game)) == {}


@pytest.mark.parametrize("scenario", sorted(path.stem for path in bundled("scenarios").glob("*.toml")))
def test_an_example_that_names_a_side_names_one_of_this_scenario(scenario):
    game = open_game(scenario, seed=1)
    own = {command.verb for command in game.ruleset.commands}
    shared = (command for command in game.vocabulary.commands if command.verb not in own)
    named = [
        word
        for command in shared
        for example in command.examples
        for term, word in game.vocabulary.parse_line(example)[0].matches[0].captures
        if term.argument == "side" and command.verb != "sync"
    ]
    assert named
    assert set(named) <= {*game.view.sides, "umpire"}


def test_a_new_game_gets_examples_in_its_own_words(ambush):
    examples = {command.verb: command.examples[0] for command in ambush.game.vocabulary.commands}
    ambush.do("next", "= guards")
    assert refusals(ambush, [examples[verb] for verb in ("add", "award", "bot", "change", "set", "terrain")]) == {}


@pytest.mark.parametrize("verb", ["place", "remove", "rotate", "rename"])
def test_the_help_of_a_game_with_no_holes_does_not_speak_of_them(ambush, verb):
    assert "hole" not in ambush.do(f"help {verb}").text
    assert "hole" not in Umpire("ogre-blank").game.send(f"help {verb}").text
