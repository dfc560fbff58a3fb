import math
from itertools import combinations

import pytest

from tests.game.positions import DUEL
from tests.umpire import Umpire


def test_models_are_numbered_as_they_arrive_and_answer_to_their_role(umpire):
    umpire.do("add a trooper 10,10", "add a mg 12,10", "add a nuker 14,10", "remove a.1", "add a trooper 16,10")
    umpire.do("place a.mg 12,12", "place a.nuke 2n")
    assert {name: umpire.at(name) for name in umpire.models} == {
        "a.2": (12, 12),
        "a.3": (14, 12),
        "a.4": (16, 10),
    }


@pytest.mark.parametrize(
    ("side", "profiles"),
    [
        ("mi", "trooper nuker mg sniper commander platoon-commander vip psychic mech ship gun"),
        ("bugs", "warrior tanker brain"),
    ],
)
def test_the_profile_gives_the_side(umpire, side, profiles):
    for number, profile in enumerate(profiles.split()):
        umpire.do(f"add u{number} {profile} {6 + number % 6 * 12},{10 + number // 6 * 20}")
    assert [(m["side"], m["profile"]) for m in umpire.models.values()] == [(side, p) for p in profiles.split()]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("add a warrior 30,30", "other side"),
        ("add b trooper 10.5,10", "would stand on a.1"),
        ("add b trooper 73,10", "off the table"),
        ("add with trooper 30,30", "word in commands"),
        ("hole a 30,30", "already called a"),
        ("revive a", "still on the table"),
        ("remove 30,30", "only a point"),
    ],
)
def test_an_impossible_correction_is_refused(umpire, line, reason):
    umpire.do(*DUEL)
    assert reason in umpire.refused(line)


def test_corrections_spend_no_activation(umpire):
    umpire.do(*DUEL, "place a 30,30", "remove a", "revive a", "move a 9e")
    assert umpire.at("a.1") == (39, 30)


def test_a_unit_is_placed_in_formation_about_the_point(umpire):
    umpire.do("add a trooper 10,10", "add a trooper 14,12", "place a 30,30")
    assert (umpire.at("a.1"), umpire.at("a.2")) == ((28, 29), (32, 31))


def test_squads_added_in_a_corner_stand_clear_of_the_edge_the_rocks_and_each_other(umpire):
    umpire.do("terrain rocks circle 3,3 1", "add a squad 0,0", "add b squad 1,1")
    spots = [(model["x"], model["y"]) for model in umpire.models.values()]
    assert all(min(spot) > 0.499 and math.dist(spot, (3, 3)) > 1.499 for spot in spots)
    assert min(math.dist(*pair) for pair in combinations(spots, 2)) > 0.999


def test_only_a_kill_scores_and_reviving_takes_it_back(umpire):
    umpire.do(*DUEL)
    scores = []
    for line in ("remove w1", "revive w1", "remove w1 killed", "revive w1", "award mi -5"):
        umpire.do(line)
        scores.append(umpire.state["score"]["mi"])
    assert scores == [0, 0, 1, 0, -5]


def test_a_model_revived_where_another_now_stands_steps_aside(umpire):
    umpire.do(*DUEL, "remove w1", "place a 18,10", "revive w1")
    assert 0.999 < math.dist(umpire.at("w1.1"), (18, 10)) < 2


def test_reviving_a_removed_unit_leaves_its_real_losses_dead(umpire):
    umpire.do("add w warrior 30,10", "add w warrior 32,10", "remove w.2 killed", "remove w", "revive w")
    assert (list(umpire.models), umpire.state["score"]["mi"]) == (["w.1"], 1)


def test_a_unit_answers_to_its_title_and_the_only_piece_of_a_kind_to_that_kind(umpire):
    umpire.do(
        "add a trooper 5,5", "title a Bravo Two", "place bravo-two 9,9", "terrain woods circle 30,30 4 named copse"
    )
    umpire.do("remove woods")
    assert (umpire.at("a.1"), umpire.state["terrain"]) == ((9, 9), [])


def test_the_turn_can_be_corrected_without_touching_anything_else(umpire):
    Umpire("vip-hunt").refused("set turn 3")
    before = umpire.do("add a squad 10,10", "next", "move a 2n", "state").data
    assert umpire.do("set turn 3", "state").data == {**before, "turn": 3}
    umpire.refused("set turn 0")


def test_all_the_terrain_can_be_cleared_in_one_step():
    umpire = Umpire("vip-hunt")
    before = umpire.state
    assert umpire.do("clear the terrain", "state").data["terrain"] == []
    assert umpire.do("undo", "state").data == before
