"""Files in format 1 go on opening. The samples are never edited: a new format gets a new folder."""

import shutil

from referee.files.scenarios import check_file
from tests.files.writer import SAMPLES
from tests.umpire import Umpire


def play_to_the_end(umpire):
    for _ in range(200):
        umpire.defaults()
        if umpire.game.position.state.result:
            break
        umpire.do("next")
    return umpire.state


def test_a_format_1_scenario_plays_to_its_end():
    assert check_file(SAMPLES / "scenario.toml") == []
    umpire = Umpire(SAMPLES / "scenario.toml", dice="auto")
    assert umpire.at("w1.2") == (42.5, 18)
    assert "move 12 (was 15)" in umpire.do("rule warrior").text
    state = play_to_the_end(umpire)
    assert (state["over"], state["turn"], state["drawn"]) == (True, 3, ["Nothing Happens", "Shaking Ground"])


def test_format_1_house_rules_apply():
    assert check_file(SAMPLES / "house-rules.toml") == []
    umpire = Umpire(rules=[SAMPLES / "house-rules.toml"])
    umpire.do("add a veteran 10,10", "add w warrior 32.5,10", "move a 7.5e", "fire a w", "= kill")
    assert list(umpire.models) == ["a.1"]


def test_a_format_1_save_resumes_at_its_question_and_plays_on(tmp_path):
    umpire = Umpire(shutil.copy(SAMPLES / "vip-hunt.referee", tmp_path), seed=None, dice=None)
    with umpire.game:
        assert umpire.game.notices == []
        assert umpire.state["turn"] == 3
        assert "w9.1" in umpire.question
        umpire.do("= kill")
        assert "w9.1" not in umpire.models
        umpire.do("undo")
        assert "w9.1" in umpire.models
        umpire.do("dice auto")
        state = play_to_the_end(umpire)
        assert (state["over"], state["turn"]) == (True, 15)
