"""Seeded random play of every scenario. A benchmark plays thousands more, to their ends."""

import pytest

from referee.bots.variations import trials_of
from referee.rules.registry import SCENARIOS
from tests.bots.soundness import cards, overlapping, play_soundly
from tests.umpire import Umpire

TURNS = {"vip-hunt": "4", "retake-compound": "3", "tutorial": "4", "diversion": "4", "return-to-tarantulos": "3"}
TURNS |= dict.fromkeys(("repurposed", "ogre-mk5", "badlands"), "1")


@pytest.mark.parametrize("name", [name for name in SCENARIOS if not name.endswith("blank")])
def test_after_every_step_nothing_overlaps_or_is_lost_and_the_score_undo_and_the_save_hold(name, tmp_path):
    (trial,) = trials_of(name, options={"turns": TURNS.get(name, "2")}, at_random=["all"])
    with trial.opened(5, tmp_path / "game.referee") as game:
        play_soundly(game)
        assert game.position.state.result
        assert sum("(bot)" in entry.text for entry in game.entries) >= 5


def test_the_checks_notice_an_overlap_and_count_every_card():
    umpire = Umpire("vip-hunt")
    umpire.do("place a.1 30,20", "place a.2 30.5,20!")
    assert overlapping(umpire.game) == [("a.1", "a.2")]
    assert cards(umpire.game.position.state).total() == 14 + 8
