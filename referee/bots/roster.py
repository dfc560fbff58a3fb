"""Which bot plays which side."""

from random import Random
from typing import Any

from referee.bots import dirtside, ogre, shockforce
from referee.bots.bot import Bot
from referee.bots.chancer import Chancer
from referee.chance.streams import Streams
from referee.engine.play import AnyPlay, Play
from referee.game.draft import Draft
from referee.game.history import Style

_BOTS: dict[str, dict[str, Any]] = {
    "shock-force": shockforce.BOTS,
    "dirtside": dirtside.BOTS,
    "ogre": {"": ogre.Commander},
}


def battle_for(draft: Draft, side: str) -> AnyPlay:
    """All that a bot is ever given: the game as its side knows it, without the dice that are to come."""
    play: AnyPlay = Play(draft.ruleset, draft.ruleset.played_by(draft.position.table, side), viewer=side, audience=side)
    play.streams = Streams(0, {})
    return play


def bot_for(draft: Draft, side: str, style: Style = "bot") -> Bot[Any]:
    """Its luck turns only on the seed and the number of steps, so a hint is what it would really do."""
    bots, history = _BOTS[draft.ruleset.book.ruleset], draft.position.history
    luck = Random(f"{draft.ruleset.seed} {side} {history.steps} {history.waiting and len(history.waiting.answers)}")
    bot: Bot[Any] = (bots.get(side) or bots[""])(battle_for(draft, side), side, luck)
    return Chancer(bot) if style == "random" else bot
