import json

import pytest

from tests.game.positions import DUEL
from tests.umpire import Umpire

PLAYERS = ["public", "mi", "bugs"]


def shown(umpire, *lines):
    """All that a viewer gets from these lines: replies, log and completions."""
    replies = [json.dumps(umpire.game.send(line).as_data()) for line in lines]
    offered = [word for start in ("", "set ", "set x ", "rule ") for word in umpire.game.completions(start)]
    return "\n".join([*replies, *(entry.text for entry in umpire.game.log), *offered])


@pytest.mark.parametrize("view", PLAYERS)
@pytest.mark.parametrize(
    ("command", "secret"), [("NOTE Secret Zanzibar", "Zanzibar"), ("set last-ship never-last", "never-last")]
)
@pytest.mark.parametrize(
    "lines",
    [
        ["{}", "why", "undo", "redo"],
        ["fire a w1; {}", "= miss", "undo", "redo"],
        ["fire a w1; {}", "undo"],
        ["fire a w1; {}", "remove w1"],
        ["fire a w1; move w1 3n; {}", "= kill"],
    ],
    ids=["alone", "chained", "cancelled", "dropped", "not done"],
)
def test_a_secret_never_reaches_a_player_s_replies_log_or_save(tmp_path, view, command, secret, lines):
    umpire = Umpire(view=view, save=tmp_path / "game")
    umpire.do(*DUEL)
    assert secret not in shown(umpire, *(line.format(command) for line in lines), "state", "options", "set x y")
    umpire.game.close()
    umpire = Umpire(tmp_path / "game", seed=None, view=view)
    assert secret not in shown(umpire, "why", "undo", "undo", "redo")
    assert secret in shown(umpire, "view umpire")
    umpire.game.close()


def test_a_refused_line_with_a_secret_in_it_is_still_marked_secret(umpire):
    assert umpire.game.send("note secret Zanzibar; mvoe").secret
    assert not umpire.game.send("note Zanzibar; mvoe").secret


def test_a_note_is_public_unless_marked(umpire):
    umpire.do("note Lunch", "view public")
    assert umpire.game.log[-1].text == "Note: Lunch"


@pytest.mark.parametrize("view", PLAYERS)
def test_games_that_differ_only_in_the_top_card_look_the_same(view):
    seen, cards = set(), set()
    for seed in range(0, 60, 10):
        umpire = Umpire("vip-hunt", seed=seed, view=view)
        seen.add(shown(umpire, "next", "= 1", "next", "= zzz", "state", "owed", "why", "briefing"))
        umpire.do("=")
        cards.update(umpire.state["drawn"])
    assert len(seen) == 1 < len(cards)


@pytest.mark.parametrize(
    ("view", "readable"),
    [("public", []), ("mi", ["mi"]), ("bugs", ["bugs"]), ("umpire", ["mi", "bugs", "umpire"])],
)
def test_a_briefing_is_for_its_own_side(view, readable):
    umpire = Umpire("vip-hunt", view=view)
    text, briefings = umpire.do("briefing").text, umpire.game.ruleset.scenario.briefings
    assert [side for side in ("mi", "bugs", "umpire") if " ".join(briefings[side].split()) in text] == readable


@pytest.mark.parametrize("game", ["shock-force-blank", "dirtside-blank", "badlands"])
@pytest.mark.parametrize(
    ("line", "secret"),
    [
        ("note Zanzibar", "Zanzibar"),
        ("award {side} 2 Zanzibar", "Zanzibar"),
        ("roll 7d6", "7d6"),
        ("dice auto", "rolls"),
    ],
)
def test_any_command_marked_secret_stays_from_the_players(game, line, secret):
    umpire = Umpire(game, view="public")
    line = line.format(side=next(iter(umpire.game.view.sides)))
    assert secret not in shown(umpire, f"/{line}", "=", "score", "why", "undo")
    assert secret in shown(umpire, "view umpire")


def test_so_does_a_tape_reading():
    umpire = Umpire(view="public")
    umpire.do("add a trooper 10,10", "add b trooper 20,10")
    assert umpire.do("/tape a b 8").text == "Done in secret."
    assert umpire.at("b.1") == (18, 10)


def test_a_refused_line_does_not_show_the_card_that_it_would_have_drawn():
    refusals, cards = set(), set()
    for seed in range(0, 80, 10):
        umpire = Umpire("vip-hunt", seed=seed, view="public")
        umpire.do("next", "= 1", "next")
        refusals.add(umpire.refused("=; = zzzzzz"))
        umpire.do("=")
        cards.update(umpire.state["drawn"])
    assert len(refusals) == 1 < len(cards)


def test_a_refused_line_does_not_show_that_this_is_the_last_turn():
    refusals, results = set(), []
    for last in (1, 5):
        umpire = Umpire(view="public", dice="auto", options={"turns": str(last)})
        umpire.do("add a trooper 10,10")
        refusals.add(umpire.refused("next; move a 40n"))
        umpire.do("next")
        results.append(umpire.state["over"])
    assert (len(refusals), results) == (1, [True, False])
