"""A game of about a hundred lines has its own rules, and gets the rest of the program for nothing."""

import pytest

from referee.web import serving
from tests.bots.soundness import play_soundly
from tests.cli.conftest import referee
from tests.rules.skirmish.tables import AMBUSH, ambush
from tests.screens import on_screen, terminal
from tests.umpire import Umpire
from tests.web.clients import fetch

__all__ = ["ambush", "referee"]
pytestmark = pytest.mark.usefixtures("ambush")
OPENING = ("next", "= guards")
ONE_KILL = (*OPENING, "shoot a x", "= 5 4")


@pytest.mark.parametrize(("dice", "left"), [("4 4", {"x.1", "x.2"}), ("4 5", {"x.2"}), ("6 5", set())])
def test_each_five_or_six_kills_the_nearest_and_scores_its_points(ambush, dice, left):
    ambush.do(*OPENING, "shoot a x", f"= {dice}")
    assert ambush.models.keys() & {"x.1", "x.2"} == left
    assert ambush.state["score"] == {"guards": 2 * (2 - len(left)), "raiders": 0}


@pytest.mark.parametrize("order", ["shoot b y", "shoot x a"], ids=["through rocks", "at 14 inches"])
def test_a_shot_needs_sight_and_range(ambush, order):
    ambush.do(*OPENING)
    assert "has no shot" in ambush.refused(order)


def test_each_profile_has_its_own_move(ambush):
    ambush.do(*OPENING, "move b w", "move y w")
    assert (ambush.at("b.1"), ambush.at("y.1")) == ((20, 4), (18, 20))


def test_most_points_win_after_the_fourth_turn(ambush):
    ambush.do(*ONE_KILL, *OPENING * 3)
    assert (ambush.state["turn"], ambush.state["over"]) == (4, False)
    ambush.do("next")
    assert ambush.state["result"] == "Turn 4 was the last: the Guards win, 2 to 0."


def test_it_gets_undo_and_redo(ambush):
    before = ambush.do(*OPENING, "state").data
    after = ambush.do("move a 3n", "state").data
    assert ambush.do("undo", "state").data == before != after
    assert ambush.do("redo", "state").data == after


def test_it_gets_saves_that_resume_at_an_open_question(tmp_path):
    first = Umpire(AMBUSH, save=tmp_path / "game.referee")
    with first.game:
        first.do(*OPENING, "shoot a x")
    again = Umpire(tmp_path / "game.referee", seed=None)
    with again.game:
        again.do("= 6 6")
        assert set(again.models) == {"a.1", "a.2", "b.1", "y.1"}


def test_it_gets_help_and_explanations(ambush):
    assert "shoot a b" in ambush.do("help shoot").text
    assert "kills on 5 or more" in ambush.do("rule shooting").text
    assert "shooting" in ambush.do(*ONE_KILL, "why").text.lower()


def test_it_is_offered_no_bug_holes(ambush):
    ambush.refused("hole h1 10,10")
    assert ambush.game.vocabulary.get("hole") is None
    assert "hole" not in ambush.do("help").text.replace("whole", "")


def test_it_gets_a_hint_that_can_be_played(ambush):
    ambush.do(*OPENING)
    ambush.do(ambush.ask("hint")["hint"])
    assert [unit["side"] for unit in ambush.state["units"] if unit["activation"] == "active"] == ["guards"]


def test_the_random_bot_plays_a_whole_game(tmp_path):
    umpire = Umpire(AMBUSH, dice="auto", save=tmp_path / "game.referee")
    with umpire.game as game:
        umpire.do("bot all random")
        play_soundly(game)
        assert (umpire.state["turn"], umpire.state["over"]) == (4, True)
        orders = {word for entry in game.entries if "(bot)" in entry.text for word in entry.text.split()}
        assert {"move", "shoot"} <= orders


@on_screen
async def test_it_gets_the_table_screen(ambush):
    async with terminal(ambush.game) as keyboard:
        await keyboard.enter(*OPENING, "move b 6w")
        assert ambush.at("b.1") == (20, 4)
        assert "Ambush at the rocks" in keyboard.text()
        assert "Raiders to act: x y." in keyboard.text()


def test_it_gets_a_page_for_each_side(ambush, monkeypatch):
    monkeypatch.setattr(serving, "PORT", 0)
    with ambush.game as game:
        serving.Pages(game)
        links = ambush.do(*ONE_KILL, "serve; links").data["links"]
        assert list(links) == ["public", "guards", "raiders"]
        for link in links.values():
            assert "kills x.1" in fetch(link).text


def test_it_gets_printed_sheets(referee, tmp_path):
    assert referee("print", str(AMBUSH), "-o", str(tmp_path / "sheets.html")).status == 0
    sheets = (tmp_path / "sheets.html").read_text("utf-8")
    assert "Ambush at the rocks" in sheets
    assert "kills on 5 or more" in sheets
