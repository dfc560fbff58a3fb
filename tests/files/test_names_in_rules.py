"""A name that the rules lack is a fault."""

import pytest

from referee import open_game
from referee.common.faults import Faults
from referee.files.house_rules import house_book
from referee.tui import screen_commands


def faults_in(ruleset, **changes):
    house_book(ruleset, changes, faults := Faults())
    return {".".join(map(str, fault.path)): fault.message for fault in faults}


@pytest.mark.parametrize(
    ("ruleset", "changes", "key"),
    [
        ("shock-force", {"profiles": {"mech": {"mobility": "pogo"}}}, "profiles.mech.mobility"),
        ("dirtside", {"profiles": {"transport": {"mobility": "pogo"}}}, "profiles.transport.mobility"),
        ("ogre", {"profiles": {"hvy": {"mobility": "pogo"}}}, "profiles.hvy.mobility"),
        ("shock-force", {"terrain": {"woods": {"crossing": {"pogo": "barred"}}}}, "terrain.woods.crossing.pogo"),
        ("dirtside", {"terrain": {"swamp": {"going": {"pogo": "poor"}}}}, "terrain.swamp.going.pogo"),
        ("dirtside", {"rules": {"movement": {"open": {"pogo": "easy"}}}}, "rules.movement.open.pogo"),
        ("ogre", {"terrain": {"forest": {"barred": ["pogo"]}}}, "terrain.forest.barred"),
        ("ogre", {"terrain": {"forest": {"cost": {"pogo": 2}}}}, "terrain.forest.cost.pogo"),
        ("shock-force", {"rules": {"cohesion": {"audience": "pogo"}}}, "rules.cohesion.audience"),
        ("shock-force", {"profiles": {"mech": {"audience": "pogo"}}}, "profiles.mech.audience"),
        ("shock-force", {"words": {"pogo": ["boing"]}}, "words.pogo"),
        ("shock-force", {"words": {"remove-pogo": ["boing"]}}, "words.remove-pogo"),
    ],
)
def test_a_name_that_the_rules_lack_is_a_fault_at_its_key(ruleset, changes, key):
    faults = faults_in(ruleset, **changes)
    assert list(faults) == [key]
    assert "pogo" in faults[key]


def test_a_mobility_of_ones_own_is_legal_once_terrain_says_how_it_moves():
    own = {"profiles": {"mech": {"mobility": "pogo"}}, "terrain": {"cliff": {"crossing": {"pogo": "free"}}}}
    assert faults_in("shock-force", **own) == {}


@pytest.mark.parametrize(("plain", "meant"), [("shoot", "fire"), ("tankr", "tanker")])
def test_a_word_that_is_not_the_plain_form_is_given_it(plain, meant):
    assert f"Did you mean {meant}?" in faults_in("shock-force", words={plain: ["blat"]})[f"words.{plain}"]


@pytest.mark.parametrize("ruleset", ["shock-force", "dirtside", "ogre"])
def test_every_command_and_every_word_of_a_rulesets_own_may_be_given_other_ways_of_saying_it(ruleset):
    game = open_game(f"{ruleset}-blank")
    verbs = [command.verb for command in (*game.vocabulary.commands, *screen_commands.COMMANDS)]
    words = [*verbs, *game.ruleset.book.recruits(), *game.ruleset.book.terrain, *game.view.sides, "remove-killed"]
    assert faults_in(ruleset, words={word: ["blat"] for word in words}) == {}
