import pytest

from tests.rules.dirtside.tables import Table


def spotter(*more, **options):
    return Table("add a squad 20,10", *more, options=options)


def shelled(*more, shell=""):
    return spotter(*more, f"ortillery a 30,30 {shell}", "= 6", "next", "= hit")


@pytest.mark.parametrize(("leadership", "die"), [(1, 10), (2, 8), (3, 6)])
def test_the_command_suit_calls_on_its_leadership_die_and_needs_6(leadership, die):
    for roll, incoming in ((5, []), (6, [{"shell": "mak", "x": 30, "y": 30}])):
        table = spotter(f"mark a leadership {leadership}", "ortillery a 30,30")
        assert f"Roll a d{die}" in table.question
        table.do(f"= {roll}")
        assert table.state["incoming"] == incoming


def test_calling_uses_only_the_spotters_combat_action():
    table = spotter("add w worker 20,30", "ortillery a 30,30", "= 1")
    assert "4 GMS/L" in table.do("fire a w miss").text


def test_only_a_command_suit_that_can_see_the_point_may_call():
    table = spotter("add b combat-suit 40,10", "terrain hill rect 0,18 72,22")
    assert "Only a command suit" in table.refused("ortillery b 40,15")
    assert "No spotter can see" in table.refused("ortillery a 30,30")


def test_there_is_one_mission_a_turn_and_only_as_many_as_are_allowed():
    table = spotter("add b squad 40,10", "ortillery a 30,30 miss", ortillery="2")
    assert "already been called" in table.refused("ortillery b 30,30")
    table.do("next", "ortillery b 30,30 miss", "next")
    assert "no ortillery mission left" in table.refused("ortillery b 30,30")


@pytest.mark.parametrize(
    ("answer", "spot"),
    [
        ("3 8 1", (37, 30)),
        ("6 4 4", (30, 30)),
        ("9 2 5", (30, 30)),
        ("12h 3", (30, 33)),
        ("w 5 3", (28, 30)),
        ("hit", (30, 30)),
    ],
)
def test_scatter_is_a_clock_hour_and_d8_less_d6(answer, spot):
    data = Table("scatter 30,30").ask(f"= {answer}")
    assert (data["x"], data["y"]) == pytest.approx(spot)


@pytest.mark.parametrize("answer", ["13 4 1", "3 9 1", "3 4 7", "3h 8", "3 4", "somewhere"])
def test_an_impossible_scatter_is_refused(answer):
    table = Table("scatter 30,30")
    table.refused(f"= {answer}")
    assert "d12 for the hour" in table.question


def test_it_draws_for_all_within_two_inches_of_where_it_lands():
    table = spotter("add w worker 30,30", "add w worker 33,32", "add x worker 35.1,30", "add t transport 33,29")
    table.do("ortillery a 30,30", "= 6", "next", "= 3h 3")
    assert "(t): 3 chits, counting red and yellow: exactly 1 damages" in table.question
    assert "(w.2): 3 chits, counting red and yellow: exactly 2 damages" in table.question


def test_it_may_scatter_off_the_table():
    table = spotter("ortillery a 20,47", "= 6", "next")
    assert "nobody is under it" in table.do("= 12h 7").text


@pytest.mark.parametrize(
    ("shell", "profile", "dug_in", "draw"),
    [
        ("", "worker", False, "3 chits, counting red and yellow: exactly 2 damages"),
        ("", "combat-suit", True, "3 chits, counting red: exactly 3 damages"),
        ("", "engineer", False, "4 chits, counting yellow: 5 or more kills"),
        ("", "engineer", True, None),
        ("hef", "worker", False, "3 chits, counting yellow: exactly 2 damages"),
        ("hef", "worker", True, None),
        ("hef", "infantry", False, "4 chits, counting red and yellow: 4 or more kills"),
        ("hef", "infantry", True, "4 chits, counting red: 4 or more kills"),
    ],
)
def test_the_shell_and_the_target_set_the_colours(shell, profile, dug_in, draw):
    question = shelled(f"add x {profile} 30,30", *(["mark x dug-in"] if dug_in else []), shell=shell).question or ""
    assert draw in question if draw else "to draw" not in question


def test_the_firers_chit_is_ignored_unless_the_option_says_otherwise():
    for option, left in (("ignored", []), ("cancels", ["w.1"])):
        table = shelled("add w worker 30,30", f"set firer-chit {option}")
        table.do("= firer r3 r0")
        assert list(table.unit("w")) == left


def test_infantry_who_are_shelled_are_under_fire_and_test_at_0():
    table = shelled("add e engineer 30,30", "add b combat-suit 31.5,30")
    table.do("= miss")
    assert "for e (shelled). Roll a d8, and beat 2" in table.question
    table.do("= 3")
    assert table.state["under_fire"] == ["e"]


def test_harassing_fire_draws_nothing_and_puts_all_under_fire():
    table = shelled("add w worker 30,30", shell="harass")
    assert (table.question, table.state["under_fire"]) == (None, ["w"])


def test_it_can_be_made_to_land_at_once():
    table = spotter("ortillery a 30,30", "= 6", **{"called-fire": "at-once"})
    assert "d12 for the hour" in table.question
