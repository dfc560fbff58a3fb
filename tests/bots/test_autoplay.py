"""Handing a side to a bot at a real table."""

import pytest

import referee
from referee import Unusable, open_game
from referee.bots.roster import bot_for
from referee.engine.bot import Choice
from tests.umpire import Umpire


def hunt(*lines, dice="auto", **arguments):
    """VIP Hunt on turn 1, with a squad of warriors a charge away from Delta."""
    umpire = Umpire("vip-hunt", dice="auto", **arguments)
    umpire.do("add w9 warriors 16,3", "next")
    umpire.defaults()
    umpire.do(f"dice {dice}", *lines)
    return umpire


def test_next_plays_one_activation_as_an_ordinary_command_and_draws_it():
    umpire = hunt("hold a", "bot bugs")
    assert "Bugs (bot) to act" in umpire.game.view.prompt
    reply, twin = umpire.do("next"), hunt("hold a")
    assert reply.data["bot"] == ["charge w9 d"]
    assert "In contact: w9." in reply.text
    assert any(mark.kind == "path" for entry in reply.entries if entry.ruling for mark in entry.ruling.marks)
    twin.do("charge w9 d")
    assert umpire.models == twin.models


def test_it_waits_while_the_other_side_is_due():
    umpire = hunt("add w8 warriors 60,12", "hold w9", "bot bugs")
    assert "(bot)" not in umpire.game.view.prompt


def test_its_order_can_be_undone_and_another_given():
    umpire = hunt("hold a", "bot bugs")
    before = umpire.game.position.state
    umpire.do("next", "undo")
    assert umpire.game.position.state == before
    umpire.do("move w9 3e")
    assert not any("w9" in line for line in umpire.do("hold b", "next").data.get("bot", ()))


def test_the_players_still_roll_its_dice_and_answer_their_own_questions():
    umpire = hunt("reserve d", "bot bugs", dice="table")
    umpire.do("next")
    assert umpire.question.startswith("Reserve fire at w9")
    umpire.do("= pass")
    assert umpire.question.startswith("Bugs to roll: w9 assaults Delta")


def test_it_answers_for_its_own_reserves():
    umpire = hunt("reserve d", "bot mi")
    assert "Delta, from reserve," in umpire.do("charge w9 d").text
    assert not umpire.question


def test_taking_over_a_side_answers_its_open_question():
    umpire = hunt("reserve d", "charge w9 d")
    assert "Delta, from reserve," in umpire.do("bot mi").text


def test_sides_change_hands_in_mid_game_and_the_save_remembers(tmp_path):
    umpire = hunt("bot all", "bot mi off", save=tmp_path / "game")
    umpire.game.close()
    with open_game(tmp_path / "game") as game:
        assert game.send("bot").data == {"bots": {"mi": None, "bugs": "bot"}}


def test_an_unknown_side_is_refused_and_leaves_no_save(tmp_path):
    with pytest.raises(Unusable, match="bugs"):
        open_game("vip-hunt", bots=["bugz"], save=tmp_path / "game")
    assert not (tmp_path / "game").exists()


def test_a_hint_is_the_bots_next_order_and_changes_nothing():
    umpire = hunt("hold a")
    before = umpire.game.position
    hint = umpire.do("hint")
    assert (umpire.game.position.state, umpire.game.position.history) == (before.state, before.history)
    assert not hint.changed
    assert umpire.do("bot bugs", "next").data["bot"][0] == hint.data["hint"]


def test_a_hint_gives_the_reason_of_the_line_that_the_rules_accept(monkeypatch):
    umpire = hunt("hold a")
    choices = [Choice("charge w9 nobody", "it is wrong"), Choice("charge w9 d", "it expects to kill 2.4")]
    monkeypatch.setattr(type(bot_for(umpire.game.executor(), "bugs")), "act", lambda bot: iter([choices]))
    hint = umpire.do("hint")
    assert hint.data == {"hint": "charge w9 d", "reason": "it expects to kill 2.4"}
    assert hint.text.startswith("Bugs would play: charge w9 d\n  Why: it expects to kill 2.4.")


def test_in_a_game_with_no_bot_a_hint_says_that_it_is_random(monkeypatch):
    umpire = hunt("reserve d")
    monkeypatch.setattr(umpire.game.ruleset, "bot", lambda play, side: None)
    assert "at random" in umpire.ask("hint")["reason"]
    answer = umpire.do("charge w9 d", "hint")
    assert answer.text.startswith("M.I. would answer: =")
    assert "at random" in answer.data["reason"]


def test_a_hint_answers_a_choice_but_not_the_dice():
    umpire = hunt("reserve d", "charge w9 d", dice="table")
    assert umpire.ask("hint")["hint"] == "= d.4 with nuke"
    umpire.do("= pass")
    assert "Answer the question first" in umpire.refused("hint")


def test_no_hint_in_set_up_or_for_hidden_bugs_in_front_of_the_players():
    umpire = Umpire("bug-hunt", view="public")
    assert "under way" in umpire.refused("hint")
    umpire.do("next")
    assert "secrets" in umpire.refused("hint bugs")


def test_the_players_never_read_a_bots_secret_orders():
    umpire = Umpire("counterattack", dice="auto", view="public", bots=["all"])
    replies = [umpire.do("next") for _ in range(8)]
    assert any(entry.text.startswith("Bugs (bot): dig") for entry in umpire.game.entries)
    assert not any("dig " in str(said) for said in (*umpire.game.log, *((r.text, r.data) for r in replies)))


def orders(umpire, count):
    return [umpire.do("next").data.get("bot") for _ in range(count)]


def test_the_infantry_bot_plays_alike_whatever_lies_below():
    first, second = (Umpire("bug-hunt", dice="auto", seed=seed, view="mi", bots=["mi"]) for seed in (1, 2))
    assert first.game.position.state.holes != second.game.position.state.holes
    assert orders(first, 3) == orders(second, 3) != [None] * 3


def test_a_bot_knows_neither_the_deck_nor_the_clock_nor_the_dice_to_come():
    game = hunt().game
    for side in ("mi", "bugs"):
        known = game.ruleset.played_by(game.position.state, side)
        assert (known.events.left, known.items.left, known.streams, known.options["turns"]) == ((), (), {}, "0")


def test_the_attacker_in_ogre_is_not_shown_what_is_covered_or_buried():
    game = Umpire("badlands").game
    known = game.ruleset.played_by(game.position.state, "combine")
    assert [bool(nuke.hex) for nuke in (*game.position.state.nukes, *known.nukes)] == [True, True, False, False]
    assert len({piece.profile for piece in known.on_table() if piece.unit.startswith("u")}) == 1


def test_an_answer_that_leads_nowhere_does_not_cost_the_mover_his_order():
    """The warrior has no weapon that reaches, though an armed one would, so the unit is asked."""
    umpire = Umpire("dirtside-blank", dice="auto")
    umpire.do("add a combat-suit 10,10", "add w unarmed-warrior 30,10", "next", "bot bugs", "move a 4n")
    assert (umpire.at("a.1"), umpire.question) == ((10, 14), None)


def test_an_order_that_changes_nothing_does_not_hold_up_the_turn(monkeypatch):
    umpire = Umpire("ogre-blank", dice="auto")
    umpire.do("add h hvy 0520 for ogre", "next", "bot ogre")
    monkeypatch.setattr("referee.rules.ogre.bot.commander.Commander.act", lambda bot: iter([["place h 0520"]]))
    turn = umpire.state["turn"]
    assert umpire.do("next").data["bot"] == ["place h 0520"]
    assert umpire.state["turn"] == turn + 1


def test_a_bot_looks_ahead_through_the_rules_and_changes_nothing():
    game = referee.open_game("shock-force-blank", seed=1)
    game.send("add d squad 10,10; add w warriors 40,20; next")
    while game.question:
        game.send("=")
    before, bot = game.position, bot_for(game.executor(), "mi")
    start = bot.play.state.on_table("d")[0].at
    assert bot.look_ahead(bot.play, "move d 3e").state.on_table("d")[0].at.x == pytest.approx(start.x + 3)
    assert bot.look_ahead(bot.play, "move nobody 3e") is None
    assert game.position == before
