"""Moving on the surface: what it costs, and keeping a unit together."""

import math
import random
from itertools import combinations

import pytest

from tests.rules.dirtside.tables import Table

EASY, NORMAL, POOR, DIFFICULT, BARRED = 0.5, 1, 2, 3, None
# For line infantry, powered troops and GEVs.
GOING = {
    "road": (EASY, EASY, EASY),
    "smoke": (NORMAL, NORMAL, EASY),
    "scrub": (NORMAL, NORMAL, POOR),
    "rough": (NORMAL, NORMAL, DIFFICULT),
    "cultivated": (NORMAL, NORMAL, DIFFICULT),
    "urban": (NORMAL, NORMAL, DIFFICULT),
    "hill": (NORMAL, NORMAL, POOR),
    "woods": (NORMAL, NORMAL, BARRED),
    "dense-woods": (POOR, POOR, BARRED),
    "mountain": (POOR, POOR, BARRED),
    "swamp": (POOR, POOR, NORMAL),
    "river": (DIFFICULT, DIFFICULT, DIFFICULT),
    "water": (BARRED, POOR, EASY),
    "building": (BARRED, BARRED, BARRED),
    "fire": (BARRED, BARRED, BARRED),
}


def overlapping(table):
    bases = [(m["name"], (m["x"], m["y"]), m["radius"]) for m in table.state["models"] if m["layer"] == "surface"]
    return [(a, b) for (a, p, r), (b, q, s) in combinations(bases, 2) if math.dist(p, q) < r + s - 1e-5]


def out(table):
    return table.ask("cohesion")["out"]


def file_of(profile, *eastings):
    return Table(*(f"add a {profile} {x},10" for x in eastings))


@pytest.mark.parametrize("kind", GOING)
def test_each_kind_of_terrain_costs_what_the_book_says(kind):
    movers = {"infantry": (2, 0), "worker": (8, 0), "engineer": (6, 1), "combat-suit": (10, 1), "transport": (15, 2)}
    table = Table(*(f"add u{i} {profile} 10,{5 + 8 * i}" for i, profile in enumerate(movers)))
    table.do(
        f"terrain {kind} rect 10.0000001,0 72,48" if BARRED not in GOING[kind] else f"terrain {kind} rect 11,0 72,48"
    )
    start = 10 if BARRED not in GOING[kind] else 11
    for i, (profile, (factors, column)) in enumerate(movers.items()):
        rate, left = GOING[kind][column], factors - (start - 10) * (EASY if profile == "transport" else NORMAL)
        inches = 0 if rate is BARRED else left / rate if rate <= NORMAL else left // rate
        table.do(f"move u{i} e travel")
        assert table.at(f"u{i}.1")[0] == pytest.approx(start + inches, abs=0.03), profile


def test_easy_going_counts_only_in_travel_mode():
    table = Table("add a combat-suit 10,10", "terrain road line 0,10 72,10")
    assert "needs 11 movement factors and has 10" in table.refused("move a 11e")
    table.do("move a 20e travel")
    assert table.at("a.1") == (30, 10)


def test_travel_mode_rules_out_firing_and_spotting_and_is_not_allowed_under_fire():
    table = Table("add a command-suit 10,10", "add w worker 10,30", "move a 3n travel")
    assert "travel mode" in table.refused("fire a w")
    assert "travel mode" in table.refused("ortillery a w")
    table.do("next", "fire a w miss")
    assert "after firing" in table.refused("move a 3n travel")
    table.do("next", "mark a under-fire")
    assert "Under Fire" in table.refused("move a 3n travel")


def test_the_worst_going_counts_except_on_a_road():
    table = Table("add a combat-suit 10,10", "add b combat-suit 10,20", "terrain road line 0,20 72,20")
    table.do("terrain swamp rect 0,0 72,48", "terrain river rect 0,0 72,48", "move a e", "move b e")
    assert (table.at("a.1"), table.at("b.1")) == ((13, 10), (20, 20))


@pytest.mark.parametrize(("profile", "kind"), [("worker", "water"), ("transport", "woods"), ("transport", "mountain")])
def test_a_road_or_a_bridge_leads_through_what_is_otherwise_impassable(profile, kind):
    table = Table(f"add a {profile} 30,18", f"terrain {kind} rect 0,20 72,24")
    assert "no way" in table.refused("move a 8n")
    table.do("terrain bridge line 30,19 30,25", "move a 8n")
    assert table.at("a.1") == (30, 26)


def test_a_swarm_files_over_a_bridge():
    table = Table("add w pack 30,17", "terrain water rect 0,20 72,22", "terrain bridge line 30,19 30,23")
    table.do("move w to 30,27", "next", "move w to 30,27")
    assert all(y > 22 for _, y in table.unit("w").values())


def test_a_road_does_not_lead_through_a_fire():
    table = Table("add a combat-suit 30,18", "terrain fire rect 0,20 72,24", "terrain road line 30,0 30,48")
    assert "no way" in table.refused("move a 8n")


def test_a_transport_may_enter_only_the_edge_of_a_wood():
    table = Table("add t transport 10,10", "terrain woods rect 15,0 30,48")
    assert "no way" in table.refused("move t 7e")
    table.do("move t 6e", "next", "move t 6w")
    assert table.at("t.1") == (10, 10)


def test_fallout_keeps_out_all_but_suits_engineers_and_bugs():
    profiles = ["combat-suit", "engineer", "worker", "infantry", "transport"]
    table = Table(*(f"add u{i} {p} 9,{5 + 8 * i}" for i, p in enumerate(profiles)), "terrain fallout rect 10,0 30,48")
    assert [table.game.send(f"move u{i} 2e").ok for i in range(5)] == [True, True, True, False, False]


def test_a_move_that_is_too_far_says_why_and_can_be_overridden():
    table = Table("add a combat-suit 10,10", "terrain swamp rect 14,0 16,48")
    text = table.refused("move a 9e")
    assert "needs 11 movement factors, counting swamp" in text
    assert "move a to 19,10" in text
    table.do("move a 9e !")
    assert table.at("a.1") == (19, 10)


def test_a_move_cannot_leave_the_table():
    table = Table("add a combat-suit 3,10")
    assert "off the table" in table.refused("move a 5w")
    table.do("move a w")
    assert table.at("a.1") == pytest.approx((0, 10))


def test_a_move_by_way_of_a_point_pays_for_both_legs():
    table = Table("add a combat-suit 10,10")
    assert "factors" in table.refused("move a 14,17 via 10,17")
    table.do("move a 13,17 via 10,17")
    assert (table.at("a.1"), table.models["a.1"]["facing"]) == ((13, 17), 90)


def test_an_evading_transport_has_a_second_die_until_it_next_activates():
    table = Table("add t transport 10,10", "add w armed-warrior 10,40", "move t 11.25e evading", "next")
    assert table.ask("odds w t")["shots"][0]["defence"] == ["d10", "d8"]
    table.do("hold t")
    assert table.ask("odds w t")["shots"][0]["defence"] == ["d10"]


def test_only_a_transport_that_goes_fast_in_good_going_may_evade():
    table = Table("add t transport 10,10", "add a combat-suit 10,30", "terrain scrub rect 0,12 20,13")
    assert "75%" in table.refused("move t 11e evading")
    assert "good going" in table.refused("move t 12n evading")
    assert "only fast transports" in table.refused("move a 10e evading")


def test_both_legs_count_toward_evading():
    table = Table("add t transport 10,10", "move t 17,17 via 10,17 evading")
    assert "evading" in table.status("t.1")


@pytest.mark.parametrize(("profile", "limit"), [("combat-suit", 4), ("engineer", 4), ("worker", 2), ("infantry", 2)])
def test_integrity_includes_its_limit(profile, limit):
    table = file_of(profile, 10, 10 + limit, 10 + 2 * limit)
    assert out(table) == []
    assert "a is disorganised" in table.do(f"place a.3 {10.01 + 2 * limit},10").text
    assert out(table) == ["a.3"]


def test_a_unit_is_one_chain_and_those_outside_its_largest_group_are_out():
    assert out(file_of("combat-suit", 10, 12, 20, 22, 24)) == ["a.1", "a.2"]


def test_the_immobilised_may_be_left_behind():
    table = file_of("combat-suit", 10, 12, 14)
    table.do("mark a.1 immobilised", "move a 10n")
    assert (out(table), table.at("a.1"), table.at("a.3")) == ([], (10, 10), (14, 20))


def test_a_transport_may_be_ten_inches_from_its_troops():
    table = Table("add e engineer 10,10", "add e engineer 12,10", "add e transport 22,10")
    assert out(table) == []
    table.do("place e.3 22.1,10")
    assert out(table) == ["e.3"]


def test_a_gap_is_never_measured_through_a_hole_that_the_players_have_not_found():
    def warning(*secret):
        table = Table("add a combat-suit 10,10", "add a combat-suit 12,10", "hole h1 12,13", "tunnel h1 50,13", *secret)
        return table.do("bury a.2 40,13", "hole h1 sealed", "view public", "cohesion a").text

    assert warning() == warning("hole h2 25,30")
    assert "cut off" in warning()


@pytest.mark.parametrize("order", ["close a", "move a 10n", "move a n", "move a to w", "move a to woods"])
def test_a_disorganised_unit_closes_up_as_it_moves(order):
    table = file_of("combat-suit", 10, 20, 22, 30)
    table.do("add w worker 8,19", "terrain woods rect 0,14 40,17", order)
    assert (out(table), overlapping(table)) == ([], [])


def test_part_of_a_disorganised_unit_may_move_only_to_close_the_gap():
    table = file_of("combat-suit", 10, 12, 22)
    assert "only to close up" in table.refused("move a.3 2e")
    assert "only to close up" in table.refused("move a.1 2n")
    table.do("move a.3 2w")
    table.do("move a.2 4e", "move a.1 2e")
    assert out(table) == []


def test_a_disorganised_unit_may_still_fire():
    table = file_of("combat-suit", 10, 22)
    assert "2 GMS/L" in table.do("add w worker 15,30", "fire a w miss").text


def test_a_sound_unit_has_nothing_to_close():
    assert "no gap to close" in file_of("combat-suit", 10, 12).refused("close a")


@pytest.mark.parametrize("order", ["1234", "2413"])
def test_a_unit_may_be_moved_one_element_at_a_time(order):
    table = file_of("combat-suit", 10, 13, 16, 19)
    table.do(*(f"move a.{number} 9n" for number in order))
    assert list(table.unit("a").values()) == [(10, 19), (13, 19), (16, 19), (19, 19)]


def test_elements_that_are_linked_only_through_others_keep_their_places():
    table = file_of("combat-suit", 10, 13, 16)
    table.do("move a.1,a.3 2n")
    assert list(table.unit("a").values()) == [(10, 12), (13, 10), (16, 12)]


def test_a_unit_keeps_to_the_pace_of_its_slowest_rather_than_come_apart():
    table = file_of("combat-suit", 10, 12, 14)
    table.do("mark a.1 damaged", "move a n")
    assert [y for _, y in table.unit("a").values()] == pytest.approx([15, 15, 15])


def test_twenty_bugs_move_in_one_line_and_keep_their_formation():
    table = Table("add w swarm 30,30")
    before = table.unit("w")
    table.do("move w 8s")
    assert table.unit("w") == {name: pytest.approx((x, y - 8)) for name, (x, y) in before.items()}


def test_an_element_passes_over_another_but_cannot_stop_on_it():
    table = Table("add a combat-suit 10,10", "add b transport 15,10")
    assert "would stand on the transport (b)" in table.refused("move a 5e")
    table.do("move a 10e")
    assert table.at("a.1") == (20, 10)


@pytest.mark.parametrize("seed", range(2))
def test_bases_never_overlap(seed):
    chance = random.Random(seed)
    table = Table("add a squad 20,10", "add e engineers 27,12", "add w swarm 20,20", "add x pack 28,22", dice="auto")
    table.do("terrain woods circle 24,16 3", "terrain building rect 15,14 17,16", "set opportunity-fire on")
    for _ in range(14):
        unit, enemy = chance.sample([chance.choice("ae"), chance.choice("wx")], 2)
        verb = chance.choice(["move {} to {}", "charge {} {}", "assault {} {}", "move {} to 24,16", "move {} w"])
        table.game.send(verb.format(unit, enemy))
        if table.question:
            table.game.send(chance.choice(["= all", f"= {enemy} at 2 stop 2 damage 1"]))
        table.defaults()
        assert overlapping(table) == []
        table.do("next")


def test_a_workers_touch_halves_the_whole_of_a_move():
    table = Table("add a combat-suit 10,10", "add w worker 10,18")
    assert "Held by workers: the combat suit (a)" in table.do("move w to a").text
    assert "a worker's grip" in table.refused("move a 6e")
    table.do("move a e")
    assert (table.at("a.1"), table.status("a.1")) == ((15, 10), ["moved"])


def test_going_that_is_worse_than_a_workers_grip_still_counts():
    table = Table("add a combat-suit 10,10", "add w worker 10,10.8", "terrain river rect 0,0 72,48", "move a e")
    assert table.at("a.1") == (13, 10)


@pytest.mark.parametrize(
    ("human", "bug", "north", "held"),
    [
        ("combat-suit", "worker", 10.85, True),
        ("combat-suit", "worker", 10.86, False),
        ("engineer", "worker", 10.75, True),
        ("infantry", "worker", 10.75, True),
        ("transport", "worker", 11, False),
        ("combat-suit", "armed-warrior", 10.75, False),
    ],
)
def test_a_worker_holds_a_suit_or_a_team_that_it_touches_and_so_shows_its_type(human, bug, north, held):
    table = Table(f"add a {human} 10,10", f"add w {bug} 10,{north}")
    assert ("held" in table.status("a.1")) == held
    assert table.seen_by("public")["models"][1]["profile"] == ("worker" if held else None)


def test_warriors_are_superior_against_the_held_suit_alone_while_the_contact_lasts():
    table = Table("add a combat-suit 23,10", "add a combat-suit 25,10", "add w worker 22.25,10")
    table.do("add x armed-warrior 24,30")

    def dice():
        return [table.ask(f"odds x {suit}")["shots"][0]["attack"] for suit in ("a.1", "a.2")]

    assert dice() == ["d12", "d10"]
    table.do("fire a w kill 1")
    assert dice() == ["d10", "d10"]


def test_a_charge_takes_hold_before_it_fires():
    table = Table("add a combat-suit 10,10", "add w worker 10,14", "add w armed-warrior 11,14", "charge w a")
    assert "(w.2), HEL/3 at the combat suit (a): roll a d12 to beat a d12" in table.question


def test_a_route_may_have_several_points():
    table = Table("add a combat-suit 10,10")
    assert "needs 11 movement factors" in table.refused("move a 10,15 via 13,10 13,15")
    table.do("move a 10,14 via 13,10 13,14")
    assert (table.at("a.1"), table.models["a.1"]["facing"]) == ((10, 14), 270)


@pytest.mark.parametrize(("via", "fired_on"), [("", False), ("via 20,22", True)])
def test_opportunity_fire_follows_the_players_route(via, fired_on):
    table = Table("terrain building rect 10,23 19.5,23.5", "terrain building rect 20.5,23 30,23.5")
    table.do(
        "set opportunity-fire on", "add w armed-warrior 5,15", "add a combat-suit 18,24.2", f"move a 22,24.2 {via}"
    )
    assert bool(table.question) == fired_on


def test_a_move_that_gets_nowhere_is_not_spent():
    table = Table("terrain water rect 10.1,0 30,48", "add w worker 10,10")
    assert "water is in the way" in table.refused("move w e")
    table.do("move w to 10,10", "move w 8w")
    assert table.at("w.1") == (2, 10)


def test_a_transport_in_the_edge_of_a_wood_drives_no_deeper():
    table = Table("terrain woods rect 15,0 40,48", "add t transport 15.2,10", "move t e")
    assert table.at("t.1") == pytest.approx((16, 10), abs=0.11)
