"""The orders that a unit can be given in its activation."""

from dataclasses import replace
from functools import partial

from referee.common.errors import Refusal
from referee.common.wording import agreeing, counted, listed
from referee.engine import corrections
from referee.engine.activations import acting
from referee.engine.commands import Kind, command
from referee.engine.names import Party, Place, on_the_table
from referee.engine.parties import called, still_there
from referee.engine.rulings import Ruling, mark
from referee.rules.shockforce.activation import activate, attacks_left, free_to_move, man_guns
from referee.rules.shockforce.attacks import attacker
from referee.rules.shockforce.figures import in_contact, profile, weapons_of
from referee.rules.shockforce.leaders import leader_of
from referee.rules.shockforce.movement import Move
from referee.rules.shockforce.results import Declared
from referee.rules.shockforce.ship import go_aboard
from referee.rules.shockforce.shooting import (
    attack_models,
    attack_place,
    no_shot,
    ready_attackers,
    refuse_carriers,
    usable_weapons,
)
from referee.rules.shockforce.state import Battle, Figure
from referee.rules.shockforce.words import WORDS
from referee.table.geometry import Point, Vector
from referee.table.notation import compass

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
    battle: Battle,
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
    if not battle.state.turn and (point or vector):
        corrections.place.function(battle, who, point, vector, facing, roof)
        return
    if isinstance(target, Party):
        if {figure.name for figure in target.models} & {figure.name for figure in who.models}:
            raise Refusal(f"{who.name} cannot move to itself. Name another target.")
        ship = target.models[0]
        if profile(battle, ship).seats and battle.side(ship) == battle.side(who.models[0]):
            go_aboard(battle, who, ship)
            return
    movers = Move(battle, free_to_move(battle, who, activate(battle, who)), roof=roof)
    if target:
        routes = battle.once(partial(movers.to, target))
    elif heading is not None:
        routes = battle.once(partial(movers.heading, heading))
    else:
        goal = movers.origin.step(vector.bearing, vector.inches) if vector else point
        routes = movers.exactly(on_the_table(battle, goal or movers.middle))
    if facing is None and isinstance(target, Party):
        facing = routes[movers.figures[0].name].end.bearing(target.at)
    movers.make(routes, facing=facing)
    if isinstance(target, Party):
        _report_contacts(battle, movers.figures, target)


def _report_contacts(battle: Battle, movers: list[Figure], target: Who) -> None:
    targets = still_there(battle, target.models)
    pairs = [(m, t) for m in still_there(battle, movers) for t in targets if in_contact(battle, m, t)]
    if contacts := {mover.name: other.name for mover, other in reversed(pairs)}:
        battle.say(f"In contact: {listed(f'{mover} with {contacts[mover]}' for mover in reversed(contacts))}.")


@command(
    Kind.ORDER,
    "fire WHO TARGET [with WEAPON] [moving] [RESULT]",
    "fire TARGET [with WEAPON] [moving] [RESULT]",
    aliases=["f", "shoot", "assault"],
    examples=["fire a w1", "fire a w1 kill 2", "fire a.mg w1.3", "fire w1 fence", "m a 6e; f w1 k2"],
    slots=WORDS,
)
def fire(
    battle: Battle,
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
    named, who = who, acting(battle, who)
    if not named and isinstance(target, Party) and battle.side(target.models[0]) == battle.side(who.models[0]):
        raise Refusal(f"{target.name} needs a target. Name the firer, and then the target.")
    attackers = ready_attackers(battle, who, activate(battle, who), weapon, moving=moving)
    if isinstance(target, Place):
        attack_place(battle, attackers, target, result)
        return
    if any(battle.side(figure) == attackers[0].side for figure in target.models):
        battle.breach(f"{target.name} is on {who.name}'s own side.", "attack")
    attack_models(battle, attackers, target, result)


@command(
    Kind.ORDER,
    "charge WHO target:WHO [RESULT]",
    aliases=["c"],
    examples=["charge w1 a", "charge w1 a kill 2"],
    slots=WORDS,
)
def charge(battle: Battle, who: Who, target: Who, result: Declared | None = None) -> None:
    """Move into contact and attack, in one line. Chargers spread over their targets."""
    if battle.side(target.models[0]) == battle.side(who.models[0]):
        raise Refusal(f"{target.name} is on {who.name}'s own side. Charge an enemy, or use move.")
    figures = activate(battle, who)
    refuse_carriers(figures)
    who = replace(who, models=tuple(figures))
    if apart := [f for f in figures if not any(in_contact(battle, f, other) for other in target.models)]:
        move.function(battle, replace(who, models=tuple(apart)), target=target)
    chargers, prey = still_there(battle, figures), still_there(battle, target.models)
    ready = [(f, w) for f in chargers for w in usable_weapons(battle, f, None) if attacks_left(battle, f, w)]
    attackers = [attacker(battle, figure, weapon, still=not figure.moved) for figure, weapon in ready]
    if not attackers or not prey:
        battle.say(f"{agreeing(who.name, 'makes', 'make')} no attack.")
    elif not result and (fault := no_shot(battle, attackers, prey)):
        battle.say(f"No attack yet: {fault.reason}.")
    else:
        if result and len(chargers) < len(who.models) and result.kills > len(chargers):
            # The result was typed before the reserve fire was known.
            battle.say(f"Only {counted(len(chargers), 'charger')} got through, so that is the most kills.", "warning")
            result = replace(result, kills=len(chargers), killed=result.killed[: len(chargers)])
        attack_models(battle, attackers, replace(target, models=tuple(prey)), result)


@command(
    Kind.ORDER,
    "nuke WHO TARGET [RESULT]",
    "nuke TARGET [RESULT]",
    aliases=["k"],
    examples=["nuke a w1", "nuke a w1.2 kill 3", "nuke a h2"],
    slots=WORDS,
)
def nuke(battle: Battle, target: Target, who: Who | None = None, result: Declared | None = None) -> None:
    """Fire a nuke at a model, a unit or a hole. At a unit, it picks the model that catches most."""
    fire.function(battle, target, who, "nuke", result=result)


@command(Kind.ORDER, "flame WHO TARGET [RESULT]", "flame TARGET [RESULT]", examples=["flame t1 a.2"], slots=WORDS)
def flame(battle: Battle, target: Target, who: Who | None = None, result: Declared | None = None) -> None:
    """Attack with a tanker's flame or a flamethrower."""
    fire.function(battle, target, who, "flame", result=result)


@command(Kind.ORDER, "madden WHO TARGET [RESULT]", aliases=["mind"], examples=["madden psy w1.2"], slots=WORDS)
def madden(battle: Battle, who: Who, target: Target, result: Declared | None = None) -> None:
    """The psychic's mind attack, in place of shooting. A bug that loses acts at random from then on."""
    fire.function(battle, target, who, "mind", result=result)


@command(Kind.ORDER, "reserve [WHO]", aliases=["r"], examples=["reserve a", "m a 6e; r"])
def reserve(battle: Battle, who: Who | None = None) -> None:
    """Hold fire, to shoot during an enemy's move. It lasts until it is used or the unit next acts."""
    named, who = who, acting(battle, who)
    if not named and not any(battle.book.weapons[w].range for f in who.models for w in weapons_of(battle, f)):
        raise Refusal(f"{who.name} acted last, and cannot shoot. Name the unit that goes on reserve.")
    figures = [figure for figure in activate(battle, who) if weapons_of(battle, figure)]
    if not figures:
        refuse_carriers(who.models)
        raise Refusal(f"{who.name} has no weapon to hold in reserve. Give it another order.")
    saved = {f.name: max(attacks_left(battle, f, weapon) for weapon in weapons_of(battle, f)) for f in figures}
    if not any(saved.values()):
        verdict = (
            f"{agreeing(who.name, 'is', 'are')} already on reserve."
            if any(figure.reserve for figure in figures)
            else f"{agreeing(who.name, 'has', 'have')} already attacked this turn."
        )
        battle.breach(verdict, "actions")
        saved = {f.name: max(battle.book.weapons[w].attacks for w in weapons_of(battle, f)) for f in figures}
    figures = [figure for figure in figures if saved[figure.name]]
    man_guns(battle, figures)
    for figure in figures:
        battle.change(
            figure,
            reserve=saved[figure.name],
            attacks=figure.attacks + saved[figure.name],
            move_ended=figure.moved,
            steady=not figure.moved and any(battle.book.weapons[w].steady for w in weapons_of(battle, figure)),
        )
    steady = any(battle.latest(figure).steady for figure in figures)
    leader = leader_of(battle, figures)
    reach = battle.book.weapons[weapons_of(battle, leader)[0]].range
    they_are = agreeing(called(battle, figures), "is", "are")
    ruling = Ruling(
        verdict=f"{they_are} on reserve{', with the stand-still die' if steady else ''}.",
        rules=("reserve", *(["standing-still"] if steady else [])),
        marks=(mark("ring", leader.at, radius=reach),) if reach else (),
    )
    battle.rule(ruling)


@command(Kind.ORDER, "hold WHO", examples=["hold b"])
def hold(battle: Battle, who: Who) -> None:
    """Use a unit's activation to do nothing. It loses any reserve fire."""
    activate(battle, who)
    battle.say(f"{agreeing(who.name, 'holds', 'hold')}.")


@command(Kind.ORDER, "face WHO facing:DIR", examples=["face t1 nw"])
def face(battle: Battle, who: Who, facing: float) -> None:
    """Turn a tanker, as part of its move."""
    turning = [figure for figure in who.models if profile(battle, figure).faces]
    if not turning:
        raise Refusal(f"{who.name} has no facing. Only tankers do.")
    if battle.state.turn:
        activate(battle, who)
    for figure in turning:
        if figure.stopped:
            battle.breach(f"{figure.name} was stopped, and keeps its heading.", "stopping-bugs")
        elif figure.move_ended:
            verdict = f"{figure.name} has moved and then attacked, so it can turn no further."
            battle.breach(verdict, "actions", figure.profile, cure="Turn it next turn")
        battle.change(figure, facing=facing)
    battle.say(f"{who.name} faces {compass(facing)}.")


COMMANDS = [move, fire, charge, reserve, nuke, flame, madden, hold, face]
