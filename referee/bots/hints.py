"""`hint`: what a bot would do, and why."""

from itertools import chain

from referee.bots.acting import each_choice, play_first
from referee.bots.roster import bot_for
from referee.bots.solo import person_to_act
from referee.common.errors import Refusal
from referee.engine.audience import may_see
from referee.engine.bot import Choice
from referee.engine.commands.command import Command, Kind
from referee.engine.commands.declaring import command
from referee.engine.drift import require_tracking
from referee.engine.rulings import Entry, Ruling
from referee.game.executor import Executor
from referee.game.game import Game
from referee.game.previews import preview

_GO_ON = Choice("next", "it sees no order worth giving now")
_USUAL_ANSWER = Choice("", "it sees nothing better than the default, which = alone takes")


def hint_command(game: Game) -> Command:
    @command(Kind.GAME, "hint [SIDE]", examples=["hint"])
    def hint(executor: Executor, side: str = "") -> None:
        """What a bot would do now and why, for the side that is due or for one that you name. It changes nothing."""
        side = _side_to_advise(executor, side)
        line, reason, _ = _advice(executor, side) or _GO_ON
        title, verb = executor.looking().sides[side].title, "answer" if executor.position.paused else "play"
        lines = [f"{title} would {verb}: {line}", *([f"Why: {reason.removesuffix('.')}."] if reason else [])]
        seen = preview(game, line.partition(";")[0])
        if seen and seen.ok and seen.text:
            lines.append(seen.text)
        text = "\n  ".join(lines)
        ruling = Ruling(verdict=text, marks=tuple(seen.marks) if seen else ())
        executor.output.append(Entry(text, "plain", executor.viewer, ruling))
        executor.data |= {"hint": line, "reason": reason}

    return hint


def _side_to_advise(executor: Executor, named: str) -> str:
    position, ruleset = executor.position, executor.ruleset
    if not position.table.turn or position.table.result:
        raise Refusal("There is no move to hint at. A hint is for a game that is under way.")
    require_tracking(position.table, "Ask the players")
    sides, question = list(ruleset.sides(position.table)), position.paused and position.paused.question
    asked = question.owner if question and question.rolled is False and question.owner in sides else ""
    if question and (not asked or named not in ("", asked)):
        raise Refusal("Answer the question first: = alone takes the default.")
    public = position._replace(state=ruleset.known_to(position.state, executor.viewer))
    due = (each for each in sides if bot_for(executor.fork(position=public), each).is_due())
    side = named or asked or _solo_player(executor) or next(due, position.table.up or sides[0])
    if side == ruleset.keeper and not may_see(executor.viewer, side):
        raise Refusal(f"A hint for {side} could give its secrets away. Ask in its own view, or the umpire's.")
    return side


def _solo_player(executor: Executor) -> str:
    """The person whose go it is against a bot, even if all that side's units are out of sight."""
    person, up = person_to_act(executor), executor.position.table.up
    is_secret = up == executor.ruleset.keeper and not may_see(executor.viewer, up)
    return up if person and person.side == up and not is_secret else ""


def _advice(executor: Executor, side: str) -> Choice | None:
    """The first line that the side's bot would play. It is tried on a copy."""
    copy = executor.fork()
    copy.bots = None
    bot = bot_for(copy, side)
    if paused := executor.position.paused:
        answers = each_choice([*bot.answer(paused.question), _USUAL_ANSWER])
        return play_first(copy, side, (answer._replace(line=f"= {answer.line}".strip()) for answer in answers))
    return next(filter(None, (play_first(copy, side, choices) for choices in chain(bot.interrupt(), bot.act()))), None)
