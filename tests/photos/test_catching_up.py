import math

import pytest

from referee.photos.catching_up import distinctions
from tests.photos.cameras import LONG_SIDE
from tests.umpire import Umpire

typed = LONG_SIDE.typed


@pytest.fixture
def table(pinned):
    pinned.do("add a nuke-squad 10,10", *(f"add w1 warrior {x},30" for x in (50, 53, 56)))
    return pinned


def places(umpire, unit):
    return {name: umpire.at(name) for name in umpire.models if name.startswith(f"{unit}.")}


def test_a_units_taps_come_in_any_order_and_are_one_step_to_undo(table):
    before = table.state
    moved = {name: (x + 20, y + 9) for name, (x, y) in places(table, "a").items()}
    reply = table.do(f"spot a {typed(*reversed(moved.values()))}")
    assert sorted(reply.data["placed"]) == sorted(moved)
    assert all(math.dist(table.at(name), place) < 0.02 for name, place in moved.items())
    assert "Undone: spot a." in table.do("undo").text
    assert table.state == before


def test_only_leaders_and_special_weapons_are_queried(table):
    table.do("add b trooper 30,5; add b trooper 32,5; add b commander 34,5; add b sniper 36,5; add b trooper 38,5")
    assert distinctions(table.game.looking(), "b") == {"b.3": "leader", "b.4": "sniper"}
    assert distinctions(table.game.looking(), "w1") == {}
    text = table.do(f"spot b {typed(*((x, 15) for x in range(30, 40, 2)))}").text
    assert "Check the leader b.3 at 34,15 and the sniper b.4 at 36,15." in text


def test_models_named_one_by_one_take_their_pixels_in_order(table):
    assert "Check" not in table.do(f"spot w1.3,w1.1 {typed((40, 20), (60, 20))}").text
    assert (table.at("w1.3"), table.at("w1.1")) == ((40, 20), (60, 20))


def test_a_model_that_is_not_tapped_stays_and_is_queried(table):
    reply = table.do(f"spot w1 {typed((56, 28), (50, 28))}")
    assert reply.data == {"placed": ["w1.3", "w1.1"], "unseen": ["w1.2"]}
    assert table.at("w1.2") == (53, 30)
    assert "remove w1.2 killed" in reply.text


def test_several_units_their_dead_and_their_living_are_still_one_step(table):
    table.do("remove a.2 killed")
    before = table.state
    table.do(f"spot w1.3 {typed((40, 20))} w1 {typed((44, 20))} w1 killed a {typed((20, 20))} revived")
    assert places(table, "w1") == {"w1.1": (44, 20), "w1.3": (40, 20)}
    assert table.at("a.2") == (20, 20)
    table.do("undo")
    assert table.state == before


def test_a_model_that_is_said_to_be_hidden_takes_no_tap(table):
    assert table.ask(f"spot w1.1 hidden w1 {typed((50, 28), (53, 28))}") == {"placed": ["w1.2", "w1.3"], "unseen": []}


def test_a_whole_unit_keeps_its_formation(table):
    table.do(f"spot w1 {typed((30, 20))} whole")
    assert list(places(table, "w1").values()) == [(27, 20), (30, 20), (33, 20)]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (f"w1 {typed((5, 5), (9, 5), (13, 5), (17, 5))}", "4 bases for 3 models"),
        (f"w1 {typed((5, 5), (36, -9))}", "off the table"),
        (f"w1 {typed((5, 5), (9, 5))} whole", "one pixel"),
        (f"w1 {typed((5, 5))} w9 {typed((9, 5))}", "w9"),
        ("w1 hidden", "Nothing has been spotted"),
        (f"w1.1 {typed((5, 5))} w1.1 killed", "No model"),
    ],
)
def test_a_sighting_that_cannot_be_right_changes_nothing(table, words, cause):
    assert cause in table.refused(f"spot {words}")


def test_bases_are_not_left_on_top_of_each_other(table):
    table.do(f"spot w1.1,w1.2 {typed((30, 20), (30.2, 20))}")
    one, other = table.models["w1.1"], table.models["w1.2"]
    assert math.dist(table.at("w1.1"), table.at("w1.2")) >= 2 * one["radius"] - 1e-6
    assert other["error"] > math.dist(table.at("w1.2"), (30.2, 20))


def test_a_model_whose_place_is_less_certain_gives_way(table):
    table.do("sync w1; = 30,10", f"spot a.1 {typed((30, 10))}")
    assert table.at("a.1") == (30, 10)
    assert math.dist(table.at("w1.2"), (30, 10)) >= 1


def test_a_model_on_a_hill_is_put_on_it(table):
    table.do("terrain hill rect 20,20 40,40", f"spot w1.1 {typed((30, 38, 2))}")
    assert table.at("w1.1") == pytest.approx((30, 38), abs=0.05)
    assert table.models["w1.1"]["level"] == 1


def test_a_place_from_a_picture_is_an_estimate_so_a_close_call_asks_for_the_tape(pinned):
    pinned.do("add a trooper 10,10", "add w1 warrior 60,10", "next")
    reach = pinned.game.ruleset.book.weapons["rifle"].range
    pixel = typed((10 + reach + 0.2, 10))
    pinned.do(f"spot w1 {pixel}")
    assert pinned.models["w1.1"]["error"] == pinned.ask(f"spot {pixel}")["error"] > 0.2
    assert "check the tape" in pinned.game.send("fire a w1").text


def test_catching_up_turns_tracking_back_on_and_undo_turns_it_off(table):
    table.do("set tracking off", "next")
    table.defaults()
    table.do("spot 2000,1500")
    assert table.state["options"]["tracking"] == "off"
    table.do(f"spot w1 {typed((40, 20), (43, 20), (46, 20))}")
    assert table.state["options"]["tracking"] == "on"
    assert table.models["w1.1"]["error"] < 2 < table.models["a.1"]["error"]
    assert table.ask("undo; state")["options"]["tracking"] == "off"


def test_it_corrects_the_table_under_an_open_question(table):
    table.do("scatter 30,30", f"spot w1.1 {typed((40, 20))}")
    assert "scatter die" in table.question
    assert table.at("w1.1") == (40, 20)


def test_hidden_bugs_are_neither_placed_nor_named_to_the_players(picture):
    umpire = Umpire("dirtside-blank")
    umpire.do("swarm w1 3 0 10,18", "hole h1 30,14; hole h2 30,40; tunnel h1 h2", "swarm w2 4 2; bury w2 h2")
    umpire.do(f"photo {picture}", LONG_SIDE.pins())
    assert "surface" in umpire.refused(f"spot w2 {typed((9, 9))}")
    umpire.do("view public")
    refusals = [umpire.refused(f"spot {unit} {typed((9, 9))}").replace(unit, "") for unit in ("w2", "w7")]
    assert refusals[0] == refusals[1]
    assert "worker" not in umpire.do(f"spot w1 {typed((20, 9), (23, 9), (26, 9))}").text
