"""Air support and scatter."""

from collections import Counter

import pytest

from tests.rules.shockforce.tables import near, scenario, table


def air_strike(folder, marker, *models):
    umpire = scenario(folder, 'turns = 5\nevents = [["air"]]', *models)
    umpire.draw("air")
    assert "M.I.: where" in umpire.question
    umpire.do(f"= {marker}")
    umpire.until("scatter die")
    return umpire


def test_an_air_strike_scatters_and_hits_the_four_closest_of_either_side(tmp_path):
    bugs = (f"add w{i} warrior {at}" for i, at in enumerate(["42,28", "45,27", "42,31", "46,29", "36,24"], 1))
    umpire = air_strike(tmp_path, "36,24", *bugs, "add a trooper 40,26")
    umpire.do("= 2h 3 4")
    assert (umpire.dice_asked.count("4d6 v 3d6"), umpire.dice_asked.count("4d6 v 2d6")) == (3, 1)
    umpire.do("= 20 v 5, 20 v 5, 20 v 5, 20 v 5")
    assert (list(umpire.models), umpire.score) == (["w4.1", "w5.1"], (3, 0))


def test_an_air_strike_that_falls_off_the_table_still_catches_those_near_the_edge(tmp_path):
    umpire = air_strike(tmp_path, "2,20", "add w1 warrior 1,20", "add w2 warrior 4,20")
    umpire.do("= w 5", "= 20 v 5")
    assert list(umpire.models) == ["w2.1"]


@pytest.mark.parametrize(
    ("answer", "x", "y"),
    [("hit", 36, 24), ("2h 7", 42.062, 27.5), ("2h 3 4", 42.062, 27.5), ("sw 2", 34.586, 22.586)],
)
def test_scatter_follows_the_arrow_and_a_hit_does_not_move(answer, x, y):
    spot = table("scatter 36,24").ask(f"= {answer}")
    assert (spot["x"], spot["y"]) == near(x, y, within=0.001)


def test_the_scatter_die_hits_one_time_in_three_and_points_every_way():
    umpire = table(dice="auto")
    spots = [umpire.ask("scatter 36,24") for _ in range(600)]
    drifts = [complex(spot["x"] - 36, spot["y"] - 24) for spot in spots if not spot["hit"]]
    assert 360 < len(drifts) < 440
    assert {round(abs(drift), 3) for drift in drifts} == set(range(2, 13))
    assert all(70 < n < 130 for n in Counter((d.real > 0, d.imag > 0) for d in drifts).values())
