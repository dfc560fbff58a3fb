"""Something big comes down, or up, among the models."""

from collections.abc import Sequence
from dataclasses import replace

from referee.common.errors import Refusal
from referee.common.wording import listed
from referee.engine.commands.grammar import Form, read_words
from referee.engine.commands.names import Party
from referee.engine.commands.slots import SLOTS
from referee.engine.forces import can_stand, stand_clear
from referee.engine.parties import enemy_of, side_of, side_title, still_there
from referee.engine.questions import Question
from referee.engine.rulings import Measurement, Ruling, mark
from referee.engine.speech import announce, pointed_out
from referee.geometry.bases import nearest_first
from referee.geometry.free_spots import free_spot
from referee.geometry.points import Point, within
from referee.mechanics.declared_results import Declared
from referee.rules.shockforce.combat.attacks import Aim, Attacker, area_aim, attacker, can_be_struck
from referee.rules.shockforce.combat.shooting import attack_models, usable_weapons
from referee.rules.shockforce.combat.targeting import aims_by_firer, is_template, nearest_fault
from referee.rules.shockforce.combat.templates import best_target
from referee.rules.shockforce.combat.untracked import crush_untracked, range_call
from referee.rules.shockforce.combat.volleys import Volley, resolve
from referee.rules.shockforce.state import Figure, ShockPlay
from referee.rules.shockforce.turn.activation import attacks_left
from referee.rules.shockforce.units.figures import profile
from referee.rules.shockforce.vocabulary import WORDS

_TARGET_ANSWER = [Form("WHO [RESULT]", {**SLOTS, **WORDS})]
_Choice = tuple[Party[Figure], Declared | None, bool]
"""The target, any declared result, and whether the answer ended in !."""


def clear_ground(play: ShockPlay, profile_name: str, wanted: Point, avoiding: Sequence[Figure] = ()) -> Point:
    """The nearest spot for such a model that is on the table, and clear of buildings, rock, ships and guns."""
    ground, radius = play.ground, play.book.profiles[profile_name].base / 2
    buildings = [feature.shape for feature in ground.features if feature.kind.shelter]
    fixed = [*avoiding, *(figure for figure in play.state.on_table() if profile(play, figure).solid)]
    has_footing = can_stand(play, profile_name)

    def allowed(spot: Point) -> bool:
        return has_footing(spot) and all(within(radius, building.distance(spot)) for building in buildings)

    nearest = ground.clamp(wanted, radius)
    return free_spot(nearest, radius, map(play.base, fixed), allowed) or nearest


def crush_under(play: ShockPlay, giant: Figure, weapon_name: str, side: str) -> list[Figure]:
    """Attacks each model under the giant's base, for this side's credit. Returns those set beside it."""
    base, weapon = play.base(giant), play.book.weapons[weapon_name]
    if not play.state.tracked:
        crush_untracked(play, Attacker(giant.name, side, weapon_name, weapon.attack, giant), giant)
        return []
    overlapped = nearest_first(base.at, play.crowd.around(base.at, base.radius))
    under = [play.state.models[other.name] for other in overlapped if other.name != giant.name]
    touching = {figure.name: base.radius + play.base(figure).radius for figure in under}
    who, shots = Attacker(giant.name, side, weapon_name, weapon.attack, giant), []
    for figure in under:
        if can_be_struck(play, side, figure):
            what, distance = f"{figure.name} from its centre", figure.at.distance(base.at)
            shots.append(
                [area_aim(play, who, figure, Measurement(what=what, value=distance, limit=touching[figure.name]))]
            )
    if shots:
        marks = [mark("template", base.at, radius=base.radius)]
        resolve(play, Volley(pointed_out(play, giant), "strikes those in its way", shots, [], marks), None)
    survivors = still_there(play, under)
    pointed = [pointed_out(play, figure) for figure in survivors]
    pushed = [play.change(f, at=base.at.step(base.at.bearing(f.at), touching[f.name])) for f in survivors]
    moved: list[Figure] = stand_clear(play, pushed)
    for words, before, after in zip(pointed, survivors, moved, strict=True):
        verdict = f"Move {words} clear, to {after.at}."
        announce(play, Ruling(verdict=verdict, marks=(mark("arrow", before.at, after.at),)))
    return moved


def attack_on_arrival(play: ShockPlay, figure: Figure) -> None:
    """A tanker's flame as it surfaces, or a ship's guns before it leaves. Its owner is asked while it has a shot."""
    while not (figure := play.latest(figure)).fate:
        weapons = [weapon for weapon in usable_weapons(play, figure, None) if attacks_left(play, figure, weapon)]
        enemies = side_of(play, enemy_of(play, play.side(figure)))
        if not weapons or not enemies:
            return
        attackers = [attacker(play, figure, weapon, still=False) for weapon in weapons]
        (aims,) = aims_by_firer(play, attackers, enemies)
        if nearest_fault([aims]) or not (chosen := play.ask(_target_question(play, aims))):
            return
        target, declared, forced = chosen
        with play.forcing(forced):
            attack_models(play, attackers, target, declared)


def _target_question(play: ShockPlay, aims: list[Aim]) -> Question[_Choice | None]:
    who, legal, models = aims[0].attacker, [aim for aim in aims if not aim.fault], play.state.models
    template = is_template(play, aims)
    targets = list(dict.fromkeys(aim.target.name if template else models[aim.target.name].unit for aim in legal))

    def read(answer: str) -> _Choice | None:
        if answer in ("pass", "none"):
            return None
        words = read_words(_TARGET_ANSWER, play, answer)
        if any(play.side(model) == who.side for model in words["who"].models):
            raise Refusal(f"That is not an enemy. Choose from {listed(targets, 'or')}, or pass.")
        return words["who"], words.get("result"), play.forced

    def best() -> _Choice:
        if template:
            target = models[best_target(play, legal).target.name]
            return Party(target.name, (target,), whole=False), None, False
        unit = models[min(legal, key=lambda aim: aim.measurement.value).target.name].unit
        return Party(unit, tuple(play.state.on_table(unit)), whole=True), None, False

    def claims(verb: str, words: str) -> str | None:
        firer, _, rest = words.lower().partition(" ")
        return rest or None if verb in ("flame", "fire") and firer in (who.name, models[who.name].unit) else None

    firer = pointed_out(play, models[who.name])
    asked = f"{side_title(play, who.side)}: whom does {firer} {'flame' if template else 'fire at'}?"
    in_reach = [models[name] for name in targets] if template else [f for u in targets for f in play.state.on_table(u)]
    question: Question[_Choice | None] = Question(
        key=f"target for {who.name}",
        text=f"{asked} It can reach {pointed_out(play, in_reach)}.",
        examples=[targets[0], f"{targets[0]} kill 1", "pass"],
        read=read,
        default=best,
        claims=claims,
        words=[*targets, "pass"],
        marks=[mark("victim", aim.target.at) for aim in legal],
        owner=who.side,
    )
    if play.state.tracked:
        return question
    units = list(dict.fromkeys(figure.unit for figure in in_reach))
    return replace(
        question,
        text=f"{asked} {range_call(play, [who])}"
        + (" For reserve fire first, pass, and type fire." if template else ""),
        examples=[f"{units[0]} kill 1", units[0], "pass"],
        default=lambda: None,
        passes_by_default=True,
        words=[*units, "pass"],
    )
