"""The bot with a command post to destroy."""

from tests.rules.ogre.bot.playing import battle, turn_of
from tests.rules.ogre.players import Table, distance


def test_an_unopposed_ogre_makes_for_the_post_at_full_speed(tmp_path):
    table = battle(tmp_path, "o mk3 0518", "cp cp 0501")
    turn_of(table, "ogre")
    assert distance(table.hexes("o")[0], "0501") == 17 - 3


def test_it_spends_a_missile_on_the_post_as_soon_as_that_is_in_range(tmp_path):
    table = battle(tmp_path, "o mk3 0509", "cp cp 0501, h hvy 1020")
    assert "fire o.missile*1 cp" in turn_of(table, "ogre")
    assert (table.hexes("cp"), table.record("o")["missile"]) == ([], 1)


def test_it_keeps_its_missiles_from_a_lone_squad_while_there_is_a_howitzer_ahead(tmp_path):
    table = battle(tmp_path, "o mk3 0520", "cp cp 0501, w hwz 0502, i inf 0512")
    turn_of(table, "ogre")
    assert table.record("o")["missile"] == 2


def test_it_goes_round_a_wall_of_craters(tmp_path):
    table = battle(tmp_path, "h hvy 0211", "cp cp 0204", "terrain crater 0108-0908")
    for turn in range(1, 8):
        if table.hexes("cp"):
            turn_of(table.until(turn, "ogre"), "ogre")
    assert not table.hexes("cp")


def test_once_the_post_has_fallen_an_ogre_gets_away():
    table = Table("ogre-mk3", "next", "place o1 0821", "remove cp", dice="auto")
    assert turn_of(table, "ogre") == ["leave o1"]
    assert table.result.startswith("Ogre victory")


def test_one_next_plays_a_whole_phase(tmp_path):
    table = battle(tmp_path, "a hvy 0313, b hvy 0713", "cp cp 0501, w hwz 0509")
    orders = table.do("bot ogre", "next").data["bot"]
    assert sorted(order.split()[:2] for order in orders) == [["move", "a"], ["move", "b"]]


def test_played_slowly_one_next_moves_one_unit(tmp_path):
    table = battle(tmp_path, "a hvy 0313, b hvy 0713", "cp cp 0501, w hwz 0509")
    table.do("bot ogre slowly")
    steps = [[order.split()[:2] for order in table.do("next").data["bot"]] for _ in range(2)]
    assert sorted(steps) == [[["move", "a"]], [["move", "b"]]]
