"""Opportunity fire: a unit that has not activated may spend its activation on an enemy's move."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from referee.common.errors import Refusal
from referee.common.wording import listed
from referee.engine.commands.grammar import read_words
from referee.engine.parties import called, enemy_of, still_there
from referee.engine.questions import Question
from referee.geometry.bases import Base
from referee.geometry.movement_factors import Trek
from referee.geometry.notation import inches
from referee.mechanics.interrupting_fire import PASSES, answer_forms, claiming
from referee.rules.dirtside.combat.declared_results import OUTCOMES, Declared
from referee.rules.dirtside.combat.shots import in_arc
from referee.rules.dirtside.combat.sighting import block, clear_lines, spot
from referee.rules.dirtside.combat.volleys import checked_volley, fire_volley, plan_volley
from referee.rules.dirtside.movement.routes import Plan
from referee.rules.dirtside.state import ROUTED, Element
from referee.rules.dirtside.turn.activation import free_to_act, use_up
from referee.rules.dirtside.underground.knowledge import announce
from referee.rules.dirtside.units.elements import change_unit, profile
from referee.rules.dirtside.vocabulary import WORDS

STEP = 1.0
"""Sight is tried at this spacing along a move, so a glimpse through a narrower gap can be missed."""
_ANSWERS = answer_forms("[with WEAPON] [at along:INCHES] [RESULT]", WORDS)


@dataclass(frozen=True)
class Salvo:
    """An answer to the question."""

    firers: dict[str, list[Element]]
    targets: list[Element]
    weapon: str | None
    along: float | None
    declared: Declared | None
    forced: bool


class Run:
    """Elements on the move, and how far along it they have been shot at."""

    def __init__(self, plan: Plan, routes: Mapping[str, Trek]) -> None:
        self.play, self.routes, self.gone = plan.play, dict(routes), 0.0
        self.side, self._factors = plan.play.side(plan.movers[0]), plan.factors

    @property
    def movers(self) -> list[Element]:
        return still_there(self.play, (self.play.state.models[name] for name in self.routes))

    @property
    def length(self) -> float:
        return max(self.routes[mover.name].length for mover in self.movers)

    def marks(self) -> list[float]:
        """Points along the move at which to look, the last first."""
        length = max(self.length, self.gone)
        return [max(length - STEP * i, self.gone) for i in range(math.ceil((length - self.gone) / STEP) + 1)]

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
        """The units that might fire, each with the last point at which it could.

        This goes by what all can see, so that the question says nothing of any bug's type.
        """
        play, state, movers, offers = self.play, self.play.public, self.movers, dict[str, float]()
        if not movers:
            return offers
        spots = [(along, spot(play, "", self.routes[m.name].at(along))) for along in self.marks() for m in movers]
        on_foot = {profile(play, mover).infantry for mover in movers}
        end = spots[0][1].at
        spread = max(end.distance(place.at) for _, place in spots) + 0.01
        for unit, elements in state.by_unit().items():
            force = state.units[unit]
            unfit = force.confidence == ROUTED or force.dropped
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

        # In the open, the first line that is tried nearly always does.
        along, end = spots[0]
        if bears(*watchers[0], end) and not block(play, eyes[0], end):
            return along
        lines = clear_lines(play, eyes, [place for _, place in spots], lambda i, j: bears(*watchers[i], spots[j][1]))
        return next((spots[j][0] for _, j in lines), None)


def _is_watching(element: Element) -> bool:
    return element.layer == "surface" and not (element.systems_down or element.evading)


def run_the_gauntlet(run: Run, offers: dict[str, float]) -> dict[str, Trek]:
    """Asks until all have fired or passed. Returns the survivors' routes, cut short where they were stopped."""
    play, answered = run.play, set[str]()
    while offers:
        run.stand_at(max(offers.values()))
        if not (salvo := play.ask(_question(run, offers))):
            break
        with play.forcing(salvo.forced):
            # Those that will lose sight of the move first must fire first.
            for unit in sorted(salvo.firers, key=lambda name: offers.get(name, math.inf)):
                if run.movers:
                    _fire(run, unit, salvo)
                    answered.add(unit)
        offers = {unit: along for unit, along in run.offers().items() if unit not in answered}
    return {mover.name: run.routes[mover.name] for mover in run.movers}


def _question(run: Run, offers: dict[str, float]) -> Question[Salvo | None]:
    play, first = run.play, next(iter(offers))

    def read(answer: str) -> Salvo | None:
        if answer in PASSES:
            return None
        words = read_words(_ANSWERS, play, answer)
        named = [element for party in words.get("parties", []) for element in party.models]
        targets = [element for element in named if play.side(element) == run.side]
        if idle := [element.name for element in targets if element.name not in run.routes]:
            raise Refusal(f"{idle[0]} is not moving. Opportunity fire is at {called(play, run.movers)}.")
        if len(offers) > 1 and len(named) == len(targets) and not words.get("all"):
            raise Refusal(f"Say who fires: {listed(offers, 'or')}, or all.")
        firers: dict[str, list[Element]] = {}
        for element in [e for e in named if e not in targets] or [e for u in offers for e in play.state.on_table(u)]:
            firers.setdefault(element.unit, []).append(element)
        if words.get("result") and len(firers) > 1:
            raise Refusal(f"A result is for one unit's fire. Answer for each in turn: {first} kill 1.")
        if words.get("along", 0) > run.length + 0.05 and not words.get("result"):
            raise Refusal(f"The move is only {inches(run.length)} long. After at, give how far along it they fire.")
        return Salvo(firers, targets, words.get("weapon"), words.get("along"), words.get("result"), play.forced)

    each = (unit + (f" (up to {inches(along)})" if along < run.length - 0.05 else "") for unit, along in offers.items())
    return Question(
        key=f"opportunity {listed(offers)} at {listed(mover.name for mover in run.movers)}",
        text=f"Opportunity fire at {called(play, run.movers)}? {listed(each)} could, in place of activating.",
        examples=[
            "pass",
            first,
            f"{first} kill 1",
            *([f"{first} at {round(offers[first] / 2)}"] * (offers[first] > 1)),
        ],
        read=read,
        default=lambda: None,
        passes_by_default=True,
        passing="pass",
        claims=claiming(play, ["fire"], offers, only_at=run.movers[0].unit),
        words=[*offers, "all", "pass", *OUTCOMES.words],
        owner=enemy_of(play, run.side),
    )


def _where(run: Run, firers: Sequence[Element], targets: Sequence[Element], salvo: Salvo) -> float | None:
    """Where the table says, or else as late in the move as they can. None if they have no shot."""
    wanted = {target.name for target in targets}
    for along in run.marks() if salvo.along is None else [max(salvo.along, run.gone)]:
        if plan_volley(run.play, firers, [e for e in run.at(along) if e.name in wanted], salvo.weapon).shots:
            return along
    return None


def _fire(run: Run, unit: str, salvo: Salvo) -> None:
    play, firers = run.play, salvo.firers[unit]
    if any(element.activated for element in firers):
        play.breach(f"{unit} has already activated this turn.", "opportunity-fire")
    able = free_to_act(play, list(filter(_is_watching, firers)) or firers, called(play, firers))
    targets = still_there(play, salvo.targets) or run.movers
    along = _where(run, able, targets, salvo)
    if along is None and len(salvo.firers) > 1:
        # Others may have rolled already, so the answer cannot be refused.
        announce(play, f"{unit} does not fire, and keeps its activation.")
        return
    run.gone = max(run.gone, next(at for at in (along, salvo.along, run.length) if at is not None))
    run.stand_at(run.gone)
    movers = run.movers
    volley = checked_volley(play, able, still_there(play, targets), salvo.weapon, salvo.declared)
    headline = f"Opportunity fire from {unit} at {called(play, movers)}"
    fire_volley(play, headline, volley, salvo.declared, "opportunity-fire")
    use_up(play, unit)
    change_unit(play, unit, under_fire=False)
    run.slow_down(movers)
