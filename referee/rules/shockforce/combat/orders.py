"""The orders to fire and to charge."""

from dataclasses import replace

from referee.common.errors import Refusal
from referee.common.wording import agreeing, counted
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.parties import still_there
from referee.engine.speech import pointing
from referee.mechanics.declared_results import Declared, Tally, any_hit
from referee.mechanics.moves import Destination
from referee.rules.shockforce.combat.attacks import attacker
from referee.rules.shockforce.combat.shooting import (
    attack_models,
    order_attack,
    refuse_carriers,
    usable_weapons,
)
from referee.rules.shockforce.combat.targeting import no_shot
from referee.rules.shockforce.movement.orders import order_move
from referee.rules.shockforce.state import ShockPlay
from referee.rules.shockforce.turn.activation import activate, attacks_left
from referee.rules.shockforce.units.figures import in_contact
from referee.rules.shockforce.vocabulary import WORDS, Target, Who


@command(
    Kind.ORDER,
    "fire WHO TARGET [with WEAPON] [shots count:N] [moving] [cover] [RESULT]",
    "fire TARGET [with WEAPON] [shots count:N] [moving] [cover] [RESULT]",
    aliases=["f", "shoot", "assault"],
    examples=[
        "fire a w1",
        "fire a w1 kill 2",
        "fire a w1 shots 2",
        "fire a.mg w1.3",
        "fire w1 fence",
        "m a 6e; f w1 k2",
    ],
    slots=WORDS,
)
def fire(
    play: ShockPlay,
    target: Target,
    who: Who | None = None,
    weapon: str | None = None,
    count: int | None = None,
    moving: bool = False,
    cover: bool = False,
    result: Declared | None = None,
) -> None:
    """Shoot or assault. A unit's attacks are spread over the targets that each model can hit.

    With `shots`, only so many fire, rank and file first, and the rest can take another target.
    A result (`kill 2`, `kill sniper`, `kill w1.3`, `miss`, or `k2` for short) takes the place of dice. With dice,
    those who have not moved take the stand-still die and then cannot move; `moving` gives up the die to keep the move.
    `cover` gives the targets soft cover, whatever the laptop thinks. Without WHO, it is the unit that has just moved.
    """
    order_attack(play, who, target, weapon, result, moving=moving, shots=count, cover=cover)


@command(
    Kind.ORDER,
    "charge WHO target:WHO [RESULT]",
    aliases=["c"],
    examples=["charge w1 a", "charge w1 a kill 2"],
    slots=WORDS,
)
def charge(play: ShockPlay, who: Who, target: Who, result: Declared | None = None) -> None:
    """Move into contact and attack, in one line. Chargers spread over their targets."""
    if play.side(target.models[0]) == play.side(who.models[0]):
        raise Refusal(f"{target.name} is on {who.name}'s own side. Charge an enemy, or use move.")
    figures = activate(play, who)
    refuse_carriers(figures)
    who = replace(who, models=tuple(figures))
    if play.state.tracked and (
        apart := [f for f in figures if not any(in_contact(play, f, other) for other in target.models)]
    ):
        order_move(play, replace(who, models=tuple(apart)), Destination(target))
    chargers, prey = still_there(play, figures), still_there(play, target.models)
    ready = [(f, w) for f in chargers for w in usable_weapons(play, f, None) if attacks_left(play, f, w)]
    attackers = [attacker(play, figure, weapon, still=not figure.moved) for figure, weapon in ready]
    if not attackers or not prey:
        play.say(f"{agreeing(who.name, 'makes', 'make')} no attack.")
        if chargers and prey and any_hit(result):
            play.say("None is left to make, so nobody has been taken off. Enter any dead with losses.", "warning")
    elif not result and (fault := no_shot(play, attackers, prey)):
        play.say(f"No attack yet: {pointing(play, fault.reason)}.")
    else:
        if result and len(chargers) < len(who.models) and result["kill"].count > len(chargers):
            # The result was typed before the reserve fire was known.
            play.say(f"Only {counted(len(chargers), 'charger')} got through, so that is the most kills.", "warning")
            result = {**result, "kill": Tally(len(chargers), result["kill"].named[: len(chargers)])}
        attack_models(play, attackers, replace(target, models=tuple(prey)), result)


@command(Kind.ORDER, "flame WHO TARGET [RESULT]", "flame TARGET [RESULT]", examples=["flame t1 a.2"], slots=WORDS)
def flame(play: ShockPlay, target: Target, who: Who | None = None, result: Declared | None = None) -> None:
    """Attack with a tanker's flame or a flamethrower."""
    order_attack(play, who, target, "flame", result)


@command(Kind.ORDER, "madden WHO TARGET [RESULT]", aliases=["mind"], examples=["madden psy w1.2"], slots=WORDS)
def madden(play: ShockPlay, who: Who, target: Target, result: Declared | None = None) -> None:
    """The psychic's mind attack, in place of shooting. A bug that loses acts at random from then on."""
    order_attack(play, who, target, "mind", result)
