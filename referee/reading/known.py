"""What there is to name. Only what the sender knows of can be found."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from referee.common.errors import Refusal
from referee.engine.audience import UMPIRE
from referee.engine.commands.calls import Call
from referee.engine.commands.grammar import Sort
from referee.engine.commands.names import find_party
from referee.engine.commands.slots import read_target
from referee.engine.play import AnyPlay
from referee.engine.state import Model
from referee.engine.views import View
from referee.reading.language import key, language


def names_in(order: Call) -> Iterator[str]:
    return (text.lower() for term, text in order.matches[0].captures if Sort.NAME in term.slot.takes)


class Names:
    """What there is to name, as one viewer knows it."""

    def __init__(self, play: AnyPlay, view: View, recent: Callable[[], Iterable[Call]]) -> None:
        self.recent = recent
        """This turn's orders, the latest first."""
        self._play, self.may_be_hidden = play, play.ruleset.keeper != UMPIRE
        self.state, self.view, self.book = play.state, view, play.book
        self.units, self.recruits = self.state.by_unit(), view.words["profile"]
        self.every_part = {f"{unit.name}.{track.name}" for unit in view.units for track in unit.record}
        self.every = {*self.state.names(), *(model.home for model in self.state.models.values())}
        self.titles: dict[str, list[str]] = {}
        """The names that each stands for. Two units may share a title."""
        for name, unit in self.state.units.items():
            if unit.title:
                self.titles.setdefault(key(unit.title), []).append(name)
        self.titles |= {key(name): [name] for name in self.every if "-" in name}
        self._places: dict[str, list[str]] = defaultdict(list)
        for sort in self.state.FIXTURES:
            self._places[key(sort)] = [fixture.name for fixture in getattr(self.state, sort)]
        self.spots = {fixture.name: fixture.middle for fixture in self.state.fixtures()}
        self.spots |= {sign.label: sign.points[0] for sign in view.markers if sign.label in self.every}
        kinds = [
            *((each.kind, each.name) for each in view.fixtures),
            *((each.kind, each.label) for each in view.markers),
        ]
        for kind, name in kinds:
            if name in self.spots and name not in self._places[key(kind.split()[0])]:
                self._places[key(kind.split()[0])].append(name)
        for piece in self.state.terrain:
            self._places[key(piece.kind)].append(piece.name)

    def side(self, name: str) -> str:
        """Of the unit or model, or of the first of several. A place has none."""
        unit = self.state.units.get(re.split("[.,*]", name)[0])
        return unit.side if unit else ""

    def models(self, name: str) -> list[Model]:
        """Those on the table. A place has none."""
        return [model for one in name.split(",") for model in self.units.get(one) or self._part(one)]

    def _part(self, name: str) -> Sequence[Model]:
        if name in self.state.models:
            return [self.state.models[name]]
        try:
            return find_party(self._play, name).models if "." in name else ()
        except Refusal:
            return ()

    def profiles(self, kind: str) -> set[str]:
        return {name for name, each in self.book.profiles.items() if kind in (name, each.side, *each.roles)}

    def of_kind(self, kind: str) -> list[str]:
        """Whole units where all their models are of the kind, and otherwise the models."""
        profiles, found = self.profiles(kind), list(self._places.get(key(kind), ()))
        for unit, models in self.units.items() if profiles or kind in self.view.sides else ():
            some = [model.name for model in models if model.profile in profiles]
            if self.side(unit) == kind or (len(some) == len(models) and kind not in self.view.sides):
                found.append(unit)
            elif kind not in self.view.sides:
                found += some
        return found or self._made_up_as(kind)

    def _made_up_as(self, kind: str) -> list[str]:
        """The units that began with as many models as a squad of this kind has, such as a `pack`."""
        if kind not in self.book.squads or kind in language().classifiers:
            return []
        profiles = self.book.squads[kind].models
        sizes = Counter(model.home for model in self.state.models.values())
        side = self.book.profiles[profiles[0]].side
        return [unit for unit in self.units if sizes[unit] == len(profiles) and self.side(unit) == side]

    def ready(self, side: str) -> list[str]:
        return [unit.name for unit in self.view.units if unit.side == side and unit.activation != "done"]

    def actors(self) -> list[str]:
        """Who has been given an order this turn, the latest first."""
        return [next(names_in(order), "") for order in self.recent() if order.matches[0].form.acts]

    def parts(self, word: str) -> list[str]:
        """The parts of that name, on the units that have record sheets."""
        return [f"{unit.name}.{word}" for unit in self.view.units for track in unit.record if track.name == word]

    def has(self, unit: str, part: str) -> bool:
        try:
            return f"{unit}.{part}" in self.parts(part) or bool(find_party(self._play, f"{unit}.{part}"))
        except Refusal:
            return False

    def carries(self, model: Model, word: str) -> bool:
        return any(word in note for each in self.view.models if each.name == model.name for note in each.status)

    def gap(self, one: str, other: str) -> float:
        ends = [read_target(self._play, name).at for name in (one, other)]
        return ends[0].distance(ends[1])

    def place_words(self) -> Iterable[str]:
        return self._places
