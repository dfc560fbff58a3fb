"""The bot with a command post to keep."""

from tests.rules.ogre.bot.playing import battle, turn_of
from tests.rules.ogre.players import distance

NO_LONG_GUNS = ("record o missile 0", "record o main 0")


def against_an_ogre(folder, hex, defenders, *damage):
    table = battle(folder, f"o mk3 {hex}", f"cp cp 0501, {defenders}", up="defence")
    table.do(*damage)
    return table


def test_every_gun_that_can_reach_a_raiding_ogre_fires_on_its_treads(tmp_path):
    table = against_an_ogre(tmp_path, "0509", "h hvy 0505, m msl 0404, w hwz 0502, i platoon 0507", *NO_LONG_GUNS)
    (attack,) = [order.split() for order in turn_of(table, "defence") if order.startswith("fire")]
    assert (sorted(attack[1].split(",")), attack[2]) == (["h", "i", "m", "w"], "o.treads")


def test_a_missile_that_could_reach_the_post_comes_before_the_treads(tmp_path):
    """After a move of 3, its range of 5 would cover the 8 hexes. No other weapon's would."""
    table = against_an_ogre(tmp_path, "0509", "w hwz 0502", "record o missile 1")
    assert table.ask("hint")["hint"] == "fire w o.missile"


def test_the_treads_come_first_when_one_hit_on_them_would_keep_that_missile_out_of_range(tmp_path):
    """With 30 treads its move is only 2."""
    table = against_an_ogre(tmp_path, "0509", "m msl 0505", "record o missile 1", "record o treads 31")
    assert "fire m o.treads" in turn_of(table, "defence")


def test_a_gev_closes_fires_and_draws_off_but_stays_near_enough_to_strike_again(tmp_path):
    table = against_an_ogre(tmp_path, "0516", "g gev 0511", *NO_LONG_GUNS)
    assert [order.split()[0] for order in turn_of(table, "defence")] == ["move", "fire", "move"]
    # At full speed the Ogre comes to 0513. Its secondaries reach 2 hexes, and the GEV's move and range make 6.
    assert 2 < distance(table.hexes("g")[0], "0513") <= 6


def test_a_gev_fires_in_every_turn_of_an_ogres_run_at_the_post(tmp_path):
    table = against_an_ogre(tmp_path, "0519", "g gev 0514", *NO_LONG_GUNS)
    for turn, hex in enumerate(("0516", "0513", "0510"), start=2):
        assert any(order.startswith("fire g") for order in turn_of(table, "defence"))
        table.do(f"place o {hex}")
        table.until(turn, "defence")


def test_a_missile_tank_fires_from_beyond_the_guns_of_an_ogre_that_cannot_move(tmp_path):
    table = against_an_ogre(tmp_path, "0510", "m msl 0508", "record o missile 0", "record o treads 0")
    assert any(order.startswith("fire m") for order in turn_of(table, "defence"))
    assert distance(table.hexes("m")[0], "0510") == 4


def test_a_tank_rams_when_the_post_is_about_to_fall(tmp_path):
    """A ram is sure to take the last two treads. Its gun would have one chance in three."""
    table = against_an_ogre(tmp_path, "0504", "h hvy 0506", *NO_LONG_GUNS, "record o treads 2")
    assert turn_of(table, "defence") == ["ram h o"]
    assert table.record("o")["treads"] == 0


def test_guns_join_in_one_attack_when_none_could_do_harm_alone(tmp_path):
    """One squad against a heavy tank's defence of 3 is worse than 1-2."""
    table = battle(tmp_path, "h hvy 0510", "a inf 0509, b inf 0511, c inf 0410", up="defence")
    table.do("next")
    advice = table.ask("hint")
    assert advice["hint"] == "fire a,b,c h"
    assert "1-1" in advice["reason"]
    assert "33%" in advice["reason"]
