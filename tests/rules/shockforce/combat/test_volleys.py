"""Splitting a volley: between targets, and between answers."""

import pytest

from referee.rules.shockforce.combat import targeting
from tests.rules.shockforce.tables import table


def two_fronts():
    """A commander and three riflemen in a line, with a warrior on each side of each."""
    men = zip(("commander", "trooper", "trooper", "trooper"), (10, 12, 14, 16), strict=True)
    return table(*(f"add a {kind} 20,{y}; add w1 warrior 28,{y}; add w2 warrior 12,{y}" for kind, y in men))


def firers(umpire):
    return [shot.partition(">")[0] for shot in umpire.dice_asked.removeprefix("volley ").split(" · ")]


def test_only_so_many_fire_and_the_rest_take_another_target():
    umpire = two_fronts()
    umpire.do("fire a w1 shots 2")
    assert firers(umpire) == ["a.2", "a.3"]
    umpire.do("= miss", "fire a w2")
    assert firers(umpire) == ["a.1", "a.4"]
    umpire.do("= miss")
    assert "already attacked" in umpire.refused("fire a w1")


def test_a_declared_result_uses_only_those_shots():
    umpire = two_fronts()
    umpire.do("fire a w1 shots 3 kill 2", "fire a w2")
    assert (len(umpire.unit("w1")), firers(umpire)) == (2, ["a.1"])


def test_those_who_have_a_shot_are_chosen():
    umpire = table("add a trooper 10,10; add a sniper 10,12; add w1 warrior 30,12")
    assert [shot["firer"] for shot in umpire.ask("odds a w1 shots 1")["shots"]] == ["a.2"]


def test_a_model_with_two_attacks_can_split_them():
    umpire = table("add m mech 20,10; add w1 warrior 28,10; add w2 warrior 12,10")
    umpire.do("fire m w1 shots 1 kill", "fire m w2")
    assert firers(umpire) == ["m.1"]


@pytest.mark.parametrize("count", [0, -1, 5])
def test_a_count_that_the_unit_cannot_fire_is_refused(count):
    assert "shots" in two_fronts().refused(f"fire a w1 shots {count}")


@pytest.mark.parametrize("answer", ["= a shots 2", "fire a w1 shots 2"])
def test_reserve_fire_can_be_split_too(answer):
    umpire = two_fronts()
    umpire.do("reserve a", "move w1 2w", answer)
    assert sorted(firers(umpire)) == ["a.2", "a.3"]
    umpire.do("= miss", "= pass", "move w2 2e", "= a")
    assert sorted(firers(umpire)) == ["a.1", "a.4"]


def test_a_volley_can_be_entered_a_shot_at_a_time():
    umpire = two_fronts()
    umpire.do("fire a w1", "= 13 v 12")
    assert (len(umpire.unit("w1")), firers(umpire)) == (3, ["a.2", "a.3", "a.4"])
    umpire.do("= 5 v 9, 10 v 4")
    assert (len(umpire.unit("w1")), firers(umpire)) == (2, ["a.4"])
    umpire.do("= 6 6 6 v 1 1 1")
    assert (list(umpire.unit("w1")), umpire.question, umpire.score) == (["w1.2"], None, (3, 0))
    assert "already attacked" in umpire.refused("fire a w2")


def test_the_rest_of_a_volley_can_be_given_as_its_outcome():
    umpire = two_fronts()
    umpire.do("fire a w1", "= 13 v 12", "= kill 2")
    assert (len(umpire.unit("w1")), umpire.question) == (1, None)


def test_a_volley_ends_when_nothing_is_left_to_hit():
    umpire = two_fronts()
    umpire.do("fire a w1.2", "= 13 v 12")
    assert umpire.question is None
    umpire.do("fire a w2")
    assert len(firers(umpire)) == 3


@pytest.mark.parametrize("lines", [["fire a w1 kill 1"], ["fire a w1", "= kill 1"], ["fire a w1 miss"]])
def test_a_unit_whose_result_was_declared_may_still_move(lines):
    umpire = two_fronts()
    umpire.do(*lines, "move a 3n")
    assert umpire.at("a.1") == (20, 13)


def test_a_unit_that_rolled_the_stand_still_die_may_not():
    umpire = two_fronts()
    umpire.do("fire a.2 w1", "= 6 6 6 v 9")
    assert "stand-still die" in umpire.refused("move a 3n")


def test_a_result_answers_the_choice_of_who_else_is_struck():
    umpire = table("set splash choice; add a nuker 10,10; add w1 warriors 30,10", "nuke a w1")
    umpire.do("= kill 3")
    assert (len(umpire.unit("w1")), umpire.question) == (1, None)


@pytest.mark.parametrize(("start", "accepted"), [(27.8, False), (28.2, True)])
def test_a_nuke_near_its_minimum_says_to_check_the_tape(start, accepted):
    umpire = table(f"add a nuker 10,10; add w1 warrior {start},10; move w1 10w")
    assert 'against 8": check the tape' in umpire.do("odds a w1 with nuke").text
    reply = umpire.game.send("nuke a w1")
    assert (reply.ok, 'against 8": check the tape' in reply.text) == (accepted, True)


def test_the_tape_settles_a_nuke_at_its_minimum():
    umpire = table("add a nuker 10,10; add w1 warrior 27.8,10; move w1 10w")
    umpire.refused("nuke a w1")
    assert "a.1>w1.1" in umpire.dice_after("tape 8.1")


@pytest.mark.parametrize("terrain", ["hill rect 0,0 16,48", "woods circle 24,14 5", "rocks circle 18,12 2"])
@pytest.mark.parametrize("attack", ["a w", "w a"])
def test_the_shortcut_for_huge_units_finds_the_same_firers(monkeypatch, terrain, attack):
    spots = [(column, row) for column in range(4) for row in range(6)]
    ranks = (
        f"add a trooper {15 - 1.3 * c:g},{8 + 1.7 * r:g}; add w warrior {22 + 2 * c},{7 + 2 * r}" for c, r in spots
    )
    umpire = table(*ranks, "add w warrior 15,6.75", f"terrain {terrain}")
    everyone = [shot["firer"] for shot in umpire.ask(f"odds {attack}")["shots"]]
    monkeypatch.setattr(targeting, "_MOST_PAIRS", 0)
    assert [shot["firer"] for shot in umpire.ask(f"odds {attack}")["shots"]] == everyone != []
    umpire.do("fire a w kill w.24")
    assert "w.24" not in umpire.models
