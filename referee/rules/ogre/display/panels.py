"""The tables of the base game, for the printed sheets."""

import math
from collections.abc import Sequence
from itertools import groupby

from referee.common.wording import listed
from referee.engine.kit import Panel, Row, row, those_that_hold, title_of
from referee.rules.ogre.book import TREADS, ratio_of
from referee.rules.ogre.combat.results_table import X
from referee.rules.ogre.setup.variants import played_scenario
from referee.rules.ogre.state import OgrePlay
from referee.rules.ogre.units.profiles import CLEAR_GROUND, OgreProfile, TerrainRule


def parts_of(play: OgrePlay, profile: str) -> dict[str, int]:
    """Less any that the scenario strips from its Ogres."""
    kind, exercise = play.book.profiles[profile], played_scenario(play).exercise
    stripped = exercise.stripped if exercise and kind.kind == "ogre" else ()
    return {part: count for part, count in kind.parts.items() if count and part not in stripped}


def can_be_disabled(kind: OgreProfile) -> bool:
    """A D takes a squad from infantry, and destroys a Tarantuloid."""
    return not (kind.is_squad or kind.frail)


def results(play: OgrePlay, profiles: Sequence[str]) -> Panel:
    columns = play.book.rules.results.columns
    order = sorted(columns, key=ratio_of)
    rows = [row(face, *(columns[column][face - 1].replace("-", "–") for column in order)) for face in range(1, 7)]
    kinds = [play.book.profiles[name] for name in profiles]
    effects = {
        "disables": any(map(can_be_disabled, kinds)),
        "costs infantry a squad": any(kind.is_squad for kind in kinds),
        "destroys a Tarantuloid": any(kind.frail for kind in kinds),
    }
    lines = [
        "Set attack against defence, and round down to a column. X destroys, and – does nothing. "
        f"D {listed(those_that_hold(effects), 'or')}."
    ]
    return Panel("Combat results", ("Die", *order), rows, lines, ("results", "disabling", "infantry", "swarms"))


def _unit(play: OgrePlay, name: str) -> Row:
    book, kind, scenario = play.book, play.book.profiles[name], played_scenario(play)
    is_ogre, is_bought = kind.kind == "ogre", any(army.allowance for army in scenario.sides.values())
    parts = [f"{count} {part}" for part, count in parts_of(play, name).items()]
    seats = [f"carries {kind.seats}"] if kind.seats else []
    move = f"{kind.move}, then {kind.second_move}" if kind.second_move else kind.move
    return row(
        f"{kind.glyph} {title_of(name, book.profiles)}",
        kind.attack or None,
        kind.range or None,
        not is_ogre and kind.defence,
        f"{move} {kind.mobility}" if kind.move else "",
        ", ".join([*parts, *seats]),
        is_bought and (kind.cost or None),
        not (scenario.victory or is_ogre) and (kind.points or None),
        topic=name,
    )


def units(play: OgrePlay, profiles: Sequence[str]) -> Panel:
    rows = [_unit(play, name) for name in profiles if not play.book.profiles[name].stand_in]
    heads = ("Unit", "Attack", "Range", "Defence", "Move", "Has", "Cost", "Points")
    lines = ["On the rosters, 3/4 D2 M2 is attack 3, range 4, defence 2 and move 2."]
    return Panel("Units", heads, rows, lines, wide=True)


def weapons(play: OgrePlay, names: Sequence[str]) -> Panel:
    book, by_points, rows = play.book, not played_scenario(play).victory, []
    has_cruise_missiles = any(book.weapons[name].cruises for name in names)
    for name in names:
        part = book.weapons[name]
        numbers = (
            part.attack,
            part.range,
            part.defence,
            by_points and part.points,
            has_cruise_missiles and part.intercepts,
        )
        rows.append(row(title_of(name, book.weapons), *(number or None for number in numbers), topic=name))
    return Panel("Weapons", ("Weapon", "Attack", "Range", "Defence", "Points", "Intercepts on"), rows)


def _speeds(kind: OgreProfile) -> str:
    """The fewest treads that give each speed."""
    full = kind.parts[TREADS]
    bands = groupby(range(full, 0, -1), key=lambda left: math.ceil(kind.move * left / full))
    return ", ".join(f"{speed} with {min(treads)}+" for speed, treads in bands)


def ogres(play: OgrePlay, profiles: Sequence[str]) -> Panel:
    book, dice = play.book, play.book.rules.ramming.ogre_dice
    kinds = [book.profiles[name] for name in profiles]
    rows = [
        row(kind.title, _speeds(kind), kind.size, dice.get(max((s for s in dice if s <= kind.size), default=0), 0))
        for kind in kinds
        if kind.kind == "ogre"
    ]
    tolls = [f"{kind.title} {kind.ram_toll}" for kind in kinds if kind.kind == "armour" and kind.ram_toll != 1]
    hits = [str(face) for face, result in enumerate(book.rules.tread_attacks.hits, start=1) if result == X]
    lines = [
        f"Treads are hit on {listed(hits, 'or')}.",
        f"Treads lost by ramming: {', '.join([*tolls, 'other armour 1'])}.",
    ]
    heads = ("Ogre", "Move, by treads left", "Size", "Ram dice")
    return Panel("Ogres", heads, rows, lines, ("ogres", "tread-attacks", "ramming"))


def blasts(play: OgrePlay) -> Panel:
    rule = play.book.rules.cruise_missiles
    armour = {f"Armour, defence {defence}": columns for defence, columns in enumerate(rule.armour, start=1)}
    targets = {
        "GEV, or defence 0": rule.soft,
        **armour,
        "Infantry": rule.squads,
        "Ogre's part, road": rule.parts,
        "Town, forest": rule.fires,
    }
    reach = max(map(len, targets.values()))
    rows = [row(what, *columns, *("" for _ in range(reach - len(columns)))) for what, columns in targets.items()]
    heads = ("Hexes away", *(str(ring) for ring in range(1, reach + 1)))
    lines = ["A higher defence takes the last row for armour."]
    return Panel("A cruise missile's blast", heads, rows, lines, ("cruise-missiles",))


def _effect(kind: TerrainRule, mobility: str) -> str:
    if mobility in kind.barred:
        return "closed"
    effects = {
        str(kind.cost.get(mobility, 1)): kind.lies == CLEAR_GROUND.lies,
        "stops": mobility in kind.stops,
        "may be disabled": mobility in kind.disables,
        "may stick": mobility in kind.sticks,
        "first step only": mobility in kind.first_step,
        "one more hex": mobility in kind.speeds,
    }
    return ", ".join(those_that_hold(effects)) or "–"


def terrain(play: OgrePlay, names: Sequence[str], profiles: Sequence[str]) -> Panel:
    book, rows = play.book, []
    kinds = [book.profiles[name] for name in profiles]
    mobilities = list(dict.fromkeys(kind.mobility for kind in kinds if kind.move))
    has_blasts = any(book.weapons[part].cruises for kind in kinds for part in kind.parts)
    for name in names:
        kind = book.terrain[name]
        cover = {
            f"infantry ×{kind.infantry_cover}": kind.infantry_cover > 1,
            f"others ×{kind.cover}": kind.cover > 1,
            f"+{kind.blast_cover} from a blast": has_blasts and kind.blast_cover,
            f"infantry +{kind.infantry_blast_cover} from a blast": has_blasts and kind.infantry_blast_cover,
        }
        effects = (_effect(kind, mobility) for mobility in mobilities)
        rows.append(row(f"{kind.glyph} {name}", *effects, ", ".join(those_that_hold(cover)), topic=name))
    lines = ["A clear hex costs 1 to enter."]
    return Panel(
        "Terrain", ("Cost to enter", *mobilities, "Defence"), rows, lines, ("movement", "hazards", "cliffs"), wide=True
    )
