"""A volley: several attacks shared out over their targets, and settled by one question."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from referee.chance.dice import Pool
from referee.common.errors import Refusal
from referee.engine.audience import UMPIRE
from referee.engine.drift import at_place
from referee.engine.questions import Question
from referee.engine.rulings import Mark, Roll, Ruling, mark, rolled
from referee.engine.speech import announce, opening, pointed_out, pointing, to_roll
from referee.mechanics.declared_results import Declared, Opposed, read_opposed
from referee.mechanics.losses import rank_and_file_first, share_out, warn_of_excess
from referee.rules.shockforce.book import MI
from referee.rules.shockforce.combat.attacks import Aim, Attacker, beyond_harm
from referee.rules.shockforce.combat.casualties import kill, seize
from referee.rules.shockforce.combat.dice_calls import dice_call
from referee.rules.shockforce.state import ShockPlay
from referee.rules.shockforce.units.figures import house_topics, profile
from referee.rules.shockforce.vocabulary import OUTCOMES

Shot = Sequence[Aim]
"""One attack: its first target, and then others that take the same dice, in case that one is already dead."""


@dataclass(frozen=True)
class Volley:
    by: str
    """Who or what attacks, in words."""
    deed: str
    """What follows that in a sentence, such as `fires at w1`."""
    shots: Sequence[Shot]
    rules: Sequence[str]
    marks: Sequence[Mark] = ()
    spare: Sequence[Aim] = ()
    """Further attacks that a declared result may count on, since the table outranks the laptop's geometry."""
    measure: str = ""
    """With tracking off, what the table must check."""

    @property
    def headline(self) -> str:
        return f"{self.by} {self.deed}"

    @property
    def aims(self) -> list[Aim]:
        """Every way that it could strike, the likeliest first."""
        return [*(shot[0] for shot in self.shots), *(aim for shot in self.shots for aim in shot[1:]), *self.spare]


@dataclass
class ShotResult:
    fired: list[Aim] = field(default_factory=list)
    killed: dict[str, Aim] = field(default_factory=dict)
    stopped: dict[str, Aim] = field(default_factory=dict)
    rolls: list[Roll] = field(default_factory=list)
    declared: bool = False
    shots_left: int = 0
    """How many of the volley's shots have yet to be settled."""

    def add(self, more: "ShotResult") -> None:
        self.fired += more.fired
        self.killed |= more.killed
        self.stopped = {name: aim for name, aim in (self.stopped | more.stopped).items() if name not in self.killed}
        self.rolls += more.rolls
        self.declared |= more.declared


def spread(choices: Iterable[Sequence[Aim]]) -> list[Shot]:
    """Gives each attack one of its possible targets, so that few are shot at twice. The order is kept."""
    options, taken = [aims for aims in choices if aims], Counter[str]()
    shots: dict[int, Shot] = {}
    for i in sorted(range(len(options)), key=lambda i: len(options[i])):
        ranked = sorted(options[i], key=lambda aim: (bool(aim.cover), aim.along or 0, aim.measurement.value))
        first = min(ranked, key=lambda aim: taken[aim.target.name])
        taken[first.target.name] += 1
        dice = _dice(first)
        shots[i] = [first, *(aim for aim in ranked if aim is not first and _dice(aim) == dice)]
    return [shots[i] for i in range(len(options))]


def _dice(aim: Aim) -> tuple[Pool, Pool]:
    return aim.attacker.pool, aim.defence


def _live_aim(shot: Shot, dead: Collection[str], stopped: dict[str, Aim]) -> Aim | None:
    for aim in shot:
        halt = stopped.get(aim.target.name)
        if aim.target.name not in dead and not (halt and (halt.along or 0) < (aim.along or 0)):
            return aim
    return None


def kill_odds(shots: Sequence[Shot]) -> dict[int, Fraction]:
    """The exact chance of each number of kills on targets that are standing."""
    ways = {frozenset[str](): Fraction(1)}
    for shot in shots:
        after: dict[frozenset[str], Fraction] = {}
        for dead, chance in ways.items():
            aim = _live_aim(shot, dead, {})
            hit = chance * aim.chance if aim else Fraction(0)
            after[dead] = after.get(dead, Fraction(0)) + chance - hit
            if aim:
                after[dead | {aim.target.name}] = after.get(dead | {aim.target.name}, Fraction(0)) + hit
        ways = after
    return {n: sum((p for dead, p in ways.items() if len(dead) == n), Fraction(0)) for n in {len(d) for d in ways}}


def resolve(play: ShockPlay, volley: Volley, declared: Declared | None) -> ShotResult:
    """Settles a volley by its declared result or its dice, removes the dead and gives the ruling.

    An answer may give the dice of only the first few shots. Those take effect, and the rest are asked for.
    """
    whole = ShotResult()
    if volley.measure and not (declared or play.table_dice):
        play.say(volley.measure)
    while True:
        part = _declared_outcome(play, volley, declared) if declared else play.ask(_question(play, volley))
        _take_effect(play, volley, part)
        whole.add(part)
        volley = _rest_of(volley, part.shots_left, whole)
        if not volley.shots:
            return whole


def _rest_of(volley: Volley, count: int, so_far: ShotResult) -> Volley:
    """Its last few shots, at targets that are still there."""

    def live(aims: Sequence[Aim]) -> list[Aim]:
        return [aim for aim in aims if _live_aim([aim], so_far.killed, so_far.stopped)]

    shots = [aims for aims in map(live, volley.shots[len(volley.shots) - count :]) if aims]
    firers = {shot[0].attacker.name for shot in shots}
    return replace(
        volley, measure="", shots=shots, spare=live([aim for aim in volley.spare if aim.attacker.name in firers])
    )


def _take_effect(play: ShockPlay, volley: Volley, outcome: ShotResult) -> None:
    _report(play, volley, outcome)
    for name, aim in outcome.stopped.items():
        play.change(play.state.models[name], at=aim.target.at, stopped=True)
    for name, aim in outcome.killed.items():
        who = aim.attacker
        victim = play.change(play.state.models[name], at=aim.target.at)
        by = who.figure.profile if who.figure else _usual_firer(play, who.weapon)
        match _effect(play, aim):
            case "maddened":
                play.change(victim, maddened=True, reserve=0)
            case "seized" if who.figure:
                seize(play, victim, who.figure)
            case _:
                kill(play, victim, who.side, by)


def _usual_firer(play: ShockPlay, weapon: str) -> str:
    """The profile that is credited for a template with no firer."""
    return next((name for name, kind in play.book.profiles.items() if weapon in kind.weapons), "")


def _effect(play: ShockPlay, aim: Aim) -> str:
    """What a winning attack does to its target."""
    weapon, firer = play.book.weapons[aim.attacker.weapon], aim.attacker.figure
    if weapon.maddens:
        return "maddened"
    captors = profile(play, play.state.models[aim.target.name]).captured_by
    return "seized" if firer and weapon.range is None and firer.profile in captors else "killed"


def _question(play: ShockPlay, volley: Volley) -> Question[ShotResult]:
    pools = [_dice(shot[0]) for shot in volley.shots]
    aims = [shot[0] for shot in volley.shots]
    shots = " · ".join(f"{a.attacker.name}>{a.target.name} {a.attacker.pool} v {a.defence}" for a in aims)
    side = aims[0].attacker.side or UMPIRE

    def read(answer: str) -> ShotResult:
        if declared := OUTCOMES.read_answer(play, answer):
            return _declared_outcome(play, volley, declared)
        return _rolled_outcome(volley, _read_first_shots(answer, pools))

    def roll() -> ShotResult:
        return _rolled_outcome(volley, [(play.streams.roll(a), play.streams.roll(d)) for a, d in pools])

    totals = ", ".join(f"{(a.least + a.most) // 2 + 1} v {(d.least + d.most) // 2}" for a, d in pools[:2])
    has_several = len(pools) > 2 and len({aim.target.name for aim in volley.aims}) > 1
    results = ["kill 2 stop 1" if _can_stop(volley.shots[0][0]) else "kill 2"] if has_several else ["kill"]
    return Question(
        key=f"volley {shots}",
        text=f"{to_roll(play, side)} {volley.headline}. {dice_call(play, aims)} {volley.measure}".rstrip(),
        examples=[*results, "miss", totals + (", ..." if len(pools) > 2 else "")],
        read=read,
        default=roll,
        rolled=None,
        words=OUTCOMES.words,
        marks=[*volley.marks, *_lines(play, aims)],
        owner=side,
    )


def _read_first_shots(answer: str, pools: Sequence[tuple[Pool, Pool]]) -> list[Opposed]:
    """The dice of the whole volley if the answer can be that, and otherwise of as many shots as it has."""
    try:
        return read_opposed(answer, pools)
    except Refusal:
        attacks, *defences = re.split(r"vs?\.?", answer)
        if not 0 < len(defences) < len(pools) or len(re.findall("[0-9]+", attacks)) not in (1, pools[0][0].count):
            raise
    return read_opposed(answer, pools[: len(defences)])


def _can_stop(aim: Aim) -> bool:
    return aim.along is not None and aim.attacker.side == MI


def _rolled_outcome(volley: Volley, throws: Sequence[Opposed]) -> ShotResult:
    outcome = ShotResult(shots_left=len(volley.shots) - len(throws))
    for shot, (attack, defence) in zip(volley.shots, throws, strict=False):
        if not (aim := _live_aim(shot, outcome.killed, outcome.stopped)):
            continue
        name = aim.target.name
        outcome.fired.append(aim)
        outcome.rolls.append(rolled(f"{aim.attacker.name} attacks", aim.attacker.pool, attack))
        outcome.rolls.append(rolled(f"  {name} defends", aim.defence, defence))
        if attack.total > defence.total:
            outcome.killed[name] = aim
            outcome.stopped.pop(name, None)
        elif attack.total == defence.total and _can_stop(aim):
            outcome.stopped[name] = aim
    return outcome


def _declared_outcome(play: ShockPlay, volley: Volley, declared: Declared) -> ShotResult:
    """Falls on the models named, and then on the likeliest. Under a template, enemies come before friends."""
    models, aims, rolled_for = play.state.models, volley.aims, {shot[0].target.name for shot in volley.shots}

    rank, within_reach = rank_and_file_first(play), {aim.target.name for shot in volley.shots for aim in shot}

    def unlikelihood(aim: Aim) -> tuple[object, ...]:
        model = models[aim.target.name]
        is_friend = play.side(model) == aim.attacker.side
        return model.name not in within_reach, is_friend, rank(model), model.name not in rolled_for

    targets: dict[str, Aim] = {}
    for aim in sorted(aims, key=unlikelihood):
        targets.setdefault(aim.target.name, aim)
    chosen = share_out(play, declared, dict.fromkeys(declared, tuple(models[name] for name in targets)))
    killed, stopped = ([model.name for model in chosen[outcome]] for outcome in ("kill", "stop"))
    hits = len(killed) + len(stopped)
    warn_of_excess(play, hits, max(len(volley.shots), _most_attacks(play, [aim.attacker for aim in aims])))
    for name in killed:
        if fault := beyond_harm(play, targets[name].attacker, models[name]):
            play.breach(f"By the rules, {pointing(play, fault.reason)}.", *fault.rules)
    # With tracking off, only the table knows who is moving.
    halted = [name for name in stopped if _can_stop(targets[name]) or not play.state.tracked]
    if halted != stopped:
        play.say("A tie stops only a bug that is moving, so it does nothing here.")
    return ShotResult(
        fired=_fired(volley, hits),
        killed={name: targets[name] for name in killed},
        stopped={name: targets[name] for name in halted},
        declared=True,
    )


def _most_attacks(play: ShockPlay, attackers: Sequence[Attacker]) -> int:
    firers, weapons = {who.name: who for who in attackers}.values(), play.book.weapons
    return sum((who.shots or weapons[who.weapon].attacks) * weapons[who.weapon].victims for who in firers)


def _fired(volley: Volley, hits: int) -> list[Aim]:
    """Those with a legal shot; or everyone, if the result shows that the laptop's geometry was wrong."""
    fired = [shot[0] for shot in volley.shots]
    if fired and hits <= len(fired):
        return fired
    others, names = {aim.attacker.name: aim for aim in reversed(volley.spare)}, {aim.attacker.name for aim in fired}
    return [*fired, *(aim for name, aim in others.items() if name not in names)]


def house_profiles(play: ShockPlay, aims: Iterable[Aim]) -> list[str]:
    """The profiles in these attacks that the user has changed, so that `why` can say so."""
    figures = (f for aim in aims for f in (aim.attacker.figure, play.state.models[aim.target.name]) if f)
    return [name for figure in figures for name in house_topics(play, figure)]


def _lines(play: ShockPlay, aims: Iterable[Aim]) -> list[Mark]:
    direct = (aim for aim in aims if not play.book.weapons[aim.attacker.weapon].radius)
    return [mark("sight", aim.attacker.figure.at, aim.target.at) for aim in direct if aim.attacker.figure]


def _report(play: ShockPlay, volley: Volley, outcome: ShotResult) -> None:
    models, fates = play.state.models, {name: _effect(play, aim) for name, aim in outcome.killed.items()}
    effects = [
        f"{fate} {pointed_out(play, (models[name] for name in fates if fates[name] == fate))}"
        for fate in dict.fromkeys(fates.values())
    ]
    effects += [
        f"stopped {pointed_out(play, models[name])}{at_place(play.state, aim.target.at)}"
        for name, aim in outcome.stopped.items()
    ]
    totals = ", ".join(f"{a.total} v {d.total}" for a, d in zip(outcome.rolls[::2], outcome.rolls[1::2], strict=True))
    if not effects:
        play.rule(_ruling(play, volley, outcome, f"No effect: {volley.headline} ({totals or 'declared'})."))
        return
    verdict = opening(f"{volley.by} {'; '.join(effects)}{'' if totals else ', as declared'}.")
    announce(play, _ruling(play, volley, outcome, verdict), "loss" if outcome.killed else "plain")
    if totals:
        play.say(opening(f"{volley.headline}: {totals}."))


def _ruling(play: ShockPlay, volley: Volley, outcome: ShotResult, verdict: str) -> Ruling:
    seized = any(_effect(play, aim) == "seized" for aim in outcome.killed.values())
    rules = [*(["stopping-bugs"] if outcome.stopped else []), *(["capture"] if seized else [])]
    weapons = dict.fromkeys(play.book.weapon_topic(aim.attacker.weapon) for aim in outcome.fired)
    return Ruling(
        verdict=verdict,
        rules=("attack", *volley.rules, *weapons, *rules, *house_profiles(play, outcome.fired)),
        measurements=tuple(dict.fromkeys(aim.measurement for aim in outcome.fired if play.state.tracked)),
        modifiers=tuple(dict.fromkeys(modifier for aim in outcome.fired for modifier in aim.modifiers)),
        rolls=tuple(outcome.rolls),
        marks=(
            *volley.marks,
            *_lines(play, outcome.fired),
            *(mark("loss", aim.target.at, label=name) for name, aim in outcome.killed.items()),
        ),
    )
