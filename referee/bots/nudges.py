"""Moving the things on a table by an inch or a hex, to see whether a result hangs on just where they stand.

A nudge is made of `place` commands, so the rules say which are possible, and a writer can type any of them to see it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from referee.bots.balance import Balance
from referee.bots.comparisons import Comparison, compare
from referee.bots.evidence import LEVEL, chance_of_spread
from referee.bots.simulation import Trial
from referee.common.errors import Refusal, Unusable
from referee.common.wording import counted, listed, quoted, slug, suggestion
from referee.engine.audience import UMPIRE
from referee.engine.initial_state import standing_faults
from referee.engine.play import AnyPlay
from referee.game.executor import Executor
from referee.geometry.hexes import WAYS
from referee.geometry.terrain import Feature

TOGETHER, EACH = "all", "each"
_LAYOUTS = 4
"""Of those in which everything moves together."""
_TESTS = 2
_COMPASS = ("n", "e", "s", "w")
_ATTACHED = 0.25
"""Inches. A fixture so near the edge of a piece of terrain, like a hole in a cliff, moves with it."""


class Thing(NamedTuple):
    names: Sequence[str]
    """Its own, and then those of whatever moves with it."""
    moves: dict[str, str]
    """For each way that it might go, the line that takes it there."""


def nudged_trials(plain: Trial, what: str, seed: int) -> tuple[list[Trial], list[str]]:
    """Returns the layouts to compare with the plain one, and the names of the things that have no room to move."""
    table, other_table = plain.opened(seed).executor(), plain.opened(seed + 1).executor()
    # What is laid at random has no exact layout to hang on.
    elsewhere = _places(other_table.looking(UMPIRE))
    fixed = {name for name, place in _places(table.looking(UMPIRE)).items() if elsewhere.get(name) == place}
    things = [thing for thing in _things(table.looking(UMPIRE)) if fixed.issuperset(thing.names)]
    if (what := slug(what)) not in (TOGETHER, EACH):
        things = [_named(things, what)]
    legal = [thing._replace(moves=_legal_moves(table, thing)) for thing in things]
    movable, stuck = [thing for thing in legal if thing.moves], [thing.names[0] for thing in legal if not thing.moves]
    if not movable:
        cause = f"There is no room to move {listed(stuck)}." if stuck else "Nothing starts in a set place."
        raise Unusable(f"{cause} Leave out --nudge.")
    luck = Random(seed)
    if what == TOGETHER:
        layouts = {f"layout {number + 1}": _shaken(table, movable, luck) for number in range(_LAYOUTS)}
    else:
        layouts = {
            f"{thing.names[0]} 1{way}": [thing.moves[way]]
            for thing in movable
            for way in ([luck.choice(list(thing.moves))] if what == EACH else thing.moves)
        }
    return [replace(plain, label=label, set_up=tuple(lines)) for label, lines in layouts.items()], stuck


def _named(things: Sequence[Thing], name: str) -> Thing:
    if thing := next((thing for thing in things if name in thing.names), None):
        return thing
    known = [TOGETHER, EACH, *(thing.names[0] for thing in things)]
    raise Unusable(f"Nothing called {quoted(name)} starts in a set place, to be nudged. {suggestion(name, known)}")


def _places(play: AnyPlay) -> dict[str, object]:
    state = play.state
    units = {name: {model.at for model in models} for name, models in state.by_unit().items()}
    return {**units, **{each.name: each.at for each in state.fixtures()}, **{each.name: each for each in state.terrain}}


def _things(play: AnyPlay) -> Iterator[Thing]:
    state, surface = play.state, play.ruleset.surface(play.state)
    units = {name: models for name, models in state.by_unit().items() if all(m.layer == "surface" for m in models)}
    if surface.counters:
        for name, models in units.items():
            if len(hexes := {surface.place_of(model) for model in models}) == 1 and (start := hexes.pop()):
                ends = {way: play.board.grid.step(start, number) for number, way in enumerate(WAYS)}
                yield Thing([name], {way: f"place {name} {end}" for way, end in ends.items() if end})
        return
    loose = {fixture.name: fixture.at for fixture in state.fixtures()}
    for feature in play.ground.joined:
        attached = [name for name, at in loose.items() if feature.shape.edge_distance(at) <= _ATTACHED]
        loose = {name: at for name, at in loose.items() if name not in attached}
        yield _by_an_inch([*(part.name for part in feature.parts), *attached], _ways_open(play, feature))
    yield from (_by_an_inch([name], _COMPASS) for name in (*loose, *units))


def _by_an_inch(names: Sequence[str], ways: Sequence[str]) -> Thing:
    return Thing(names, {way: "; ".join(f"place {name} 1{way}" for name in names) for way in ways})


def _ways_open(play: AnyPlay, feature: Feature) -> list[str]:
    """Terrain that meets the table's edge only slides along it, or a way round it would open up."""
    west, south, east, north = feature.shape.bounds
    barred = ["e", "w"] if west <= 0 or east >= play.state.width else []
    barred += ["n", "s"] if south <= 0 or north >= play.state.depth else []
    return [way for way in _COMPASS if way not in barred]


def _legal_moves(table: Executor, thing: Thing) -> dict[str, str]:
    return {way: line for way, line in thing.moves.items() if _after(table, line)}


def _shaken(table: Executor, things: Sequence[Thing], luck: Random) -> list[str]:
    """Each goes its own way, among those that the earlier moves have left open."""
    lines = []
    for thing in things:
        for line in luck.sample(list(thing.moves.values()), len(thing.moves)):
            if moved := _after(table, line):
                table = moved
                lines.append(line)
                break
    return lines


def _after(table: Executor, line: str) -> Executor | None:
    """None if the line is refused, or leaves a set-up that is less legal than it was."""
    moved = table.fork()
    try:
        moved.run(moved.parse(line))
    except Refusal:
        return None
    return None if moved.position.paused or _count_faults(moved) > _count_faults(table) else moved


def _count_faults(table: Executor) -> int:
    play = table.looking(UMPIRE)
    standing = 0 if table.ruleset.surface_type.counters else len(standing_faults(play))
    return standing + len(table.ruleset.set_up_faults(play))


@dataclass(frozen=True)
class Nudging:
    """What came of the nudged layouts.

    They are tested in two ways, which share the risk of a false alarm. One layout may stand out from the plain one, or
    all of them together may be more spread out than chance explains.
    """

    trials: Sequence[Trial]
    plain: Balance
    nudged: Sequence[Balance]
    stuck: Sequence[str]

    @cached_property
    def comparisons(self) -> list[Comparison]:
        return compare(self.plain, self.nudged, tests=_TESTS)

    @cached_property
    def _spread(self) -> tuple[float, str]:
        """The chance of it, for the side whose wins are most spread out, and that side."""

        def chance(side: str) -> float:
            runs = (self.plain, *self.nudged)
            return chance_of_spread([[game.winner == side for game in run.outcomes] for run in runs])

        return min((chance(side), side) for side in self.comparisons[0].judged)

    @property
    def _moves_several(self) -> bool:
        return any(trial.set_up[1:] for trial in self.trials)

    @property
    def method(self) -> str:
        step = "a hex" if self.trials[0].scenario.SURFACE.counters else "an inch"
        moved = f"In each layout, {'everything' if self._moves_several else 'one thing'} is moved by {step}."
        return f"{moved} There was no room to move {listed(self.stuck)}." if self.stuck else moved

    @property
    def matters(self) -> bool:
        is_spread = self._spread[0] * _TESTS * len(self.comparisons[0].judged) < LEVEL
        return is_spread or any(each.changes_wins for each in self.comparisons)

    def _cause(self) -> str:
        if standing_out := [each.balance.label for each in self.comparisons if each.changes_wins]:
            return f"{listed(standing_out)} moved it by more than chance explains"
        side = self._spread[1]
        ranked = sorted((self.plain, *self.nudged), key=lambda run: run.wins(side))
        low, high = (f"{run.rate(side).share:.0%} ({run.label or 'as written'})" for run in (ranked[0], ranked[-1]))
        return f"wins for {self.plain.sides[side]} run from {low} to {high}, a wider spread than chance explains"

    @property
    def verdict(self) -> str:
        if self.matters:
            advice = " Find the cause with --nudge each." if self._moves_several else ""
            return f"The result hangs on the exact layout: {self._cause()}.{advice}"
        changes = [change.difference for each in self.comparisons for change in each.wins.values()]
        widest = max(max(change.high, -change.low) for change in changes)
        return (
            f"No evidence that the result hangs on the exact layout: in {counted(len(self.comparisons), 'nudge')}, "
            f"wins moved by no more than chance explains. A change of up to {widest:.0%} is not ruled out."
        )

    def as_data(self) -> dict[str, Any]:
        layouts = [
            {"value": trial.label, "lines": trial.set_up, **each.balance.as_data(), "difference": each.as_data()}
            for trial, each in zip(self.trials, self.comparisons, strict=True)
        ]
        return {
            "matters": self.matters,
            "spread_p": self._spread[0],
            "verdict": self.verdict,
            "stuck": list(self.stuck),
            "layouts": layouts,
        }
