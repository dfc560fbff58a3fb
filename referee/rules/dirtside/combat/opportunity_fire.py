"""Opportunity fire: a unit that has not activated may spend its activation on an enemy's move."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from referee.common.errors import Refusal
from referee.common.wording import listed
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.parties import called, enemy_of, side_title, still_there
from referee.engine.rulings import Ruling
from referee.engine.speech import unit_named
from referee.geometry.bases import Base
from referee.geometry.movement_factors import FactorRoute
from referee.geometry.notation import inches
from referee.mechanics.interrupting_fire import Salvo, WatchedMove, answer_forms, check_distance, orders_as_answers
from referee.mechanics.turns import require_game_on
from referee.rules.dirtside.combat.attacks import in_arc
from referee.rules.dirtside.combat.sighting import block, clear_lines, spot
from referee.rules.dirtside.combat.volleys import checked_volley, fire_volley, plan_volley
from referee.rules.dirtside.movement.routes import DirtMove
from referee.rules.dirtside.state import ROUTED, DirtPlay, Element
from referee.rules.dirtside.turn.activation import free_to_act, use_up
from referee.rules.dirtside.underground.knowledge import announce, in_sight, unit_does
from referee.rules.dirtside.units.elements import by_unit, change_unit, profile
from referee.rules.dirtside.vocabulary import OUTCOMES, WORDS, Who

STEP = 1.0
"""Sight is tried at this spacing along a move, so a glimpse through a narrower gap can be missed."""
MOST_STEPS = 40
"""Along a move that is longer than so many steps, the spacing is wider."""


class OpportunityFire(WatchedMove[Element, FactorRoute, float, Salvo[Element]]):
    """A unit's offer is the last point of the move, in inches along it, at which the unit could fire."""

    FIRE = "Opportunity fire"
    ANSWERS = answer_forms("[with WEAPON] [at along:INCHES] [RESULT]", WORDS)
    play: DirtPlay

    def __init__(self, move: DirtMove, routes: Mapping[str, FactorRoute]) -> None:
        super().__init__(move.play, routes)
        self._factors, self.gone = move.factors, 0.0
        """How far into the move the last fire came. Later fire cannot come before that."""
        self._offers: dict[tuple[float, tuple[FactorRoute, ...]], dict[str, float]] = {}

    @property
    def length(self) -> float:
        return max(self.routes[mover.name].length for mover in self.movers)

    def checkpoints(self) -> list[float]:
        """Points along the move at which to look, the last first."""
        length = max(self.length, self.gone)
        step = max(STEP, (length - self.gone) / MOST_STEPS)
        return [max(length - step * i, self.gone) for i in range(math.ceil((length - self.gone) / step) + 1)]

    def at(self, along: float) -> list[Element]:
        return [mover.but(at=self.routes[mover.name].at(along)) for mover in self.movers]

    def stand_at(self, along: float) -> None:
        self.play.change_each({mover.name: {"at": mover.at} for mover in self.at(along)})

    def slow_down(self, before: Sequence[Element]) -> None:
        """Cuts short the routes of those that have just been immobilised or damaged."""
        for was, mover in ((element, self.play.latest(element)) for element in before):
            route = self.routes[mover.name]
            if (mover.immobilised, mover.damaged) != (was.immobilised, was.damaged):
                paid = 0 if mover.immobilised else route.paid_with(self._factors(self.play, mover)).length
                self.routes[mover.name] = route.cut(max(self.gone, paid))

    def offers(self) -> dict[str, float]:
        """Fire that leaves the move as it was changes no other unit's offer."""
        key = (self.gone, tuple(self.routes[mover.name] for mover in self.movers))
        if key not in self._offers:
            self._offers[key] = self._find_offers()
        return {unit: along for unit, along in self._offers[key].items() if unit not in self.answered}

    def _find_offers(self) -> dict[str, float]:
        """This goes by what all can see, so that the question gives away no bug's type."""
        play, state, movers, offers = self.play, self.play.public, self.movers, dict[str, float]()
        if not movers:
            return offers
        spots = [(along, spot(play, "", self.routes[m.name].at(along))) for along in self.checkpoints() for m in movers]
        on_foot = {profile(play, mover).infantry for mover in movers}
        on_foot |= {True for mover in movers if profile(play, mover).is_soft}
        end = spots[0][1].at
        spread = max(end.distance(place.at) for _, place in spots) + 0.01
        for unit, elements in state.by_unit().items():
            force = state.units[unit]
            unfit = force.confidence == ROUTED or force.dropped or unit in self.answered
            if force.side != self.side and not unfit and not any(e.activated for e in elements):
                reaches = ((element, self._reach(element, on_foot)) for element in elements)
                watchers = [(e, reach) for e, reach in reaches if reach and e.at.distance(end) <= reach + spread]
                if watchers and (along := self._last_glimpse(watchers, spots)) is not None:
                    offers[unit] = along
        return offers

    def _reach(self, watcher: Element, on_foot: set[bool]) -> float:
        if not _is_watching(watcher):
            return 0
        weapons = (self.play.book.weapons[name] for name in profile(self.play, watcher).weapons)
        return max(
            (w.infantry_range if foot else max(w.bands, default=0) for w in weapons for foot in on_foot), default=0
        )

    def _last_glimpse(self, watchers: list[tuple[Element, float]], spots: list[tuple[float, Base]]) -> float | None:
        play, eyes = self.play, [self.play.base(watcher) for watcher, _ in watchers]

        def bears(watcher: Element, reach: float, place: Base) -> bool:
            return watcher.at.distance(place.at) <= reach + 1e-6 and in_arc(play, watcher, watcher.at.bearing(place.at))

        # In the open, the first line that is tried is nearly always clear.
        along, end = spots[0]
        if bears(*watchers[0], end) and not block(play, eyes[0], end):
            return along
        lines = clear_lines(play, eyes, [place for _, place in spots], lambda i, j: bears(*watchers[i], spots[j][1]))
        return next((spots[j][0] for _, j in lines), None)

    def ask(self, offers: dict[str, float]) -> tuple[Salvo[Element], bool] | None:
        self.stand_at(max(offers.values()))
        first, end = next(iter(offers)), self.length - 0.05
        each = (f"{unit} (up to {inches(along)})" if along < end else unit for unit, along in offers.items())
        part_way = [f"{first} at {round(offers[first] / 2)}"] if offers[first] > 1 else []
        watchers = side_title(self.play, enemy_of(self.play, self.side))
        question = self.question(
            offers,
            f"The {watchers} may fire with {listed(each)}, in place of activating.",
            examples=["pass", first, f"{first} kill 1", *part_way],
            default=lambda: None,
            passes_by_default=True,
            claims=orders_as_answers(self.play, ["fire"], offers, only_at=self.movers[0].unit),
            words=[*offers, "all", "pass", *OUTCOMES.words],
        )
        return self.play.ask(question)

    def check(self, salvo: Salvo[Element], offers: dict[str, float]) -> Salvo[Element]:
        self.refuse_bystanders([element.name for element in salvo.targets if element.name not in self.routes][:1])
        if len(offers) > 1 and not (salvo.firers or salvo.everyone):
            raise Refusal(f"Say who fires: {listed(offers, 'or')}, or all.")
        firers = salvo.firers or [element for unit in offers for element in self.play.state.on_table(unit)]
        if salvo.declared and len({element.unit for element in firers}) > 1:
            raise Refusal(f"A result is for one unit's fire. Answer for each in turn: {next(iter(offers))} kill 1.")
        check_distance(salvo, self.length)
        return replace(salvo, firers=firers)

    def fire(self, salvo: Salvo[Element], offers: dict[str, float]) -> None:
        # Those that will lose sight of the move first must fire first.
        for unit in sorted(dict.fromkeys(e.unit for e in salvo.firers), key=lambda name: offers.get(name, math.inf)):
            if self.movers:
                self._fire_unit(unit, salvo)
                self.answered.add(unit)

    def _where(self, firers: Sequence[Element], targets: Sequence[Element], salvo: Salvo[Element]) -> float | None:
        """Where the table says, or else as late in the move as they can. None if they have no shot."""
        wanted = {target.name for target in targets}
        for along in self.checkpoints() if salvo.along is None else [max(salvo.along, self.gone)]:
            if plan_volley(self.play, firers, [e for e in self.at(along) if e.name in wanted], salvo.weapon).shots:
                return along
        return None

    def _fire_unit(self, unit: str, salvo: Salvo[Element]) -> None:
        play, firers = self.play, [element for element in salvo.firers if element.unit == unit]
        if any(element.activated for element in firers):
            play.breach(f"{unit} has already activated this turn.", "opportunity-fire")
        able = free_to_act(play, list(filter(_is_watching, firers)) or firers, called(play, firers))
        targets = still_there(play, salvo.targets) or self.movers
        along = self._where(able, targets, salvo)
        if along is None and len(firers) < len(salvo.firers):
            # Others may have rolled already, so the answer cannot be refused.
            announce(play, f"No fire from {unit_named(play, unit)}, and no activation spent.")
            return
        self.gone = max(self.gone, next(at for at in (along, salvo.along, self.length) if at is not None))
        self.stand_at(self.gone)
        movers = self.movers
        volley = checked_volley(play, able, still_there(play, targets), salvo.weapon, salvo.declared)
        headline = f"Opportunity fire from {unit_named(play, unit)} at {in_sight(play, movers)}"
        fire_volley(play, headline, volley, salvo.declared, "opportunity-fire")
        use_up(play, unit)
        change_unit(play, unit, under_fire=False)
        self.slow_down(movers)


def _is_watching(element: Element) -> bool:
    return element.layer == "surface" and not (element.systems_down or element.evading)


@command(Kind.ORDER, "reserve WHO", aliases=["r", "wait"], examples=["reserve a"])
def reserve(play: DirtPlay, who: Who) -> None:
    """Keep a unit's activation for opportunity fire, and stop prompting for it. It can still be given an order."""
    require_game_on(play)
    for first, *_ in by_unit(who.models):
        if first.activated:
            raise Refusal(f"{first.unit} has activated, so it has no opportunity fire this turn. Name another unit.")
        change_unit(play, first.unit, waiting=True)
        verdict = f"{unit_does(play, first.unit, 'waits', 'wait')} for opportunity fire."
        announce(play, Ruling(verdict=verdict, rules=("opportunity-fire",)), [first])
