"""Laying out a scenario, and writing the table back as one."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, groupby

from pydantic import ValidationError

from referee.common.errors import Refusal
from referee.common.faults import Faults, KeyPath
from referee.common.wording import listed, quoted
from referee.engine.audience import PUBLIC, UMPIRE
from referee.engine.book import Side, require
from referee.engine.hex_table import lay_map
from referee.engine.parties import side_of, side_title
from referee.geometry.hex_map import require_neighbours
from referee.rules.ogre.badlands.covers import starts_covered
from referee.rules.ogre.badlands.nukes import bury_at_set_up
from referee.rules.ogre.book import TREADS
from referee.rules.ogre.exercise_t.entry_points import require_entry_points
from referee.rules.ogre.exercise_t.waves import seat
from referee.rules.ogre.scenario import Army, OgreScenario, Placing
from referee.rules.ogre.setup.variants import army_of, count_of, played_scenario, variants_on, varied
from referee.rules.ogre.state import OgrePlay, OgreState, Player
from referee.rules.ogre.units.labels import mix_in_words
from referee.rules.ogre.units.new_units import can_share_a_unit, recruit
from referee.rules.ogre.units.positions import craters, set_down


def seated_sides(state: OgreState) -> Mapping[str, Side]:
    players = {name: state.players[name] for name in state.seats}
    return {name: Side.model_construct(title=each.title, colours=(each.colour,)) for name, each in players.items()}


def prepare(play: OgrePlay, faults: Faults) -> None:
    for name in play.scenario.offers:
        with faults.at("offers"):
            require(name, play.book.options, "option")
    before = len(faults)
    variants = {name: _read_variant(play, name, faults) for name in play.scenario.variants}
    if len(faults) > before:
        return
    lay_out(play, faults)
    # A variant repeats the rest of the file, and so would repeat its faults.
    if len(faults) == before:
        for name, scenario in variants.items():
            _check_names(play, scenario, faults, "variants", name)


def _read_variant(play: OgrePlay, name: str, faults: Faults) -> OgreScenario:
    with faults.at("variants", name):
        require(name, play.book.options, "option")
    try:
        return varied(play.scenario, (name,))
    except ValidationError as invalid:
        for error in invalid.errors():
            unknown = error["type"] == "extra_forbidden"
            message = "There is no such key" if unknown else error["msg"].removeprefix("Value error, ").rstrip(".")
            faults.add(f"{message}. Write it as in the rest of the scenario.", "variants", name, *error["loc"])
        return play.scenario


def lay_out(play: OgrePlay, faults: Faults) -> None:
    scenario, maps = played_scenario(play), play.book.maps
    _check_names(play, scenario, faults)
    if not play.state.hex_map:
        name = scenario.map if scenario.map in maps else next(iter(maps))
        lay_map(play, maps[name].sheet().but(last_row=scenario.last_row), name)
    for side, army in scenario.sides.items():
        if side in (PUBLIC, UMPIRE):
            faults.add(f"{quoted(side)} names a view. Give the side another name.", "sides", side)
        player = Player(title=army.title or side.title(), colour=army.colour)
        play.update(players={**play.state.players, side: player}, seats=(*play.state.seats, side))
        _deploy(play, side, army, faults)
    if scenario.exercise:
        with faults.at("options", "players"):
            for _ in range(count_of(play, "players", 0) - len(scenario.sides)):
                seat(play)
        with faults.at("exercise", "entries"):
            require_entry_points(play)
    if scenario.emergence and not set(play.book.rules.emergence.table) & set(craters(play)):
        faults.add("No hex of the Emergence Table is a crater on this map. Change the table, or the map.", "emergence")
    if not play.state.seats:
        cure = "Set players to 1 or more" if scenario.exercise else "Add a section such as [sides.defence]"
        faults.add(f"There is nobody to play. {cure}.", "sides")


def _check_names(play: OgrePlay, scenario: OgreScenario, faults: Faults, *within: str) -> None:
    for path, what, names, known in _named(play, scenario):
        with faults.at(*within, *path):
            for name in names:
                require(name, dict.fromkeys(known), what)


def _real_profiles(play: OgrePlay) -> list[str]:
    return [name for name, kind in play.book.profiles.items() if not kind.stand_in]


def _named(play: OgrePlay, scenario: OgreScenario) -> Iterator[tuple[KeyPath, str, Iterable[str], Collection[str]]]:
    """Wherever the scenario names something: the place, what it is, the names given, and those that exist."""
    book, profiles = play.book, _real_profiles(play)
    yield ("map",), "map", [scenario.map], book.maps
    for name, level in scenario.victory.items():
        yield ("victory", name, "winner"), "side", filter(None, [level.winner]), scenario.sides
    for side, army in scenario.sides.items():
        for number, placing in enumerate(army.units):
            yield ("sides", side, "units", number), "profile", placing.of, profiles
        if allowance := army.allowance:
            ogres = [name for name in profiles if book.profiles[name].kind == "ogre"]
            yield ("sides", side, "allowance"), "profile", allowance.also, profiles
            yield ("sides", side, "allowance"), "Ogre", allowance.ogres, ogres
    if emergence := scenario.emergence:
        yield ("emergence", "side"), "side", [emergence.side], scenario.sides
        yield ("emergence", "cup"), "profile", emergence.cup, profiles
        yield ("emergence", "opening"), "profile in the cup", emergence.opening, set(emergence.cup)
        yield ("emergence", "placed"), "profile in the cup", emergence.placed, set(emergence.cup)
    if exercise := scenario.exercise:
        yield ("exercise", "calls"), "profile", chain(*exercise.calls, exercise.sole_prize), profiles
        yield ("exercise", "stripped"), "weapon", exercise.stripped, book.weapons.keys() - {TREADS}
        for name, wave in exercise.waves.items():
            yield ("exercise", "waves", name), "profile", chain(*wave.choices.values()), profiles


def _deploy(play: OgrePlay, side: str, army: Army, faults: Faults) -> None:
    hands = play.streams.shuffled([placing.of for placing in army.units if placing.dealt], "secret")
    dealt, known = iter(hands), set(_real_profiles(play))
    for number, placing in enumerate(army.units):
        mix = next(dealt) if placing.dealt else placing.of
        # An unknown profile has been reported with the other names.
        if known.issuperset(mix):
            with faults.at("sides", side, "units", number):
                _place(play, side, placing.but(of=mix))
    with faults.at("sides", side, "passes"):
        for hexside in army.passes:
            require_neighbours(play.board.grid, hexside)
    with faults.at("sides", side, "nukes-among"):
        for hex in army.nukes_among:
            play.board.grid.checked(hex)
    with faults.at("sides", side, "allowance", "post-in"):
        for hex in army.allowance.post_in if army.allowance else ():
            play.board.grid.checked(hex)
    with faults.at("sides", side, "nukes-at"):
        bury_at_set_up(play, side, army)


def _place(play: OgrePlay, side: str, placing: Placing) -> None:
    """A unit whose squads stand apart is listed once for each hex."""
    name, state = placing.name, play.state
    hex, aim = (play.board.grid.checked(each) if each else "" for each in (placing.at, placing.aim))
    if name in state.units and state.units[name].side != side:
        raise Refusal(f"Another side already has a unit called {name}. Choose another name.")
    whole = [*(piece.profile for piece in state.on_table(name)), *placing.of]
    if not can_share_a_unit(play, whole):
        raise Refusal(f"Only squads can share a unit, and {name} has {mix_in_words(whole)}. Give each its own name.")
    if placing.aboard:
        require(placing.aboard, {piece.unit: piece for piece in side_of(play, side)}, "earlier unit of this side")
    pieces = recruit(play, side, name, placing.of, aim=aim, covered=starts_covered(play, side, placing.of[0]))
    if placing.aboard:
        carrier = state.on_table(placing.aboard)[0]
        play.change_all(pieces, carrier=carrier.name, hex=carrier.hex, at=carrier.at)
    elif hex:
        set_down(play, pieces, hex)
    unit = play.state.units[name]
    dressed = unit.but(title=placing.title or unit.title, colour=placing.colour or unit.colour)
    play.update(units={**play.state.units, name: dressed})


def follow_options(play: OgrePlay, before: OgreState) -> None:
    """When an option changes the map, the players or the forces, lays those out again."""
    was = OgrePlay(play.ruleset, before)
    old, new = played_scenario(was), played_scenario(play)
    reseated = count_of(play, "players", 0) != count_of(was, "players", 0)
    if not reseated and _layout(new) == _layout(old):
        return
    if before.turn and not play.scenario.free_play:
        cure = "Use join for a late player" if reseated else "Start a new game with it"
        raise Refusal(f"That option changes the set-up, and the game has begun. {cure}.")
    faults, same_map = Faults(), (new.map, new.last_row) == (old.map, old.last_row)
    if same_map and not reseated and list(new.sides) == list(old.sides):
        changed = [side for side, army in new.sides.items() if army.units != old.sides[side].units]
        _redeploy(play, changed, faults)
        news = f"Laid out afresh: {listed(side_title(play, side) for side in changed)}."
    else:
        play.update(units={}, models={}, nukes=(), players={}, seats=(), awards=())
        if not same_map:
            play.update(hex_map=None, arranged=())
        lay_out(play, faults)
        news = "The scenario is laid out afresh."
    if faults:
        raise Refusal(f"The scenario cannot be laid out with that option. {faults[0].message}")
    play.say(news, "warning")


def _redeploy(play: OgrePlay, sides: Sequence[str], faults: Faults) -> None:
    state = play.state
    play.update(
        units={name: unit for name, unit in state.units.items() if unit.side not in sides},
        models={name: piece for name, piece in state.models.items() if play.side(piece) not in sides},
        nukes=tuple(nuke for nuke in state.nukes if nuke.side not in sides),
    )
    for side in sides:
        _deploy(play, side, army_of(play, side), faults)


def _layout(scenario: OgreScenario) -> object:
    return scenario.map, scenario.last_row, [(side, army.units) for side, army in scenario.sides.items()]


def as_scenario(play: OgrePlay, scenario: OgreScenario) -> OgreScenario:
    """The variants that are on are written in. Those that would replace the new map or forces are left out."""
    played, plain = played_scenario(play), _layout(play.scenario)
    kept = {
        name: changes
        for name, changes in scenario.variants.items()
        if name not in variants_on(play) and _layout(varied(play.scenario, (name,))) == plain
    }
    own = {field: getattr(scenario, field) for field in ("title", "summary", "options", "map", "house_rules")}
    return played.but(
        **own,
        last_row=play.board.sheet.last_row,
        sides={side: _as_army(play, side) for side in _sides_to_write(play)},
        variants=kept,
        offers=(*played.offers, *variants_on(play)),
    )


def _sides_to_write(play: OgrePlay) -> Sequence[str]:
    """None are written if the `players` option would seat the same players again."""
    state = play.state
    as_seated = len(state.seats) == count_of(play, "players", 0) and not state.on_table() and not state.nukes
    return () if as_seated and not played_scenario(play).sides else state.seats


def _as_army(play: OgrePlay, side: str) -> Army:
    player = play.state.players[side]
    live = tuple(nuke.hex for nuke in play.state.nukes if nuke.side == side and not nuke.spent)
    return army_of(play, side).but(
        title=player.title, colour=player.colour, units=tuple(_placings(play, side)), nukes_at=live, nukes=len(live)
    )


def _placings(play: OgrePlay, side: str) -> Iterator[Placing]:
    """Carriers come before what they carry."""
    pieces = sorted(side_of(play, side), key=lambda piece: bool(piece.carrier))
    for (name, hex, aim, carrier), some in groupby(pieces, lambda p: (p.unit, p.hex, p.aim, p.carrier)):
        unit = play.state.units[name]
        yield Placing(
            name=name,
            of=tuple(piece.profile for piece in some),
            at=None if carrier else hex or None,
            aim=aim or None,
            aboard=play.state.models[carrier].unit if carrier else None,
            title=unit.title,
            colour=None if unit.colour == play.state.players[side].colour else unit.colour,
        )
