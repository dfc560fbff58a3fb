"""Reading a refused part as commands."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile

from referee.common.errors import Malformed, Refusal
from referee.engine.audience import UMPIRE
from referee.engine.commands.calls import Call, Typed
from referee.engine.commands.command import Kind
from referee.engine.commands.parsing import Vocabulary
from referee.game.recent import recent_orders, state_before
from referee.game.rereading.readers import plain_parts, reader_for
from referee.game.steps import StepRunner
from referee.reading.amendments import is_a_correction
from referee.reading.reader import Reader, Unread
from referee.reading.scanning import split_words
from referee.reading.troubles import Ambiguous, NoFit, UnknownWord


def plain_commands(runner: StepRunner, vocabulary: Vocabulary, part: Typed, refusal: Refusal) -> list[Typed]:
    """The commands that a part comes to. If it comes to none, the more helpful of the two refusals is raised."""
    reader = reader_for(runner, vocabulary, part)
    is_plain = isinstance(part, Call) and is_plain_command(runner, part) and reader.knows(part)
    if is_plain and _may_start_with_a_unit(runner, part):
        with suppress(Malformed):
            if reader.is_legal(line := reader.commands(part.text)):
                return plain_parts(vocabulary, line, part)
    if is_plain and not _could_be_completed(runner, part):
        raise refusal
    forced = "!" if part.text.endswith("!") else ""
    try:
        line = _read(runner, vocabulary, part, reader)
    except Ambiguous as ambiguous:
        raise Ambiguous([_each(choice, forced) for choice in ambiguous.choices], ambiguous.heading) from None
    except Malformed as trouble:
        raise (trouble if not is_plain and _says_more(trouble, part, refusal) else refusal) from None
    parts = plain_parts(vocabulary, _each(line, forced), part)
    if is_plain and isinstance(part, Call) and any(not each.text.startswith(part.command.verb) for each in parts):
        raise refusal
    return parts


def each_with_what_follows(runner: StepRunner, plain: list[Typed], rest: Sequence[Typed]) -> list[Typed]:
    """In `b,c to lz; r`, both go on reserve. The last has `rest` after it already."""
    orders = {(each.command, each.words.partition(" ")[2]) if isinstance(each, Call) else None for each in plain}
    if len(plain) < 2 or len(orders) > 1:
        return plain
    following = list(takewhile(lambda part: _lacks_its_unit(runner, part), rest))
    return [*(part for each in plain[:-1] for part in (each, *following)), plain[-1]]


def _lacks_its_unit(runner: StepRunner, part: Typed) -> bool:
    if not isinstance(part, Call) or part.command.kind is not Kind.ORDER or not is_plain_command(runner, part):
        return False
    return any(form.acts for form in part.command.forms) and "who" not in part.arguments(runner.playing(part))


def _read(runner: StepRunner, vocabulary: Vocabulary, part: Typed, reader: Reader) -> str:
    """A line that sounds like a correction is one, unless it is a legal order as it stands."""
    text = part.text.rstrip("! ")
    last = next(recent_orders(runner.position, vocabulary), None) if is_a_correction(split_words(text)[0]) else None
    if not last or part.sender != UMPIRE:
        return reader.commands(text)
    with suppress(Malformed):
        line = reader.commands(text)
        is_doubtful = "; amend" in line or (line.startswith("amend") and last.call.command.verb == "move")
        if reader.is_legal(line) and not is_doubtful:
            return line
    before, now = state_before(runner.position, last), runner.looking().state.models
    fallen = [model.name for model in before.on_table() if model.name in now and now[model.name].fate]
    return reader_for(runner, vocabulary, part, before).amendment(text, fallen) or reader.commands(text)


def is_plain_command(runner: StepRunner, part: Typed) -> bool:
    try:
        return isinstance(part, Call) and part.arguments(runner.playing(part)) is not None
    except Refusal:
        return False


def _could_be_completed(runner: StepRunner, part: Typed) -> bool:
    """An order in plain form may still lack its unit, or name several that act one at a time."""
    if not isinstance(part, Call) or part.command.kind is not Kind.ORDER or not part.words:
        return False
    return "who" not in part.arguments(runner.playing(part)) or "," in part.words.split()[0]


def _may_start_with_a_unit(runner: StepRunner, part: Typed) -> bool:
    """`b d v to lz` has the shape of a look, as b is short for one."""
    is_a_look = isinstance(part, Call) and part.command.kind is Kind.LOOK
    return is_a_look and part.text.partition(" ")[0] in runner.playing(part).state.units


def _each(line: str, suffix: str) -> str:
    return "; ".join(command + suffix for command in line.split("; "))


def _says_more(trouble: Malformed, part: Typed, refusal: Refusal) -> bool:
    """The plain grammar knows its own slots best, so long as it has stumbled at the right word."""
    if isinstance(trouble, Unread):
        return False
    if isinstance(part, Call) and isinstance(trouble, UnknownWord):
        return trouble.word not in str(refusal).lower().partition(" for example")[0]
    return not isinstance(part, Call) or not isinstance(trouble, NoFit)
