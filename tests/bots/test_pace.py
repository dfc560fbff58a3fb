"""How much of a bot's turn one `next` plays."""

import pytest

from referee import open_game
from referee.bots.autoplay import ways_to_hand_over
from referee.engine.bot import Bot
from referee.rules.registry import ruleset_named
from tests.umpire import Umpire

SCENARIO = "ogre-mk3"


class Plodder(Bot):
    """Moves three tanks, one in each activation, and then fires one."""

    WHOLE_PHASES = True

    def is_due(self):
        return self.play.state.up == self.side

    def ready(self):
        return [name for name in "xyz" if not self.play.state.on_table(name)[0].spent]

    def phase(self):
        return self.play.state.phase

    def act(self):
        if self.is_due() and self.phase() == "move":
            yield [*(f"move {name} to {HEXES[name][1]}" for name in self.ready()), "fire x target"]


HEXES = {"x": ("0220", "0219"), "y": ("0420", "0419"), "z": ("0620", "0619")}
MOVES = ["move x to 0219", "move y to 0419", "move z to 0619"]


@pytest.fixture
def umpire(monkeypatch):
    monkeypatch.setattr(ruleset_named("ogre"), "bot", lambda ruleset, play, side: Plodder(play, side))
    umpire = Umpire(SCENARIO, dice="auto")
    umpire.do(*(f"add {name} hvy {start} for ogre" for name, (start, _) in HEXES.items()))
    umpire.do("add target hvy 0218 for defence", "next!")
    return umpire


def test_one_next_plays_a_whole_phase_and_no_more(umpire):
    assert umpire.do("bot ogre", "next").data["bot"] == MOVES
    assert umpire.game.position.state.phase == "move"
    assert umpire.do("next").data["bot"] == ["fire x target"]


def test_a_side_that_is_played_slowly_moves_one_unit_at_a_time(umpire):
    umpire.do("bot ogre slowly")
    assert [umpire.do("next").data["bot"] for _ in MOVES] == [[move] for move in MOVES]


def test_each_order_of_a_phase_is_undone_by_itself(umpire):
    umpire.do("bot ogre", "next", "undo")
    assert [bool(umpire.game.position.state.on_table(name)[0].spent) for name in "xyz"] == [True, True, False]


def test_the_save_remembers_the_pace(tmp_path):
    open_game(SCENARIO, bots=["defence slowly"], save=tmp_path / "game").close()
    with open_game(tmp_path / "game") as game:
        assert game.send("bot").data["bots"] == {"ogre": None, "defence": "slowly"}


def test_slow_play_is_offered_only_where_next_plays_whole_phases(umpire):
    assert "ogre slowly" in ways_to_hand_over(umpire.game)
    assert ways_to_hand_over(open_game("vip-hunt")) == ["mi", "bugs", "all"]
