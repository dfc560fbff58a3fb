from referee.engine.play import Play
from tests.game.positions import DUEL, snapshot
from tests.umpire import Umpire


def test_a_fault_whose_details_cannot_be_logged_is_still_only_a_dropped_line(umpire, home, monkeypatch):
    (home / "errors.log").mkdir(parents=True)
    umpire.do(*DUEL)
    monkeypatch.setattr(Play, "ask", lambda *_: 1 / 0)
    text = umpire.game.send("fire a w1").text
    assert "the game is safe. Its details could not be written to" in text
    umpire.do("move a 2n")
    assert umpire.at("a.1") == (10, 12)


def test_a_fault_in_a_bot_drops_its_whole_step_and_its_side_can_be_taken_back(home, monkeypatch):
    def act_and_fail(executor, bot):
        assert executor.play_for("mi", "move a 2e")
        raise ZeroDivisionError

    umpire = Umpire("vip-hunt", dice="auto", bots=["all"])
    umpire.do("next")
    before = snapshot(umpire)
    monkeypatch.setattr("referee.bots.acting.act", act_and_fail)
    assert (umpire.game.send("next").ok, snapshot(umpire)) == (False, before)
    assert "ZeroDivisionError" in (home / "errors.log").read_text(encoding="utf-8")
    assert umpire.do("bot all off", "next").changed
