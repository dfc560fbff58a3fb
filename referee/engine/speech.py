"""Words that can be read aloud at a table, where no figure carries a number."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

from referee.common.wording import listed
from referee.engine.parties import numbered, side_title
from referee.engine.play import AnyPlay
from referee.engine.rulings import Entry, Ruling, Tone
from referee.engine.state import Model, State

_COMPASS = {"north": (0, 1), "south": (0, -1), "east": (1, 0), "west": (-1, 0)}
_CORNERS = {"north-east": (1, 1), "south-east": (1, -1), "south-west": (-1, -1), "north-west": (-1, 1)}
"""For figures that stand level in ranks."""
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_PLAIN_TO_SEE = 0.25
"""Inches by which one figure must be further along than another for the eye to put them in order."""
_MOST_COUNTED_OFF = 3
_SHORT_NAME = re.compile(r"(?<![\w(-])[^\W\d_][\w-]*\.[0-9]+")


# The outcome first


def announce(play: AnyPlay, outcome: str | Ruling, tone: Tone = "plain", audience: str = "") -> None:
    """Says what the table must act on: who is lost, the points, what to move. It goes ahead of the detail."""
    text, ruling = (outcome, None) if isinstance(outcome, str) else (outcome.verdict, outcome)
    play.entries.append(Entry(text, tone, audience or play.audience, ruling, is_outcome=True))


def outcome_first(entries: Iterable[Entry]) -> list[Entry]:
    """Outcomes keep their own order, and stay under the heading or the card that they follow from."""
    told: list[Entry] = []
    detail: list[Entry] = []
    for entry in entries:
        if entry.tone in ("heading", "card"):
            told, detail = [*told, *detail, entry], []
        else:
            (told if entry.is_outcome else detail).append(entry)
    return [*told, *detail]


def to_roll(play: AnyPlay, side: str) -> str:
    """Opens a question by saying whose roll it is. One that is no side's is the umpire's."""
    return f"{side_title(play, side) if side in play.sides else 'Umpire'} to roll:"


# Pointing figures out


def pointed_out(play: AnyPlay, models: Model | Iterable[Model], audience: str = "") -> str:
    """`Alpha's sniper (a.5)`, `3 warriors of w6, the northernmost (w6.1,4,7)`, or a whole unit's name.

    Those lost since the table last heard from the command still count as standing, for nobody has picked them up yet.
    Only what the audience knows is used, and by default that is the command's own audience.
    """
    known = play.ruleset.known_to(play.state, audience or play.audience)
    units: dict[str, dict[str, Model]] = {}
    for model in [models] if isinstance(models, Model) else models:
        units.setdefault(model.unit, {})[model.name] = known.models.get(model.name, model)
    return listed(phrase for unit, some in units.items() for phrase in _in_unit(play, known, unit, [*some.values()]))


def pointing(play: AnyPlay, sentence: str, audience: str = "") -> str:
    """Points out the figures in a sentence that has only their short names, such as the reason why there is no shot."""
    models = play.state.models
    return _SHORT_NAME.sub(
        lambda name: pointed_out(play, models[name[0]], audience) if name[0] in models else name[0], sentence
    )


def unit_named(play: AnyPlay, unit: str) -> str:
    """Its title if that tells it from every other unit, and otherwise its short name."""
    return _title(play.ruleset.known_to(play.state, play.audience), unit)


def kind_named(play: AnyPlay, profile: str, count: int = 1) -> str:
    """A profile as a noun in the middle of a sentence: `sniper`, `MG troopers`."""
    kind = play.book.profiles[profile]
    title = profile if kind.stand_in else kind.title or profile
    noun, joint, rest = (title.lower() if title[1:].islower() else title).partition(" with ")
    return (noun if count == 1 or noun.endswith("s") else f"{noun}s") + joint + rest


def opening(text: str) -> str:
    """Gives a sentence its capital, unless it starts with a short name, which is shown as it is typed."""
    return text[0].upper() + text[1:] if text.startswith(("the ", "one ")) else text


def _title(known: State[Any], unit: str) -> str:
    titles = [each.title for each in known.units.values()]
    title = known.units[unit].title if unit in known.units else ""
    return title if title and titles.count(title) == 1 else unit


def _possessive(title: str) -> str:
    """A title such as Engineers is a plural. A short name such as s is not."""
    return f"{title}'" if title.endswith("s") and title.istitle() else f"{title}'s"


def _in_unit(play: AnyPlay, known: State[Any], unit: str, some: Sequence[Model]) -> list[str]:
    if any(model.name not in known.models for model in some):
        return [numbered(some)]
    still_up = {model.name for model in (*known.on_table(unit), *play.last_told.on_table(unit), *some)}
    standing = [model for name, model in known.models.items() if name in still_up]
    title = _title(known, unit)
    is_last_of_many = title != unit and not some[1:] and sum(m.unit == unit for m in known.models.values()) > 1
    if len(some) == len(standing) and not is_last_of_many:
        return [_whole(play, title, some)]
    kinds: dict[str, list[Model]] = {}
    for model in some:
        kinds.setdefault(model.profile, []).append(model)
    counts = Counter(model.profile for model in standing)
    only_ones = [model for model in some if counts[model.profile] == 1]
    phrases = [_among(play, title, alike, standing) for kind, alike in kinds.items() if counts[kind] > 1]
    nouns = listed(kind_named(play, model.profile) for model in only_ones)
    return [f"{_possessive(title)} {nouns} ({numbered(only_ones)})", *phrases] if only_ones else phrases


def _whole(play: AnyPlay, title: str, models: Sequence[Model]) -> str:
    unit, noun = models[0].unit, kind_named(play, models[0].profile)
    if title != unit:
        return title if title.lower() == unit else f"{title} ({unit})"
    if models[1:]:
        return unit
    if unit in noun.lower().split():
        return f"the {noun}"
    return f"the {noun} ({unit})" if unit.isalpha() else f"the {noun} {unit}"


def _among(play: AnyPlay, title: str, some: Sequence[Model], standing: Sequence[Model]) -> str:
    """Some models of one profile, told apart from the rest of that profile in their unit."""
    profile, short = some[0].profile, numbered(some)
    noun = kind_named(play, profile, len(some))
    layers = {model.layer for model in some}
    alike = [model for model in standing if model.profile == profile and model.layer in layers]
    if len(alike) == len(some):
        return f"{_possessive(title)} {noun} ({short})"
    if not play.state.tracked:
        return f"{len(some) if some[1:] else 'one'} {noun} of {title} ({short})"
    side, places = _clearest_side(some, alike)
    can_be_counted = len({model.at for model in alike}) > 1 and places[-1] < len(_ORDINALS)
    if not some[1:]:
        rank = f"{_ORDINALS[places[0]]} " if can_be_counted and places[0] else ""
        return f"the {rank}{side}ernmost {noun} of {title} ({short})" if can_be_counted else f"the {noun} {short}"
    where = ""
    if can_be_counted and places[-1] == len(some) - 1:
        where = f", the {side}ernmost"
    elif can_be_counted and len(some) <= _MOST_COUNTED_OFF:
        where = f", the {listed(_ORDINALS[place] for place in places)} from the {side}"
    return f"{len(some)} {noun} of {title}{where} ({short})"


def _clearest_side(some: Sequence[Model], alike: Sequence[Model]) -> tuple[str, list[int]]:
    """The side from which they are easiest to count off, and their places from it, starting at 0."""
    wanted, choices = {model.name for model in some}, []
    for side, (east, north) in (_COMPASS | _CORNERS).items():
        along = {model.name: round(model.at.x * east + model.at.y * north, 6) for model in alike}
        order = sorted(along, key=along.__getitem__, reverse=True)
        places = [place for place, name in enumerate(order) if name in wanted]
        gap = min(along[one] - along[other] for one, other in pairwise(order) if (one in wanted) != (other in wanted))
        choices.append(((gap < _PLAIN_TO_SEE, gap == 0, side in _CORNERS, places[-1], -gap), side, places))
    return min(choices)[1:]
