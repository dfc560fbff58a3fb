"""Reserve fire, which interrupts an enemy's move or arrival."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from referee.common.errors import Refusal
from referee.common.wording import agreeing, counted, listed
from referee.engine.commands.grammar import read_words
from referee.engine.parties import called, enemy_of
from referee.engine.questions import Question
from referee.engine.rulings import mark
from referee.geometry.notation import inches
from referee.geometry.routes import Route
from referee.mechanics.interrupting_fire import PASSES, answer_forms, claiming
from referee.rules.shockforce.combat.ammunition import spend
from referee.rules.shockforce.combat.attacks import Aim, attacker
from referee.rules.shockforce.combat.declared_results import RESULT, Declared
from referee.rules.shockforce.combat.reserve_sight import Run
from referee.rules.shockforce.combat.shooting import armed, is_template, usable_weapons
from referee.rules.shockforce.combat.templates import best_target, burst
from referee.rules.shockforce.combat.volleys import Shot, ShotResult, Volley, resolve, spread
from referee.rules.shockforce.state import Figure, ShockPlay
from referee.rules.shockforce.turn.activation import man_guns
from referee.rules.shockforce.units.figures import reserve_weapons
from referee.rules.shockforce.vocabulary import WEAPON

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
    play: ShockPlay, routes: dict[str, Route], announce: Callable[[bool], None] = lambda watched: None
) -> dict[str, Route]:
    """Lets reserves fire at these moves. Returns the survivors' routes, cut short where they were stopped.

    It first calls `announce` with whether any reserve has a shot.
    """
    if not routes or not any(figure.reserve for figure in play.state.on_table()):
        announce(False)
        return routes
    run, answered = Run(play, routes), set[str]()
    announce(bool(chances := _chances(run, answered)))
    while chances:
        play.update(moving=tuple(routes))
        run.pause_at(min(chance.along for chance in chances.values()))
        salvo = play.ask(_question(run, chances))
        if not salvo:
            play.say("The reserves hold their fire.")
            break
        answered |= {figure.name for figure in salvo.answers_for}
        with play.forcing(salvo.forced):
            _fire(run, salvo)
        chances = _chances(run, answered)
    play.update(moving=())
    return {mover.name: run.routes[mover.name] for mover in run.movers}


def offer_fire_at_arrivals(play: ShockPlay, arrivals: Sequence[Figure]) -> None:
    run_the_gauntlet(play, {figure.name: Route([figure.at]) for figure in arrivals})
    for figure in map(play.latest, arrivals):
        if figure.stopped:
            play.change(figure, moved=True)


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
    play, firers, first, used = run.play, {}, math.inf, ""
    movers = run.movers
    for watcher in watchers:
        for weapon in reserve_weapons(play, watcher):
            if (
                play.book.weapons[weapon].one_shot == one_shot
                and (along := run.soonest(watcher, weapon, movers, first)) is not None
            ):
                firers[watcher.name], first, used = watcher, min(first, along), weapon
    return Chance(list(firers.values()), first, used if one_shot else None) if firers else None


def _question(run: Run, chances: dict[str, Chance]) -> Question[Salvo | None]:
    play = run.play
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
        words = read_words(_ANSWERS, play, answer)
        named = [model for party in words.get("parties", []) for model in party.models]
        firers = [figure for figure in named if play.side(figure) != run.side]
        weapon = words.get("weapon") or ("nuke" if words.get("nuke") else None)
        targets = [figure for figure in named if play.side(figure) == run.side]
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
        text=f"Reserve fire at {called(play, run.movers)}? {listed(offers)} can fire.",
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
        claims=claiming(play, ("fire", "nuke", "flame"), chances),
        words=[*chances, "all", "pass", "kill", "stop", "miss"],
        marks=[
            *(mark("path", *run.routes[mover.name].points) for mover in run.movers),
            *(mark("victim", firer.at) for chance in chances.values() for firer in chance.firers),
        ],
        owner=enemy_of(play, run.side),
    )


def _salvo(
    run: Run,
    firers: list[Figure],
    targets: list[Figure],
    weapon: str | None,
    along: float | None,
    declared: Declared | None,
) -> Salvo:
    play = run.play
    if bystanders := [figure.name for figure in targets if figure.name not in run.routes]:
        still = agreeing(listed(bystanders), "is", "are")
        raise Refusal(f"{still} not moving. Reserve fire is at {called(play, run.movers)}.")
    longest = max(route.length for route in run.routes.values())
    if along is not None and along > longest + 0.05:
        if not declared:
            raise Refusal(f"The move is only {inches(longest)} long. After at, give how far along it they fire.")
        play.say(f"The move is only {inches(longest)} long, so that is taken to be at its end.", "warning")
    name, targets = listed(dict.fromkeys(figure.unit for figure in firers)), targets or run.movers
    name = firers[0].name if len(firers) == 1 else name
    waiting = [figure for figure in armed(play, name, firers, weapon) if figure.reserve]
    if not waiting:
        play.breach(f"{agreeing(name, 'is', 'are')} not on reserve.", "reserve")
    _refuse_mind_attacks(play, waiting, weapon)
    choices, spare = [], []
    for figure in waiting or armed(play, name, firers, weapon):
        options = [attacker(play, figure, w, still=figure.steady) for w in usable_weapons(play, figure, weapon)]
        aims = next(filter(None, (run.aims(who, targets, along or 0) for who in options)), [])
        choices += [aims] * max(figure.reserve, 1)
        # Only a declared result can call on these, and the program's own dice declare none.
        if declared or play.table_dice or not any(choices):
            spare += [run.aim_at(options[0], target, along or 0) for target in targets]
    if not any(choices):
        if not declared:
            play.breach(
                f"{agreeing(name, 'has', 'have')} no shot at that part of the move.",
                "reserve",
                cure="Declare the result",
            )
        choices = [
            [aim for aim in spare if aim.attacker.name == firer] for firer in {a.attacker.name: 0 for a in spare}
        ]
    bursts = [best_target(play, aims) for aims in choices if aims and is_template(play, aims)]
    shots = spread(aims for aims in choices if aims and not is_template(play, aims))
    shots.sort(key=lambda shot: round(shot[0].along or 0, 1))
    if declared:
        shots = _where_declared(run, shots, declared, along)
    elif along is not None and (late := [s[0].attacker.name for s in shots if (s[0].along or 0) > along + 0.05]):
        play.say(f"With no shot at {inches(along)}, {listed(dict.fromkeys(late))} will fire further on.")
    volley = Volley(f"Reserve fire from {name} at {called(play, targets)}", shots, ["reserve", "sight"], spare=spare)
    return Salvo(firers, volley, bursts, declared, play.forced)


def _refuse_mind_attacks(play: ShockPlay, waiting: list[Figure], weapon: str | None) -> None:
    for arms in (w for figure in waiting for w in usable_weapons(play, figure, weapon)):
        if play.book.weapons[arms].maddens:
            play.breach("A mind attack cannot be made from reserve.", arms)


def _where_declared(run: Run, shots: list[Shot], declared: Declared, along: float | None) -> list[Shot]:
    """A declared result happens where the table says, or else where the last of the firers gets a shot."""
    if along is None:
        along = max((shot[0].along or 0 for shot in shots), default=0)
        if declared.stops and any(route.length for route in run.routes.values()):
            run.play.say(
                f"Taken as {inches(along)} into the move. To say where, undo, and answer with at and the inches."
            )
    models = run.play.state.models
    return [[run.aim_at(aim.attacker, models[aim.target.name], along) for aim in shot] for shot in shots]


def _fire(run: Run, salvo: Salvo) -> None:
    play, declared = run.play, salvo.declared
    if salvo.volley.shots:
        man_guns(play, filter(None, (shot[0].attacker.figure for shot in salvo.volley.shots)))
        outcome = resolve(play, salvo.volley, declared)
        spend(play, (aim.attacker for aim in outcome.fired), from_reserve=True)
        _note(run, outcome)
        declared = None
    for aim in salvo.bursts:
        target = play.state.models[aim.target.name]
        if not target.fate:
            reached = run.pause_at(aim.along or 0)
            _note(run, burst(play, run.aim_at(aim.attacker, target, reached[target.name]), declared, reached))
            declared = None


def _note(run: Run, outcome: ShotResult) -> None:
    for aim in outcome.fired:
        if aim.along is not None:
            run.gone[aim.target.name] = max(run.gone[aim.target.name], aim.along)
    for name, aim in outcome.stopped.items():
        run.routes[name] = run.routes[name].cut(aim.along or 0)
