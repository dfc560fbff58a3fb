"""What a scenario can call for, and so what goes on its printed sheets."""

from collections.abc import Iterator, Sequence

from referee.engine.kit import Kit, Token, in_book_order, those_that_hold
from referee.engine.views import Track
from referee.geometry.hex_map import SLOPE
from referee.rules.ogre.book import CRATER, RUBBLE, TREADS
from referee.rules.ogre.display import panels, scenario_panels
from referee.rules.ogre.setup.variants import is_on, last_turn, played_scenario
from referee.rules.ogre.state import OgrePlay


def _on_sale(play: OgrePlay, kind: str) -> list[str]:
    """The ordinary counters of a kind. One with weapons of its own is printed only once someone has it."""
    profiles = play.book.profiles.items()
    return [name for name, each in profiles if each.kind == kind and each.cost and not (each.parts or each.frail)]


def _to_come(play: OgrePlay) -> Iterator[str]:
    """The profiles that may yet arrive or be bought. A covered side's are all listed, so as to tell nothing."""
    scenario, is_set_up = played_scenario(play), not play.state.turn
    for army in scenario.sides.values():
        if army.covered or (is_set_up and army.allowance and army.allowance.armour):
            yield from ("inf", *_on_sale(play, "armour"))
        if is_set_up and army.drops:
            yield from (name for name, kind in play.book.profiles.items() if kind.is_squad)
    if scenario.emergence:
        yield from scenario.emergence.cup
    if exercise := scenario.exercise:
        waves = exercise.waves.values()
        mixes = [*exercise.calls, exercise.sole_prize, *(mix for wave in waves for mix in wave.choices.values())]
        yield from (name for mix in mixes for name in mix)
        if is_on(play, "engineer") or any(wave.points for wave in waves):
            yield from ("inf", *_on_sale(play, "armour"))


def _profiles(play: OgrePlay) -> list[str]:
    present = {*(piece.profile for piece in play.state.models.values()), *_to_come(play)}
    return [
        name
        for name, kind in play.book.profiles.items()
        if name in present or kind.basis == "yours" or (play.scenario.free_play and not kind.stand_in)
    ]


def _parts(play: OgrePlay, profiles: Sequence[str]) -> list[str]:
    parts = (part for name in profiles for part in panels.parts_of(play, name))
    return in_book_order(parts, play.book.weapons)


def _terrain(play: OgrePlay, parts: Sequence[str]) -> list[str]:
    """What is on the map, and what fighting can make of it."""
    book, present = play.book, play.board.kinds
    blasts = any(book.weapons[part].cruises for part in parts)
    burns = any(book.terrain[kind].burns for kind in present)
    made = those_that_hold({CRATER: blasts, RUBBLE: blasts and burns, SLOPE: play.board.heights})
    return in_book_order(book.terrain if play.scenario.free_play else [*present, *made], book.terrain)


def _facts(play: OgrePlay, profiles: Sequence[str], parts: Sequence[str], terrain: Sequence[str]) -> list[str]:
    book, scenario = play.book, played_scenario(play)
    kinds, armies, emergence = [book.profiles[name] for name in profiles], scenario.sides.values(), scenario.emergence
    has_squads, tallies = any(kind.is_squad for kind in kinds), scenario_panels.tallies_named(scenario)
    return those_that_hold(
        {
            "free-play": scenario.free_play,
            "gev-rules": is_on(play, "gev"),
            "ogres": any(kind.kind == "ogre" for kind in kinds),
            "tanks": any(kind.kind == "armour" and kind.move for kind in kinds),
            "superheavies": any(kind.massive for kind in kinds),
            "second-move": any(kind.second_move for kind in kinds),
            "disables": any(map(panels.can_be_disabled, kinds)),
            "squads": has_squads,
            "special-squads": any(army.drops for army in armies) and sum(kind.is_squad for kind in kinds) > 1,
            "riders": has_squads and any(kind.seats and kind.kind != "boat" for kind in kinds),
            "boats": any(kind.kind == "boat" for kind in kinds),
            "swarms": any(kind.frail for kind in kinds),
            "posts": any(kind.kind == "post" for kind in kinds),
            "anti-personnel": any(book.weapons[part].anti_personnel for part in parts),
            "cruise-missiles": any(book.weapons[part].cruises for part in parts),
            "hazards": any(book.terrain[kind].disables or book.terrain[kind].sticks for kind in terrain),
            "cliffs": play.board.heights or scenario.free_play,
            "zones": any(army.allowance and army.allowance.forward_row for army in armies),
            "drops": any(army.drops for army in armies),
            "aimed-at-empty-hexes": any(army.drops and not army.aims_anywhere for army in armies),
            "solitaire": any(army.automatic for army in armies),
            "covers": any(army.covered for army in armies),
            "hidden-route": any(army.passes for army in armies),
            "nukes": play.state.nukes,
            "emergence": emergence,
            "hemmed-in-fight": emergence and emergence.blocked == "fights",
            "free-attack": emergence and emergence.free_attack,
            "exercise": scenario.exercise,
            "levels": scenario.victory,
            "ends-with-a-side": "defenders" in tallies,
            "craters-count": "craters-covered" in tallies,
        }
    )


def _blank_records(play: OgrePlay) -> dict[str, list[Track]]:
    """Each player of Exercise T has an Ogre to come."""
    book, exercise = play.book, played_scenario(play).exercise
    mixes = [mix for wave in exercise.waves.values() for mix in wave.choices.values()] if exercise else []
    ogres = in_book_order((name for mix in mixes for name in mix if book.profiles[name].kind == "ogre"), book.profiles)
    return {
        f"{player.title}: {book.profiles[name].title}": [
            Track(part, count, count, book.profiles[name].factors if part == TREADS else book.weapons[part].factors)
            for part, count in panels.parts_of(play, name).items()
        ]
        for player in play.state.players.values()
        for name in ogres
    }


def _tarantuloids(play: OgrePlay) -> dict[str, list[Token]]:
    """Ogre has no counters for them, and those in the cup must all feel alike."""
    scenario, profiles = played_scenario(play), play.book.profiles
    if not (plan := scenario.emergence):
        return {}
    placed = [name for placing in scenario.sides[plan.side].units for name in placing.of]
    piles = {"For the cup.": plan.cup, "For the map.": placed}
    return {
        caption: [Token(profiles[name].glyph, profiles[name].factors) for name in names]
        for caption, names in piles.items()
        if names
    }


def kit(play: OgrePlay) -> Kit:
    scenario, profiles = played_scenario(play), _profiles(play)
    parts = _parts(play, profiles)
    terrain = _terrain(play, parts)
    everyone = dict.fromkeys(play.state.players, 8) if scenario.exercise or scenario.free_play else {}
    return Kit(
        things={"Units": profiles, "Weapons": parts, "Terrain": terrain},
        facts=_facts(play, profiles, parts, terrain),
        panels=[
            panels.results(play, profiles),
            scenario_panels.drops(play),
            scenario_panels.winning(play),
            scenario_panels.emergence(play),
            scenario_panels.waves(play),
            scenario_panels.radio(play),
            panels.weapons(play, parts),
            panels.ogres(play, profiles),
            panels.blasts(play),
            panels.units(play, profiles),
            panels.terrain(play, terrain, profiles),
        ],
        set_up=[scenario_panels.set_up(play)],
        records={piece.unit: {"Target": piece.aim} for piece in play.state.on_table() if piece.aim and not piece.hex},
        blank_records=_blank_records(play),
        spare_lines={scenario.emergence.side: 10} if scenario.emergence else everyone,
        tokens=_tarantuloids(play),
        last_turn=last_turn(play) or None,
    )
