"""The bugs, and anyone looking at the shared screen, know nothing of the missile."""

import re

import pytest

from tests.rules.shockforce.tables import QUIET_HUNT, table

SECRET = re.compile(r"missile|plasma|of turn 15|last.ship|last.boarding|last card|last turn|cards? left", re.I)
LOOKS = ["state", "owed", "score", "why"]


def everything_said(umpire, lines):
    replies = [umpire.game.send(line) for line in lines]
    return "\n".join(f"{reply.text} {reply.data} {reply.question}" for reply in replies)


@pytest.mark.parametrize("view", ["public", "bugs"])
def test_the_reference_commands_keep_the_missile_secret(view):
    umpire = table(f"view {view}", game="vip-hunt")
    topics = umpire.do("rule").text.removeprefix("Topics: ").rstrip(".").split(", ")
    verbs = umpire.game.completions("")
    lines = ["rule", "help", "options", "briefing", "rule miss", "rule last", "set last x", *LOOKS]
    lines += [f"rule {topic}" for topic in topics] + [f"help {verb}" for verb in verbs]
    completions = [word for verb in verbs for word in umpire.game.completions(f"{verb} ")]
    assert {"nuke", "boarding", "rule", "set"} <= {*topics, *verbs}
    assert SECRET.findall(everything_said(umpire, lines) + " ".join(completions)) == []


@pytest.mark.parametrize("view", ["public", "bugs"])
def test_nothing_in_play_gives_the_missile_away_before_it_lands(view):
    umpire, said = table(f"view {view}", "place d 48,20", game="vip-hunt"), ""
    for card in QUIET_HUNT:
        said += umpire.draw(card).text + everything_said(umpire, LOOKS)
    for step in ("The ship lands", "takes off"):
        said += umpire.until(step).text + everything_said(umpire, LOOKS)
    assert SECRET.findall(said + " ".join(entry.text for entry in umpire.game.log)) == []
    assert "Missile" in umpire.do("next").text


def test_the_umpire_sees_the_clock_and_the_mi_are_told_only_that_it_is_coming():
    umpire = table(game="vip-hunt")
    assert "Missile: end of turn 15" in umpire.do("owed").text
    said = everything_said(umpire, ["view mi", "briefing", "owed"])
    assert "missile" in said
    assert "turn 15" not in said


def test_the_bugs_are_briefed_on_their_own_aims():
    briefing = table("view bugs", game="vip-hunt").do("briefing").text
    assert all(aim in briefing for aim in ("Brain", "survive", "Kill"))
