"""A unit's attack in its own activation: who has a shot, at whom, and with what."""

from collections.abc import Sequence

from referee.common.errors import Refusal
from referee.common.wording import agreeing, listed
from referee.engine.builtin.positions import pull_into_range
from referee.engine.commands.names import Party, Place
from referee.engine.parties import called, still_there
from referee.engine.speech import opening, pointed_out, pointing, unit_named
from referee.geometry.terrain import Feature
from referee.mechanics.activations import acting
from referee.mechanics.declared_results import Declared, any_hit
from referee.mechanics.holes import Hole
from referee.rules.shockforce.combat.ammunition import spend
from referee.rules.shockforce.combat.attacks import Aim, Attacker, attacker, beyond_harm, limits_of
from referee.rules.shockforce.combat.casualties import is_confused
from referee.rules.shockforce.combat.sealing_holes import nuke_hole
from referee.rules.shockforce.combat.targeting import aims_by_firer, is_template, limited_to, nearest_fault, shots_of
from referee.rules.shockforce.combat.templates import best_target, bombard, burst
from referee.rules.shockforce.combat.untracked import volley_call
from referee.rules.shockforce.combat.volleys import Volley, resolve, spread
from referee.rules.shockforce.movement.fences import assault_fence, breakers, touches
from referee.rules.shockforce.state import Figure, ShockPlay
from referee.rules.shockforce.turn.activation import activate, attacks_left, man_guns
from referee.rules.shockforce.units.figures import weapons_of
from referee.rules.shockforce.vocabulary import Target, Who


def usable_weapons(play: ShockPlay, figure: Figure, named: str | None) -> list[str]:
    """A nuke or a mind attack is used only when it is asked for."""
    arms = play.book.weapons
    return [w for w in weapons_of(play, figure, named) if named or not (arms[w].one_shot or arms[w].maddens)]


def refuse_carriers(figures: Sequence[Figure]) -> None:
    if carrier := next((figure for figure in figures if figure.captive), None):
        raise Refusal(f"{carrier.name} cannot fight while it carries {carrier.captive}. Move it to a hole.")


def armed(play: ShockPlay, name: str, figures: Sequence[Figure], weapon: str | None) -> list[Figure]:
    if found := [figure for figure in figures if usable_weapons(play, figure, weapon)]:
        return found
    refuse_carriers(figures)
    if (arms := play.book.weapons.get(weapon or "")) and arms.maddens:
        raise Refusal(f"{agreeing(name, 'has', 'have')} no mind attack. Name the psychic.")
    carried = dict.fromkeys(w for figure in figures for w in weapons_of(play, figure))
    cure = f"Fire the {listed(carried, 'or')} instead." if carried else "Choose a unit that is armed."
    raise Refusal(f"{agreeing(name, 'has', 'have')} no {weapon or 'weapon'} to fire. {cure}")


def ready_attackers(
    play: ShockPlay, who: Party[Figure], figures: Sequence[Figure], weapon: str | None, *, moving: bool = False
) -> list[Attacker]:
    """One for each weapon that the party could use now."""
    figures = armed(play, who.name, figures, weapon)
    ready = [(f, w) for f in figures for w in usable_weapons(play, f, weapon) if attacks_left(play, f, w)]
    if not ready and not play.state.tracked:
        play.say(
            f"{agreeing(called(play, figures), 'has', 'have')} attacked this turn, so one of the two is reserve fire."
        )
    elif not ready:
        name = called(play, figures)
        what = (
            f"{name} went on reserve, in place of attacking"
            if any(f.reserve for f in figures)
            else f"{agreeing(name, 'has', 'have')} already attacked"
        )
        play.breach(f"{what} this turn.", "actions")
    ready = ready or [(figure, w) for figure in figures for w in usable_weapons(play, figure, weapon)]
    return [attacker(play, figure, w, still=not (figure.moved or moving)) for figure, w in ready]


def direct_volley(
    play: ShockPlay, firers: Sequence[Sequence[Aim]], by: str = "", deed: str = "", *, anyway: bool = False
) -> Volley:
    """With `anyway`, attacks that the laptop thinks illegal are rolled too."""
    choices = []
    for aims in firers:
        choices += [[a for a in aims if anyway or not a.fault]] * shots_of(play, aims[0].attacker)
    assault = play.book.weapons[firers[0][0].attacker.weapon].range is None
    spare = sorted((a for aims in firers for a in aims), key=lambda a: a.measurement.value)
    rules = ["assault" if assault else "sight", *(["volleys"] if len(choices) > 1 else [])]
    measure = "" if play.state.tracked else volley_call(play, [aims[0] for aims in firers])
    return Volley(by, deed, spread(choices), rules, spare=spare, measure=measure)


def attack_models(
    play: ShockPlay,
    attackers: Sequence[Attacker],
    targets: Party[Figure],
    declared: Declared | None,
    shots: int | None = None,
) -> None:
    open_to_it = [figure for figure in targets.models if not beyond_harm(play, attackers[0], figure)]
    firers = aims_by_firer(play, attackers, open_to_it or targets.models)
    fault = nearest_fault(firers)
    if fault and any_hit(declared) and pull_into_range(play, fault):
        attackers = [who._replace(figure=who.figure and play.latest(who.figure)) for who in attackers]
        firers = aims_by_firer(play, attackers, still_there(play, open_to_it or targets.models))
        fault = nearest_fault(firers)
    if fault and declared:
        play.say(f"Taken as declared, though on the laptop {pointing(play, fault.reason)}.", "warning")
    elif fault:
        cure = "Declare the result (kill 1)"
        play.breach(
            f"No attack: {pointing(play, fault.reason)}.",
            *fault.rules,
            cure=cure,
            marks=fault.marks,
            measurements=fault.measurements,
        )
    firers = limited_to(play, firers, shots)
    if direct := [aims for aims in firers if not is_template(play, aims)]:
        figures = [aims[0].attacker.figure for aims in direct if aims[0].attacker.figure]
        weapon = play.book.weapons[direct[0][0].attacker.weapon]
        verb = "assaults" if weapon.range is None else "turns his mind on" if weapon.maddens else "fires at"
        by = unit_named(play, figures[0].unit) if figures[1:] else pointed_out(play, figures)
        volley = direct_volley(
            play, direct, by, f"{verb} {pointed_out(play, targets.models)}", anyway=bool(fault) and not declared
        )
        if not declared and not fault:
            play.check_the_tape(limits_of(play, (shot[0] for shot in volley.shots)))
        if volley.shots or declared:
            _fire_volley(play, volley, figures, declared)
            declared = None
    for aims in firers:
        standing = [a for a in aims if not play.state.models[a.target.name].fate]
        if is_template(play, aims) and standing and (fault or declared or any(not a.fault for a in standing)):
            best = best_target(play, standing)
            if not declared and not fault:
                play.check_the_tape(limits_of(play, [best]))
            burst(play, best, declared)
            declared = None
    if shots:
        _say_who_is_left(play, attackers)


def _say_who_is_left(play: ShockPlay, attackers: Sequence[Attacker]) -> None:
    weapons = {who.name: who.weapon for who in attackers}
    figures = still_there(play, (play.state.models[name] for name in weapons))
    if left := [figure for figure in figures if figure.reserve or attacks_left(play, figure, weapons[figure.name])]:
        play.say(opening(f"{pointed_out(play, left)} may still attack."))


def _fire_volley(play: ShockPlay, volley: Volley, figures: Sequence[Figure], declared: Declared | None) -> None:
    man_guns(play, figures)
    outcome = resolve(play, volley, declared)
    spend(play, (aim.attacker for aim in outcome.fired), declared=outcome.declared)
    shooters = {aim.attacker.name for aim in outcome.fired}
    if idle := [figure for figure in still_there(play, figures) if figure.name not in shooters]:
        aimed = {shot[0].attacker.name for shot in volley.shots}
        for lack, wanted in (("no shot", False), ("no target left", True)):
            if some := [figure for figure in idle if (figure.name in aimed) == wanted]:
                play.say(opening(f"{pointed_out(play, some)} had {lack}, and may still attack."))


def attack_place(
    play: ShockPlay, attackers: Sequence[Attacker], place: Place, declared: Declared | None, shots: int | None = None
) -> None:
    fixture, weapons = place.fixture, play.book.weapons
    if isinstance(fixture, Hole):
        nuke_hole(play, [who for who in attackers if weapons[who.weapon].seals_holes], fixture, declared)
    elif isinstance(fixture, Feature) and fixture.kind.section:
        claws = breakers(play, attackers, fixture)
        touching = [who for who in claws if play.state.tracked and who.figure and touches(play, who.figure, fixture)]
        if play.state.tracked and not (touching or declared):
            cure = f"Move to {place.name} first"
            play.breach(f"Nobody is touching {place.name}.", "breaking-fences", cure=cure)
        assault_fence(play, (touching or claws)[:shots], fixture, declared)
    elif isinstance(fixture, Feature):
        raise Refusal(f"{place.name} cannot be damaged. Name a unit or a model.")
    elif launchers := [who for who in attackers if weapons[who.weapon].radius]:
        play.breach(f"{place.name} is bare ground, and an attack needs a model or a hole.", "templates")
        bombard(play, launchers[0], place.at, declared)
        spend(play, launchers[:1])
    else:
        raise Refusal(f"{place.name} is bare ground. Name a unit or a model.")


def _reserves(play: ShockPlay, who: Who, weapon: str | None, *, moving: bool) -> list[Attacker]:
    """With tracking off no move is typed, so an order to fire is how those on reserve come to use it."""
    waiting = [] if play.state.tracked or play.state.result else [figure for figure in who.models if figure.reserve]
    return [
        attacker(play, figure, name, still=figure.steady and not moving)._replace(
            from_reserve=True, shots=figure.reserve
        )
        for figure in waiting
        for name in usable_weapons(play, figure, weapon)
        if not play.book.weapons[name].maddens
    ]


def order_attack(
    play: ShockPlay,
    who: Who | None,
    target: Target,
    weapon: str | None,
    result: Declared | None,
    *,
    moving: bool = False,
    shots: int | None = None,
    cover: bool = False,
) -> None:
    if shots is not None and shots < 1:
        raise Refusal("At least one must fire. Give shots 1 or more, or leave it out.")
    named, who = who, acting(play, who)
    if not named and isinstance(target, Party) and play.side(target.models[0]) == play.side(who.models[0]):
        raise Refusal(f"{target.name} needs a target. Name the firer, and then the target.")
    attackers = _reserves(play, who, weapon, moving=moving)
    attackers = attackers or ready_attackers(play, who, activate(play, who), weapon, moving=moving)
    attackers = [each._replace(at_cover=cover) for each in attackers]
    if isinstance(target, Place):
        attack_place(play, attackers, target, result, shots)
        return
    # With tracking off, it is the umpire who says whom a confused bug attacks.
    runs_amok = not play.state.tracked and is_confused(play, who.models[0])
    if not runs_amok and any(play.side(figure) == attackers[0].side for figure in target.models):
        play.breach(f"{target.name} is on {who.name}'s own side.", "attack")
    attack_models(play, attackers, target, result, shots)
