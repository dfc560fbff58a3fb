"""Victory points in VIP Hunt, and the missile."""

import pytest

from tests.rules.shockforce.tables import QUIET_HUNT, scenario, table


@pytest.mark.parametrize(
    ("profile", "score"),
    [("warrior", (1, 0)), ("tanker", (10, 0)), ("brain", (100, 0)), ("commander", (0, 10)), ("vip", (0, 50)),
     *((name, (0, 5)) for name in ("trooper", "nuker", "mg", "sniper"))],
)  # fmt: skip
def test_each_kill_scores_its_printed_points(profile, score):
    assert table(f"add z {profile} 30,20", "remove z killed", game="vip-hunt").score == score


def test_the_missile_kills_everyone_left_even_in_the_bunker_and_dead_bugs_score_nothing():
    umpire = table("place b 66,36", "add w9 warriors 30,20", game="vip-hunt")
    umpire.draw(*QUIET_HUNT)
    assert (umpire.state["turn"], umpire.state["over"]) == (15, False)
    umpire.until("game is over")
    assert (umpire.models, umpire.score) == ({}, (0, 20 * 2 + 4 * 5 + 2 * 25))


def test_a_final_score_with_every_kind_of_fate():
    umpire = table("set rout-tests off", "set cards table", game="vip-hunt")
    umpire.draw(*QUIET_HUNT[:-2], "ship")
    umpire.draw("air")
    umpire.do("= 30,30", "= 1", "= mi", "remove brain", "remove w1 killed")
    umpire.do(*(f"add w2 warrior {2 + 2 * i},2" for i in range(13)), "add t1 tanker 40,20")
    umpire.do("remove w2,t1 killed", "remove a,b.5,b.6,v.1 killed", "place c.6 30,30")
    for name in ("v.2", "c.1", "c.2", "c.3", "c.4", "c.5", *(f"d.{n}" for n in range(1, 7))):
        umpire.do(f"place {name} 56.5,15", f"board {name}")
    umpire.do("next", "= hit", "= 20 v 5")
    assert "M.I. win, 367 to 106" in umpire.until("game is over").text


def test_equal_totals_are_a_draw(tmp_path):
    umpire = scenario(tmp_path, "turns = 1", "award mi 7", "award bugs 7", "next")
    assert "A draw, 7 each" in umpire.do("next").text
