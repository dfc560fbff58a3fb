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
from referee.reading.scanning import Scene

_MOST_TRIED = 4


class Ambiguous(Malformed):
    """A line with more than one reading. The sender picks one by its number."""

    def __init__(self, choices: list[str], heading: str = "") -> None:
        heading = heading or ("That could mean more than one thing." if choices[1:] else "That may mean this.")
        numbered = "".join(f"\n  {number}  {choice}" for number, choice in enumerate(choices, start=1))
        super().__init__(f"{heading} Type its number:{numbered}")
        self.choices = choices
        self.lines = choices
        """For each choice, the whole line to send."""


class UnknownWord(Malformed):
    def __init__(self, word: str, message: str) -> None:
        super().__init__(message)
        self.word = word


class NoFit(Malformed):
    """Every word is known, but they make no command."""


def unknown_word(scene: Scene, chart: Chart) -> int | None:
    """The place of the first word that means nothing here."""
    looks_like_a_name = (thing.start for thing in chart.all(Sort.RAW) if re.fullmatch(r"\D+\d+(\..*)?", thing.plain))
    return min(chart.unknown(), default=next(looks_like_a_name, None))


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
    for other in dict.fromkeys(near):
        is_a_slip = get_close_matches(word, [other], 1, 0.65 if sorted(other) == sorted(word) else 0.8)
        if is_a_slip and reads(" ".join([*chart.words[:place], other, *chart.words[place + 1 :]])):
            return UnknownWord(word, f"{_heading(chart, place)} Did you mean {other}?")
    return UnknownWord(
        word, f"{_heading(chart, place)} {f'For example: {example}' if example else 'Type help for the list.'}"
    )


def _heading(chart: Chart, place: int) -> str:
    is_the_verb = place == 0 and not any(len(chart.word(verb.start)) > 1 for verb in chart.all(Sort.VERB))
    word = quoted(chart.word(place))
    return f"There is no command {word}." if is_the_verb else f"{word} is not understood."


def no_fit(search: Search) -> NoFit:
    place, command = search.furthest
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
