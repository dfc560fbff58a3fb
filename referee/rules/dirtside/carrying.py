"""Carrying: teams in transports, and Brains on the backs of workers or suits."""

import re
from collections.abc import Sequence
from itertools import product

from referee.common.errors import Refusal
from referee.common.wording import slug
from referee.engine.commands import Kind, command
from referee.engine.forces import stand_clear
from referee.engine.parties import names, still_there
from referee.engine.rulings import Ruling
from referee.rules.dirtside.activation import activate
from referee.rules.dirtside.book import BUGS
from referee.rules.dirtside.elements import (
    factors_left,
    is_bug,
    load_of,
    move_factor,
    on_layer,
    profile,
    role,
    touching,
    with_role,
)
from referee.rules.dirtside.knowledge import announce, reveal
from referee.rules.dirtside.movement import make_move
from referee.rules.dirtside.network import in_contact_below
from referee.rules.dirtside.routes import Plan
from referee.rules.dirtside.state import Battle, DirtState, Element
from referee.rules.dirtside.underground import crawl, way_to
from referee.rules.dirtside.words import Who
from referee.table.geometry import within


def _acting(battle: Battle, who: Who) -> list[Element]:
    """During set-up, loading is free."""
    return activate(battle, who) if battle.state.turn else list(who.models)


def _spend_half(battle: Battle, elements: Sequence[Element]) -> None:
    if not battle.state.turn:
        return
    for element in map(battle.latest, elements):
        half = move_factor(battle, element) / 2
        # A move that is over with nothing spent was lost to a failed test.
        if (element.moved and not element.spent) or not within(half, factors_left(battle, element)):
            battle.breach(f"{element.name} has less than half its move left.", "passengers", cure="Wait a turn")
        battle.change(element, spent=element.spent + half)


def _free_seats(battle: Battle, vehicles: Sequence[Element]) -> list[Element]:
    return [e for e in vehicles for _ in range(profile(battle, e).seats - len(load_of(battle, e)))]


def _seated(teams: Sequence[Element], seats: Sequence[Element]) -> list[tuple[Element, Element]]:
    """The nearest pair first."""
    teams, seats, pairs = list(teams), list(seats), []
    while teams and seats:
        team, seat = min(product(teams, seats), key=lambda pair: pair[0].at.distance(pair[1].at))
        teams.remove(team)
        seats.remove(seat)
        pairs.append((team, seat))
    return sorted(pairs, key=lambda pair: pair[0].number)


def start_carried(battle: Battle, unit: Sequence[Element], carriers: Sequence[Element]) -> None:
    """For a scenario's file."""
    if loads := with_role(battle, unit, "brain"):
        seats = _bearers(battle, carriers)
    else:
        loads, seats = [e for e in unit if profile(battle, e).infantry], _free_seats(battle, carriers)
    if not (pairs := _seated(loads, seats)):
        raise Refusal(f"{carriers[0].unit} cannot carry {unit[0].unit}. Transports carry teams, and workers Brains.")
    battle.change_each({load.name: {"carrier": carrier.name} for load, carrier in pairs})


@command(Kind.ORDER, "load WHO [transports:WHO]", aliases=["board"], examples=["load e", "load e t"])
def load(battle: Battle, who: Who, transports: Who | None = None) -> None:
    """Put teams aboard transports: by default, their own unit's. It takes half the move of each."""
    unit = _acting(battle, who)
    teams = [element for element in on_layer(unit, "surface") if profile(battle, element).infantry]
    vehicles = transports.models if transports else battle.state.on_table(unit[0].unit)
    seats = _free_seats(battle, vehicles)
    if not teams or not seats:
        raise Refusal(f"{who.name} has no team on foot with a free transport. Name the teams, and then the transports.")
    pairs = _seated(teams, seats)
    for team, vehicle in pairs if battle.state.turn else ():
        if not within(battle.base(team).gap(battle.base(vehicle)), move_factor(battle, team) / 2):
            verdict = f"{team.name} is more than half a move from {vehicle.name}."
            battle.breach(verdict, "passengers", cure="Bring them closer")
    _spend_half(battle, list({element.name: element for pair in pairs for element in pair}.values()))
    battle.change_each({team.name: {"carrier": vehicle.name, "dug_in": False} for team, vehicle in pairs})
    verdict = f"Aboard: {', '.join(f'{team.name} in {vehicle.name}' for team, vehicle in pairs)}."
    announce(battle, Ruling(verdict=verdict, rules=("passengers",)))


@command(Kind.ORDER, "unload WHO", examples=["unload e"])
def unload(battle: Battle, who: Who) -> None:
    """Set down passengers beside their transports. It takes half the move of each."""
    unit = _acting(battle, who)
    aboard = [
        e for element in unit for e in (element, *load_of(battle, element)) if e.carrier and role(battle, e) != "brain"
    ]
    if not (teams := list({team.name: team for team in aboard}.values())):
        raise Refusal(f"{who.name} has no passengers. Name a unit that has.")
    vehicles = {team.carrier: battle.state.models[team.carrier] for team in teams}
    _spend_half(battle, [*teams, *vehicles.values()])
    down = _set_down(battle, teams)
    announce(
        battle, Ruling(verdict=f"Unloaded: {', '.join(f'{e.name} at {e.at}' for e in down)}.", rules=("passengers",))
    )


def _set_down(battle: Battle, elements: Sequence[Element]) -> list[Element]:
    battle.change_all(elements, carrier="")
    return stand_clear(battle, [battle.latest(element) for element in elements])


def _can_touch(battle: Battle, bearer: Element, brain: Element) -> bool:
    if bearer.below or brain.below:
        return bearer.below and brain.below and in_contact_below(battle, bearer.berth, brain.berth)
    return touching(battle, bearer, brain)


def _bearers(battle: Battle, unit: Sequence[Element]) -> list[Element]:
    """Workers come in an order drawn by lot, or the one chosen would show that those before it are warriors."""
    free = [element for element in unit if not (element.immobilised or load_of(battle, element))]
    if is_bug(battle, unit[0]):
        return battle.streams.shuffled(with_role(battle, free, "worker"), "secret")
    return sorted(with_role(battle, free, "suit"), key=lambda suit: profile(battle, suit).commands)


def _is_for_bugs(battle: Battle, words: str) -> bool:
    """A refusal would tell whether they have a worker."""
    name = slug(re.split("[ .,]", words.strip())[0])
    return any(unit.side == BUGS and name in (short, slug(unit.title)) for short, unit in battle.public.units.items())


@command(
    Kind.ORDER,
    "carry WHO brain:WHO",
    aliases=["capture"],
    examples=["carry a b1", "/carry w1 b1"],
    secret=_is_for_bugs,
)
def carry(battle: Battle, who: Who, brain: Who) -> None:
    """Have a suit or a worker go up to a Brain and pick it up. A suit captures it by leaving with `withdraw`."""
    prize, unit = brain.models[0], _acting(battle, who)
    if role(battle, prize) != "brain" or prize.off_table:
        raise Refusal(f"{brain.name} is not a Brain on the table. Name one.")
    if prize.carrier:
        raise Refusal(f"{prize.name} is already being carried. Kill its bearer, or use release.")
    if not (bearers := on_layer(_bearers(battle, unit), prize.layer)):
        where = "below ground" if prize.below else "on the surface"
        raise Refusal(f"{who.name} has no free suit or worker {where}. Name a unit that has.")
    if battle.state.turn and not any(_can_touch(battle, element, prize) for element in bearers):
        if not _go_up_to(battle, unit, prize):
            battle.breach(
                f"{who.name} is not touching {prize.name}, and has no move left.", "capture", cure="Wait a turn"
            )
        elif not any(_can_touch(battle, element, prize) for element in still_there(battle, bearers)):
            battle.say(f"{who.name} has not reached {prize.name} yet.")
            return
    bearer = max(still_there(battle, bearers), key=lambda element: _can_touch(battle, element, prize))
    battle.change(prize, carrier=bearer.name)
    reveal(battle, [bearer])
    announce(battle, Ruling(verdict=f"{bearer.name} picks up {prize.name}.", rules=("capture",)), [bearer, prize])


def _go_up_to(battle: Battle, unit: Sequence[Element], brain: Element) -> bool:
    """Returns whether any had a move with which to try."""
    movers = [e for e in on_layer(unit, brain.layer) if not e.moved and move_factor(battle, e)]
    if movers and brain.below:
        crawl(battle, movers, way_to(battle, movers[0], brain.berth, brain.name), ends_move=False)
    elif movers:
        plan = Plan(battle, movers)
        make_move(plan, battle.once(lambda: plan.into_contact([battle.base(brain)])), ends_move=False)
    return bool(movers)


@command(Kind.ORDER, "release WHO", examples=["release a.3"])
def release(battle: Battle, who: Who) -> None:
    """Put down a Brain. Name it, or its bearer. This uses no activation."""
    held = [e for element in who.models for e in (element, *load_of(battle, element)) if e.carrier]
    if not (brains := with_role(battle, held, "brain")):
        raise Refusal(f"{who.name} is carrying no Brain. Name its bearer.")
    announce(battle, f"Put down: {names(_set_down(battle, brains[:1]))}.", brains[:1])


def follow_carriers(battle: Battle, before: DirtState) -> None:
    """A load goes wherever its carrier does, and is left where its carrier falls."""
    for element in [element for element in battle.state.on_table() if element.carrier]:
        carrier, was = battle.state.models.get(element.carrier), before.models.get(element.name, element)
        if not carrier or (was.fate and carrier.fate):
            # It has been revived without its carrier.
            _set_down(battle, [element])
            continue
        if was.carrier and not was.fate and was.at == carrier.at != element.at:
            raise Refusal(f"{element.name} goes with {carrier.name}. Place that, or use unload or release first.")
        place = {"at": carrier.at, "below": carrier.below, "tunnel": carrier.tunnel}
        if any(getattr(element, field) != value for field, value in place.items()):
            battle.change(element, **place)
        if carrier.fate:
            _set_down(battle, [element])


COMMANDS = [load, unload, carry, release]
