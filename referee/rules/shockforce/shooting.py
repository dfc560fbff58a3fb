"""A unit's attack in its own activation: who has a shot, at whom, and with what."""

from collections.abc import Sequence

from referee.common.errors import Refusal
from referee.common.wording import agreeing, listed
from referee.engine.names import Party, Place
from referee.engine.parties import called, still_there
from referee.engine.repairs import pull_into_range
from referee.engine.rulings import Fault
from referee.engine.state import Hole
from referee.rules.shockforce.activation import attacks_left, man_guns
from referee.rules.shockforce.ammunition import spend
from referee.rules.shockforce.attacks import Aim, Attacker, aim, attacker, beyond_harm
from referee.rules.shockforce.fences import assault_fence, breakers, touches
from referee.rules.shockforce.figures import weapons_of
from referee.rules.shockforce.results import Declared
from referee.rules.shockforce.state import Battle, Figure
from referee.rules.shockforce.templates import best_target, bombard, burst, seal, sealing_fault
from referee.rules.shockforce.volleys import Volley, resolve, spread
from referee.table.bases import Crowd
from referee.table.terrain import Feature


def usable_weapons(battle: Battle, figure: Figure, named: str | None) -> list[str]:
    """A nuke or a mind attack is used only when it is asked for."""
    arms = battle.book.weapons
    return [w for w in weapons_of(battle, figure, named) if named or not (arms[w].one_shot or arms[w].maddens)]


def refuse_carriers(figures: Sequence[Figure]) -> None:
    if carrier := next((figure for figure in figures if figure.captive), None):
        raise Refusal(f"{carrier.name} cannot fight while it carries {carrier.captive}. Move it to a hole.")


def armed(battle: Battle, name: str, figures: Sequence[Figure], weapon: str | None) -> list[Figure]:
    if found := [figure for figure in figures if usable_weapons(battle, figure, weapon)]:
        return found
    refuse_carriers(figures)
    if (arms := battle.book.weapons.get(weapon or "")) and arms.maddens:
        raise Refusal(f"{agreeing(name, 'has', 'have')} no mind attack. Name the psychic.")
    carried = dict.fromkeys(w for figure in figures for w in weapons_of(battle, figure))
    cure = f"Fire the {listed(carried, 'or')} instead." if carried else "Choose a unit that is armed."
    raise Refusal(f"{agreeing(name, 'has', 'have')} no {weapon or 'weapon'} to fire. {cure}")


def ready_attackers(
    battle: Battle, who: Party[Figure], figures: Sequence[Figure], weapon: str | None, *, moving: bool = False
) -> list[Attacker]:
    """One for each weapon that the party could use now."""
    figures = armed(battle, who.name, figures, weapon)
    ready = [(f, w) for f in figures for w in usable_weapons(battle, f, weapon) if attacks_left(battle, f, w)]
    if not ready:
        name = called(battle, figures)
        what = (
            f"{name} went on reserve, in place of attacking"
            if any(f.reserve for f in figures)
            else f"{agreeing(name, 'has', 'have')} already attacked"
        )
        battle.breach(f"{what} this turn.", "actions")
        ready = [(figure, w) for figure in figures for w in usable_weapons(battle, figure, weapon)]
    return [attacker(battle, figure, w, still=not (figure.moved or moving)) for figure, w in ready]


def aims_by_firer(
    battle: Battle, attackers: Sequence[Attacker], targets: Sequence[Figure], crowd: Crowd | None = None
) -> list[list[Aim]]:
    """Each firer's aim at every target, legal or not, with the one of its weapons that suits best."""
    choices: dict[str, list[list[Aim]]] = {}
    for who in attackers:
        if aims := [aim(battle, who, target, crowd=crowd) for target in targets if target.name != who.name]:
            choices.setdefault(who.name, []).append(aims)

    def suitability(aims: list[Aim]) -> tuple[bool, int]:
        pool = aims[0].attacker.pool
        return any(not a.fault for a in aims), pool.most + pool.count

    if not choices:
        raise Refusal("A model cannot attack itself. Name another target.")
    return [max(weapons, key=suitability) for weapons in choices.values()]


def is_template(battle: Battle, aims: Sequence[Aim]) -> bool:
    return bool(battle.book.weapons[aims[0].attacker.weapon].radius)


def nearest_fault(firers: Sequence[Sequence[Aim]]) -> Fault | None:
    """If nobody has a legal shot, why the one who comes closest has not."""
    aims = [a for aims in firers for a in aims]
    if any(not a.fault for a in aims):
        return None
    return min(aims, key=lambda a: a.measurement.value - (a.measurement.limit or 0)).fault


def no_shot(battle: Battle, attackers: Sequence[Attacker], targets: Sequence[Figure]) -> Fault | None:
    """As `nearest_fault`, but first trying the nearest pair, which nearly always settles it."""
    pairs = [(who.figure.at.distance(target.at), who, target) for who in attackers if who.figure for target in targets]
    _, who, target = min(pairs, key=lambda pair: pair[0])
    return aim(battle, who, target).fault and nearest_fault(aims_by_firer(battle, attackers, targets))


def direct_volley(battle: Battle, headline: str, firers: Sequence[Sequence[Aim]], *, anyway: bool = False) -> Volley:
    """With `anyway`, attacks that the laptop thinks illegal are rolled too."""
    choices = []
    for aims in firers:
        who = aims[0].attacker
        shots = (who.figure and attacks_left(battle, who.figure, who.weapon)) or battle.book.weapons[who.weapon].attacks
        choices += [[a for a in aims if anyway or not a.fault]] * shots
    assault = battle.book.weapons[firers[0][0].attacker.weapon].range is None
    spare = sorted((a for aims in firers for a in aims), key=lambda a: a.measurement.value)
    rules = ["assault" if assault else "sight", *(["volleys"] if len(choices) > 1 else [])]
    return Volley(headline, spread(choices), rules, spare=spare)


def attack_models(
    battle: Battle, attackers: Sequence[Attacker], targets: Party[Figure], declared: Declared | None
) -> None:
    open_to_it = [figure for figure in targets.models if not beyond_harm(battle, attackers[0], figure)]
    firers = aims_by_firer(battle, attackers, open_to_it or targets.models)
    fault = nearest_fault(firers)
    if fault and declared and (declared.kills or declared.stops) and pull_into_range(battle, fault):
        attackers = [who._replace(figure=who.figure and battle.latest(who.figure)) for who in attackers]
        firers = aims_by_firer(battle, attackers, still_there(battle, open_to_it or targets.models))
        fault = nearest_fault(firers)
    if fault and declared:
        battle.say(f"Taken as declared, though on the laptop {fault.reason}.", "warning")
    elif fault:
        cure = "Declare the result (kill 1)"
        battle.breach(
            f"No attack: {fault.reason}.", *fault.rules, cure=cure, marks=fault.marks, measurements=fault.measurements
        )
    if direct := [aims for aims in firers if not is_template(battle, aims)]:
        figures = [aims[0].attacker.figure for aims in direct if aims[0].attacker.figure]
        weapon = battle.book.weapons[direct[0][0].attacker.weapon]
        verb = "assaults" if weapon.range is None else "turns his mind on" if weapon.maddens else "fires at"
        headline = f"{figures[0].name if len(figures) == 1 else figures[0].unit} {verb} {targets.name}"
        volley = direct_volley(battle, headline, direct, anyway=bool(fault) and not declared)
        if not declared and not fault:
            battle.check_the_tape(shot[0].measurement for shot in volley.shots)
        if volley.shots or declared:
            _fire_volley(battle, volley, figures, declared)
            declared = None
    for aims in firers:
        standing = [a for a in aims if not battle.state.models[a.target.name].fate]
        if is_template(battle, aims) and standing and (fault or declared or any(not a.fault for a in standing)):
            burst(battle, best_target(battle, standing), declared)
            declared = None


def _fire_volley(battle: Battle, volley: Volley, figures: Sequence[Figure], declared: Declared | None) -> None:
    man_guns(battle, figures)
    fired = resolve(battle, volley, declared).fired
    spend(battle, (aim.attacker for aim in fired))
    shooters = {aim.attacker.name for aim in fired}
    if idle := [figure.name for figure in still_there(battle, figures) if figure.name not in shooters]:
        aimed = {shot[0].attacker.name for shot in volley.shots}
        for lack, wanted in (("no shot", False), ("no target left", True)):
            if some := [name for name in idle if (name in aimed) == wanted]:
                battle.say(f"{listed(some)} had {lack}, and may still attack.")


def attack_place(battle: Battle, attackers: Sequence[Attacker], place: Place, declared: Declared | None) -> None:
    fixture, weapons = place.fixture, battle.book.weapons
    if isinstance(fixture, Hole):
        _nuke_hole(battle, [who for who in attackers if weapons[who.weapon].seals_holes], fixture, declared)
    elif isinstance(fixture, Feature) and fixture.kind.section:
        claws = breakers(battle, attackers, fixture)
        touching = [who for who in claws if who.figure and touches(battle, who.figure, fixture)]
        if not touching and not declared:
            cure = f"Move to {place.name} first"
            battle.breach(f"Nobody is touching {place.name}.", "breaking-fences", cure=cure)
        assault_fence(battle, touching or claws, fixture, declared)
    elif isinstance(fixture, Feature):
        raise Refusal(f"{place.name} cannot be damaged. Name a unit or a model.")
    elif launchers := [who for who in attackers if weapons[who.weapon].radius]:
        battle.breach(f"{place.name} is bare ground, and an attack needs a model or a hole.", "templates")
        bombard(battle, launchers[0], place.at, declared)
        spend(battle, launchers[:1])
    else:
        raise Refusal(f"{place.name} is bare ground. Name a unit or a model.")


def _nuke_hole(battle: Battle, launchers: Sequence[Attacker], hole: Hole, declared: Declared | None) -> None:
    if not launchers:
        raise Refusal(f"Only a nuke seals a hole. Type nuke, the firer, and {hole.name}.")
    if not hole.open:
        raise Refusal(f"{hole.name} is already sealed. Choose another target.")
    faults = [(who, who.figure and sealing_fault(battle, who.figure, who.weapon, hole)) for who in launchers]
    who, fault = min(faults, key=lambda pair: bool(pair[1]))
    if fault and not declared:
        battle.breach(f"No shot: {fault.reason}.", *fault.rules, marks=fault.marks)
    if declared and not declared.kills:
        spend(battle, [who])
        battle.say(f"{who.name} misses {hole.name} (declared).")
    else:
        seal(battle, who, hole)
