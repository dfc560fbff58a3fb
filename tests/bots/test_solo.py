"""A person against a bot: the sides alternate, and `next` warns before it costs the person a go."""

import pytest

from referee import open_game
from referee.bots.acting import BotSides
from referee.bots.roster import bot_for
from referee.engine.bot import Bot
from tests.umpire import Umpire

SOLO_GAMES = [
    ("tutorial", "bugs"),
    ("tutorial", "mi"),
    ("bug-hunt", "bugs"),
    ("bug-hunt", "mi"),
    ("ogre-mk3", "ogre"),
    ("ogre-mk3", "defence"),
]


def bug_hunt(**arguments):
    umpire = Umpire("bug-hunt", seed=11, dice="auto", bots=["bugs"], **arguments)
    umpire.do("next")
    return umpire


def table(umpire):
    return umpire.game.position.state


def activated(umpire, side):
    state = table(umpire)
    return {model.unit for model in state.on_table() if model.activated and state.units[model.unit].side == side}


def until_warned(umpire):
    """Types `next` until one is met by a warning, and returns the table as it was before that."""
    for _ in range(30):
        umpire.defaults()
        before = table(umpire)
        if "next again" in umpire.do("next").text:
            return before
    raise AssertionError("It never warned.")


def test_next_after_the_players_order_is_one_go_of_the_bugs_and_not_the_end_of_the_turn():
    umpire = bug_hunt()
    umpire.do("m a n", "next")
    assert (table(umpire).turn, table(umpire).up) == (1, "mi")
    assert len(activated(umpire, "bugs")) <= 1
    umpire.do("m b n")
    assert (table(umpire).turn, activated(umpire, "mi")) == (1, {"a", "b"})


@pytest.mark.parametrize(("scenario", "bot"), SOLO_GAMES)
def test_next_on_a_persons_go_only_warns_and_the_prompt_names_the_side(scenario, bot):
    umpire = Umpire(scenario, dice="auto", bots=[bot])
    assert until_warned(umpire) == table(umpire)
    (title,) = (title for side, title in umpire.game.view.sides.items() if side != bot)
    assert table(umpire).turn == 1
    assert umpire.game.view.prompt.startswith(f"{title} to act")


@pytest.mark.parametrize(("scenario", "bot"), [("tutorial", "bugs"), ("ogre-mk3", "ogre")])
def test_a_script_of_nexts_takes_no_more_of_them_than_if_nobody_were_warned(scenario, bot):
    warned, unwarned = (Umpire(scenario, dice="auto", bots=[bot], options={"turns": "2"}) for _ in range(2))
    unwarned.game.bots = BotSides()
    counts = []
    for umpire in (warned, unwarned):
        lines = []
        while not table(umpire).result:
            lines.append("=" if umpire.question else "next")
            umpire.do(lines[-1])
        counts.append(lines.count("next"))
    assert table(warned) == table(unwarned)
    # Only the last warning, and any that was followed by a question, has no later `next` to go with it.
    assert counts[1] <= counts[0] <= counts[1] + 1 + lines.count("=")


def test_a_second_next_goes_on_even_in_another_run_of_the_program(tmp_path):
    umpire = bug_hunt(save=tmp_path / "game")
    until_warned(umpire)
    umpire.game.close()
    with open_game(tmp_path / "game") as game:
        assert game.send("state").data["turn"] == 1
        assert "Did nothing: a, b" in game.send("next").text


@pytest.mark.parametrize("lines", [["hold a", "next"], ["hold a", "undo"]])
def test_a_warning_lapses_with_the_next_order(lines):
    umpire = bug_hunt()
    until_warned(umpire)
    umpire.do(*lines)
    before = table(umpire)
    assert "next again" in umpire.do("next").text
    assert table(umpire) == before


def test_there_is_no_warning_once_every_unit_has_acted():
    umpire = bug_hunt()
    umpire.do(*(f"hold {unit}" for unit in "abcdeg"))
    assert "next again" not in umpire.do("next").text
    assert table(umpire).turn == 2


def test_in_ogre_a_unit_that_has_moved_is_not_waited_for():
    umpire = Umpire("ogre-mk3", dice="auto", bots=["defence"])
    umpire.do("add x hvy 0220 for ogre", "next!", "move x to 0219")
    assert "with o1 still waiting" in umpire.do("next").text


def test_a_hint_is_for_the_person_whose_go_it_is_even_with_every_unit_below_ground():
    umpire = Umpire("bug-hunt", seed=11, dice="auto", bots=["mi"], view="bugs")
    assert umpire.do("next", "hint").text.startswith("Bugs would play")


def test_a_step_that_costs_the_person_nothing_needs_no_second_next():
    umpire = Umpire("vip-hunt", seed=2, dice="auto")
    while not any(due.effect == "vips" for due in table(umpire).due):
        umpire.do("draw")
        umpire.defaults()
    umpire.do("bot bugs", "initiative mi", "next")
    umpire.defaults()
    assert any(model.profile == "vip" for model in table(umpire).on_table())


def test_a_bot_does_not_act_twice_running_while_the_person_has_units():
    umpire = Umpire("vip-hunt", dice="auto", bots=["bugs"])
    umpire.do("add w8 warriors 60,40", "add w9 warriors 50,40", "next")
    umpire.defaults()
    umpire.do("initiative bugs", "next")
    acted = activated(umpire, "bugs")
    assert len(acted) == 1
    assert "bot" not in umpire.do("next").data
    assert activated(umpire, "bugs") == acted


@pytest.mark.parametrize("first", [[], ["hold a"]])
def test_the_players_cannot_tell_a_secret_order_from_a_pass(monkeypatch, first):
    def seen(orders):
        umpire = bug_hunt(view="public")
        hive = type(bot_for(umpire.game.executor(), "bugs"))
        monkeypatch.setattr(hive, "act", lambda bot: iter(orders))
        monkeypatch.setattr(hive, "interrupt", Bot.interrupt)
        reply = umpire.do(*first, "next")
        shown = reply.as_data(), umpire.game.view.prompt, umpire.state, umpire.do("why").text
        return activated(umpire, "bugs"), (*shown, [entry.text for entry in umpire.game.log])

    (held, secret), (none, passed) = seen([["hold w1"]]), seen([])
    assert (held, none) == ({"w1"}, set())
    assert secret == passed


def test_a_hidden_persons_units_are_not_named_in_the_public_view():
    umpire = Umpire("bug-hunt", seed=11, dice="auto", bots=["mi"], view="public")
    umpire.do("next")
    assert umpire.do("next").text == "Bugs to act. Give an order, or type next again to go on regardless."


def test_a_game_between_people_is_never_held_up():
    umpire = Umpire("bug-hunt", dice="auto")
    umpire.do("next", "next")
    assert table(umpire).turn == 2
