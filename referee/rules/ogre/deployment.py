"""Laying out a scenario, and writing the table back as one."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from pydantic import ValidationError

from referee.common.errors import Refusal
from referee.common.faults import Faults, KeyPath
from referee.common.wording import quoted
from referee.engine.audience import PUBLIC, UMPIRE
from referee.engine.book import require
from referee.engine.forces import require_profile
from referee.engine.hex_table import lay_map
from referee.rules.ogre.book import CRATER
from referee.rules.ogre.movement import set_down
from referee.rules.ogre.muster import recruit
from referee.rules.ogre.nukes import may_lie_in
from referee.rules.ogre.pieces import forces
from referee.rules.ogre.scenario import Army, OgreScenario, Placing
from referee.rules.ogre.state import Battle, Nuke, OgreState, Player
from referee.rules.ogre.terms import count_of, terms, variants_on, varied
from referee.rules.ogre.waves import seat
from referee.table.board import require_neighbours

_Check = Callable[[str], object]


def prepare(battle: Battle, faults: Faults) -> None:
    for name in battle.scenario.offers:
        with faults.at("offers"):
            require(name, battle.book.options, "option")
    if sum(_variant_is_sound(battle, name, faults) for name in battle.scenario.variants) == len(
        battle.scenario.variants
    ):
        lay_out(battle, faults)


def _variant_is_sound(battle: Battle, name: str, faults: Faults) -> bool:
    before = len(faults)
    with faults.at("variants", name):
        require(name, battle.book.options, "option")
    try:
        varied(battle.scenario, (name,))
    except ValidationError as invalid:
        for error in invalid.errors():
            message = (
                error["msg"]
                .removeprefix("Value error, ")
                .replace("Extra inputs are not permitted", "There is no such key")
            )
            faults.add(
                f"{message.rstrip('.')}. Write it as in the rest of the scenario.", "variants", name, *error["loc"]
            )
    return len(faults) == before


def lay_out(battle: Battle, faults: Faults) -> None:
    scenario, maps = terms(battle), battle.book.maps
    with faults.at("map"):
        require(scenario.map, maps, "map")
    name = scenario.map if scenario.map in maps else next(iter(maps))
    lay_map(battle, maps[name].sheet().but(last_row=scenario.last_row), name)
    for side, orders in scenario.sides.items():
        if side in (PUBLIC, UMPIRE):
            faults.add(f"{quoted(side)} names a view. Give the side another name.", "sides", side)
        player = Player(title=orders.title or side.title(), colour=orders.colour)
        battle.update(players={**battle.state.players, side: player}, seats=(*battle.state.seats, side))
        _deploy(battle, side, orders, faults)
    with faults.at("options", "players"):
        for _ in range(count_of(battle, "players", 0) if scenario.exercise else 0):
            seat(battle)
    if not battle.state.seats:
        faults.add("There is nobody to play. Add a section such as [sides.defence].", "sides")
    for path, check, names in _named(battle, scenario):
        with faults.at(*path):
            for each in names:
                check(each)


def _named(battle: Battle, scenario: OgreScenario) -> Iterator[tuple[KeyPath, _Check, Sequence[str]]]:
    """Wherever the scenario names something that must exist."""

    def a_profile(name: str) -> None:
        require_profile(battle, name)

    def a_side(name: str) -> None:
        require(name, battle.state.players, "side")

    a_hex = battle.board.grid.checked
    for name, level in scenario.victory.items():
        yield ("victory", name, "winner"), a_side, [level.winner] if level.winner else []
    for side, orders in scenario.sides.items():
        yield ("sides", side, "passes"), lambda each: require_neighbours(battle.board.grid, each), orders.passes
        if allowance := orders.allowance:
            yield ("sides", side, "allowance"), a_profile, [*allowance.ogres, *allowance.also]
    if plan := scenario.emergence:
        yield ("emergence", "side"), a_side, [plan.side]
        yield ("emergence", "cup"), a_profile, [*plan.cup, *plan.opening, *plan.placed]
    if exercise := scenario.exercise:
        yield ("exercise", "entries"), a_hex, [*exercise.entries, exercise.post]
        yield ("exercise", "calls"), a_profile, [name for mix in (*exercise.calls, exercise.sole_prize) for name in mix]
        for name, wave in exercise.waves.items():
            yield ("exercise", "waves", name), a_profile, [each for mix in wave.choices.values() for each in mix]


def _deploy(battle: Battle, side: str, orders: Army, faults: Faults) -> None:
    grid, dealt = battle.board.grid, [placing.of for placing in orders.units if placing.dealt]
    hands = iter(battle.streams.shuffled(dealt, "secret"))
    for number, placing in enumerate(orders.units):
        with faults.at("sides", side, "units", number):
            hex, aim = (grid.checked(each) if each else "" for each in (placing.at, placing.aim))
            mix = next(hands) if placing.dealt else placing.of
            covered = orders.covered and not any(
                battle.book.profiles.get(n) and battle.book.profiles[n].kind == "post" for n in mix
            )
            pieces = recruit(battle, side, placing.name, mix, aim=aim, covered=covered)
            if placing.aboard:
                require(placing.aboard, battle.state.by_unit(), "earlier unit")
                carrier = battle.state.on_table(placing.aboard)[0]
                battle.change_all(pieces, carrier=carrier.name, hex=carrier.hex, at=carrier.at)
            elif hex:
                set_down(battle, pieces, hex)
            unit = battle.state.units[placing.name]
            dressed = unit.but(title=placing.title or unit.title, colour=placing.colour or unit.colour)
            battle.update(units={**battle.state.units, placing.name: dressed})
    with faults.at("sides", side, "nukes-at"):
        _bury(battle, side, orders)


def _bury(battle: Battle, side: str, orders: Army) -> None:
    """Those with no hex of their own go where the attacker may well pass, and clear of their own side's units."""
    board, own = battle.board, [piece.hex for piece in forces(battle, side) if piece.hex]
    legal = [hex for hex in board.grid.hexes if may_lie_in(battle, side, hex) and board.terrain.get(hex) != CRATER]
    clear = [
        hex for hex in legal if orders.nukes and min((board.grid.distance(hex, each) for each in own), default=2) == 2
    ]
    hexes, choices = [board.grid.checked(hex) for hex in orders.nukes_at], clear or legal or board.grid.hexes
    hexes += [choices[battle.streams.below(len(choices), "secret")] for _ in range(orders.nukes - len(hexes))]
    start = len(battle.state.nukes) + 1
    nukes = (Nuke(name=f"n{number}", side=side, hex=hex) for number, hex in enumerate(hexes, start))
    battle.update(nukes=(*battle.state.nukes, *nukes))


def follow_options(battle: Battle, before: OgreState) -> None:
    """An option that changes the map, the players or the forces lays the scenario out again."""
    was = Battle(battle.ruleset, before)
    players = count_of(battle, "players", 0) != count_of(was, "players", 0)
    if not players and (variants_on(battle) == variants_on(was) or _layout(terms(battle)) == _layout(terms(was))):
        return
    if before.turn and not battle.scenario.free_play:
        cure = "Use join for a late player" if players else "Start a new game with it"
        raise Refusal(f"That option changes the set-up, and the game has begun. {cure}.")
    battle.state, faults = OgreState(width=0, depth=0, turn=before.turn, options=battle.state.options), Faults()
    lay_out(battle, faults)
    if faults:
        raise Refusal(f"The scenario cannot be laid out with that option. {faults[0].message}")
    battle.say("The scenario is laid out afresh.", "warning")


def _layout(scenario: OgreScenario) -> object:
    return scenario.map, scenario.last_row, [(side, orders.units) for side, orders in scenario.sides.items()]


def as_scenario(battle: Battle, scenario: OgreScenario) -> OgreScenario:
    """The variants that are on are written in. Those that would replace the new map or forces are left out."""
    played, state = terms(battle), battle.state
    sides = {
        side: orders.but(
            units=tuple(_placings(battle, side)),
            nukes_at=(live := tuple(nuke.hex for nuke in state.nukes if nuke.side == side and not nuke.spent)),
            nukes=len(live),
        )
        for side, orders in played.sides.items()
    }
    plain = _layout(battle.scenario)
    kept = {
        name: changes
        for name, changes in scenario.variants.items()
        if name not in variants_on(battle) and _layout(varied(battle.scenario, (name,))) == plain
    }
    own = {field: getattr(scenario, field) for field in ("title", "summary", "options", "map", "house_rules")}
    last_row = battle.board.sheet.last_row
    return played.but(
        **own, last_row=last_row, sides=sides, variants=kept, offers=(*played.offers, *variants_on(battle))
    )


def _placings(battle: Battle, side: str) -> Iterator[Placing]:
    """Carriers come before what they carry."""
    pieces = sorted(forces(battle, side), key=lambda piece: bool(piece.carrier))
    for (name, hex, aim, carrier), some in groupby(pieces, lambda p: (p.unit, p.hex, p.aim, p.carrier)):
        unit = battle.state.units[name]
        yield Placing(
            name=name,
            of=tuple(piece.profile for piece in some),
            at=None if carrier else hex or None,
            aim=aim or None,
            aboard=battle.state.models[carrier].unit if carrier else None,
            title=unit.title,
            colour=None if unit.colour == battle.state.players[side].colour else unit.colour,
        )
