"""The orders that a unit can be given in its activation."""

from dataclasses import replace

from referee.common.errors import Refusal
from referee.common.wording import agreeing, counted, listed
from referee.engine.builtin import corrections
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.names import Party, Place, on_the_table
from referee.engine.parties import called, still_there
from referee.engine.rulings import Ruling, mark
from referee.geometry.notation import compass
from referee.geometry.points import Point, Vector
from referee.mechanics.activations import acting
from referee.rules.shockforce.combat.attacks import attacker
from referee.rules.shockforce.combat.declared_results import Declared
from referee.rules.shockforce.combat.shooting import (
    attack_models,
    attack_place,
    no_shot,
    ready_attackers,
    refuse_carriers,
    usable_weapons,
)
from referee.rules.shockforce.events.ship import go_aboard
from referee.rules.shockforce.movement.moves import Move
from referee.rules.shockforce.state import Figure, ShockPlay
from referee.rules.shockforce.turn.activation import activate, attacks_left, free_to_move, man_guns
from referee.rules.shockforce.units.figures import in_contact, profile, weapons_of
from referee.rules.shockforce.units.leaders import leader_of
from referee.rules.shockforce.vocabulary import WORDS

Who = Party[Figure]
Target = Party[Figure] | Place
_ENDING = "[facing facing:DIR] [roof]"


@command(
    Kind.ORDER,
    f"move WHO to TARGET {_ENDING}",
    f"move WHO POINT {_ENDING}",
    f"move WHO VECTOR {_ENDING}",
    f"move WHO heading:DIR {_ENDING}",
    aliases=["m"],
    examples=["move a 9e", "move a ne", "move a.mg 30,20", "move w1 to a", "move v to bunker"],
)
def move(
    play: ShockPlay,
    who: Who,
    *,
    target: Target | None = None,
    point: Point | None = None,
    vector: Vector | None = None,
    heading: float | None = None,
    facing: float | None = None,
    roof: bool = False,
) -> None:
    """Move a unit or a model. A unit keeps its formation and goes round obstacles.

    A point or a vector is refused if it is too far; a squad makes way for others who stand there.
    A direction alone, or `to`, goes as far as it can: into contact with an enemy, into a bunker, or
    aboard the ship. `roof` climbs on to a bunker instead of going in. During set-up, a move is free.
    """
    if not play.state.turn and (point or vector):
        corrections.place.function(play, who, point, vector, facing, roof)
        return
    if isinstance(target, Party):
        if {figure.name for figure in target.models} & {figure.name for figure in who.models}:
            raise Refusal(f"{who.name} cannot move to itself. Name another target.")
        ship = target.models[0]
        if profile(play, ship).seats and play.side(ship) == play.side(who.models[0]):
            go_aboard(play, who, ship)
            return
    movers = Move(play, free_to_move(play, who, activate(play, who)), roof=roof)
    if target:
        routes = movers.to(target)
    elif heading is not None:
        routes = movers.heading(heading)
    else:
        goal = movers.origin.step(vector.bearing, vector.inches) if vector else point
        routes = movers.exactly(on_the_table(play, goal or movers.middle))
    if facing is None and isinstance(target, Party):
        facing = routes[movers.figures[0].name].end.bearing(target.at)
    movers.make(routes, facing=facing)
    if isinstance(target, Party):
        _report_contacts(play, movers.figures, target)


def _report_contacts(play: ShockPlay, movers: list[Figure], target: Who) -> None:
    targets = still_there(play, target.models)
    pairs = [(m, t) for m in still_there(play, movers) for t in targets if in_contact(play, m, t)]
    if contacts := {mover.name: other.name for mover, other in reversed(pairs)}:
        play.say(f"In contact: {listed(f'{mover} with {contacts[mover]}' for mover in reversed(contacts))}.")


@command(
    Kind.ORDER,
    "fire WHO TARGET [with WEAPON] [moving] [RESULT]",
    "fire TARGET [with WEAPON] [moving] [RESULT]",
    aliases=["f", "shoot", "assault"],
    examples=["fire a w1", "fire a w1 kill 2", "fire a.mg w1.3", "fire w1 fence", "m a 6e; f w1 k2"],
    slots=WORDS,
)
def fire(
    play: ShockPlay,
    target: Target,
    who: Who | None = None,
    weapon: str | None = None,
    moving: bool = False,
    result: Declared | None = None,
) -> None:
    """Shoot or assault. A unit's attacks are spread over the targets that each model can hit.

    Those who have not moved take the stand-still die and then cannot move; `moving` gives up the die to
    keep the move. A result (`kill 2`, `kill w1.3`, `miss`, or `k2` for short) takes the place of dice.
    Without WHO, it is the unit that has just moved.
    """
    named, who = who, acting(play, who)
    if not named and isinstance(target, Party) and play.side(target.models[0]) == play.side(who.models[0]):
        raise Refusal(f"{target.name} needs a target. Name the firer, and then the target.")
    attackers = ready_attackers(play, who, activate(play, who), weapon, moving=moving)
    if isinstance(target, Place):
        attack_place(play, attackers, target, result)
        return
    if any(play.side(figure) == attackers[0].side for figure in target.models):
        play.breach(f"{target.name} is on {who.name}'s own side.", "attack")
    attack_models(play, attackers, target, result)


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
    if apart := [f for f in figures if not any(in_contact(play, f, other) for other in target.models)]:
        move.function(play, replace(who, models=tuple(apart)), target=target)
    chargers, prey = still_there(play, figures), still_there(play, target.models)
    ready = [(f, w) for f in chargers for w in usable_weapons(play, f, None) if attacks_left(play, f, w)]
    attackers = [attacker(play, figure, weapon, still=not figure.moved) for figure, weapon in ready]
    if not attackers or not prey:
        play.say(f"{agreeing(who.name, 'makes', 'make')} no attack.")
    elif not result and (fault := no_shot(play, attackers, prey)):
        play.say(f"No attack yet: {fault.reason}.")
    else:
        if result and len(chargers) < len(who.models) and result.kills > len(chargers):
            # The result was typed before the reserve fire was known.
            play.say(f"Only {counted(len(chargers), 'charger')} got through, so that is the most kills.", "warning")
            result = replace(result, kills=len(chargers), killed=result.killed[: len(chargers)])
        attack_models(play, attackers, replace(target, models=tuple(prey)), result)


@command(
    Kind.ORDER,
    "nuke WHO TARGET [RESULT]",
    "nuke TARGET [RESULT]",
    aliases=["k"],
    examples=["nuke a w1", "nuke a w1.2 kill 3", "nuke a h2"],
    slots=WORDS,
)
def nuke(play: ShockPlay, target: Target, who: Who | None = None, result: Declared | None = None) -> None:
    """Fire a nuke at a model, a unit or a hole. At a unit, it picks the model that catches most."""
    fire.function(play, target, who, "nuke", result=result)


@command(Kind.ORDER, "flame WHO TARGET [RESULT]", "flame TARGET [RESULT]", examples=["flame t1 a.2"], slots=WORDS)
def flame(play: ShockPlay, target: Target, who: Who | None = None, result: Declared | None = None) -> None:
    """Attack with a tanker's flame or a flamethrower."""
    fire.function(play, target, who, "flame", result=result)


@command(Kind.ORDER, "madden WHO TARGET [RESULT]", aliases=["mind"], examples=["madden psy w1.2"], slots=WORDS)
def madden(play: ShockPlay, who: Who, target: Target, result: Declared | None = None) -> None:
    """The psychic's mind attack, in place of shooting. A bug that loses acts at random from then on."""
    fire.function(play, target, who, "mind", result=result)


@command(Kind.ORDER, "reserve [WHO]", aliases=["r"], examples=["reserve a", "m a 6e; r"])
def reserve(play: ShockPlay, who: Who | None = None) -> None:
    """Hold fire, to shoot during an enemy's move. It lasts until it is used or the unit next acts."""
    named, who = who, acting(play, who)
    if not named and not any(play.book.weapons[w].range for f in who.models for w in weapons_of(play, f)):
        raise Refusal(f"{who.name} acted last, and cannot shoot. Name the unit that goes on reserve.")
    figures = [figure for figure in activate(play, who) if weapons_of(play, figure)]
    if not figures:
        refuse_carriers(who.models)
        raise Refusal(f"{who.name} has no weapon to hold in reserve. Give it another order.")
    saved = {f.name: max(attacks_left(play, f, weapon) for weapon in weapons_of(play, f)) for f in figures}
    if not any(saved.values()):
        verdict = (
            f"{agreeing(who.name, 'is', 'are')} already on reserve."
            if any(figure.reserve for figure in figures)
            else f"{agreeing(who.name, 'has', 'have')} already attacked this turn."
        )
        play.breach(verdict, "actions")
        saved = {f.name: max(play.book.weapons[w].attacks for w in weapons_of(play, f)) for f in figures}
    figures = [figure for figure in figures if saved[figure.name]]
    man_guns(play, figures)
    for figure in figures:
        play.change(
            figure,
            reserve=saved[figure.name],
            attacks=figure.attacks + saved[figure.name],
            move_ended=figure.moved,
            steady=not figure.moved and any(play.book.weapons[w].steady for w in weapons_of(play, figure)),
        )
    steady = any(play.latest(figure).steady for figure in figures)
    leader = leader_of(play, figures)
    reach = play.book.weapons[weapons_of(play, leader)[0]].range
    they_are = agreeing(called(play, figures), "is", "are")
    ruling = Ruling(
        verdict=f"{they_are} on reserve{', with the stand-still die' if steady else ''}.",
        rules=("reserve", *(["standing-still"] if steady else [])),
        marks=(mark("ring", leader.at, radius=reach),) if reach else (),
    )
    play.rule(ruling)


@command(Kind.ORDER, "hold WHO", examples=["hold b"])
def hold(play: ShockPlay, who: Who) -> None:
    """Use a unit's activation to do nothing. It loses any reserve fire."""
    activate(play, who)
    play.say(f"{agreeing(who.name, 'holds', 'hold')}.")


@command(Kind.ORDER, "face WHO facing:DIR", examples=["face t1 nw"])
def face(play: ShockPlay, who: Who, facing: float) -> None:
    """Turn a tanker, as part of its move."""
    turning = [figure for figure in who.models if profile(play, figure).faces]
    if not turning:
        raise Refusal(f"{who.name} has no facing. Only tankers do.")
    if play.state.turn:
        activate(play, who)
    for figure in turning:
        if figure.stopped:
            play.breach(f"{figure.name} was stopped, and keeps its heading.", "stopping-bugs")
        elif figure.move_ended:
            verdict = f"{figure.name} has moved and then attacked, so it can turn no further."
            play.breach(verdict, "actions", figure.profile, cure="Turn it next turn")
        play.change(figure, facing=facing)
    play.say(f"{who.name} faces {compass(facing)}.")


COMMANDS = [move, fire, charge, reserve, nuke, flame, madden, hold, face]
