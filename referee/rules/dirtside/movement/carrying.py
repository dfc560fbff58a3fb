"""Carrying: teams in transports, and Brains on the backs of workers or suits."""

import re
from collections.abc import Sequence
from itertools import product

from referee.common.errors import Refusal
from referee.common.wording import slug
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.forces import stand_clear
from referee.engine.parties import names, still_there
from referee.engine.rulings import Ruling
from referee.geometry.points import within
from referee.rules.dirtside.book import BUGS
from referee.rules.dirtside.movement.moves import make_move
from referee.rules.dirtside.movement.routes import DirtMove
from referee.rules.dirtside.state import DirtPlay, DirtState, Element
from referee.rules.dirtside.turn.activation import activate
from referee.rules.dirtside.underground.knowledge import announce, reveal
from referee.rules.dirtside.underground.network import in_contact_below
from referee.rules.dirtside.underground.tunnel_moves import crawl, way_to
from referee.rules.dirtside.units.elements import (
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
from referee.rules.dirtside.vocabulary import Who


def _activate_unless_setting_up(play: DirtPlay, who: Who) -> list[Element]:
    """During set-up, loading is free."""
    return activate(play, who) if play.state.turn else list(who.models)


def _spend_half(play: DirtPlay, elements: Sequence[Element]) -> None:
    if not play.state.turn:
        return
    for element in map(play.latest, elements):
        half = move_factor(play, element) / 2
        # A move that is over with nothing spent was lost to a failed test.
        if (element.moved and not element.spent) or not within(half, factors_left(play, element)):
            play.breach(f"{element.name} has less than half its move left.", "passengers", cure="Wait a turn")
        play.change(element, spent=element.spent + half)


def _free_seats(play: DirtPlay, vehicles: Sequence[Element]) -> list[Element]:
    return [e for e in vehicles for _ in range(profile(play, e).seats - len(load_of(play, e)))]


def _seated(teams: Sequence[Element], seats: Sequence[Element]) -> list[tuple[Element, Element]]:
    """The nearest pair first."""
    teams, seats, pairs = list(teams), list(seats), []
    while teams and seats:
        team, seat = min(product(teams, seats), key=lambda pair: pair[0].at.distance(pair[1].at))
        teams.remove(team)
        seats.remove(seat)
        pairs.append((team, seat))
    return sorted(pairs, key=lambda pair: pair[0].number)


def start_carried(play: DirtPlay, unit: Sequence[Element], carriers: Sequence[Element]) -> None:
    """Loads a unit that its scenario says starts aboard."""
    if loads := with_role(play, unit, "brain"):
        seats = _in_order_of_choice(play, _bearers(play, carriers))
    else:
        loads, seats = [e for e in unit if profile(play, e).infantry], _free_seats(play, carriers)
    if not (pairs := _seated(loads, seats)):
        raise Refusal(f"{carriers[0].unit} cannot carry {unit[0].unit}. Transports carry teams, and workers Brains.")
    play.change_each({load.name: {"carrier": carrier.name} for load, carrier in pairs})


@command(Kind.ORDER, "load WHO [transports:WHO]", aliases=["board"], examples=["load e", "load e t"])
def load(play: DirtPlay, who: Who, transports: Who | None = None) -> None:
    """Put teams aboard transports: by default, their own unit's. It takes half the move of each."""
    unit = _activate_unless_setting_up(play, who)
    teams = [element for element in on_layer(unit, "surface") if profile(play, element).infantry]
    vehicles = transports.models if transports else play.state.on_table(unit[0].unit)
    seats = _free_seats(play, vehicles)
    if not teams or not seats:
        raise Refusal(f"{who.name} has no team on foot with a free transport. Name the teams, and then the transports.")
    pairs = _seated(teams, seats)
    for team, vehicle in pairs if play.state.turn else ():
        if not within(play.base(team).gap(play.base(vehicle)), move_factor(play, team) / 2):
            verdict = f"{team.name} is more than half a move from {vehicle.name}."
            play.breach(verdict, "passengers", cure="Bring them closer")
    _spend_half(play, list({element.name: element for pair in pairs for element in pair}.values()))
    play.change_each({team.name: {"carrier": vehicle.name, "dug_in": False} for team, vehicle in pairs})
    verdict = f"Aboard: {', '.join(f'{team.name} in {vehicle.name}' for team, vehicle in pairs)}."
    announce(play, Ruling(verdict=verdict, rules=("passengers",)))


@command(Kind.ORDER, "unload WHO", examples=["unload e"])
def unload(play: DirtPlay, who: Who) -> None:
    """Set down passengers beside their transports. It takes half the move of each."""
    unit = _activate_unless_setting_up(play, who)
    aboard = [
        e for element in unit for e in (element, *load_of(play, element)) if e.carrier and role(play, e) != "brain"
    ]
    if not (teams := list({team.name: team for team in aboard}.values())):
        raise Refusal(f"{who.name} has no passengers. Name a unit that has.")
    vehicles = {team.carrier: play.state.models[team.carrier] for team in teams}
    _spend_half(play, [*teams, *vehicles.values()])
    down = _set_down(play, teams)
    announce(
        play, Ruling(verdict=f"Unloaded: {', '.join(f'{e.name} at {e.at}' for e in down)}.", rules=("passengers",))
    )


def _set_down(play: DirtPlay, elements: Sequence[Element]) -> list[Element]:
    play.change_all(elements, carrier="")
    return stand_clear(play, [play.latest(element) for element in elements])


def _can_touch(play: DirtPlay, bearer: Element, brain: Element) -> bool:
    if bearer.below or brain.below:
        return bearer.below and brain.below and in_contact_below(play, bearer.tunnel_spot, brain.tunnel_spot)
    return touching(play, bearer, brain)


def _bearers(play: DirtPlay, unit: Sequence[Element]) -> list[Element]:
    free = [element for element in unit if not (element.immobilised or load_of(play, element))]
    return with_role(play, free, "worker" if is_bug(play, unit[0]) else "suit")


def _in_order_of_choice(play: DirtPlay, bearers: Sequence[Element]) -> list[Element]:
    """Workers come in an order drawn by lot, or the one chosen would show that those before it are warriors."""
    if with_role(play, bearers, "worker"):
        return play.streams.shuffled(bearers, "secret")
    return sorted(bearers, key=lambda suit: profile(play, suit).commands)


def _is_for_bugs(play: DirtPlay, words: str) -> bool:
    """The Bugs' `carry` is secret, as a refusal would tell whether the unit has a worker."""
    name = slug(re.split("[ .,]", words.strip())[0])
    return any(unit.side == BUGS and name in (short, slug(unit.title)) for short, unit in play.public.units.items())


@command(
    Kind.ORDER,
    "carry WHO brain:WHO",
    aliases=["capture"],
    examples=["carry a b1", "/carry w1 b1"],
    secret=_is_for_bugs,
)
def carry(play: DirtPlay, who: Who, brain: Who) -> None:
    """Have a suit or a worker go up to a Brain and pick it up. A suit captures it by leaving with `withdraw`."""
    prize, unit = brain.models[0], _activate_unless_setting_up(play, who)
    if role(play, prize) != "brain" or prize.off_table:
        raise Refusal(f"{brain.name} is not a Brain on the table. Name one.")
    if prize.carrier:
        raise Refusal(f"{prize.name} is already being carried. Kill its bearer, or use release.")
    if not (bearers := on_layer(_bearers(play, unit), prize.layer)):
        where = "below ground" if prize.below else "on the surface"
        raise Refusal(f"{who.name} has no free suit or worker {where}. Name a unit that has.")
    if play.state.turn and not any(_can_touch(play, element, prize) for element in bearers):
        if not _go_up_to(play, unit, prize):
            play.breach(
                f"{who.name} is not touching {prize.name}, and has no move left.", "capture", cure="Wait a turn"
            )
        elif not any(_can_touch(play, element, prize) for element in still_there(play, bearers)):
            play.say(f"{who.name} has not reached {prize.name} yet.")
            return
    bearers = _in_order_of_choice(play, still_there(play, bearers))
    bearer = max(bearers, key=lambda element: _can_touch(play, element, prize))
    play.change(prize, carrier=bearer.name)
    reveal(play, [bearer])
    announce(play, Ruling(verdict=f"{bearer.name} picks up {prize.name}.", rules=("capture",)), [bearer, prize])


def _go_up_to(play: DirtPlay, unit: Sequence[Element], brain: Element) -> bool:
    """Returns whether any had a move with which to try."""
    movers = [e for e in on_layer(unit, brain.layer) if not e.moved and move_factor(play, e)]
    if movers and brain.below:
        crawl(play, movers, way_to(play, movers[0], brain.tunnel_spot, brain.name), ends_move=False)
    elif movers:
        move = DirtMove(play, movers)
        make_move(move, move.into_contact([play.base(brain)]), ends_move=False)
    return bool(movers)


@command(Kind.ORDER, "release WHO", examples=["release a.3"])
def release(play: DirtPlay, who: Who) -> None:
    """Put down a Brain. Name it, or its bearer. This uses no activation."""
    held = [e for element in who.models for e in (element, *load_of(play, element)) if e.carrier]
    if not (brains := with_role(play, held, "brain")):
        raise Refusal(f"{who.name} is carrying no Brain. Name its bearer.")
    announce(play, f"Put down: {names(_set_down(play, brains[:1]))}.", brains[:1])


def follow_carriers(play: DirtPlay, before: DirtState) -> None:
    """A load goes wherever its carrier does, and is left where its carrier falls."""
    for element in [element for element in play.state.on_table() if element.carrier]:
        carrier, was = play.state.models.get(element.carrier), before.models.get(element.name, element)
        if not carrier or (was.fate and carrier.fate):
            # It has been revived without its carrier.
            _set_down(play, [element])
            continue
        if was.carrier and not was.fate and was.at == carrier.at != element.at:
            raise Refusal(f"{element.name} goes with {carrier.name}. Place that, or use unload or release first.")
        place = {"at": carrier.at, "below": carrier.below, "tunnel": carrier.tunnel}
        if any(getattr(element, field) != value for field, value in place.items()):
            play.change(element, **place)
        if carrier.fate:
            _set_down(play, [element])


COMMANDS = [load, unload, carry, release]
