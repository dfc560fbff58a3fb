"""Something big comes down, or up, among the models."""

from referee.engine.forces import stand_clear
from referee.engine.rulings import Measurement, Ruling, mark
from referee.rules.shockforce.attacks import Attacker, can_be_struck, strike
from referee.rules.shockforce.figures import still_there
from referee.rules.shockforce.state import Battle, Figure
from referee.rules.shockforce.volleys import Volley, resolve
from referee.table.bases import nearest_first


def crush_under(battle: Battle, giant: Figure, weapon_name: str, side: str) -> list[Figure]:
    """Attacks each model under the giant's base, for this side's credit. Returns those set beside it."""
    base, weapon = battle.base(giant), battle.book.weapons[weapon_name]
    overlapped = nearest_first(base.at, battle.crowd.around(base.at, base.radius))
    under = [battle.state.models[other.name] for other in overlapped if other.name != giant.name]
    who, shots = Attacker(giant.name, side, weapon_name, weapon.attack, giant), []
    for figure in under:
        if can_be_struck(battle, side, figure):
            touching = base.radius + battle.base(figure).radius
            apart = Measurement(
                what=f"{figure.name} from its centre", value=figure.at.distance(base.at), limit=touching
            )
            shots.append([strike(battle, who, figure, apart)])
    if shots:
        resolve(
            battle,
            Volley(f"Under {giant.name}", shots, [], [mark("template", base.at, radius=base.radius)]),
            None,
        )
    survivors = still_there(battle, under)
    pushed = [
        battle.change(
            figure, at=base.at.step(base.at.bearing(figure.at), base.radius + battle.base(figure).radius)
        )
        for figure in survivors
    ]
    moved: list[Figure] = stand_clear(battle, pushed)
    for before, after in zip(survivors, moved, strict=True):
        battle.rule(
            Ruling(
                verdict=f"Set {after.name} beside it, at {after.at}.",
                marks=(mark("arrow", before.at, after.at),),
            )
        )
    return moved
