"""The tables on the printed sheets."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence

from referee.chance.ladder import shifted
from referee.common.wording import counted
from referee.engine.kit import Panel, Row, row, those_that_hold, title_of
from referee.engine.parties import side_title
from referee.mechanics.turns import turn_limit
from referee.rules.dirtside.book import BUGS, MI
from referee.rules.dirtside.combat.damage import ALL_COLOURS
from referee.rules.dirtside.combat.nuke_blasts import radii
from referee.rules.dirtside.state import DirtPlay
from referee.rules.dirtside.underground.random_tunnels import reach_of_network
from referee.rules.dirtside.units.elements import battle
from referee.rules.dirtside.units.profiles import BANDS, DirtProfile, DirtTerrain, Weapon


def _die(sides: int | None) -> str:
    return f"d{sides}" if sides else "none"


def _colours(colours: Sequence[str]) -> str:
    return "all" if len(colours) == len(ALL_COLOURS) else ", ".join(colours) or "none"


def _by_cover(in_the_open: Sequence[str], covers: Mapping[str, Sequence[str]], facts: Collection[str]) -> str:
    """The valid colours in the open, and in each of these kinds of cover that the game has."""
    lacking = those_that_hold({"dug in": "dug-in" not in facts, "in a town": "towns" not in facts})
    others = (f"{cover}, {_colours(valid)}" for cover, valid in covers.items() if cover not in lacking)
    return "; ".join([_colours(in_the_open), *others])


def has_sudden_victory(play: DirtPlay) -> bool:
    option = play.state.options["sudden-victory"]
    # Attacking Bugs begin with no hole to close.
    return option == "on" or (option == "scenario" and play.scenario.sudden_victory and battle(play).zone != "baseline")


def winning(play: DirtPlay) -> Panel:
    scenario, last = battle(play), turn_limit(play, play.scenario.turns)
    times = 4 if play.state.options["capture"] == "quadruple" else 2
    attacker = side_title(play, scenario.attacker) if scenario.attacker else ""
    lines = {
        "Add up the markers that each side holds. Each starting hole and each Brain on the table has one.": True,
        f"A Brain that the M.I. kill counts for them, and ×{times} if they carry it off.": True,
        f"The game ends with turn {last}.": last,
        f"The {attacker} attack, and may end it sooner.": attacker,
        "The M.I. win at once by closing every starting hole.": has_sudden_victory(play),
    }
    return Panel("Winning", lines=those_that_hold(lines), see=("victory", "objectives"))


def to_hit(play: DirtPlay, facts: Collection[str]) -> Panel:
    rules = play.book.rules
    rows = [
        row(grade.title(), *(_die(shifted(getattr(rules.fire_control, grade), -band)) for band in range(len(BANDS))))
        for grade in ("superior", "enhanced", "basic")
    ]
    second = rules.signature
    second_dice = {
        f"d{second.soft_cover} in soft cover": True,
        f"d{second.evading} evading": "evaders" in facts,
        f"d{second.dug_in} dug in": "dug-in" in facts,
        f"d{second.hull_down} hull down": True,
        f"d{second.turret_down} turret down": True,
    }
    lines = [
        "Beat the target's die. Moving more than half: one die lower. Damaged: one band further.",
        f"The target keeps the better of its own die and one more: {', '.join(those_that_hold(second_dice))}.",
    ]
    see = ("fire-control", "direct-fire", "signature", "postures", "directed-fire", "worker-contact")
    return Panel("To hit", ("Fire control", *(band.title() for band in BANDS)), rows, lines, see)


def chits(play: DirtPlay) -> Panel:
    pot = play.book.rules.chits
    rows = [row(colour.title(), *getattr(pot, colour)) for colour in ALL_COLOURS]
    lines = [
        "Add up the valid colours: equal to the armour damages, and more destroys. Put the chits back after each hit.",
        f"Specials: BOOM ({pot.boom}) destroys; mobility ({pot.mobility}) immobilises; target ({pot.target}) puts its "
        f"systems down; firer ({pot.firer}) voids the shot, and puts the firer's systems down.",
    ]
    return Panel("The pot of chits", ("Worth", "0", "1", "2", "3"), rows, lines, ("chits", "damage"))


def tests(play: DirtPlay, facts: Collection[str]) -> Panel:
    rules = play.book.rules
    nerve, reaction, nukes = rules.confidence, rules.reaction, rules.nukes
    bursts = {"the Bugs' first nuke, seen": nukes.seen, "unseen": nukes.unseen, "a later one": nukes.later}
    threats = {
        "Confidence": {
            "first casualty": nerve.first_casualty,
            "a quarter lost at once": nerve.quarter,
            "half lost": nerve.half,
            "leader lost": nerve.leader,
            "any other casualty": 0,
            **(bursts if "bug-nukes" in facts else {}),
        },
        "Reaction": {
            "to move Under Fire": reaction.vehicles,
            "a team doing so": reaction.infantry,
            "to advance Shaken": reaction.shaken,
            "under an overloaded Brain": reaction.overloaded,
        },
    }
    rows = [row(test, "; ".join(f"{why} +{threat}" for why, threat in some.items())) for test, some in threats.items()]
    lines = [
        "Roll the quality die, and beat leadership plus the highest threat. "
        "Failed confidence costs a level, or two on half that or less. A failed reaction cancels the action. "
        "Bugs never test confidence."
    ]
    return Panel("Tests", rows=rows, lines=lines, see=("confidence", "nerve", "reaction"))


def close_assault(play: DirtPlay) -> Panel:
    rule = play.book.rules.close_assault
    has_powered_bugs = any(kind.powered and kind.side == BUGS for kind in play.book.profiles.values())
    powered = f", or +{rule.stand_powered} against powered troops" if has_powered_bugs else ""
    rows = [
        row("Test", f"M.I. test reaction: Confident +0; Steady +{rule.steady}; Shaken +{rule.shaken}."),
        row("Charge", f'Up to twice the move, to within {rule.reach:g}". The defender loses his activation.'),
        row("Stand", f"M.I. defenders test confidence at +{rule.stand}{powered}."),
        row("Fight", "Both sides draw chits at once. See the table of other attacks."),
        row("Hold", f"M.I. test confidence at +{rule.after_round}, or +{rule.after_half_lost} with half lost."),
    ]
    lines = [
        "Fight and hold, round after round.",
        f'Whoever fails to stand or hold falls back half a move, and at least {rule.retreat:g}".',
    ]
    return Panel("Close assault", rows=rows, lines=lines, see=("close-assault", "tunnel-fights"))


def calling_fire(play: DirtPlay, facts: Collection[str]) -> Panel:
    rule = play.book.rules.spotting
    needs = {
        f"A nuke needs {rule.nuke_needs} or more.": "nuke-packs" in facts,
        f"Ortillery needs {rule.ortillery_needs} or more.": "ortillery" in facts,
    }
    heads = ("Leadership", *(str(grade) for grade in range(1, len(rule.dice) + 1)))
    return Panel("Calling fire", heads, [row("Die", *map(_die, rule.dice))], those_that_hold(needs), ("spotting",))


def _cost(play: DirtPlay, grade: str) -> str:
    rule = play.book.rules.movement
    return f"{rule.normal:g} ({rule.easy:g})" if grade == "easy" else f"{getattr(rule, grade):g}"


def _cost_in(play: DirtPlay, kind: DirtTerrain, mobility: str) -> str:
    if kind.crossing.get(mobility) == "barred":
        return "closed"
    return _cost(play, (kind.going or play.book.rules.movement.open).get(mobility, "normal"))


def going(play: DirtPlay, profiles: Sequence[str], terrain: Sequence[str]) -> Panel:
    book, rule, tunnels = play.book, play.book.rules.movement, play.book.rules.tunnels
    sides = {book.profiles[name].mobility: book.profiles[name].side for name in profiles}
    below = {BUGS: getattr(rule, tunnels.bugs), MI: getattr(rule, tunnels.humans)}
    seated = {book.profiles[name].mobility for name in profiles if book.profiles[name].seats}
    rows = [
        row("open", *(_cost(play, rule.open.get(mobility, "normal")) for mobility in sides)),
        row("tunnel", *("closed" if mobility in seated else below[side] for mobility, side in sides.items())),
        *(row(name, *(_cost_in(play, book.terrain[name], each) for each in sides), topic=name) for name in terrain),
    ]
    in_brackets = any("(" in cell for each in rows for cell in each.cells)
    lines = those_that_hold(
        {"In brackets: in travel mode, with no firing.": in_brackets, "A hole costs nothing.": True}
    )
    return Panel("Movement factors for an inch", ("Ground", *sides), rows, lines, ("movement",))


def _armour(kind: DirtProfile) -> str:
    if kind.infantry:
        return f"team, lost on {kind.armour}"
    notes = {kind.armour_type: kind.armour_type != "plain", "APFC": kind.apfc, "open top": kind.open_top}
    notes[f"sides {max(kind.armour - 1, 0)}"] = kind.weak_sides
    return ", ".join([str(kind.armour), *those_that_hold(notes)])


def _element(play: DirtPlay, name: str) -> Row:
    book, kind = play.book, play.book.profiles[name]
    dice, mounts = book.rules.signature.dice, Counter(title_of(weapon, book.weapons) for weapon in kind.weapons)
    arms = [f"{count} × {weapon}" if count > 1 else weapon for weapon, count in mounts.items()]
    return row(
        f"{kind.glyph} {title_of(name, book.profiles)}",
        f"{kind.move:g}\N{NO-BREAK SPACE}{kind.mobility}" if kind.move else "none",
        f'{kind.integrity:g}"' if kind.move else "",
        _armour(kind),
        not kind.infantry and _die(dice[min(kind.net_signature, len(dice)) - 1]),
        not kind.infantry and ", ".join(_die(sides) for sides in (kind.ecm, kind.pds) if sides),
        any(book.weapons[weapon].aimed for weapon in kind.weapons) and kind.fire_control.title(),
        ", ".join([*arms, *([counted(kind.nukes, "nuke")] if kind.nukes else [])]),
        kind.assault_chits or None,
        f'{kind.base:g}"',
        topic=name,
    )


def elements(play: DirtPlay, profiles: Sequence[str]) -> Panel:
    heads = ("Element", "Move", "Integrity", "Armour", "Die when shot at", "ECM, PDS", "Fire control", "Weapons")
    rows = [_element(play, name) for name in profiles if not play.book.profiles[name].stand_in]
    has_teams = any(play.book.profiles[name].infantry for name in profiles)
    lines = ["A team is lost when the valid chits of one hit reach its number."] if has_teams else []
    return Panel("Elements", (*heads, "Assault chits", "Base"), rows, lines, wide=True)


def _against_vehicles(weapon: Weapon, targets: Sequence[DirtProfile]) -> str:
    by_band = [_colours(weapon.colours(band)) for band in range(len(weapon.bands))]
    special = {
        "APFC": any(kind.apfc for kind in targets) and weapon.valid_on_apfc,
        "ablative": any(kind.armour_type == "ablative" for kind in targets) and weapon.valid_on_ablative,
        "reactive": any(kind.armour_type == "reactive" for kind in targets) and weapon.valid_on_reactive,
    }
    parts = [
        f"{weapon.chits}: {' / '.join(by_band) if len(set(by_band)) > 1 else by_band[0]}",
        *([" / ".join(f"×{scale:g}" for scale in weapon.scales)] if set(weapon.scales) != {1} else []),
        *(f"on {armour}, {_colours(colours)}" for armour, colours in special.items() if colours),
        *(f'at {band}, others within {s.within:g}" on {s.needs}+' for band, s in weapon.spills.items()),
    ]
    return "; ".join(parts)


def _weapon(play: DirtPlay, name: str, targets: Sequence[DirtProfile]) -> Row:
    weapon = play.book.weapons[name]
    roll = f"d{weapon.guidance} v ECM, PDS" if weapon.guidance else "fire control" if weapon.aimed else "no roll"
    ranges = " / ".join(f"{band:g}" for band in weapon.bands)
    vehicles = (f'{ranges}"', roll, _against_vehicles(weapon, targets)) if weapon.bands else ("", "", "")
    colours = _colours(weapon.infantry_valid) if weapon.infantry_valid else "as small arms"
    teams = f'{weapon.infantry_range:g}", {weapon.infantry_chits}: {colours}' if weapon.infantry_range else ""
    has_use = any(kind.infantry or kind.is_soft for kind in targets)
    return row(title_of(name, play.book.weapons), *vehicles, has_use and teams, topic=name)


def weapons(play: DirtPlay, names: Sequence[str], profiles: Sequence[str]) -> Panel:
    targets = [play.book.profiles[name] for name in profiles]
    heads = ("Weapon", "Close / medium / long", "To hit", "Chits, and valid colours", "At teams, with no roll")
    lines = ["For 2: red, draw two chits for each hit, and count only the red ones."]
    return Panel("Weapons", heads, [_weapon(play, name, targets) for name in names], lines, wide=True)


def _nuke_zones(play: DirtPlay, facts: Collection[str]) -> Iterator[tuple[str, str, str]]:
    rule, (inner, middle, outer) = play.book.rules.nukes, radii(play)
    edge = f"{rule.outer_chits}: {_by_cover(ALL_COLOURS, {'dug in': rule.dug_in}, facts)}"
    yield f'Nuke, to {inner:g}"', "destroyed", "destroyed"
    yield f'Nuke, to {middle:g}"', f"{rule.middle_chits}: all", "destroyed"
    yield f'Nuke, to {outer:g}"', edge, edge


def _shells(play: DirtPlay, facts: Collection[str]) -> Iterator[tuple[str, str, str]]:
    rule = play.book.rules.ortillery
    for name, shell in (("MAK", rule.mak), ("HEF", rule.hef)):
        yield (
            f'Ortillery, {name}, to {rule.radius:g}"',
            f"{rule.vehicle_chits}: {_by_cover(shell.vehicles, {'dug in': shell.vehicles_dug_in}, facts)}",
            f"{rule.infantry_chits}: {_by_cover(shell.infantry, {'dug in': shell.infantry_dug_in}, facts)}",
        )


def other_attacks(play: DirtPlay, profiles: Sequence[str], facts: Collection[str]) -> Panel:
    rules, has_teams = play.book.rules, any(play.book.profiles[name].infantry for name in profiles)
    assault, arms = rules.close_assault, rules.firefights
    has_shells = "ortillery" in facts
    first_round = {
        "in soft cover": assault.soft,
        **dict.fromkeys(("in a tunnel", "in a town", "dug in"), assault.dug_in),
    }
    under_fire = {"in soft cover": arms.soft, **dict.fromkeys(("in a town", "dug in"), arms.dug_in)}
    attacks = [
        (
            "Close assault",
            f"{assault.chits}: {_colours(assault.valid)}; on APFC, {_colours(assault.valid_on_apfc)}",
            f"assault chits: {_by_cover(assault.open, first_round, facts)}",
        ),
        ("Small arms", "", _by_cover(arms.open, under_fire, facts)),
        *(_nuke_zones(play, facts) if "nukes" in facts else ()),
        *(_shells(play, facts) if has_shells else ()),
    ]
    rows = [row(name, vehicles, has_teams and teams) for name, vehicles, teams in attacks if vehicles or has_teams]
    missions = play.state.options["ortillery"]
    lines = ["Only those with assault chits strike in a close assault, and cover counts only in its first round."]
    if has_shells and missions.isdecimal():
        lines.append(
            f"Ortillery may be called {counted(max(int(missions) - len(play.state.missions), 0), 'more time')}."
        )
    heads = ("Attack", "Chits on suits, bugs and vehicles", "Chits on teams")
    return Panel("Other attacks", heads, rows, lines, ("close-assault", "nukes", "ortillery"), wide=True)


def set_up(play: DirtPlay) -> Panel:
    scenario, reach = battle(play), play.book.rules.deployment.reach
    area = "anywhere in their own two thirds" if scenario.attacker == BUGS else f'within {reach:g}" of it'
    brains = {"below": "in tunnels", "on-table": "on the table", "anywhere": "on the table or off it"}
    lines = {
        f"The M.I. have the {scenario.baseline(MI)} edge, and start {area}.": True,
        "They may drop instead.": scenario.drop != "never",
        f"The Bugs have the {scenario.baseline(BUGS)} edge.": True,
        f'They start in tunnels within {reach_of_network(play):g}" of it, which are on their secret map.': True,
        f"Their Brains start {brains[scenario.brains]}.": True,
    }
    return Panel("Deployment", lines=those_that_hold(lines), see=("deployment", "drops", "tunnels"))


def markers(play: DirtPlay) -> Panel:
    rows = [
        row(marker.name, marker.worth or "face down", side_title(play, marker.holder) if marker.holder else "nobody")
        for marker in play.state.markers()
    ]
    lines = [
        f"{mine.name} lies {'in a tunnel' if mine.below else 'on the surface'}"
        + (f', and goes off when a human comes within {mine.trigger:g}".' if mine.trigger else ".")
        for mine in play.state.mines
    ]
    return Panel("Markers", ("Marker", "Worth", "Held by"), rows, lines, ("objectives", "bug-nukes"))
