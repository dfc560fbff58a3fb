"""Markers, the score, and how a game ends."""

from collections import Counter

import pytest

from tests.rules.dirtside.tables import Table


def worths(table, viewer):
    return {marker["name"]: marker["worth"] for marker in table.seen_by(viewer)["objectives"]}


def test_markers_are_drawn_from_a_pool_of_fourteen():
    table = Table(*(f"objective {x},10" for x in range(1, 8)), *(f"hole {x},40" for x in range(1, 15, 2)))
    assert Counter(worths(table, "umpire").values()) == {1: 7, 2: 4, 3: 3}
    table.do("objective 30,30")
    assert worths(table, "umpire")["o8"] in (1, 2, 3)


@pytest.mark.parametrize(("y", "score"), [(11, 2), (11.01, 0)])
def test_a_marker_is_taken_by_passing_within_an_inch(y, score):
    table = Table(f"objective 15,{y} worth 2", "add a combat-suit 10,10", "move a 10e")
    assert table.state["score"] == {"mi": score, "bugs": 0}


def test_only_those_who_have_held_a_marker_know_its_worth():
    table = Table(
        "objective 15,10 worth 2 held bugs", "objective 50,10 worth 3", "add a combat-suit 10,10", "view public"
    )
    assert (worths(table, "mi"), worths(table, "bugs")) == ({"o1": None, "o2": None}, {"o1": 2, "o2": None})
    table.do("view public")
    assert "worth" not in table.do("move a 10e").text
    assert [worths(table, viewer)["o1"] for viewer in ("mi", "bugs", "public")] == [2, 2, None]


def test_a_marker_stays_put_and_can_be_retaken():
    table = Table("objective 15,10 worth 2", "add a combat-suit 10,10", "add w worker 15,14", "move a 10e", "move w 8s")
    assert table.state["objectives"] == [{"name": "o1", "x": 15, "y": 10, "worth": 2, "holder": "bugs"}]


def test_a_marker_is_not_taken_from_below():
    table = Table("objective 15,10 worth 2 held mi", "tunnel 10,10 30,10", "swarm w1 4 1", "move w1 e")
    assert table.state["score"] == {"mi": 2, "bugs": 0}


@pytest.mark.parametrize(("worth", "result"), [(1, "the Bugs win, 2 to 1"), (2, "a draw, 2 to 2"), (3, "the M.I. win")])
def test_the_higher_total_wins_and_equal_totals_draw(worth, result):
    table = Table(f"objective 15,10 worth {worth} held mi", "hole h1 40,40", "objective h1 worth 2", "view public")
    assert result in table.do("end").text
    assert table.state["score"] == {"mi": worth, "bugs": 2}
    assert "The game is over" in table.refused("next")


def test_the_final_score_counts_a_brain_that_was_killed_unseen():
    table = Table("tunnel 10,10 30,10", "add b1 brain 5,5", "bury b1 tun1", "objective b1 worth 3", "remove b1 killed")
    table.do("end")
    assert table.seen_by("public")["score"] == {"mi": 3, "bugs": 0}


@pytest.mark.parametrize("game", ["bug-hunt", "counterattack"])
def test_an_attacker_may_end_the_game_at_any_time_once_it_has_begun(game):
    table = Table(game=game)
    assert "has not begun" in table.refused("end")
    table.do("next", "end")
    assert table.state["over"]


def test_a_meeting_is_ended_only_with_more_than_half_of_the_surface_markers():
    table = Table("next", game="meeting-engagement")
    table.defaults()
    table.do("reveal h1")
    assert "more than half of the 8 markers" in table.refused("end")
    table.do("objective o7 held mi", "end")
    assert table.state["over"]


@pytest.mark.parametrize(("setting", "over"), [("2", True), ("0", False), ("scenario", False)])
def test_the_option_for_the_last_turn(setting, over):
    assert Table("next", "next", "next", game="bug-hunt", options={"turns": setting}).state["over"] is over


@pytest.mark.parametrize(
    ("game", "setting", "over"),
    [
        ("bug-hunt", "scenario", True),
        ("bug-hunt", "off", False),
        ("attack-defence", "scenario", False),
        ("attack-defence", "on", True),
    ],
)
def test_closing_every_starting_hole_wins_at_once(game, setting, over):
    table = Table("next", game=game, options={"sudden-victory": setting})
    table.defaults()
    *others, last = table.holes
    table.do(*(f"hole {name} sealed" for name in others))
    assert not table.state["over"]
    table.do(f"hole {last} sealed")
    assert table.state["over"] is over
    table.do(f"hole {last} open")
    assert not table.state["over"]


def test_the_sudden_victory_needs_a_starting_hole():
    table = Table("next", "open w1", "hole h1 sealed", game="counterattack")
    assert not table.state["over"]


def test_a_closure_by_the_bugs_own_nuke_counts_toward_the_sudden_victory():
    table = Table("hole h1 30,30", "mine 31,30", "add b1 brain 60,40", options={"sudden-victory": "on"})
    assert "the M.I. win" in table.do("detonate mine1").text
