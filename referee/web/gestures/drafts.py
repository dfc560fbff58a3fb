"""Building a line word by word, from what its command's usage allows next."""

from collections.abc import Iterable, Sequence

from referee.engine.commands.calls import Call
from referee.engine.commands.command import Kind
from referee.engine.commands.grammar import Expected, Sort, Term
from referee.game.game import Game
from referee.geometry.notation import decimal
from referee.geometry.points import Point
from referee.web.gestures.gesture import Button, Draft, Panel, keypad
from referee.web.gestures.pointing import ground_at, place_at, places_along, things_at

_ON_THE_MAP = {Sort.NAME, Sort.POINT}
_NUMBERS = {Sort.NUMBER, Sort.LENGTH}
_COMPASS = ("n", "ne", "e", "se", "s", "sw", "w", "nw")


def last_call(game: Game, line: str) -> Call | None:
    part = game.vocabulary.parse(line.rpartition(";")[2].strip())
    return part if isinstance(part, Call) else None


def is_whole(game: Game, line: str) -> bool:
    call = last_call(game, line)
    return bool(call and call.matches)


def next_terms(game: Game, line: str) -> list[Term] | None:
    """None if the words so far fit no form."""
    call, expected = last_call(game, line), Expected()
    for form in call.command.forms if call else ():
        form.match(call.words if call else "", expected)
    return expected.parts if call and expected.at == len(call.words) else None


def _sorts(terms: Iterable[Term]) -> set[Sort]:
    """A name for something new is typed, not pointed at."""
    slots = (term.slot for term in terms if not term.literal and Sort.NEW not in term.slot.takes)
    return {sort for slot in slots for sort in slot.takes}


def aimed(game: Game, draft: Draft) -> Draft:
    """A line that ends in a space, where a name or a place could come, waits for a touch on the map."""
    if draft.line.endswith(" "):
        return draft.but(stem=draft.line if _sorts(next_terms(game, draft.line) or ()) & _ON_THE_MAP else "")
    return draft if draft.line.startswith(draft.stem) else draft.but(stem="")


def _with_word(game: Game, draft: Draft, word: str) -> Draft:
    """Another touch replaces the word, unless the line wants more."""
    line = draft.stem + word
    repeats = any(term.repeats for term in next_terms(game, draft.stem) or ())
    goes_on = repeats or not is_whole(game, line)
    return aimed(game, draft.but(line=f"{line} " if goes_on else line, target=word))


def tapped(game: Game, draft: Draft, point: Point, finger: float) -> list[Draft]:
    """What the tap could mean, the likeliest first."""
    view, call = game.view, last_call(game, draft.stem)
    things = things_at(view, point, finger)
    wholes, models = [thing.whole for thing in things], [thing.name for thing in things]
    # A template is centred on one model. Most else is for a whole unit.
    names = [*models, *wholes] if call and call.command.kind is Kind.LOOK else [*wholes, *models]
    takes_names = Sort.NAME in _sorts(next_terms(game, draft.stem) or ())
    words = [*names, place_at(view, point), *ground_at(view, point, finger)] if takes_names else [place_at(view, point)]
    return [
        _with_word(game, draft, word)
        for word in dict.fromkeys(words)
        if next_terms(game, draft.stem + word) is not None
    ]


def stroked(game: Game, draft: Draft, path: Sequence[Point], finger: float) -> Draft:
    """A stroke may be an outline, two ends, a centre and a radius, or only the place where it stops."""
    view, terms = game.view, next_terms(game, draft.stem) or ()
    places = [place_at(view, point) for point in (path[0], path[-1])]
    fixtures = (
        [thing.name for thing in things_at(view, point, finger / 2) if not thing.unit] for point in (path[0], path[-1])
    )
    ends = [next(iter(names), place) for names, place in zip(fixtures, places, strict=True)]
    outline = [" ".join(places_along(view, path, finger))] if any(term.repeats for term in terms) else []
    radius = decimal(round(2 * path[0].distance(path[-1])) / 2)
    readings = [*outline, " ".join(ends), " ".join(places), f"{places[0]} {radius}", places[1]]
    if words := next((words for words in readings if is_whole(game, draft.stem + words)), None):
        return draft.but(line=draft.stem + words, target=places[1])
    return draft


def offer_next_words(game: Game, panel: Panel) -> None:
    draft, terms = panel.draft, next_terms(game, panel.draft.line) or []
    sorts, line = _sorts(terms), draft.line.rstrip()
    listed = (term for term in terms if term.literal or {Sort.WORD, Sort.RESULT} & set(term.slot.takes))
    words = [word for term in listed for word in term.slot.words(game.view)]
    words += _COMPASS if Sort.DIRECTION in sorts else ()
    fitting = (word for word in dict.fromkeys(words) if next_terms(game, f"{line} {word}") is not None)
    buttons = [Button(word, draft.but(line=f"{line} {word} ", stem="")) for word in fitting]
    if draft.stem and draft.stem == draft.line:
        about = dict.fromkeys(term.slot.about.partition(" (")[0] for term in terms if _sorts([term]) & _ON_THE_MAP)
        panel.text.append(f"Touch the map for {' or '.join(about)}.")
    elif not panel.is_ready and not buttons and terms:
        panel.text.append(f"Type {terms[0].slot.about}.")
    if is_whole(game, line) and not draft.line.endswith(" "):
        panel.offer("Add to the order", buttons, "folded")
    else:
        panel.offer("", buttons)
    panel.offer("", keypad() if sorts & _NUMBERS or line.endswith(tuple(_results(game, line))) else [], "keys")


def _results(game: Game, line: str) -> list[str]:
    """The words of a declared result, which a number may follow."""
    terms = next_terms(game, line.rpartition(" ")[0]) or ()
    return [word for term in terms if Sort.RESULT in term.slot.takes for word in term.slot.words(game.view)]
