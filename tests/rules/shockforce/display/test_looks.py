"""What `odds` promises is what `fire` delivers."""

from fractions import Fraction
from itertools import product

import pytest

from tests.rules.shockforce.tables import beats, table, totals

WOOD = "terrain woods circle 22,10 5"
FAR_LEADER = "add a platoon-commander 10,40"


def killed_by(umpire, attack, roll):
    before = umpire.game.position
    umpire.do(f"fire {attack}", f"= {roll}")
    dead = len(before.state.on_table()) - len(umpire.game.position.state.on_table())
    umpire.game.position = before
    return dead


@pytest.mark.parametrize(
    ("profile", "extras", "words", "attack", "defence"),
    [
        ("trooper", [], "moving", totals(2), totals(3)),
        ("commander", [], "", totals(4, low=1), totals(3)),
        ("mg", [WOOD], "", totals(4), totals(4, low=1)),
        ("trooper", [FAR_LEADER], "moving", totals(3, high=1), totals(3)),
        ("commander", [WOOD, FAR_LEADER], "", totals(5, low=1, high=1), totals(4, low=1)),
        ("trooper", [WOOD, "set soft-cover kept", "set stand-still unkept"], "", totals(3, low=1), totals(4)),
    ],
    ids=["moving", "still", "cover", "straggler", "all-three", "options"],
)
def test_the_odds_shown_are_the_share_of_all_rolls_that_kill(profile, extras, words, attack, defence):
    umpire = table(f"add a {profile} 10,10", "add w1 warrior 18,10", *extras)
    wins = sum(
        attack[a] * defence[d] * killed_by(umpire, f"a.1 w1 {words}", f"{a} v {d}") for a, d in product(attack, defence)
    )
    share = Fraction(wins, attack.total() * defence.total())
    assert share == beats(attack, defence)
    assert umpire.chance(f"a.1 w1 {words}") == pytest.approx(float(share), abs=1e-12)


@pytest.mark.parametrize("bugs", [1, 2, 3])
def test_a_volleys_odds_are_the_share_of_its_outcomes_that_kill(bugs):
    umpire = table("add a trooper 10,10", "add a mg 10,12", "add a commander 10,14")
    umpire.do(*(f"add w1 warrior 18,{10 + 2 * i}" for i in range(bugs)))
    chances = [beats(attack, totals(3)) for attack in (totals(3), totals(4), totals(4, low=1))]
    any_kill = expected = Fraction(0)
    for hits in product([True, False], repeat=3):
        weight = Fraction(1)
        for hit, chance in zip(hits, chances, strict=True):
            weight *= chance if hit else 1 - chance
        dead = killed_by(umpire, "a w1", ", ".join("12 v 5" if hit else "5 v 12" for hit in hits))
        assert dead == min(sum(hits), bugs)
        any_kill, expected = any_kill + (weight if dead else 0), expected + weight * dead
    odds = umpire.ask("odds a w1")
    assert (odds["kill"], odds["expected"]) == pytest.approx((float(any_kill), float(expected)))


@pytest.mark.parametrize(
    ("firer", "words", "target", "kill", "tie"),
    [
        ("trooper", "moving", "warrior", 15.20, 6.94),
        ("trooper", "moving", "tanker", 3.59, 2.49),
        ("trooper", "", "warrior", 45.36, 9.28),
        ("trooper", "", "tanker", 19.17, 6.55),
        ("mg", "", "warrior", 74.28, 6.55),
        ("mg", "", "tanker", 45.95, 8.09),
        ("commander", "moving", "warrior", 25.34, 9.33),
        ("nuker", "with nuke", "warrior", 86.06, 4.27),
        ("nuker", "with nuke", "tanker", 61.95, 7.45),
        ("tanker", "", "trooper", 77.85, 6.94),
    ],
)
def test_the_odds_of_the_common_attacks(firer, words, target, kill, tie):
    reply = table(f"add a {firer} 10,10", f"add b {target} 10,20").do(f"odds a b {words}")
    assert 100 * reply.data["kill"] == pytest.approx(kill, abs=0.005)
    assert float(reply.text.split(", ")[1].partition("%")[0]) == pytest.approx(tie, abs=0.06)


def test_odds_during_a_move_are_those_of_the_reserve_shot():
    umpire = table("add a trooper 10,10", "move a 1n", "reserve a", "next", "add w1 warrior 25,11", "move w1 9w")
    assert umpire.dice("a w1") == [("2d6", "3d6")]
    umpire.do("= a")
    assert "2d6 v 3d6" in umpire.dice_asked


def test_odds_during_a_move_do_not_let_the_movers_hide_each_other():
    umpire = table("add a trooper 10,10", "reserve a", "add w1 warrior 18,10", "add w1 warrior 20,10", "move w1 3w")
    assert umpire.dice("a w1.2") == [("3d6", "3d6")]
    umpire.do("= a w1.2")
    assert "a.1>w1.2 3d6 v 3d6" in umpire.dice_asked


def test_no_odds_are_quoted_against_a_model_that_can_never_be_attacked():
    reply = table("add g gun 10,10", "add w1 warrior 11.75,10").do("odds w1 g")
    assert (reply.data["kill"], "%" in reply.text) == (0, False)


def test_previews_change_nothing():
    umpire = table("add a nuke-squad 10,10", "add w1 warriors 20,10", dice="auto")
    before = umpire.game.position.state
    umpire.do("odds a w1", "odds a w1 with nuke", "sight a w1", "blast nuke w1", "cohesion a")
    assert umpire.game.position.state == before


def test_sight_with_one_name_lists_the_enemies_in_sight_nearest_first():
    bugs = (f"add w{n} warrior {at}" for n, at in enumerate(("30,10", "40,10", "10,15", "10,30"), start=1))
    umpire = table("add a trooper 10,10", "add b trooper 5,10", "terrain rocks rect 8,20 12,22", *bugs)
    assert umpire.ask("sight a") == {"seen": ["w3.1", "w1.1"]}
