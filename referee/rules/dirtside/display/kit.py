"""What a scenario can call for, and so what goes on its printed sheets."""

from collections.abc import Sequence

from referee.common.wording import counted, listed
from referee.engine.kit import Kit, Template, Token, in_book_order, those_that_hold
from referee.geometry.notation import compass
from referee.mechanics.turns import turn_limit
from referee.rules.dirtside.book import BUGS, MI
from referee.rules.dirtside.combat.nuke_blasts import radii
from referee.rules.dirtside.combat.nukes import nukes_left
from referee.rules.dirtside.display import panels
from referee.rules.dirtside.morale.confidence import has_morale, quality_die
from referee.rules.dirtside.state import DirtPlay, Element
from referee.rules.dirtside.underground.knowledge import is_found_going_down, is_shown_when_dead
from referee.rules.dirtside.units.elements import battle, role

_LEVELS = ("CO", "ST", "SH", "BR", "RO")
_KEY = "Confidence runs from COnfident through STeady, SHaken and BRoken to ROuted: cross off each level as it is lost."


def _profiles(play: DirtPlay) -> list[str]:
    """Every type of bug is listed, or the list would tell which are hidden."""
    present = {element.profile for element in play.state.models.values()}
    return [
        name
        for name, kind in play.book.profiles.items()
        if name in present or kind.side == BUGS or kind.basis == "yours" or play.scenario.free_play
    ]


def _has_bug_nukes(play: DirtPlay) -> bool:
    allowed = play.scenario.free_play or {"mines", "carriers"} & {*play.scenario.nukes}
    return bool(allowed or play.state.mines or any(element.nuke for element in play.state.on_table()))


def _has_nukes(play: DirtPlay, profiles: Sequence[str]) -> bool:
    return _has_bug_nukes(play) or any(play.book.profiles[name].nukes for name in profiles)


def _has_ortillery(play: DirtPlay) -> bool:
    return play.state.options["ortillery"] not in ("off", "0")


def _terrain(play: DirtPlay, profiles: Sequence[str]) -> list[str]:
    """What is on the table, and what fighting can make of it."""
    terrain = play.book.terrain
    present = list(terrain) if play.scenario.free_play else [piece.kind for piece in play.state.terrain]
    kinds, has_nukes = [terrain[name] for name in present], _has_nukes(play, profiles)
    burns = any(kind.flammable or kind.burning for kind in kinds)
    falls = any(kind.armour is not None or (kind.cover == "urban" and _has_ortillery(play)) for kind in kinds)
    made = those_that_hold({"crater": has_nukes, "fallout": has_nukes, "fire": burns, "smoke": burns, "ruins": falls})
    return in_book_order([*present, *made], terrain)


def _facts(play: DirtPlay, profiles: Sequence[str], terrain: Sequence[str]) -> list[str]:
    book, scenario = play.book, battle(play)
    kinds, is_free = [book.profiles[name] for name in profiles], scenario.free_play
    goings = [book.rules.movement.open, *(book.terrain[name].going or {} for name in terrain)]
    return [
        *(kind.mobility for kind in kinds),
        *those_that_hold(
            {
                "free-play": is_free,
                "meeting": not scenario.attacker,
                "bugs-attack": scenario.attacker == BUGS,
                "sudden-victory": panels.has_sudden_victory(play),
                "brains-may-stay-off": scenario.brains == "anywhere",
                "drop": scenario.drop != "never" or is_free or any(unit.dropped for unit in play.state.units.values()),
                "drop-roll": scenario.drop == "roll",
                "nukes": _has_nukes(play, profiles),
                "nuke-packs": any(kind.nukes for kind in kinds),
                "bug-nukes": _has_bug_nukes(play),
                "mines": "mines" in scenario.nukes or play.state.mines or is_free,
                "carriers": "carriers" in scenario.nukes or is_free,
                "ortillery": _has_ortillery(play),
                "headquarters": any(unit.headquarters for unit in play.state.units.values()) or is_free,
                "teams": any(kind.infantry for kind in kinds),
                "riflemen": any(kind.infantry and kind.weapons for kind in kinds),
                "engineers": any(kind.role == "engineer" for kind in kinds),
                "transports": any(kind.seats for kind in kinds),
                "evaders": any(kind.evades for kind in kinds),
                "designs": is_free or any(kind.size or kind.is_soft or kind.basis == "yours" for kind in kinds),
                "mounts": any(len(set(kind.weapons)) < len(kind.weapons) for kind in kinds),
                "dug-in": is_free or any(element.dug_in for element in play.state.on_table()),
                "towns": any(book.terrain[name].cover == "urban" for name in terrain),
                "travel": any(going.get(kind.mobility) == "easy" for going in goings for kind in kinds),
                "heights": any(book.terrain[name].raised for name in terrain),
                # These options may be left to the rules, so what counts is whether they are in force.
                "found-going-down=on": is_found_going_down(play),
                "shown-when-dead=on": is_shown_when_dead(play),
            }
        ),
    ]


def _record(play: DirtPlay, name: str, elements: Sequence[Element]) -> dict[str, str]:
    unit, state = play.state.units[name], play.state
    tunnels = ", ".join(dict.fromkeys(element.tunnel for element in elements if element.tunnel))
    if role(play, elements[0]) == "brain":
        under = [other for other in state.by_unit() if state.units[other].brain == name]
        worth = f"worth {elements[0].worth}" if elements[0].worth else ""
        return {"Tunnel": tunnels, "Command": f"over {listed(under)}" if under else "", "Notes": worth}
    nukes = sum(element.nuke + nukes_left(play, element) for element in elements)
    notes = {
        "command unit": unit.headquarters,
        "Under Fire": unit.under_fire,
        "overloaded": unit.overloaded,
        counted(nukes, "nuke"): nukes,
        f"digging {compass(unit.digging.bearing) if unit.digging else ''}": unit.digging,
    }
    quality = unit.quality if unit.side == MI else state.options["bug-quality"]
    return {
        "Tunnel": tunnels,
        "Quality": f"{quality} d{quality_die(play, name).sides}",
        "Leadership": str(unit.leadership),
        "Confidence": "\N{NO-BREAK SPACE}".join(_LEVELS[unit.confidence :]) if has_morale(play, name) else "",
        "Command": f"under {unit.brain}" if unit.brain else "",
        "Notes": ", ".join(those_that_hold(notes)),
    }


def _chits(play: DirtPlay) -> list[Token]:
    return [
        Token("!" if chit.value is None else str(chit.value), chit.kind)
        for chit, count in play.book.rules.chits.pot.counts.items()
        for _ in range(count)
    ]


def kit(play: DirtPlay) -> Kit:
    book, profiles = play.book, _profiles(play)
    weapons = in_book_order((weapon for name in profiles for weapon in book.profiles[name].weapons), book.weapons)
    terrain = _terrain(play, profiles)
    facts = _facts(play, profiles, terrain)
    templates = [
        *([Template("Nuke", radii(play))] if _has_nukes(play, profiles) else []),
        *([Template("Ortillery", [book.rules.ortillery.radius])] if _has_ortillery(play) else []),
        Template("Hole", [book.rules.holes.radius]),
    ]
    return Kit(
        things={"Elements": profiles, "Weapons": weapons, "Terrain": terrain},
        facts=facts,
        panels=[
            panels.winning(play),
            panels.to_hit(play, facts),
            panels.chits(play),
            panels.tests(play, facts),
            panels.close_assault(play),
            panels.calling_fire(play, facts),
            panels.going(play, profiles, terrain),
            panels.elements(play, profiles),
            panels.weapons(play, weapons, profiles),
            panels.other_attacks(play, profiles, facts),
        ],
        set_up=[panels.set_up(play), panels.markers(play)],
        records={name: _record(play, name, elements) for name, elements in play.state.by_unit().items()},
        records_key=_KEY,
        spare_lines={MI: 8 if play.scenario.free_play else 1, BUGS: 12},
        last_turn=turn_limit(play, play.scenario.turns),
        templates=templates,
        tokens={"The pot of chits.": _chits(play)},
        starred="nuke",
    )
