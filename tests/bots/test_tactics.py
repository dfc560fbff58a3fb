"""The bots play to their scenarios' aims."""

import re

import pytest

from referee.bots.simulation import play_game, steps
from referee.bots.variations import trials_of
from tests.umpire import Umpire


def story(name, seed, **options):
    game = trials_of(name, options=options)[0].opened(seed)
    assert not any(steps(game))
    return "\n".join(entry.text for entry in game.entries)


@pytest.fixture(scope="module")
def hunts():
    return "\n".join(story("vip-hunt", seed) for seed in (1, 2, 3))


@pytest.mark.parametrize(
    "order", [r"reserve [a-d]", r"fire [a-d] \w+$", r"nuke [ad] ", r"move v\S* to bunker", r"board v", r"search "]
)
def test_the_infantry_hold_their_fire_stand_still_nuke_and_fly_the_vips_out(hunts, order):
    assert re.search(rf"^M.I. \(bot\): .*{order}", hunts, re.MULTILINE)


def test_the_brain_runs_from_the_nearest_human():
    umpire = Umpire("vip-hunt", dice="auto")
    umpire.do("add z brain 14,20", "next")
    umpire.defaults()
    for _ in range(4):
        umpire.do("bot bugs", *(["next"] if "(bot)" in umpire.game.view.prompt else ["hold a!"]))
    assert umpire.at("z.1")[0] > 17


@pytest.mark.parametrize(
    ("name", "games", "sides"),
    [("tutorial", 3, "mi bugs"), ("meeting-engagement", 2, "mi bugs"), ("diversion", 2, "terrans")],
)
def test_each_bot_outscores_a_random_player_in_its_place(name, games, sides):
    """The benchmarks measure by how much."""

    def scores(*at_random):
        (trial,) = trials_of(name, options={}, at_random=at_random)
        return [play_game(trial, seed).scores for seed in range(1, 1 + games)]

    chance = scores("all")
    for side in sides.split():
        with_the_bot = scores(*(other for other in chance[0] if other != side))
        assert sum(score[side] for score in with_the_bot) > sum(score[side] for score in chance)


def test_the_ship_leaves_at_once_when_nobody_else_can_reach_it():
    umpire = Umpire("vip-hunt", dice="auto")
    umpire.do("next")
    umpire.defaults()
    umpire.do("add s ship 40,20", "add z vip 45,20", "board z", "initiative mi")
    assert umpire.ask("hint mi") == {"hint": "takeoff"}
