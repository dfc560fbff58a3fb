"""One event is one question, and its outcome is always an answer."""

import pytest

from tests.rules.dirtside.tables import Table

NEST = ("place mine1 22,15", "next", "unearth w1 22,20", "unearth w2 50,24", "set opportunity-fire off")
TURN = [
    ("fire b w1", "kill 2"),
    ("fire w1 b", "kill 1 all pass"),
    ("nuke c w2", "pass"),
    ("detonate mine1", "kill 2 all pass"),
    ("next", "kill 3"),
]
ASKED_BY_THE_FIRST_RELEASE = 12
"""For the same orders and losses, each question being given the answer that settled most."""


def dead(table):
    return {name for name, model in table.game.position.state.models.items() if model.fate}


def test_a_bug_hunt_turn_with_fire_and_nukes_asks_at_most_half_of_what_it_did():
    table, asked = Table(*NEST, game="bug-hunt"), 0
    for order, answer in TURN:
        table.do(order)
        while table.question:
            table.do(f"= {answer}")
            asked += 1
    assert asked == len(TURN) <= ASKED_BY_THE_FIRST_RELEASE / 2
    assert {name.partition(".")[0] for name in dead(table)} == {"b", "w1", "w2"}


def mined(*lines):
    squads = ("add a squad 10,10", "add b squad 30,10", "add c squad 50,10")
    return Table(*squads, "mine 30,40", "add b1 brain 60,45", *lines)


@pytest.mark.parametrize(
    ("answers", "levels"),
    [
        (["all pass"], "confident confident confident"),
        (["all fail"], "steady steady steady"),
        (["fail a,c"], "steady confident steady"),
        (["b fails"], "confident steady confident"),
        (["b and c fail"], "confident steady steady"),
        (["pass", "fail", "fail badly"], "confident steady shaken"),
        (["8 / 6 / 3"], "confident steady shaken"),
        (["fail", "all pass"], "steady confident confident"),
    ],
)
def test_a_nukes_confidence_tests_are_asked_together_and_taken_in_any_way(answers, levels):
    table = mined("detonate mine1", *(f"= {answer}" for answer in answers))
    assert (table.question, " ".join(map(table.confidence, "abc"))) == (None, levels)


def test_the_tests_can_be_given_with_the_order():
    table = mined("detonate mine1 miss fail b")
    assert (table.question, [table.confidence(unit) for unit in "abc"]) == (None, ["confident", "steady", "confident"])


def test_a_unit_that_takes_no_test_cannot_fail_it():
    assert "b1 takes no test" in mined("detonate mine1").refused("= fail b1")


def firing_line(*lines):
    return Table("add a squad 20,10", "swarm w1 6 0 20,20", "swarm w2 6 0 26,20", *lines)


def test_a_volley_can_be_entered_a_shot_and_a_draw_at_a_time():
    table = firing_line("fire a w1 with hel shots 3", "= 9 v 1", "= 1 v 9", "= 9 v 1", "= r3 r3")
    assert "to draw" in table.question
    table.do("= g0 g0")
    assert (table.question, len(dead(table))) == (None, 1)


def test_a_miss_for_the_rest_of_a_volley_keeps_the_hits_already_entered():
    assert len(dead(firing_line("fire a w1 with hel", "= 9 v 1", "= miss", "= r3 r3"))) == 1


def test_fire_is_split_by_a_count_of_shots():
    table = firing_line("fire a w1 shots 2 kill 2")
    assert ["acted" in table.status(f"a.{number}") for number in range(1, 6)] == [False, True, True, False, False]
    table.do("fire a w2 kill 3")
    assert (len(table.unit("w1")), len(table.unit("w2"))) == (4, 3)


def test_more_kills_than_shots_stand_with_a_warning():
    table = firing_line()
    assert "3 results from 1 attack" in table.do("fire a w1 shots 1 kill 3").text
    assert len(dead(table)) == 3


def test_a_firefights_first_question_takes_its_result():
    table = Table("add i infantry 10,10", "add j infantry 10,13", "fire i j!", "= kill 1")
    assert (table.question, dead(table)) == (None, {"j.1"})


def tunnel_fight(order):
    network = ("hole h1 10,20", "hole h2 40,20", "tunnel h1 h2")
    return Table(*network, "swarm w1 4 4", "bury w1 20.5,20", "add a squad 5,5", "bury a 20,20", order)


@pytest.mark.parametrize(("order", "result"), [("assault a w1", "kill 3 lose 1"), ("assault w1 a", "kill 1 lose 3")])
def test_a_tunnel_fights_first_question_takes_the_whole_result(order, result):
    table = tunnel_fight(order)
    table.do(f"= {result} all pass")
    assert (table.question, len(table.unit("a")), len(table.unit("w1"))) == (None, 4, 5)


@pytest.mark.parametrize("words", ["stop", "break off", "stop the fight"])
def test_stop_breaks_off_a_fight_and_harms_nobody(words):
    table = tunnel_fight("assault a w1")
    table.refused(f"= {words}")
    table.do("= pass", f"= {words}")
    assert table.question is None
    assert not any(model.immobilised or model.fate for model in table.game.position.state.models.values())


def test_stop_with_a_number_immobilises_in_a_fight():
    table = tunnel_fight("assault a w1")
    table.do("= pass", "= stop 1")
    assert sum(model.immobilised for model in table.game.position.table.models.values()) == 1


@pytest.mark.parametrize(("answer", "down"), [("all", []), ("none", ["a.1", "a.2"]), ("a.2", ["a.1"])])
def test_repairs_take_their_outcome(answer, down):
    table = Table("add a squad 10,10", "mark a.1,a.2 systems-down", "set repairs on", "hold a", f"= {answer}")
    assert [name for name in table.unit("a") if "systems down" in table.status(name)] == down


def test_a_strike_needs_no_firer_and_hits_what_blast_shows():
    table = firing_line()
    victims = table.ask("blast nuke 20,21")["victims"]
    data = table.ask(f"strike nuke 20,21 kill {len(victims)}")
    assert (data["victims"], data["killed"], dead(table)) == (victims, victims, set(victims))
    assert not any(model.activated for model in table.game.position.state.models.values())


def test_a_strike_in_a_tunnel_names_nobody_that_the_view_cannot_see():
    table = Table("hole h1 10,20", "hole h2 40,20", "tunnel h1 h2", "swarm w1 4 4", "bury w1 tun1", "view public")
    assert not table.ask("/strike nuke tun1").get("victims")
    assert len(dead(table)) == 8


@pytest.mark.parametrize(
    ("line", "check"),
    [
        ("move a,b 3n", lambda unit: all(e.spent for e in unit)),
        ("move all mi 3n", lambda unit: all(e.spent for e in unit)),
        ("hold a,b", lambda unit: all(e.activated for e in unit)),
        ("face a,b e", lambda unit: all(e.facing == 90 for e in unit)),
        ("fire a,b w1 miss", lambda unit: any(e.acted for e in unit)),
        ("charge a,b w1 miss", lambda unit: any(e.spent for e in unit)),
        ("assault a,b w1 miss", lambda unit: any(e.acted for e in unit)),
        ("enter a,b h1", lambda unit: any(e.below for e in unit)),
        ("withdraw a,b", lambda unit: all(e.fate for e in unit)),
        ("drop a,b 40,30; = rest", lambda unit: all(e.at.y > 12 for e in unit)),
        ("mark a,b hull-down", lambda unit: all(e.hull_down for e in unit)),
        ("give a,b nuke", lambda unit: any(e.profile == "nuke-suit" for e in unit)),
        ("arm a,b", lambda unit: any(e.profile == "nuke-suit" for e in unit)),
    ],
)
def test_an_order_for_several_units_reaches_each(line, check):
    table = Table("add a squad 20,4", "add b squad 27,4", "swarm w1 6 0 23,16", "hole h1 23,8", "reveal h1", line)
    table.defaults()
    models = table.game.position.state.models.values()
    assert [check([e for e in models if e.unit == unit]) for unit in "ab"] == [True, True]


@pytest.mark.parametrize("who", ["a,b", "all the squads"])
def test_several_units_wait_for_opportunity_fire(who):
    table = Table("add a squad 20,4", "add b squad 27,4", f"reserve {who}")
    assert all(unit.waiting for unit in table.game.position.state.units.values())


def test_a_range_of_names_gives_each_unit_the_order():
    table = Table("swarm w1 4 0 10,20", "swarm w2 4 0 30,20", "swarm w3 4 0 50,20", "move w1-w2 3s")
    assert ["moved" in table.status(f"w{number}.1") for number in (1, 2, 3)] == [True, True, False]


def test_several_units_are_rallied_in_turn():
    squads = ("add a squad 20,4", "add b squad 27,4", "add c squad 40,4", "mark c headquarters", "mark a,b shaken")
    table = Table(*squads, "rally a,b", "= pass", "= pass")
    assert (table.confidence("a"), table.confidence("b")) == ("steady", "steady")
