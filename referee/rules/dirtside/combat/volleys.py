"""A unit's direct fire: all shots are declared, then rolled, then drawn for."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from referee.chance.dice import Pool, Throw
from referee.chance.ladder import LADDER, shifted
from referee.common.errors import Malformed, Refusal
from referee.common.wording import counted, quoted
from referee.engine.parties import called
from referee.engine.questions import Question, read_throws
from referee.engine.rulings import NoShot, Roll, Ruling, mark, rolled
from referee.geometry.points import centre
from referee.mechanics.declared_results import Declared
from referee.rules.dirtside.combat.attacks import Shot, best_shot, in_arc, layer_fault
from referee.rules.dirtside.combat.casualties import apply_harms
from referee.rules.dirtside.combat.declared_results import declared_harms, sample_result
from referee.rules.dirtside.combat.hits import Hit, HitResult, announce_harms, draw_chits
from referee.rules.dirtside.morale.confidence import is_on_foot, quality_die, take_tests_after_losses
from referee.rules.dirtside.state import ROUTED, DirtPlay, Element
from referee.rules.dirtside.turn.activation import take_action
from referee.rules.dirtside.underground.knowledge import reveal
from referee.rules.dirtside.units.elements import change_unit, force, house_topics, is_exposed, profile, weapons_of
from referee.rules.dirtside.vocabulary import OUTCOMES

_WORTH = {"brain": 0, "warrior": 0, "worker": 2}
"""Known warriors draw fire before bugs of unknown type, and known workers last."""


@dataclass(frozen=True)
class Volley:
    shots: list[Shot]
    illegal: list[Shot]
    """For each firer that has no legal shot, its illegal one at the nearest target."""
    targets: list[Element]
    """In the order in which declared losses fall on them."""

    @property
    def fault(self) -> NoShot | None:
        nearest = min(self.illegal, key=lambda shot: shot.distance - shot.reach, default=None)
        return None if self.shots or not nearest else nearest.fault


def plan_volley(
    play: DirtPlay, firers: Sequence[Element], targets: Sequence[Element], weapon: str | None, *, moving: bool = False
) -> Volley:
    """Each firer takes its own target while there are enough. The choice uses only what all can see."""
    shown = play.public.models
    worth = {e.name: _WORTH.get(profile(play, shown.get(e.name, e)).role, 1) for e in targets}
    shots, illegal, engaged = [], [], Counter[str]()
    for firer in (firer for firer in firers if profile(play, firer).weapons):
        misses = []
        for target in sorted(targets, key=lambda t: (engaged[t.name], worth[t.name], firer.at.distance(t.at))):
            if shot := best_shot(play, firer, target, weapon, moving=moving):
                if not shot.fault:
                    engaged[target.name] += 1
                    shots.append(shot)
                    break
                misses.append(shot)
        else:
            illegal += sorted(misses, key=lambda shot: shot.distance)[:1]
    middle = centre(firer.at for firer in firers or targets)
    rest = sorted(targets, key=lambda target: (worth[target.name], middle.distance(target.at)))
    return Volley(shots, illegal, list({e.name: e for e in (*(shot.target for shot in shots), *rest)}.values()))


def exposed(play: DirtPlay, elements: Sequence[Element]) -> list[Element]:
    """Those that can be shot at or, if there are none, all of them, so that the refusal can say why."""
    return [element for element in elements if is_exposed(play, element)] or list(elements)


def too_routed_to_fire(play: DirtPlay, firers: Sequence[Element]) -> bool:
    """Armour may still fire back."""
    unit = force(play, firers[0])
    return unit.confidence == ROUTED and (is_on_foot(play, firers) or not unit.under_fire)


def refuse_the_routed(play: DirtPlay, firers: Sequence[Element]) -> None:
    if too_routed_to_fire(play, firers):
        play.breach(f"{firers[0].unit} is Routed, and cannot fire.", "nerve")


def checked_volley(
    play: DirtPlay,
    firers: Sequence[Element],
    targets: Sequence[Element],
    weapon: str | None,
    declared: Declared | None,
    *,
    moving: bool = False,
) -> Volley:
    """Plans a volley, and refuses it if it cannot be fired, in words that give no bug's type away."""
    name, targets = called(play, firers), exposed(play, targets)
    refuse_the_routed(play, firers)
    volley = plan_volley(play, [e for e in firers if weapons_of(play, e, weapon)], targets, weapon, moving=moving)
    if volley.shots:
        return volley
    prey, apart = called(play, targets), layer_fault(play, firers[0], targets[0])
    if apart:
        fault = apart
    elif not play.insider and any(profile(play, e).looks_like and not e.revealed for e in firers):
        fault = NoShot(f"nothing in {name} can fire at {prey}", ("direct-fire",))
    elif volley.fault:
        fault = volley.fault
    else:
        raise Refusal(f"{name} has no {weapon or 'weapon'} that can harm {prey}. Name another firer or weapon.")
    # Those who declare a result have judged range and sight on the real table.
    if apart or not declared:
        cure = f"Turn first, with face {firers[0].unit} {targets[0].unit}" if "arcs" in fault.rules else ""
        play.breach(
            f"No shot: {fault.reason}.", *fault.rules, cure=cure, marks=fault.marks, measurements=fault.measurements
        )
    return Volley(volley.illegal, [], volley.targets)


def fire_volley(play: DirtPlay, headline: str, volley: Volley, declared: Declared | None, *rules: str) -> None:
    before, shots, rolls = play.state, volley.shots, list[Roll]()
    firers = [shot.firer for shot in shots]
    reveal(play, firers)
    take_action(play, firers)
    for shot in shots:
        if not in_arc(play, shot.firer, bearing := shot.firer.at.bearing(shot.target.at)):
            play.change(shot.firer, facing=round(bearing, 6))
    if declared:
        outcome, score = HitResult(declared_harms(play, declared, volley.targets)), ""
    else:
        outcome, score = _roll(play, headline, _effective(play, shots, rolls), volley, rolls)
    used = Counter(play.book.weapons[shot.weapon].title or shot.weapon for shot in shots)
    arms = f" ({', '.join(f'{count} {title}' for title, count in used.items())})" if used else ""
    verdict = f"{headline}{arms}: {score}{outcome.text(play)}"
    ruling = Ruling(
        verdict=verdict,
        rules=(
            *rules,
            "direct-fire",
            *(shot.weapon for shot in shots),
            *house_topics(play, [*firers, *volley.targets]),
        ),
        measurements=tuple(shot.measurement for shot in shots),
        modifiers=tuple(dict.fromkeys(modifier for shot in shots for modifier in shot.modifiers)),
        rolls=tuple(rolls),
        marks=tuple(mark("sight", shot.firer.at, shot.target.at) for shot in shots),
    )
    announce_harms(play, ruling, outcome)
    for unit in {shot.target.unit for shot in shots if shot.draw.infantry}:
        change_unit(play, unit, under_fire=True)
    sides = [side for side in play.book.sides if side != play.side(volley.targets[0])]
    apply_harms(play, outcome.harms, play.side(firers[0]) if firers else sides[0])
    take_tests_after_losses(play, before)


def _effective(play: DirtPlay, shots: list[Shot], rolls: list[Roll]) -> list[Shot]:
    """In a firefight, the unit's quality decides how many of its teams draw."""
    teams = [s for s in shots if play.book.weapons[s.weapon].small_arm and profile(play, s.firer).infantry]
    if not teams:
        return shots
    unit = teams[0].firer.unit
    pool, leadership = quality_die(play, unit), play.state.units[unit].leadership
    if play.state.units[unit].under_fire:
        pool = Pool(1, shifted(pool.sides, -1) or LADDER[0])
    throw = play.roll(f"Effectiveness of {unit}'s fire", pool)
    rolls.append(rolled("Effectiveness", pool, throw))
    firing = 0 if throw.total < leadership else ceil(len(teams) / 2) if throw.total < 2 * leadership else len(teams)
    return [shot for shot in shots if shot not in teams[firing:]]


def _roll(play: DirtPlay, headline: str, shots: list[Shot], volley: Volley, rolls: list[Roll]) -> tuple[HitResult, str]:
    aimed = [shot for shot in shots if shot.die]
    answer = play.ask(_to_hit_question(play, headline, aimed, volley)) if aimed else _Rolled([], [])
    if isinstance(answer, HitResult):
        return answer, ""
    rolls += answer.rolls
    landed = [shot for shot in shots if not shot.die or shot in answer.hits]
    outcome = draw_chits(play, headline, [Hit(shot.target, shot.draw, shot.firer) for shot in landed])
    return outcome, f"{counted(len(landed), 'hit')}, " if aimed else ""


@dataclass(frozen=True)
class _Rolled:
    hits: list[Shot]
    rolls: list[Roll]


def _judged(shots: Sequence[Shot], throws: Sequence[Sequence[Throw]]) -> _Rolled:
    """For each shot, the firer's throw and then the target's."""
    hits, rolls = [], []
    for shot, (attack, *defence) in zip(shots, throws, strict=True):
        if attack.total > max(throw.total for throw in defence):
            hits.append(shot)
        rolls.append(rolled(f"{shot.firer.name}'s {shot.weapon}", Pool(1, shot.die or 0), attack))
        rolls += [rolled(f"  {shot.target.name}", Pool(1, s), t) for s, t in zip(shot.against, defence, strict=False)]
    return _Rolled(hits, rolls)


def _pools(shot: Shot) -> list[Pool]:
    return [Pool(1, sides) for sides in (shot.die or 0, *shot.against)]


def _read_rolls(answer: str, shots: Sequence[Shot]) -> _Rolled:
    """`7 v 2 6, 9 v 3`. The better of a target's two dice will do for both."""
    pairs = [re.split(r"vs?\.?", chunk) for chunk in re.split("[,/]", answer)]
    if len(pairs) != len(shots) or any(len(pair) != 2 for pair in pairs):
        raise Malformed(
            f"{quoted(answer)} is not {counted(len(shots), 'roll')} to hit. Give each like 7 v 3, with commas "
            "between them; or the hits, like hit 2; or just the result, like kill 1."
        )
    throws = []
    for shot, (attack, defence) in zip(shots, pairs, strict=True):
        own, *theirs = _pools(shot)
        theirs = theirs if len(defence.split()) > 1 else [Pool(1, max(shot.against))]
        throws.append([*read_throws(attack, [own]), *read_throws(defence, theirs)])
    return _judged(shots, throws)


def _read_hits(words: list[str], shots: Sequence[Shot]) -> _Rolled:
    if len(words) <= 1 and (number := "".join(words) or "1").isdecimal():
        if int(number[:4]) > len(shots):
            raise Malformed(f"There {'is' if len(shots) == 1 else 'are'} only {counted(len(shots), 'shot')} to roll.")
        return _Rolled(list(shots[: int(number)]), [])
    hits = [shot for shot in shots if shot.firer.name in words]
    if len(hits) != len(words):
        raise Malformed(f"After hit, give a number, or the firers that hit: hit {shots[0].firer.name}.")
    return _Rolled(hits, [])


def _to_hit_question(play: DirtPlay, headline: str, shots: list[Shot], volley: Volley) -> Question[_Rolled | HitResult]:
    def read(answer: str) -> _Rolled | HitResult:
        if match := re.fullmatch(r"hits?(?![a-z])(.*)|([0-9]+) ?hits?", answer):
            return _read_hits((match[1] or match[2] or "").replace(",", " ").split(), shots)
        if declared := OUTCOMES.read_answer(play, answer):
            return HitResult(declared_harms(play, declared, volley.targets))
        return _read_rolls(answer, shots)

    each = " · ".join(f"{shot.firer.name} {shot.weapon} at {shot.target.name} {shot.dice}" for shot in shots)
    return Question(
        key=f"to hit {each}",
        text=f"{headline}: roll to hit.\n{each}",
        examples=[
            sample_result(play, volley.targets[: len(shots)]),
            "miss",
            "hit 1",
            *([", ".join(["4 v 2", "3 v 3"][: len(shots)])] if len(shots) <= 2 else []),
        ],
        read=read,
        default=lambda: _judged(shots, [[play.streams.roll(pool) for pool in _pools(shot)] for shot in shots]),
        rolled=None,
        words=["hit", *OUTCOMES.words],
        marks=[mark("sight", shot.firer.at, shot.target.at) for shot in shots],
    )
