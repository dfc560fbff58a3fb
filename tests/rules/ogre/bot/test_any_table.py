"""The bot on tables that players have made."""

from random import Random

import pytest

from referee import open_game
from tests.rules.ogre.bot.playing import battle, turn_of
from tests.rules.ogre.players import Table

BOOK = open_game("ogre-blank").ruleset.book
KINDS = [name for name, kind in BOOK.profiles.items() if not kind.stand_in]


@pytest.mark.parametrize("seed", range(8))
def test_it_plays_any_counters_on_any_ground_and_has_a_reason_for_each_hint(seed):
    luck = Random(seed)
    hexes = [f"{column:02}{row:02}" for column in range(1, 8) for row in range(1, 8)]
    luck.shuffle(hexes)
    table = Table("ogre-blank", "map 7 7", "height 1 0101-0302", dice="auto", seed=seed)
    for name in ("ogre", "defence"):
        for number, kind in enumerate(["hvy", *luck.sample(KINDS, 3)]):
            table.do(f"add {name[0]}{number} {kind} {hexes.pop()} for {name}")
    table.do(*(f"terrain {kind} {hexes.pop()}" for kind in ("crater", "town", "forest", "swamp", "water") * 2))
    table.do("next", "bot all")
    orders = []
    for _ in range(20):
        assert table.ask("hint")["reason"]
        orders += table.do("next").data.get("bot", ())
    assert table.now[0] > 1
    assert any(order.startswith(("fire", "ram")) for order in orders)


def test_a_tank_that_is_walled_in_lets_the_turn_go_on(tmp_path):
    table = battle(tmp_path, "h hvy 0520", "cp cp 0501", "terrain crater 0115-1015")
    assert not any(order.startswith("fire") for order in turn_of(table, "ogre"))
    assert table.now == (1, "defence")


def test_with_no_post_on_the_table_it_goes_for_the_enemy(tmp_path):
    table = battle(tmp_path, "h hvy 0515", "i inf 0510")
    assert turn_of(table, "ogre")[-1] == "fire h i"


def test_it_uses_the_range_of_a_players_own_design(tmp_path):
    designs = tmp_path / "designs.toml"
    designs.write_text('ruleset = "ogre"\n[profiles.long-tom]\nlike = "msl"\nrange = 9\n', encoding="utf-8")
    table = Table("ogre-blank", "map 10 20", dice="auto", rules=[designs])
    table.do("add t long-tom 0520 for ogre", "add cp cp 0509 for defence", "next", "bot ogre", "next", "next")
    assert not table.hexes("cp")
