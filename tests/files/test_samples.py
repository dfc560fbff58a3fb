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
        assert "w9" in umpire.question
        umpire.do("= kill")
        assert "w9.1" not in umpire.models
        umpire.do("undo")
        assert "w9.1" in umpire.models
        umpire.do("dice auto")
        state = play_to_the_end(umpire)
        assert (state["over"], state["turn"]) == (True, 15)


def test_a_format_1_ogre_scenario_plays_to_its_end():
    assert check_file(SAMPLES / "ogre-scenario.toml") == []
    umpire = Umpire(SAMPLES / "ogre-scenario.toml", dice="auto")
    assert [umpire.models[name]["hex"] for name in ("cp.1", "i1.3")] == ["0802", "0910"]
    state = play_to_the_end(umpire)
    assert (state["over"], state["turn"]) == (True, 6)
    assert "The post holds" in state["result"]


def test_a_format_1_map_is_played_on():
    assert check_file(SAMPLES / "ogre-map.toml") == []
    umpire = Umpire("ogre-blank", rules=[SAMPLES / "ogre-map.toml"])
    assert "8 columns and 10 rows" in umpire.do("map ford").text
    umpire.do("add h1 hvy 0505")
    assert "crater" in umpire.refused("move h1 0304")
    assert "(2 of 3)" in umpire.do("move h1 0506").text, "it goes round the ridge"


def test_a_format_1_ogre_save_resumes_at_its_question_and_its_bot_plays_on(tmp_path):
    umpire = Umpire(shutil.copy(SAMPLES / "ogre.referee", tmp_path), seed=None, dice=None)
    with umpire.game:
        assert (umpire.game.notices, umpire.state["turn"]) == ([], 2)
        assert umpire.ask("bot")["bots"] == {"raiders": "bot", "guards": None}
        assert "g1 at o1.secondary, 2 to 3 (1-2)" in umpire.question
        umpire.do("= 6")
        assert umpire.state["units"][0]["record"] == {"main": 1, "secondary": 3, "missile": 0, "ap": 8, "treads": 45}
        umpire.do("dice auto")
        assert play_to_the_end(umpire)["over"]
        assert umpire.models["o1.1"]["hex"] != "0716"
