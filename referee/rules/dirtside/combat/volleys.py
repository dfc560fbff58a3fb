"""A unit's direct fire: all shots are declared, then rolled, then drawn for."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from referee.chance.dice import Pool, Throw
from referee.chance.ladder import LADDER, shifted
from referee.common.errors import Refusal
from referee.common.wording import counted
from referee.engine.audience import PUBLIC
from referee.engine.parties import called, enemy_of, names
from referee.engine.rulings import NoShot, Roll, Ruling, mark
from referee.engine.speech import opening, pointing
from referee.geometry.points import centre, within
from referee.mechanics.declared_results import Declared
from referee.rules.dirtside.combat.attacks import Shot, barrels, best_shot, draw_on, in_arc, layer_fault
from referee.rules.dirtside.combat.casualties import apply_harms
from referee.rules.dirtside.combat.declared_results import HitResult, declared_result, or_result, sample_result
from referee.rules.dirtside.combat.hits import Hit, announce_harms, draw_chits
from referee.rules.dirtside.combat.to_hit import Rolled, instructions, roll_to_hit
from referee.rules.dirtside.morale.confidence import is_on_foot, quality_die, take_tests_after_losses
from referee.rules.dirtside.state import ROUTED, DirtPlay, Element
from referee.rules.dirtside.turn.activation import take_action
from referee.rules.dirtside.underground.knowledge import in_sight, reveal
from referee.rules.dirtside.units.elements import change_unit, force, house_topics, is_exposed, profile, weapons_of
from referee.rules.dirtside.units.profiles import BANDS
from referee.rules.dirtside.units.rolls import roll_for_each, shown, unit_roll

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
                    shots += barrels(play, shot)
                    break
                misses.append(shot)
        else:
            illegal += sorted(misses, key=lambda shot: shot.distance)[:1]
    middle = centre(firer.at for firer in firers or targets)
    rest = sorted(targets, key=lambda target: (worth[target.name], middle.distance(target.at)))
    return Volley(shots, illegal, list({e.name: e for e in (*(shot.target for shot in shots), *rest)}.values()))


def so_many(
    play: DirtPlay,
    firers: Sequence[Element],
    targets: Sequence[Element],
    weapon: str | None,
    most: int,
    *,
    moving: bool,
) -> list[Element]:
    """The first of those that have a shot. A command suit goes last, as it may yet be wanted to spot."""
    if most < 1:
        raise Refusal("Give 1 or more shots, or leave that out for all of them.")
    volley = plan_volley(play, firers, exposed(play, targets), weapon, moving=moving)
    able = [shot.firer for shot in volley.shots or volley.illegal if not shot.barrel]
    return sorted(able, key=lambda firer: profile(play, firer).commands)[:most] or list(firers)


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
            f"No shot: {pointing(play, fault.reason, PUBLIC)}.",
            *fault.rules,
            cure=cure,
            marks=fault.marks,
            measurements=fault.measurements,
        )
    return Volley(volley.illegal, [], volley.targets)


def open_fire(play: DirtPlay, shots: Sequence[Shot]) -> list[Element]:
    """The firers show what they are, spend their action, and turn to their targets if they must."""
    firers = [shot.firer for shot in shots if not shot.barrel]
    reveal(play, firers)
    take_action(play, firers)
    for shot in shots:
        if not in_arc(play, shot.firer, bearing := shot.firer.at.bearing(shot.target.at)):
            play.change(shot.firer, facing=round(bearing, 6))
    return firers


def fire_volley(play: DirtPlay, headline: str, volley: Volley, declared: Declared | None, *rules: str) -> None:
    before, shots, rolls = play.state, volley.shots, list[Roll]()
    firers = open_fire(play, shots)
    outcome, score = (declared, "") if declared else _roll(play, headline, volley, rolls)
    if not isinstance(outcome, HitResult):
        outcome = declared_result(play, outcome, volley.targets, attacks=len(shots))
    if outcome.is_declared:
        play.change_all([firer for firer in firers if play.latest(firer).steady], may_hurry=True)
    used = Counter(play.book.weapons[shot.weapon].title or shot.weapon for shot in shots)
    arms = f" ({', '.join(f'{count} {title}' for title, count in used.items())})" if used else ""
    ruling = Ruling(
        verdict=f"{opening(headline)}{arms}{score}.",
        rules=(
            *rules,
            "direct-fire",
            *(shot.weapon for shot in shots),
            *("mounts" for shot in shots if shot.barrel),
            *house_topics(play, [*firers, *volley.targets]),
        ),
        measurements=tuple(shot.measurement for shot in shots),
        modifiers=tuple(dict.fromkeys(modifier for shot in shots for modifier in shot.modifiers)),
        rolls=tuple(rolls),
        marks=tuple(mark("sight", shot.firer.at, shot.target.at) for shot in shots),
    )
    announce_harms(play, ruling, outcome)
    struck = [*(shot.target for shot in shots), *(element for element, _ in outcome.harms)]
    for unit in {element.unit for element in struck if profile(play, element).infantry}:
        change_unit(play, unit, under_fire=True)
    apply_harms(play, outcome.harms, _firing_side(play, volley))
    take_tests_after_losses(play, before, failed=outcome.failed)


def _effective(play: DirtPlay, headline: str, volley: Volley, rolls: list[Roll]) -> list[Shot] | Declared:
    """In a firefight, the unit's quality decides how many of its teams draw."""
    shots = volley.shots
    teams = [s for s in shots if play.book.weapons[s.weapon].small_arm and profile(play, s.firer).infantry]
    if not teams:
        return shots
    unit = teams[0].firer.unit
    pool, leadership = quality_die(play, unit), play.state.units[unit].leadership
    if play.state.units[unit].under_fire:
        pool = Pool(1, shifted(pool.sides, -1) or LADDER[0])
    text = (
        f"{headline}. Roll {pool.in_words} for its effectiveness: on {2 * leadership} or more all its teams draw, "
        f"and on {leadership} or more half of them.\n{instructions(play, shots)}"
    )
    outcomes = {"all": 2 * leadership, "half": leadership, "none": 0}
    question = unit_roll(play, unit, f"Effectiveness of {unit}'s fire", text, pool, outcomes)
    throw = play.ask(or_result(play, question, "Or give the result.", "kill 1"))
    if not isinstance(throw, Throw):
        return throw
    rolls += shown("Effectiveness", pool, throw)
    firing = 0 if throw.total < leadership else ceil(len(teams) / 2) if throw.total < 2 * leadership else len(teams)
    return [shot for shot in shots if shot not in teams[firing:]]


def _roll(play: DirtPlay, headline: str, volley: Volley, rolls: list[Roll]) -> tuple[HitResult | Declared, str]:
    """What came of it, and the number of hits in words."""
    shots = _effective(play, headline, volley, rolls)
    if not isinstance(shots, list):
        return shots, ""
    aimed = [shot for shot in shots if shot.die]
    answer = roll_to_hit(play, headline, aimed, sample_result(play, volley.targets[: len(aimed)]))
    if not isinstance(answer, Rolled):
        return answer, ""
    rolls += answer.rolls
    hits = [Hit(shot.target, shot.draw, shot.firer) for shot in shots if not shot.die or shot in answer.hits]
    spilt = [hit for shot in answer.hits for hit in _spill(play, shot, rolls)]
    outcome = draw_chits(play, headline, [*hits, *spilt], _firing_side(play, volley))
    return outcome, f": {counted(len(hits), 'hit')}" if aimed else ""


def _spill(play: DirtPlay, shot: Shot, rolls: list[Roll]) -> list[Hit]:
    """Those near the target, of either side, that a salvo catches too."""
    weapon, target = play.book.weapons[shot.weapon], shot.target
    if not (spill := weapon.spills.get(BANDS[shot.band])):
        return []
    others = (e for e in play.state.on_table() if is_exposed(play, e) and e.name != target.name)
    if not (near := [e for e in others if within(e.at.distance(target.at), spill.within)]):
        return []
    key = f"Spill of {shot.firer.name}'s shot {shot.barrel + 1} on {names(near)}"
    text = (
        f"the salvo's spill. Roll a die each for {in_sight(play, near)}: {spill.needs} or more is hit. Or say who is."
    )
    caught, dice = roll_for_each(play, near, [spill.needs] * len(near), key, text)
    rolls += dice
    return [Hit(element, draw_on(play, shot.firer, element, weapon, shot.band), shot.firer) for element in caught]


def _firing_side(play: DirtPlay, volley: Volley) -> str:
    return play.side(volley.shots[0].firer) if volley.shots else enemy_of(play, play.side(volley.targets[0]))
