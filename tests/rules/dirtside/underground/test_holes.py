"""Finding holes, and passing through them."""

import math

import pytest

from tests.bots.soundness import overlapping
from tests.rules.dirtside.tables import Table

HOLE = ("hole h1 20,18", "tunnel h1 20,40", "objective h1 worth 3")


def found(table):
    return [hole["name"] for hole in table.seen_by("mi")["holes"]]


def worth_to_the_mi(table):
    return {marker["name"]: marker["worth"] for marker in table.seen_by("mi")["objectives"]}


def underground(table, unit):
    return [name for name in table.unit(unit) if "below" in table.status(name)]


def test_case_18_a_hole_is_found_part_of_the_way_along_a_move():
    table = Table("hole h1 15,14", "add a combat-suit 10,10")
    assert found(table) == []
    assert "Found by the combat suit (a) from 12,10: put hole h1 at 15,14" in table.do("move a 20,10").text
    assert table.at("a.1") == (20, 10)
    assert worth_to_the_mi(table) == {"h1": None}


@pytest.mark.parametrize(("y", "holes"), [(15, ["h1"]), (15.01, [])])
def test_a_hole_is_found_within_five_inches_of_its_centre(y, holes):
    assert found(Table(f"hole h1 15,{y}", "add a combat-suit 10,10", "move a 20,10")) == holes


def test_bugs_on_the_surface_do_not_give_away_a_hole_that_they_pass():
    assert found(Table(*HOLE, "add a combat-suit 20,2", "add w worker 17,18", "move w 6e")) == []


@pytest.mark.parametrize(("screen", "holes"), [((), ["h1"]), (("terrain smoke rect 0,8 72,9",), [])])
def test_a_hole_is_placed_when_bugs_leave_it_in_sight(screen, holes):
    table = Table(*HOLE, *screen, "add a combat-suit 20,2", "swarm w1 4 1", "bury w1 h1", "view mi")
    assert ("h1" in table.do("/exit w1").text) is bool(holes)
    assert found(table) == holes


@pytest.mark.parametrize(("screen", "holes"), [((), ["h1"]), (("terrain smoke rect 0,8 72,9",), [])])
def test_as_an_option_a_hole_is_placed_when_bugs_go_down_it_in_sight(screen, holes):
    table = Table(*HOLE, *screen, "set found-going-down on", "add a combat-suit 20,2", "swarm w1 4 1 20,22", "view mi")
    text = table.do("/enter w1").text
    assert ("h1" in text, "20,18" in text) == (bool(holes), bool(holes))
    assert found(table) == holes
    assert len(underground(table, "w1")) == 5


def test_the_players_cannot_send_a_unit_down_a_hole_that_is_not_found():
    table = Table(*HOLE, "add a squad 20,9", "view mi")
    assert "No open hole is known" in table.refused("enter a")
    assert "Nothing is called 'h1'" in table.refused("enter a h1")


@pytest.fixture
def case_19():
    table = Table(*HOLE, "add a combat-suit 23,10", "add a combat-suit 25,10", "swarm w1 12 8", "bury w1 h1")
    table.do("exit w1")
    return table


def test_case_19_fifteen_of_twenty_get_out(case_19):
    assert len(underground(case_19, "w1")) == 5
    assert case_19.ask("cohesion w1")["out"] == []


def test_case_19_a_suit_cannot_go_down_that_turn(case_19):
    assert "15 elements have already passed through h1" in case_19.refused("enter a.1 h1")
    case_19.do("next", "enter a h1")
    assert "a.1" in underground(case_19, "a")


def test_case_19_those_below_neither_shoot_nor_are_shot(case_19):
    buried = underground(case_19, "w1")[0]
    case_19.do(f"change {buried} armed-warrior")
    assert "no attack goes through a hole" in case_19.refused(f"fire {buried} a")
    assert "no attack goes through a hole" in case_19.refused(f"fire a {buried}")


def test_case_19_a_worker_makes_warriors_superior_against_that_suit_only(case_19):
    up = [model for model in case_19.models.values() if model["unit"] == "w1" and "below" not in model["status"]]
    worker, warrior = (next(m["name"] for m in up if m["profile"] == kind) for kind in ("worker", "armed-warrior"))
    case_19.do(f"place {worker} 22.25,10")
    assert [case_19.ask(f"odds {warrior} {suit}")["shots"][0]["attack"] for suit in ("a.1", "a.2")] == ["d12", "d10"]


def test_the_rest_of_a_unit_come_up_next_turn_and_all_go_on():
    table = Table(*HOLE, "swarm w1 12 8", "bury w1 h1", "move w1 to 40,18")
    assert len(underground(table, "w1")) == 5
    assert all(math.dist(at, (20, 18)) < 3 for at in table.unit("w1").values())
    table.do("next", "move w1 to 40,18")
    assert underground(table, "w1") == []
    assert min(x for x, _ in table.unit("w1").values()) > 22


def test_the_fifteen_count_both_ways_and_both_sides():
    table = Table(*HOLE, "add a squad 20,13", "enter a", "bury a 20,38", "swarm w1 9 3", "bury w1 h1", "exit w1")
    assert len(underground(table, "w1")) == 5 + 12 - 15


def test_fifteen_of_twenty_go_down():
    assert len(underground(Table(*HOLE, "swarm w1 12 8 24,18", "enter w1"), "w1")) == 15


def test_a_unit_that_is_stopped_by_the_limit_can_be_fired_at():
    table = Table(*HOLE, "add a squad 20,6", "swarm w1 12 8", "bury w1 h1", options={"opportunity-fire": "on"})
    table.do("move w1 to a")
    assert table.game.question.optional
    assert "a" in table.game.question.words


def test_the_marker_is_taken_and_read_only_by_going_down():
    table = Table(*HOLE, "add a combat-suit 20,12", "move a 20,18")
    assert (table.state["score"], worth_to_the_mi(table)) == ({"mi": 0, "bugs": 3}, {"h1": None})
    table.do("next", "enter a")
    assert (table.state["score"], worth_to_the_mi(table)) == ({"mi": 3, "bugs": 0}, {"h1": 3})


def test_bugs_retake_a_marker_by_passing_through():
    table = Table(*HOLE, "add a combat-suit 20,14", "enter a", "exit a", "swarm w1 4 1", "bury w1 20,22", "exit w1")
    assert table.state["score"] == {"mi": 0, "bugs": 3}
    assert worth_to_the_mi(table) == {"h1": 3}


def test_the_rest_of_the_move_is_made_below():
    table = Table(*HOLE, "add a combat-suit 20,13.5", "enter a", "move a n")
    assert table.at("a.1") == (20, 18 + (10 - 4) // 3)


def test_the_rest_of_the_move_is_made_above():
    table = Table(*HOLE, "swarm w1 1 0", "bury w1 20,24", "exit w1", "move w1 e")
    assert table.at("w1.1") == (20 + 8 - 6 * 0.5, 18)


def test_a_move_that_stopped_short_may_go_on_down_the_hole_that_it_found():
    table = Table(*HOLE, "add a combat-suit 20,9", "view mi", "move a 5n", "enter a")
    assert "below" in table.status("a.1")


def test_a_move_that_is_used_up_does_not_go_on_down_a_hole():
    assert "already moved" in Table(*HOLE, "add a combat-suit 20,7", "move a 10n").refused("enter a")


def test_one_that_cannot_reach_the_hole_gets_as_near_as_it_can():
    table = Table(*HOLE, "reveal h1", "add a combat-suit 20,4", "enter a")
    assert (table.at("a.1"), underground(table, "a")) == ((20, 14), [])


def test_transports_do_not_fit():
    assert "too big" in Table(*HOLE, "add t transport 20,15").refused("enter t")


def test_a_hole_that_is_demolished_lets_nobody_through():
    table = Table(*HOLE, "add e engineer 20,14", "add a squad 26,18", "swarm w1 4 1", "bury w1 h1", "demolish e h1")
    assert not table.holes["h1"]["open"]
    assert "h1 is closed" in table.refused("enter a h1")
    assert "h1 is closed" in table.refused("exit w1 h1")
    assert "Make one with open" in table.refused("exit w1")


def test_a_closed_hole_stays_closed_but_the_survivors_may_open_another():
    table = Table(*HOLE, "hole h1 sealed", "swarm w1 4 1", "bury w1 h1")
    assert "stays closed" in table.refused("open w1")
    table.do("open w1 at 20,22", "next", "exit w1")
    assert underground(table, "w1") == []


@pytest.mark.parametrize(("setting", "flags"), [("on-discovery", []), ("shown", [(20, 18), (20, 29)])])
def test_the_option_that_shows_the_markers_of_hidden_holes_and_brains(setting, flags):
    table = Table(*HOLE, "add b1 brain 5,5", "bury b1 tun1", "view mi", options={"markers": setting})
    assert [mark.points[0] for mark in table.game.view.markers if mark.kind == "flag"] == flags


def test_those_immobilised_at_the_lip_of_a_hole_stay_up_and_are_given_room():
    table = Table(*HOLE, "add a squad 20,6", "swarm w1 12 8 24,18", options={"opportunity-fire": "on"})
    table.do("enter w1", "= a stop 5")
    table.defaults()
    assert len(underground(table, "w1")) < 15
    assert overlapping(table.game) == []


class TestAGuardAtItsFoot:
    GUARDED = (*HOLE, "add a combat-suit 20,14", "enter a", "swarm w1 1 0 20,22")

    def test_bugs_who_come_down_on_him_do_not_take_the_marker(self):
        table = Table(*self.GUARDED, "enter w1")
        assert table.state["score"] == {"mi": 3, "bugs": 0}

    def test_they_do_once_he_has_gone(self):
        table = Table(*self.GUARDED, "remove a", "enter w1")
        assert table.state["score"] == {"mi": 0, "bugs": 3}


def test_a_hole_that_is_closed_from_above_still_scores_for_the_bugs_and_says_why():
    table = Table(*HOLE, "add a combat-suit 20,14", "hole h1 sealed")
    assert table.state["score"] == {"mi": 0, "bugs": 3}
    assert "closed before the M.I. went down for it" in table.game.send("score").text


def test_bugs_who_cannot_reach_the_hole_are_told_that_they_are_still_below():
    table = Table("hole h1 10,10", "hole h2 50,10", "tunnel h1 h2", "swarm w1 4 1", "bury w1 h2")
    assert "short of h1" in table.do("exit w1 h1").text
    assert "below" in table.status("w1.1")


def test_those_who_cannot_reach_a_hole_are_counted_when_the_rest_go_down():
    table = Table(*HOLE, "add a combat-suit 20,14", "add a combat-suit 20,2")
    assert "1 element cannot get there this turn" in table.do("enter a h1").text


def test_a_unit_that_falls_short_of_a_hole_is_told_that_it_has_not_gone_down():
    table = Table(*HOLE, "reveal h1", "add a combat-suit 20,2")
    assert "short of h1" in table.do("enter a h1").text
    assert "below" not in table.status("a.1")
