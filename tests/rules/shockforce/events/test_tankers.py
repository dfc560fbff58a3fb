"""Shaking Ground."""

import pytest

from tests.rules.shockforce.tables import near, scenario, table


def shaking(folder, *models, card="shaking 5", marker="20,20", orders=()):
    """At the end of the card's turn."""
    umpire = scenario(folder, f'turns = 5\nevents = [["{card}"]]', *models)
    umpire.draw(card)
    assert "Bugs: where" in umpire.question
    umpire.do(f"= {marker}")
    umpire.defaults()
    umpire.do(*orders, "next")
    return umpire


@pytest.mark.parametrize(("needs", "roll", "comes"), [(4, 3, False), (4, 4, True), (5, 6, True), (6, 5, False)])
def test_a_tanker_comes_only_on_the_cards_number_or_more(tmp_path, needs, roll, comes):
    umpire = shaking(tmp_path, card=f"shaking {needs}")
    umpire.do(f"= {roll}")
    umpire.defaults()
    assert ("t1.1" in umpire.models) == comes


def test_an_automatic_card_needs_no_roll(tmp_path):
    assert "scatter die" in shaking(tmp_path, card="shaking").question


def test_an_eruption_attacks_those_under_it_shoves_them_aside_and_draws_fire_before_it_flames(tmp_path):
    troopers = "add a trooper 25,20; add b trooper 24,22.4; add c trooper 24,17.4"
    umpire = shaking(tmp_path, troopers, orders=["reserve a", "reserve b", "reserve c"])
    umpire.do("= 5", "= 3h 4")
    assert umpire.dice_asked.count("2d6 v 2d6") == 2
    umpire.do("= 7 v 7, 5 v 9", "= e")
    places = [umpire.at(name) for name in ("t1.1", "a.1", "b.1", "c.1")]
    assert places == [near(24, 20), near(26.5, 20), near(24, 22.5), near(24, 17.4)]
    assert ["reserve" in umpire.status(name) for name in ("a.1", "b.1", "c.1")] == [False, False, True]
    assert "c (1 shot)" in umpire.question
    umpire.do("= c miss")
    assert "flame" in umpire.question
    umpire.do("= a", "= 10 v 5")
    assert (umpire.question, umpire.score) == (None, (0, 5))


def test_an_eruptions_kills_score_for_the_bugs(tmp_path):
    umpire = shaking(tmp_path, "add a commander 21,20")
    umpire.do("= 6", "= hit", "= 9 v 8")
    assert umpire.score == (0, 10)


def test_a_tanker_shot_as_it_surfaces_does_not_flame(tmp_path):
    umpire = shaking(tmp_path, "add a mg 28,20", orders=["reserve a"])
    umpire.do("= 6", "= hit", "= a", "= a kill")
    assert (umpire.question, umpire.score) == (None, (10, 0))


def test_a_tanker_that_faces_away_has_nobody_to_flame(tmp_path):
    umpire = shaking(tmp_path, "add a mg 28,20")
    umpire.do("= 6", "= hit", "= w")
    assert umpire.question is None


def test_a_tanker_under_a_bunker_comes_up_beside_it(tmp_path):
    umpire = shaking(tmp_path, "terrain bunker rect 18,10 30,30", "add a trooper 19,20")
    umpire.do("= 6", "= hit", "= e")
    assert 15 < umpire.at("t1.1")[0] <= 16.001
    assert (umpire.question, umpire.at("a.1")) == (None, (19, 20))


def test_a_tanker_that_scatters_off_the_table_comes_up_on_its_edge(tmp_path):
    umpire = shaking(tmp_path, marker="3,20")
    umpire.do("= 6", "= w 9", "= e")
    assert umpire.at("t1.1") == near(2, 20)


@pytest.mark.parametrize(("loss", "ignored"), [("note none", True), ("remove t2 killed", False)])
def test_the_card_is_ignored_while_both_tankers_are_up(tmp_path, loss, ignored):
    umpire = scenario(tmp_path, 'turns = 5\nevents = [["shaking 4"]]', "add t1 tanker 10,10; add t2 tanker 20,10", loss)
    assert ("ignored" in umpire.draw("shaking").text) == ignored
    if ignored:
        umpire.do("next")
        assert (umpire.question, umpire.state["turn"]) == (None, 3)
    else:
        assert "marker" in umpire.question


@pytest.mark.parametrize(
    ("orders", "turns"),
    [(["move t 1e", "flame t a miss"], False), (["move t 1e", "reserve t"], False), (["move t 1e"], True),
     (["flame t a miss"], True), (["flame t a miss", "move t 1e"], True),
     (["move t 1e", "flame t a miss", "next"], True)],
)  # fmt: skip
def test_a_tanker_cannot_turn_once_it_has_moved_and_then_attacked(orders, turns):
    umpire = table("add t tanker 20,20 facing e", "add a trooper 30,20", *orders)
    assert umpire.game.send("face t w").ok == turns
