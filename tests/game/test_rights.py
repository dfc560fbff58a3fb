"""Each line has a sender. The umpire may do everything, and a side only what is its own."""

import pytest

from referee import open_game
from tests.umpire import Umpire


@pytest.fixture
def game():
    umpire = Umpire()
    umpire.do("add a squad 10,10", "add b squad 10,30", "add w1 warriors 40,10", "next", "initiative mi")
    return umpire.game


def refused(game, line, by):
    before = game.position
    reply = game.send(line, by=by)
    assert not reply.ok, reply.text
    assert game.position is before
    return reply.text


def test_a_side_orders_its_own_units_and_the_log_names_it(game):
    assert game.send("move a 2e", by="mi").ok
    assert [entry.text for entry in game.log if entry.tone == "order"][-1] == "M.I.: move a 2e"


@pytest.mark.parametrize("line", ["move w1 2w", "hold w1", "move w1.1,a.1 2e", "move a 2e; move w1 2w", "charge w1 a"])
def test_a_side_cannot_order_the_enemy(game, line):
    assert "Bugs" in refused(game, line, "mi")


@pytest.mark.parametrize(
    "line",
    ["next", "undo", "place a 20,20", "remove w1", "set turns 3", "view umpire", "save mine", "dice auto", "bot bugs",
     "hint", "award mi 5", "move a 30e!", "sync"],
)  # fmt: skip
def test_corrections_overrides_and_the_game_itself_are_the_umpires(game, line):
    game.send("move a 1n")
    assert "umpire" in refused(game, line, "mi")


def test_an_order_that_names_no_unit_is_for_the_side_whose_unit_is_acting(game):
    game.send("move a 9e")
    refused(game, "reserve", "bugs")
    assert game.send("reserve", by="mi").ok


@pytest.mark.parametrize("line", ["state", "sight a w1", "score", "rule cover", "help move", "why"])
def test_any_side_may_look(game, line):
    assert game.send(line, by="bugs").ok


def test_only_its_owner_or_the_umpire_answers_a_question(game):
    assert game.send("reserve a; move w1 9w").ok
    assert game.question.owner == "mi"
    for line in ("= pass", "=", "hold w1", "fire a w1"):
        refused(game, line, "bugs")
    assert game.send("= pass", by="mi").ok
    assert game.question is None


def test_a_side_cannot_override_in_an_answer(game):
    game.send("reserve a; move w1 9w")
    assert "override" in refused(game, "= a!", "mi")


def test_a_command_that_waits_keeps_its_senders_rights_in_a_reopened_save(tmp_path):
    with open_game("shock-force-blank", seed=1, dice="table", save=tmp_path / "game.referee") as game:
        game.send("add a squad 10,10; add w1 warriors 40,10; next; reserve a")
        assert game.send("move w1 9w; remove a", by="bugs").question
    with open_game(tmp_path / "game.referee") as game:
        assert game.send("= pass").data["refused"] == "remove a"
        assert "a" in [unit.name for unit in game.view.units]


def test_a_sender_must_be_a_side_of_this_game(game):
    assert "umpire, mi or bugs" in refused(game, "state", "public")


class TestViews:
    @pytest.fixture
    def game(self):
        umpire = Umpire("bug-hunt", seed=7, dice="auto")
        umpire.do("next")
        return umpire.game

    def units(self, game, by):
        return {unit["name"] for unit in game.send("state", by=by).data["units"]}

    def test_each_sender_has_his_own_whatever_the_umpire_is_showing(self, game):
        for view in ("umpire", "public"):
            game.send(f"view {view}")
            assert "w1" in self.units(game, "bugs")
            assert "w1" not in self.units(game, "mi")
            assert game.viewer == view

    def test_a_side_with_nothing_to_hide_cannot_name_a_secret_with_a_slash(self, game):
        assert refused(game, "/fire a w1", "mi") == refused(game, "/fire a w99", "mi")
        assert "w2" not in refused(game, "exit w1 h4", "mi")

    def test_a_sides_secret_order_is_logged_for_it_and_the_umpire_alone(self, game):
        assert game.send("dig w7 s", by="bugs").ok
        assert "Bugs: dig w7 s" in [entry.text for entry in game.log]
        game.send("view public")
        assert not any("w7" in entry.text for entry in game.log)

    def test_the_umpires_waiting_look_is_not_shown_to_the_side_that_releases_it(self, game):
        assert game.send("exit w1 h4; state").question.owner == "mi"
        reply = game.send("= pass", by="mi")
        assert reply.ok
        assert "units" not in reply.data
        assert "w7" not in reply.text


@pytest.mark.parametrize(
    ("scenario", "side", "enemy"),
    [
        ("vip-hunt", "mi", "bugs"),
        ("bug-hunt", "mi", "bugs"),
        ("ogre-mk3", "ogre", "defence"),
        ("diversion", "terrans", "tarantuloids"),
    ],
)
def test_what_a_sides_bot_would_play_that_side_may_send_and_its_enemy_may_not(scenario, side, enemy):
    game, sent = open_game(scenario, seed=1), 0
    game.send(f"bot {enemy}")
    while sent < 8:
        assert game.position.state.turn < 9
        line = "next" if game.question else game.send(f"hint {side}").data.get("hint", "next")
        if line == "next":
            assert game.send("=" if game.question else "next").ok
        else:
            refused(game, line, enemy)
            assert game.send(line, by=side).ok
            sent += 1
