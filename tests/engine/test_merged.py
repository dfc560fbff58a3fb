"""Several rolls as one question."""

import pytest

from referee.chance.dice import D6
from referee.common.errors import Refusal
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.merged import ask_together, part_of
from referee.engine.questions import roll_question


@command(Kind.ORDER, "test")
def three_tests(play):
    def all_sixes(answer, parts):
        return [part.read("6") for part in parts] if answer == "pass" else None

    parts = [roll_question(play.streams, f"Test {name}", D6) for name in "xyz"]
    play.data["totals"] = [throw.total for throw in ask_together(play, "Three tests.", parts, outcome=all_sixes)]


@pytest.fixture
def asked(umpire):
    umpire.game.learn([three_tests])
    assert all(f"Test {name}" in umpire.do("test" if name == "x" else "state").question.text for name in "xyz")
    return umpire


@pytest.mark.parametrize(
    ("answers", "totals"),
    [
        (["1 / 2 / 3"], [1, 2, 3]),
        (["1 2 3"], [1, 2, 3]),
        (["1", "2/3"], [1, 2, 3]),
        (["1", "2", "3"], [1, 2, 3]),
        (["pass"], [6, 6, 6]),
        (["1", "pass"], [1, 6, 6]),
    ],
)
def test_it_takes_all_its_parts_or_one_at_a_time_or_its_outcome(asked, answers, totals):
    reply = asked.do(*(f"= {answer}" for answer in answers))
    assert (reply.data["totals"], reply.question) == (totals, None)


def test_the_default_takes_one_part_and_rest_takes_them_all(asked):
    assert "Test x" not in asked.do("=").question.text
    assert len(asked.do("= rest").data["totals"]) == 3


def test_more_answers_than_parts_are_refused(asked):
    asked.refused("= 1 / 2 / 3 / 4")


@command(Kind.ORDER, "test")
def rolls_until_a_six(play):
    with part_of("the search", "Go on if you like."):
        play.data["totals"] = totals = []
        while 6 not in totals:
            totals.append(play.roll(f"Try {len(totals) + 1}", D6).total)
    play.roll("Afterwards", D6)


@pytest.fixture
def searching(umpire):
    umpire.game.learn([rolls_until_a_six])
    assert "Go on if you like." in umpire.do("test").question.text
    return umpire


@pytest.mark.parametrize("answers", [["1 2 6"], ["1 / 2 / 6"], ["1, 2", "6"], ["1", "2", "6"], ["one two six"]])
def test_an_answer_runs_on_through_questions_that_turn_on_it(searching, answers):
    reply = searching.do(*(f"= {answer}" for answer in answers))
    assert reply.data["totals"] == [1, 2, 6]
    assert "Afterwards" in reply.question.text


@pytest.mark.parametrize(("answer", "cause"), [("1 6 2", "Nothing more is asked"), ("1 7", "no 7")])
def test_an_answer_stops_at_the_end_of_its_event_and_is_refused_whole(searching, answer, cause):
    assert cause in searching.refused(f"= {answer}")


def test_an_answer_that_makes_no_sense_is_refused_even_if_its_rule_would_try_another_way(umpire):
    @command(Kind.ORDER, "persist")
    def persist(play):
        try:
            play.roll("First way", D6)
        except Refusal:
            play.roll("Second way", D6)

    umpire.game.learn([persist])
    umpire.do("persist")
    assert "not a roll" in umpire.refused("= gibberish")
