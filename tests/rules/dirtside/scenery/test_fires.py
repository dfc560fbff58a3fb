"""Fires, their smoke, and the wind."""

import pytest

from tests.rules.dirtside.tables import Table

WOODS = "terrain woods rect 20,15 30,25"


def names(table):
    return [piece["name"] for piece in table.state["terrain"]]


def is_clear(table, x, y):
    """Across this point, from south to north."""
    return table.ask(f"sight {x},{y - 3} {x},{y + 3}")["visible"]


def burning(*more, **arguments):
    """Alight at 20,20, with the wind to the west."""
    return Table(WOODS, "wind w", "add a combat-suit 5,20 facing e", "burn a woods", *more, **arguments)


def test_a_laser_lights_a_wood_with_no_roll_as_its_combat_action():
    table = burning()
    assert (names(table), table.question) == (["woods", "fire", "smoke-of-fire"], None)
    assert table.status("a.1") == ["acted"]


def test_smoke_blocks_sight_for_six_inches_downwind_and_swings_with_the_wind():
    table = burning()
    assert [is_clear(table, x, 20) for x in (19, 13.6, 13.4)] == [False, False, True]
    table.do("wind e")
    assert is_clear(table, 19, 20)


def test_only_a_hel_or_a_dffg_in_range_and_sight_lights_one():
    table = Table(WOODS, "add a combat-suit 1,20 facing e", "add i infantry 18,20")
    assert "no HEL or DFFG" in table.refused("burn i woods")
    assert "no HEL or DFFG" in table.refused("burn a woods with gms")
    assert 'reaches 18"' in table.refused("burn a woods with dffg")
    assert "deep in woods" in table.refused("burn a 25,20")
    assert "needs no roll" in table.refused("burn a woods kill 1")


@pytest.mark.parametrize(
    ("kind", "option", "lit"),
    [
        ("woods", "on", True),
        ("dense-woods", "on", True),
        ("urban", "on", True),
        ("scrub", "on", False),
        ("woods", "off", False),
    ],
)
def test_ortillery_lights_woods_and_towns(kind, option, lit):
    table = Table(f"set fires {option}", f"terrain {kind} rect 20,15 30,25", "strike ortillery 25,20")
    assert ("fire" in names(table)) == lit


def test_what_is_burning_does_not_catch_twice():
    assert names(burning("strike ortillery 20.2,20")) == ["woods", "fire", "smoke-of-fire"]


def test_the_wind_is_rolled_once_for_the_game():
    table = Table(WOODS, "strike ortillery 22,20")
    wind = table.game.position.state.wind
    assert wind in range(0, 360, 30)
    assert "wind" not in table.do("strike ortillery 28,20").text
    assert table.game.position.state.wind == wind


def test_engineers_put_a_fire_out_and_its_smoke_goes_with_it():
    table = burning("add e engineer 20,21", "douse e fire")
    assert names(table) == ["woods"]


def test_smoke_follows_a_fire_that_the_umpire_places_moves_or_removes():
    table = Table("wind e", "terrain fire circle 10,10 1")
    assert not is_clear(table, 16.9, 10)
    table.do("place fire 10,30")
    assert (is_clear(table, 15, 10), is_clear(table, 15, 30)) == (True, False)
    table.do("remove fire")
    assert names(table) == []


def test_one_who_is_caught_in_a_fire_may_walk_out():
    table = Table(WOODS, "add a combat-suit 25,20", "strike ortillery 25,20 miss", "move a 3n")
    assert table.at("a.1") == pytest.approx((25, 23))
