"""Something big comes down, or up, among the models."""

from collections.abc import Sequence

from referee.common.errors import Refusal
from referee.common.wording import listed
from referee.engine.forces import can_stand, stand_clear
from referee.engine.grammar import Form, read_words
from referee.engine.names import Party
from referee.engine.parties import enemy_of, side_of, side_title, still_there
from referee.engine.questions import Question
from referee.engine.rulings import Measurement, Ruling, mark
from referee.engine.slots import SLOTS
from referee.rules.shockforce.activation import attacks_left
from referee.rules.shockforce.attacks import Aim, Attacker, attacker, can_be_struck, strike
from referee.rules.shockforce.figures import profile
from referee.rules.shockforce.results import Declared
from referee.rules.shockforce.shooting import aims_by_firer, attack_models, is_template, nearest_fault, usable_weapons
from referee.rules.shockforce.state import Battle, Figure
from referee.rules.shockforce.templates import best_target
from referee.rules.shockforce.volleys import Volley, resolve
from referee.rules.shockforce.words import WORDS
from referee.table.bases import nearest_first
from referee.table.geometry import Point, within
from referee.table.room import free_spot

_TARGET_ANSWER = [Form("WHO [RESULT]", {**SLOTS, **WORDS})]
_Choice = tuple[Party[Figure], Declared | None, bool]
"""The target, any declared result, and whether the answer ended in !."""


def clear_ground(battle: Battle, profile_name: str, wanted: Point, avoiding: Sequence[Figure] = ()) -> Point:
    """The nearest spot for such a model that is on the table, and clear of buildings, rock, ships and guns."""
    ground, radius = battle.ground, battle.book.profiles[profile_name].base / 2
    buildings = [feature.shape for feature in ground.features if feature.kind.shelter]
    fixed = [*avoiding, *(figure for figure in battle.state.on_table() if profile(battle, figure).solid)]
    has_footing = can_stand(battle, profile_name)

    def allowed(spot: Point) -> bool:
        return has_footing(spot) and all(within(radius, building.distance(spot)) for building in buildings)

    nearest = ground.clamp(wanted, radius)
    return free_spot(nearest, radius, map(battle.base, fixed), allowed) or nearest


def crush_under(battle: Battle, giant: Figure, weapon_name: str, side: str) -> list[Figure]:
    """Attacks each model under the giant's base, for this side's credit. Returns those set beside it."""
    base, weapon = battle.base(giant), battle.book.weapons[weapon_name]
    overlapped = nearest_first(base.at, battle.crowd.around(base.at, base.radius))
    under = [battle.state.models[other.name] for other in overlapped if other.name != giant.name]
    touching = {figure.name: base.radius + battle.base(figure).radius for figure in under}
    who, shots = Attacker(giant.name, side, weapon_name, weapon.attack, giant), []
    for figure in under:
        if can_be_struck(battle, side, figure):
            what, distance = f"{figure.name} from its centre", figure.at.distance(base.at)
            shots.append(
                [strike(battle, who, figure, Measurement(what=what, value=distance, limit=touching[figure.name]))]
            )
    if shots:
        marks = [mark("template", base.at, radius=base.radius)]
        resolve(battle, Volley(f"Under {giant.name}", shots, [], marks), None)
    survivors = still_there(battle, under)
    pushed = [battle.change(f, at=base.at.step(base.at.bearing(f.at), touching[f.name])) for f in survivors]
    moved: list[Figure] = stand_clear(battle, pushed)
    for before, after in zip(survivors, moved, strict=True):
        verdict = f"Set {after.name} beside it, at {after.at}."
        battle.rule(Ruling(verdict=verdict, marks=(mark("arrow", before.at, after.at),)))
    return moved


def attack_on_arrival(battle: Battle, figure: Figure) -> None:
    """A tanker's flame as it surfaces, or a ship's guns before it leaves. Its owner is asked while it has a shot."""
    while not (figure := battle.latest(figure)).fate:
        weapons = [weapon for weapon in usable_weapons(battle, figure, None) if attacks_left(battle, figure, weapon)]
        enemies = side_of(battle, enemy_of(battle, battle.side(figure)))
        if not weapons or not enemies:
            return
        attackers = [attacker(battle, figure, weapon, still=False) for weapon in weapons]
        (aims,) = aims_by_firer(battle, attackers, enemies)
        if nearest_fault([aims]) or not (chosen := battle.ask(_target_question(battle, aims))):
            return
        target, declared, forced = chosen
        with battle.forcing(forced):
            attack_models(battle, attackers, target, declared)


def _target_question(battle: Battle, aims: list[Aim]) -> Question[_Choice | None]:
    who, legal, models = aims[0].attacker, [aim for aim in aims if not aim.fault], battle.state.models
    template = is_template(battle, aims)
    targets = list(dict.fromkeys(aim.target.name if template else models[aim.target.name].unit for aim in legal))

    def read(answer: str) -> _Choice | None:
        if answer in ("pass", "none"):
            return None
        words = read_words(_TARGET_ANSWER, battle, answer)
        if any(battle.side(model) == who.side for model in words["who"].models):
            raise Refusal(f"That is not an enemy. Choose from {listed(targets, 'or')}, or pass.")
        return words["who"], words.get("result"), battle.forced

    def best() -> _Choice:
        if template:
            target = models[best_target(battle, legal).target.name]
            return Party(target.name, (target,), whole=False), None, False
        unit = models[min(legal, key=lambda aim: aim.measurement.value).target.name].unit
        return Party(unit, tuple(battle.state.on_table(unit)), whole=True), None, False

    def claims(verb: str, words: str) -> str | None:
        firer, _, rest = words.lower().partition(" ")
        return rest or None if verb in ("flame", "fire") and firer in (who.name, models[who.name].unit) else None

    return Question(
        key=f"target for {who.name}",
        text=f"{side_title(battle, who.side)}: whom does {who.name} {'flame' if template else 'fire at'}? "
        f"{listed(targets, 'or')}.",
        examples=[targets[0], f"{targets[0]} kill 1", "pass"],
        read=read,
        default=best,
        claims=claims,
        words=[*targets, "pass"],
        marks=[mark("victim", aim.target.at) for aim in legal],
        owner=who.side,
    )
