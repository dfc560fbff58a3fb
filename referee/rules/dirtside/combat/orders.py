"""The orders to fire and to charge."""

from collections.abc import Sequence

from referee.common.errors import Refusal
from referee.engine.builtin.positions import pull_into_range
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.parties import still_there
from referee.engine.speech import unit_named
from referee.mechanics.activations import acting
from referee.mechanics.declared_results import Declared, any_hit
from referee.mechanics.moves import Destination
from referee.rules.dirtside.book import BUGS
from referee.rules.dirtside.combat.assault import close_assault, meet_below
from referee.rules.dirtside.combat.attacks import range_checks
from referee.rules.dirtside.combat.volleys import checked_volley, fire_volley, plan_volley, so_many, too_routed_to_fire
from referee.rules.dirtside.movement.orders import order_move
from referee.rules.dirtside.state import DirtPlay, Element
from referee.rules.dirtside.turn.activation import activate, free_to_act
from referee.rules.dirtside.underground.held_by_workers import note_contacts
from referee.rules.dirtside.underground.knowledge import announce, in_sight, unit_does, with_verb
from referee.rules.dirtside.units.brains import direct_fire
from referee.rules.dirtside.units.elements import force, on_layer, profile, role, weapons_of
from referee.rules.dirtside.units.integrity import Chain
from referee.rules.dirtside.vocabulary import WORDS, Who

_ENDING = "[with WEAPON] [shots most:N] [moving] [directed] [RESULT]"


@command(
    Kind.ORDER,
    f"fire WHO target:WHO {_ENDING}",
    f"fire target:WHO {_ENDING}",
    aliases=["f", "shoot"],
    examples=[
        "fire a w1",
        "fire w1 a kill 1 damage 1",
        "fire a.2 w1.3 with dffg",
        "fire a w1 shots 2",
        "m a 5n; f w1 k2",
    ],
    slots=WORDS,
)
def fire(
    play: DirtPlay,
    target: Who,
    who: Who | None = None,
    *,
    weapon: str | None = None,
    most: int | None = None,
    moving: bool = False,
    directed: bool = False,
    result: Declared | None = None,
) -> None:
    """Direct fire. Each element takes its own target, with the weapon likeliest to kill it.

    An element that fires at its full die may then use only half its move; `moving` takes the lower die and
    keeps it all. With `shots`, only so many fire, and the rest can take another target. `directed` has the
    unit's Brain direct it. A result takes the place of dice and chits: any of `kill`, `damage`, `stop`
    (immobilised) and `jam` (systems down), each with a number, types or names; or `miss`. It may end with the
    target's confidence test, `pass` or `fail`. After a result, a move of any stated length is allowed.
    Without WHO, it is the unit that has just moved. In a tunnel, this is a close assault.
    """
    named, who = who, acting(play, who)
    _check_sides(play, who, target, named=bool(named))
    unit = activate(play, who)
    if meet_below(unit, target.models):
        close_assault(play, unit, target.models, result)
        return
    if directed:
        direct_fire(play, unit[0].unit)
    # Workers cannot shoot, but are kept in the list: otherwise a refusal would say which bugs are which.
    able = [e for e in on_layer(unit, "surface") or unit if weapons_of(play, e) or profile(play, e).looks_like]
    if not able:
        raise Refusal(f"{who.name} cannot shoot. Name another unit.")
    firers = free_to_act(play, able, who.name)
    fired = [element for element in able if element.acted and element.revealed and element not in firers]
    if fired and not plan_volley(play, firers, target.models, weapon).shots:
        # A Bug unit's workers are always free to act, so only its warriors show that it has already fired.
        firers = free_to_act(play, fired, who.name)
    if most is not None:
        firers = so_many(play, firers, target.models, weapon, most, moving=moving)
    _shoot(play, firers, target.models, weapon, result, moving=moving)


def _check_sides(play: DirtPlay, who: Who, target: Who, *, named: bool = True) -> None:
    side = play.side(who.models[0])
    if not (friends := [element for element in target.models if play.side(element) == side]):
        return
    if not named:
        raise Refusal(f"{target.name} needs a target. Name the firer, and then the target.")
    if side != BUGS or any(role(play, element) != "brain" for element in friends):
        play.breach(f"{target.name} is on {who.name}'s own side.", "direct-fire")
    elif sum(role(play, e) == "brain" and not e.off_table for e in play.state.on_table()) < 2:
        play.breach("Bugs shoot a Brain of their own only while another is on the table.", "capture")


def _shoot(
    play: DirtPlay,
    firers: Sequence[Element],
    targets: Sequence[Element],
    weapon: str | None,
    result: Declared | None,
    *,
    moving: bool = False,
) -> None:
    volley = checked_volley(play, firers, targets, weapon, result, moving=moving)
    if any_hit(result) and (fault := volley.shots[0].fault if volley.shots else None) and pull_into_range(play, fault):
        volley = checked_volley(
            play, still_there(play, firers), still_there(play, targets), weapon, result, moving=moving
        )
    if not result:
        play.check_the_tape(range_checks(play, volley.shots))
    name = in_sight(play, firers) if len(firers) == 1 else unit_named(play, firers[0].unit)
    if not moving:
        aimed = [shot.firer for shot in volley.shots if shot.die and play.book.weapons[shot.weapon].aimed]
        play.change_all(aimed, steady=True)
    fire_volley(play, f"{with_verb(name, 'fires', 'fire')} at {in_sight(play, volley.targets)}", volley, result)


@command(
    Kind.ORDER,
    "charge WHO target:WHO [directed] [RESULT]",
    aliases=["c"],
    examples=["charge w1 a", "charge w1 a kill 1"],
    slots=WORDS,
)
def charge(play: DirtPlay, who: Who, target: Who, directed: bool = False, result: Declared | None = None) -> None:
    """Move toward a unit, into contact if it can, and then fire at it. Workers that touch an element hold it.

    Bugs that are below come up the best hole first, unless their target is below too.
    """
    _check_sides(play, who, target)
    unit = activate(play, who)
    if meet_below(unit, target.models):
        close_assault(play, unit, target.models, result)
        return
    order_move(play, who, Destination(target))
    note_contacts(play)
    firers = [e for e in on_layer(still_there(play, unit), "surface") if not (e.acted or e.systems_down)]
    prey = still_there(play, target.models)
    if directed and firers:
        direct_fire(play, unit[0].unit)
    if firers and prey and (result or _can_fire(play, firers, prey)):
        _shoot(play, free_to_act(play, firers, who.name), prey, None, result)
    elif firers:
        announce(play, f"{unit_does(play, unit[0].unit, 'does', 'do')} not fire.")


def _can_fire(play: DirtPlay, firers: Sequence[Element], prey: Sequence[Element]) -> bool:
    """The move has been made, and perhaps shot at, so it is too late to refuse the order."""
    unit = play.state.on_table(firers[0].unit)
    if too_routed_to_fire(play, firers) or (force(play, firers[0]).dropped and Chain(play, unit).breaks):
        return False
    return bool(plan_volley(play, firers, prey, None).shots)
