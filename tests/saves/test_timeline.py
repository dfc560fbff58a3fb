"""A save read back as turns, without whatever was taken back."""

from pathlib import Path

import pytest

from referee.saves.diffs import patched
from referee.saves.timeline import read_timeline
from tests.umpire import Umpire

FIELD = ("add a commander 10,10", "add w1 warrior 18,10", "add w2 warrior 30,10")


@pytest.fixture
def turns(tmp_path):
    def play(*lines):
        umpire = Umpire(save=tmp_path / "game.referee")
        with umpire.game:
            umpire.do(*FIELD, *lines)
        return read_timeline(tmp_path / "game.referee").turns

    return play


def said(turn):
    return [entry.text for entry in turn.entries if not entry.text.startswith("Added")]


def test_each_turn_has_the_table_at_its_end_and_what_was_said_in_it(turns):
    first, second = turns("place a.1 11,10; note One; next; note Two; place a.1 12,10")
    assert [(turn.state.turn, turn.state.models["a.1"].at.x) for turn in (first, second)] == [(1, 11), (2, 12)]
    assert said(first)[1:] == ["Note: One", "Did nothing: a, w1 and w2."]
    assert said(second)[0] == "Note: Two"


@pytest.mark.parametrize(
    ("lines", "notes"),
    [
        (["note 1", "note 2", "undo"], "1"),
        (["note 1; note 2; note 3", "undo"], "12"),
        (["note 1; note 2; undo; note 3"], "13"),
        (["note 1", "note 2", "undo; undo", "redo"], "1"),
        (["note 1", "next", "note 2", "undo", "undo", "note 3"], "13"),
        (["fire a w1!; note 1", "note 2", "undo"], "2"),
    ],
)
def test_what_was_undone_is_left_out(turns, lines, notes):
    (turn,) = turns(*lines)
    assert said(turn) == [f"Note: {number}" for number in notes]


@pytest.mark.parametrize("cancelling", [["undo", "note Next"], ["undo; note Next"], ["remove w2; undo; note Next"]])
def test_what_a_cancelled_command_said_before_its_question_is_left_out(turns, cancelling):
    (turn,) = turns("fire a w2!", *cancelling)
    assert said(turn) == ["Note: Next"]


def test_an_answered_command_keeps_what_it_said_before_its_question(turns):
    (turn,) = turns("fire a w2!; note After", "note Meanwhile", "= 13 v 12")
    assert [text.split()[0] for text in said(turn)] == ["Note:", "Overridden:", "The", "Points:", "The", "Note:"]
    assert turn.state.models["w2.1"].fate.how == "killed"


def test_undoing_the_end_of_a_chain_keeps_its_answered_start(turns):
    (turn,) = turns("fire a w1; note After", "= 13 v 12", "undo")
    assert said(turn) == [
        "The commander (a) killed the warrior w1.",
        "Points: M.I. +1, now 1.",
        "The commander (a) fires at the warrior w1: 13 v 12.",
    ]


def test_a_command_that_is_still_waiting_is_left_out(turns):
    (turn,) = turns("fire a w2!")
    assert said(turn) == []


def test_those_who_flee_as_a_turn_ends_are_lost_in_that_turn(tmp_path):
    umpire = Umpire(save=tmp_path / "game.referee")
    with umpire.game:
        umpire.do("add a squad 10,10", "remove a.1,a.2,a.3,a.4 killed", "next", "= 3 18")
    first, second = read_timeline(tmp_path / "game.referee").turns
    assert [name for name, model in first.state.models.items() if not model.fate] == ["a.6"]
    assert ["(a.5) fled" in " ".join(said(turn)) for turn in (first, second)] == [True, False]


@pytest.mark.parametrize("name", ["vip-hunt", "dirtside", "ogre"])
def test_the_table_after_each_step_is_that_of_its_changes_applied_whole(name):
    timeline = read_timeline(Path(__file__).parents[1] / "files" / "samples" / "format-1" / f"{name}.referee")
    state = timeline.opening
    assert len(timeline.steps) > 5
    for step in timeline.steps:
        assert step.state == (state := patched(state, step.record.event["changes"]))
