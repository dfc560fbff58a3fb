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
