"""Reserve fire, which interrupts an enemy's move or arrival."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from referee.common.errors import Refusal
from referee.common.wording import agreeing, counted, listed
from referee.engine.grammar import read_words
from referee.engine.interrupts import PASSES, answer_forms, claiming
from referee.engine.parties import called, enemy_of
from referee.engine.questions import Question
from referee.engine.rulings import mark
from referee.rules.shockforce.activation import man_guns
from referee.rules.shockforce.ammunition import spend
from referee.rules.shockforce.attacks import Aim, attacker
from referee.rules.shockforce.figures import reserve_weapons
from referee.rules.shockforce.overwatch import Run
from referee.rules.shockforce.results import RESULT, Declared
from referee.rules.shockforce.shooting import armed, is_template, usable_weapons
from referee.rules.shockforce.state import Battle, Figure
from referee.rules.shockforce.templates import best_target, burst
from referee.rules.shockforce.volleys import Outcome, Shot, Volley, resolve, spread
from referee.rules.shockforce.words import WEAPON
from referee.table.notation import inches
from referee.table.routes import Route

_ANSWERS = answer_forms("[with WEAPON] [nuke] [at along:INCHES] [RESULT]", {"WEAPON": WEAPON, "RESULT": RESULT})


@dataclass(frozen=True)
class Chance:
    """A unit's opportunity to fire."""

    firers: list[Figure]
    along: float
    only_with: str | None


@dataclass(frozen=True)
class Salvo:
    """An answer to the question, checked and ready to roll."""

    answers_for: list[Figure]
    """These are not asked again during this move, whether or not they fired."""
    volley: Volley
    bursts: list[Aim]
    declared: Declared | None
    forced: bool


def run_the_gauntlet(
    battle: Battle, routes: dict[str, Route], announce: Callable[[bool], None] = lambda watched: None
) -> dict[str, Route]:
    """Lets reserves fire at these moves. Returns the survivors' routes, cut short where they were stopped.

    It first calls `announce` with whether any reserve has a shot.
    """
    if not routes or not any(figure.reserve for figure in battle.state.on_table()):
        announce(False)
        return routes
    run, answered = Run(battle, routes), set[str]()
    announce(bool(chances := _chances(run, answered)))
    while chances:
        battle.update(moving=tuple(routes))
        run.pause_at(min(chance.along for chance in chances.values()))
        salvo = battle.ask(_question(run, chances))
        if not salvo:
            battle.say("The reserves hold their fire.")
            break
        answered |= {figure.name for figure in salvo.answers_for}
        with battle.forcing(salvo.forced):
            _fire(run, salvo)
        chances = _chances(run, answered)
    battle.update(moving=())
    return {mover.name: run.routes[mover.name] for mover in run.movers}


def offer_fire_at_arrivals(battle: Battle, arrivals: Sequence[Figure]) -> None:
    run_the_gauntlet(battle, {figure.name: Route([figure.at]) for figure in arrivals})
    for figure in map(battle.latest, arrivals):
        if figure.stopped:
            battle.change(figure, moved=True)


def _chances(run: Run, answered: set[str]) -> dict[str, Chance]:
    units: dict[str, list[Figure]] = {}
    for watcher in run.watchers():
        if watcher.name not in answered:
            units.setdefault(watcher.unit, []).append(watcher)
    chances = {
        unit: _chance(run, some, one_shot=False) or _chance(run, some, one_shot=True) for unit, some in units.items()
    }
    return {unit: chance for unit, chance in chances.items() if chance}


def _chance(run: Run, watchers: list[Figure], *, one_shot: bool) -> Chance | None:
    battle, firers, first, used = run.battle, {}, math.inf, ""
    movers = run.movers
    for watcher in watchers:
        for weapon in reserve_weapons(battle, watcher):
            if (
                battle.book.weapons[weapon].one_shot == one_shot
                and (along := run.soonest(watcher, weapon, movers, first)) is not None
            ):
                firers[watcher.name], first, used = watcher, min(first, along), weapon
    return Chance(list(firers.values()), first, used if one_shot else None) if firers else None


def _question(run: Run, chances: dict[str, Chance]) -> Question[Salvo | None]:
    battle = run.battle
    asked = [figure for figure in run.watchers() if figure.unit in chances]
    everyone = [figure for figure in asked if not chances[figure.unit].only_with]
    offers = []
    for unit, chance in chances.items():
        what = (
            f"{chance.only_with} only" if chance.only_with else counted(sum(f.reserve for f in chance.firers), "shot")
        )
        offers.append(f"{unit} ({what}" + (f", after {inches(chance.along)})" if chance.along else ")"))

    def read(answer: str) -> Salvo | None:
        if answer in PASSES:
            return None
        words = read_words(_ANSWERS, battle, answer)
        named = [model for party in words.get("parties", []) for model in party.models]
        firers = [figure for figure in named if battle.side(figure) != run.side]
        weapon = words.get("weapon") or ("nuke" if words.get("nuke") else None)
        targets = [figure for figure in named if battle.side(figure) == run.side]
        meant = {figure.unit for figure in firers or asked}
        nuke_only = [unit for unit, chance in chances.items() if chance.only_with]
        if not weapon and meant <= set(nuke_only) and not (firers and words.get("result")):
            raise Refusal(f"Only a nuke can reach. Type = {min(meant)} nuke to spend it, or = pass.")
        salvo = _salvo(
            run, firers or (asked if weapon else everyone), targets, weapon, words.get("along"), words.get("result")
        )
        return salvo if firers else replace(salvo, answers_for=asked)

    def all_fire() -> Salvo | None:
        """A nuke is never spent by default."""
        return replace(_salvo(run, everyone, [], None, None, None), answers_for=asked) if everyone else None

    first = next(iter(chances)) + (" nuke" if next(iter(chances.values())).only_with else "")
    # The example is a point that this very move passes, and an arrival has none.
    point = min(round(max(route.length for route in run.routes.values())), 8)
    return Question(
        key=f"reserve {listed(chances)} at {listed(mover.name for mover in run.movers)}",
        text=f"Reserve fire at {called(battle, run.movers)}? {listed(offers)} can fire.",
        examples=[
            first,
            f"{first} kill 1",
            *([f"{first} at {point}"] if point > 1 else []),
            *(["all"] if len(chances) > 1 else []),
            "pass",
        ],
        read=read,
        default=all_fire,
        passing="pass",
        claims=claiming(battle, ("fire", "nuke", "flame"), chances),
        words=[*chances, "all", "pass", "kill", "stop", "miss"],
        marks=[
            *(mark("path", *run.routes[mover.name].points) for mover in run.movers),
            *(mark("victim", firer.at) for chance in chances.values() for firer in chance.firers),
        ],
        owner=enemy_of(battle, run.side),
    )


def _salvo(
    run: Run,
    firers: list[Figure],
    targets: list[Figure],
    weapon: str | None,
    along: float | None,
    declared: Declared | None,
) -> Salvo:
    battle = run.battle
    if bystanders := [figure.name for figure in targets if figure.name not in run.routes]:
        still = agreeing(listed(bystanders), "is", "are")
        raise Refusal(f"{still} not moving. Reserve fire is at {called(battle, run.movers)}.")
    longest = max(route.length for route in run.routes.values())
    if along is not None and along > longest + 0.05:
        if not declared:
            raise Refusal(f"The move is only {inches(longest)} long. After at, give how far along it they fire.")
        battle.say(f"The move is only {inches(longest)} long, so that is taken to be at its end.", "warning")
    name, targets = listed(dict.fromkeys(figure.unit for figure in firers)), targets or run.movers
    name = firers[0].name if len(firers) == 1 else name
    waiting = [figure for figure in armed(battle, name, firers, weapon) if figure.reserve]
    if not waiting:
        battle.breach(f"{agreeing(name, 'is', 'are')} not on reserve.", "reserve")
    _refuse_mind_attacks(battle, waiting, weapon)
    choices, spare = [], []
    for figure in waiting or armed(battle, name, firers, weapon):
        options = [attacker(battle, figure, w, still=figure.steady) for w in usable_weapons(battle, figure, weapon)]
        aims = next(filter(None, (run.aims(who, targets, along or 0) for who in options)), [])
        choices += [aims] * max(figure.reserve, 1)
        # Only a declared result can call on these, and the program's own dice declare none.
        if declared or battle.table_dice or not any(choices):
            spare += [run.aim_at(options[0], target, along or 0) for target in targets]
    if not any(choices):
        if not declared:
            battle.breach(
                f"{agreeing(name, 'has', 'have')} no shot at that part of the move.",
                "reserve",
                cure="Declare the result",
            )
        choices = [
            [aim for aim in spare if aim.attacker.name == firer] for firer in {a.attacker.name: 0 for a in spare}
        ]
    bursts = [best_target(battle, aims) for aims in choices if aims and is_template(battle, aims)]
    shots = spread(aims for aims in choices if aims and not is_template(battle, aims))
    shots.sort(key=lambda shot: round(shot[0].along or 0, 1))
    if declared:
        shots = _where_declared(run, shots, declared, along)
    elif along is not None and (late := [s[0].attacker.name for s in shots if (s[0].along or 0) > along + 0.05]):
        battle.say(f"With no shot at {inches(along)}, {listed(dict.fromkeys(late))} will fire further on.")
    volley = Volley(f"Reserve fire from {name} at {called(battle, targets)}", shots, ["reserve", "sight"], spare=spare)
    return Salvo(firers, volley, bursts, declared, battle.forced)


def _refuse_mind_attacks(battle: Battle, waiting: list[Figure], weapon: str | None) -> None:
    for arms in (w for figure in waiting for w in usable_weapons(battle, figure, weapon)):
        if battle.book.weapons[arms].maddens:
            battle.breach("A mind attack cannot be made from reserve.", arms)


def _where_declared(run: Run, shots: list[Shot], declared: Declared, along: float | None) -> list[Shot]:
    """A declared result happens where the table says, or else where the last of the firers gets a shot."""
    if along is None:
        along = max((shot[0].along or 0 for shot in shots), default=0)
        if declared.stops and any(route.length for route in run.routes.values()):
            run.battle.say(
                f"Taken as {inches(along)} into the move. To say where, undo, and answer with at and the inches."
            )
    models = run.battle.state.models
    return [[run.aim_at(aim.attacker, models[aim.target.name], along) for aim in shot] for shot in shots]


def _fire(run: Run, salvo: Salvo) -> None:
    battle, declared = run.battle, salvo.declared
    if salvo.volley.shots:
        man_guns(battle, filter(None, (shot[0].attacker.figure for shot in salvo.volley.shots)))
        outcome = resolve(battle, salvo.volley, declared)
        spend(battle, (aim.attacker for aim in outcome.fired), from_reserve=True)
        _note(run, outcome)
        declared = None
    for aim in salvo.bursts:
        target = battle.state.models[aim.target.name]
        if not target.fate:
            reached = run.pause_at(aim.along or 0)
            _note(run, burst(battle, run.aim_at(aim.attacker, target, reached[target.name]), declared, reached))
            declared = None


def _note(run: Run, outcome: Outcome) -> None:
    for aim in outcome.fired:
        if aim.along is not None:
            run.gone[aim.target.name] = max(run.gone[aim.target.name], aim.along)
    for name, aim in outcome.stopped.items():
        run.routes[name] = run.routes[name].cut(aim.along or 0)
