"""The bots play to their scenarios' aims."""

import pytest

from referee.bots.simulation import play_game
from referee.bots.variations import trials_of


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
