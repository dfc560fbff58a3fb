"""Which bot plays which side."""

from random import Random
from typing import Any

from referee.bots import dirtside, shockforce
from referee.bots.bot import Bot
from referee.bots.chancer import Chancer
from referee.bots.ogre.commander import Commander
from referee.chance.streams import Streams
from referee.engine.play import AnyPlay, Play
from referee.engine.ruleset import Ruleset
from referee.engine.state import State
from referee.game.draft import Draft
from referee.game.history import Style

_BOTS: dict[str, dict[str, Any]] = {
    "shock-force": shockforce.BOTS,
    "dirtside": dirtside.BOTS,
    "ogre": {"": Commander},
}


def battle_for(ruleset: Ruleset[Any, Any, Any], table: State[Any], side: str) -> AnyPlay:
    """All that a bot is ever given: the game as its side knows it, without the dice that are to come."""
    play: AnyPlay = Play(ruleset, ruleset.played_by(table, side), viewer=side, audience=side)
    play.streams = Streams(0, {})
    return play


def bot_for(draft: Draft, side: str, style: Style = "bot", table: State[Any] | None = None) -> Bot[Any]:
    bots = _BOTS[draft.ruleset.book.ruleset]
    bot: Bot[Any] = (bots.get(side) or bots[""])(battle_for(draft.ruleset, table or draft.position.table, side), side)
    # Its luck turns only on the seed and the number of steps, so that undo repeats it.
    return (
        Chancer(bot, Random(f"{draft.ruleset.seed} {side} {draft.position.history.steps}"))
        if style == "random"
        else bot
    )
