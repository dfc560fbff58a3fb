"""Why a line could not be read."""

import re
from collections.abc import Callable
from difflib import get_close_matches

from referee.common.errors import Malformed, Refusal
from referee.common.wording import nearest_word, quoted
from referee.engine.commands.command import Command
from referee.engine.commands.grammar import Sort
from referee.engine.commands.names import find_party
from referee.reading.chart import Chart
from referee.reading.fits import Search
from referee.reading.language import language
from referee.reading.scanning import Scene

_MOST_TRIED = 4


class Ambiguous(Malformed):
    """A line with more than one reading. The sender picks one by its number."""

    def __init__(self, choices: list[str], heading: str = "") -> None:
        heading = heading or ("That could mean more than one thing." if choices[1:] else "That may mean this.")
        numbered = "".join(f"\n  {number}  {choice}" for number, choice in enumerate(choices, start=1))
        super().__init__(f"{heading} Type its number:{numbered}")
        self.choices, self.heading = choices, heading
        self.lines = choices
        """For each choice, the whole line to send."""


class UnknownWord(Malformed):
    def __init__(self, word: str, message: str, otherwise: str = "") -> None:
        super().__init__(message)
        self.word, self.otherwise = word, otherwise
        """The line with that word put right or left out, if it then makes sense."""


class NoFit(Malformed):
    """Every word is known, but they make no command."""


def unknown_word(scene: Scene, chart: Chart) -> int | None:
    """The place of the first word that means nothing here."""
    looks_like_a_name = (thing.start for thing in chart.all(Sort.RAW) if re.fullmatch(r"\D+\d+(\..*)?", thing.plain))
    denials = (place for place, word in enumerate(chart.words) if word in language().denying)
    return min([*chart.unknown(), *denials], default=next(looks_like_a_name, None))


def not_understood(scene: Scene, chart: Chart, place: int, reads: Callable[[str], bool], example: str) -> Refusal:
    """Another word is suggested only if the line makes sense with it."""
    word = chart.word(place)
    if re.search(r"[0-9.]", word) or len(word) < 3:
        try:
            find_party(scene.play, word)
        except Refusal as refusal:
            return UnknownWord(word, str(refusal))
    titles = (unit.title.lower() for unit in scene.view.units)
    known = sorted({*scene.lexicon.spellings, *scene.phrases.spellings, *scene.names.every, *titles, *scene.compass})
    near = filter(None, [nearest_word(word, known), *get_close_matches(word[:60], known, _MOST_TRIED, 0.7)])
    before, after = chart.words[:place], chart.words[place + 1 :]
    for other in () if word in language().never_passed else dict.fromkeys(near):
        is_a_slip = get_close_matches(word, [other], 1, 0.65 if sorted(other) == sorted(word) else 0.8)
        if is_a_slip and reads(line := " ".join([*before, other, *after])):
            return UnknownWord(word, f"{_heading(chart, place)} Did you mean {other}?", line)
    if word not in language().never_passed and len(chart.words) > 2 and reads(line := " ".join([*before, *after])):
        return UnknownWord(word, _heading(chart, place), line)
    return UnknownWord(
        word, f"{_heading(chart, place)} {f'For example: {example}' if example else 'Type help for the list.'}"
    )


def _heading(chart: Chart, place: int) -> str:
    is_the_verb = place == 0 and not any(len(chart.word(verb.start)) > 1 for verb in chart.all(Sort.VERB))
    word = quoted(chart.word(place))
    return f"There is no command {word}." if is_the_verb else f"{word} is not understood."


def no_fit(search: Search) -> NoFit:
    place, command = search.furthest
    for name in (name for name in search.chart.all(Sort.NAME) if name.plain in search.scene.names.state.units):
        if name.plain not in search.scene.names.units and name.cost == 1 and search.chart.word(name.start) != "a":
            return NoFit(f"{name.plain} is no longer on the table. Use revive if that is a mistake.")
    ways = [way.plain for way in search.chart.all(Sort.DIRECTION) if way.plain in ("e", "w")]
    if ways and search.scene.view.surface.counters:
        return NoFit(f"No row of hexes runs that way. Say n{ways[0]} or s{ways[0]}, or name the hex.")
    if search.missing:
        command, term = search.missing
        return NoFit(f"Something is missing: {term.slot.about}. {_example(command)}")
    if command and place < len(search.chart.words):
        return NoFit(f"{quoted(search.chart.word(place))} does not fit with {command.verb}. {_example(command)}")
    if search.chart.word(0).isdigit() and not search.chart.word(1):
        return NoFit("No question is waiting for that number. Type a command, or help.")
    return NoFit("That gives no order. Add a verb, such as move or fire, or type help for the list.")


def _example(command: Command) -> str:
    return f"For example: {command.examples[0]}"
