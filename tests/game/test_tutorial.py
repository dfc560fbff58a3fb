"""The tutorial, and the coach that walks a learner through it."""

import random

import pytest

from tests.umpire import Umpire

TOO_FAR = "move b 14e"
PROMISES = {
    "place b 4,11": "Placed b",
    "initiative mi": "M.I. to act",
    "sight a w1": "clear",
    "move a 7e; reserve a": "on reserve",
    "move w1 to a": "Reserve fire at w1",
    "= a kill 2": "killed",
    TOO_FAR: 'needs 14" and has 9"',
    "undo": "Put w1.1",
    "redo": "Redone: move w1 to a",
    "= 5 v 3": "M.I. go first",
    "odds a w1": "% to kill",
    "add w3 warrior 16,19": "Added w3.1",
    "fire a w1 shots 3": "M.I. to roll",
    "fire a w3 kill 1": "killed the warrior w3",
    "place air 31,14": "marker at 31,14",
    "mark b reserve": "marked reserve",
    "strike grenade w2 kill 1": "killed",
    "move a.mg 3e": '3" east',
    "= kill 2": "killed",
    "why": "house",
    "move w2 16w!": "Overridden",
    "search b": "finds a nuke",
    "= w2": "Put its marker at",
    "= mi": "M.I. go first",
    "blast air w2": "w2.1",
    "nuke a h1": "h1 is sealed",
    "rule cover": "Soft cover",
    "score": "Warrior killed",
}


def learner(**arguments):
    return Umpire("tutorial", **{"dice": "auto", **arguments})


def follow(umpire, until=None):
    """Types what the coach asks for. Returns each step with its reply."""
    taken = []
    while (step := umpire.game.tutorial.step) and step.type != until:
        assert len(taken) < 100, f"Stuck at {step.type}"
        reply = umpire.game.send(step.type)
        assert "fault of its own" not in reply.text
        taken.append((step, reply))
        if step.type == "next" and not reply.ok and umpire.question:
            umpire.defaults()
    return taken


@pytest.mark.parametrize("seed", range(20))
def test_the_tutorial_does_what_each_step_says_whatever_the_dice(seed):
    umpire = learner(seed=seed)
    taken = follow(umpire)
    assert [step for step, _ in taken] == list(umpire.game.ruleset.scenario.steps)
    assert [step.type for step, reply in taken if not reply.ok] == [TOO_FAR]
    said = {step.type: reply.text + (reply.question.text if reply.question else "") for step, reply in taken}
    assert [line for line, words in PROMISES.items() if words not in said[line]] == []
    nexts = [reply.text for step, reply in taken if step.type == "next"]
    for text, words in zip(nexts, ["Turn 1", "Turn 2", "Air Support", "Air strike", "Turn 4", "M.I. win"], strict=True):
        assert words in text
    assert not any("Out of order" in reply.text or "Taken as declared" in reply.text for _, reply in taken)
    assert "M.I. hold" in nexts[-1]


def test_the_advice_numbers_the_step_and_gives_the_line_to_type():
    umpire = learner()
    umpire.do("briefing")
    assert umpire.game.tutorial.advice.startswith("Step 2 of ")
    assert umpire.game.tutorial.advice.endswith("Type: place b 4,11")


def test_a_step_is_done_by_its_verb_in_any_form_and_not_by_a_slip_or_another_command():
    umpire = learner()
    umpire.do("briefing", "help")
    umpire.refused("place z 4,11")
    assert umpire.game.tutorial.step.type == "place b 4,11"
    umpire.do("p b 5,10")
    assert umpire.game.tutorial.step.type == "next"


def test_a_new_turn_skips_the_steps_that_are_left():
    umpire = learner()
    umpire.do("next")
    assert umpire.game.tutorial.step.type == "initiative mi"


def test_undoing_a_turn_leads_back_to_it_and_sets_its_steps_again():
    umpire = learner()
    follow(umpire, until="place air 31,14")
    umpire.do("undo")
    assert umpire.game.tutorial.step.type == "next"
    umpire.do("next")
    assert umpire.game.tutorial.step.type == "= w2"


def test_the_coach_does_not_run_ahead_of_a_turn_that_is_not_over():
    umpire = learner()
    follow(umpire, until="dice table")
    umpire.do("dice table", "roll 2d6")
    umpire.refused("next")
    assert "Play on" in umpire.game.tutorial.advice
    assert umpire.game.tutorial.step.type == "next"


def test_a_reopened_tutorial_carries_on_to_its_end(tmp_path):
    umpire = learner(save=tmp_path / "lesson.save")
    follow(umpire, until="= kill 2")
    umpire.game.close()
    umpire = Umpire(tmp_path / "lesson.save", seed=None, dice=None)
    follow(umpire)
    assert umpire.state["over"]
    umpire.game.close()


def test_a_scenario_with_no_steps_has_no_advice(umpire):
    assert umpire.game.tutorial.advice == ""


STRAYS = ["next", "undo", "undo", "=", "remove w1 killed", "remove a", "dice table", "charge w2 b", "nuke a w1", "hm"]


@pytest.mark.parametrize("seed", range(12))
def test_a_learner_who_strays_is_still_led_to_the_last_turn(seed):
    umpire, rng = learner(seed=seed), random.Random(seed)
    for _ in range(rng.randint(5, 30)):
        step = umpire.game.tutorial.step
        umpire.game.send(step.type if step and rng.random() < 0.7 else rng.choice(STRAYS))
    follow(umpire)
    assert umpire.state["turn"] == 4
