"""The tables on the printed sheets."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from referee.chance.dice import Pool
from referee.common.wording import counted, listed
from referee.engine.audience import UMPIRE
from referee.engine.forces import squad_of
from referee.engine.kit import Panel, Row, row, those_that_hold, title_of
from referee.engine.parties import side_of, side_title
from referee.engine.speech import kind_named
from referee.geometry.notation import inches
from referee.rules.shockforce.book import BUGS, MI, Weapon
from referee.rules.shockforce.events.deck import card_title
from referee.rules.shockforce.events.entry_edge import entry_edge
from referee.rules.shockforce.scenario import Scoring
from referee.rules.shockforce.scoring import last_turn
from referee.rules.shockforce.setup.amendments import amended
from referee.rules.shockforce.state import ShockPlay

# What becomes of the extra dice, by the option in force. Under any other, there are none.
_EXTRA_DICE = {"kept": "", "unkept": ", and drop the lowest"}
_PENALTY = {"on": ", and drop the highest"}


def _dice(pool: Pool | None) -> str:
    """`4d6, best 3`, as few know the shorthand."""
    if not pool:
        return ""
    if pool.drop_highest or pool.bonus:
        return pool.in_words
    return f"{pool.count}d{pool.sides}" + (f", best {pool.kept}" if pool.drop_lowest else "")


def _length(length: float | None) -> str:
    return f'{length:g}"' if length else ""


def _reach(weapon: Weapon) -> str:
    return f"{weapon.minimum:g} to {_length(weapon.range)}" if weapon.minimum else _length(weapon.range)


def _specials(weapon: Weapon) -> list[str]:
    return those_that_hold(
        {
            f"{weapon.attacks} attacks": weapon.attacks > 1,
            "gains the stand-still die": weapon.steady,
            f"strikes up to {weapon.victims} models within {_length(weapon.radius)}": weapon.radius,
            "one shot": weapon.one_shot,
        }
    )


def weapon_in_words(weapon: Weapon) -> str:
    reach = [f"range {_reach(weapon)}"] if weapon.range else []
    return "; ".join([f"Attack {_dice(weapon.attack)}", *reach, *_specials(weapon)]) + "."


def _squad(play: ShockPlay, name: str) -> str:
    counts = Counter(squad_of(play, name).models)
    return listed(f"{count} {kind_named(play, kind, count)}" for kind, count in counts.items())


def models(play: ShockPlay, names: Sequence[str]) -> Panel:
    book, rows = play.book, []
    for name in names:
        kind = book.profiles[name]
        arms = ", ".join(title_of(weapon, book.weapons) for weapon in kind.weapons)
        numbers = (_length(kind.move), _dice(kind.defence), _dice(kind.mental), _length(kind.command))
        rows.append(
            row(f"{kind.glyph} {title_of(name, book.profiles)}", *numbers, arms, _length(kind.base), topic=name)
        )
    heads = ("Model", "Move", "Defence", "Mental", "Command radius", "Weapons", "Base")
    return Panel("Models", heads, rows, wide=True)


def weapons(play: ShockPlay, names: Sequence[str], profiles: Sequence[str]) -> Panel:
    book, rows = play.book, []
    carried = {weapon for kind in book.profiles.values() for weapon in kind.weapons}
    for name in names:
        weapon = book.weapons[name]
        pools = {kind: pool for kind, pool in weapon.attack_by.items() if kind in profiles}
        others = [f"{_dice(pool)} for a {kind_named(play, kind)}" for kind, pool in pools.items()]
        reach = _reach(weapon) or ("contact" if name in carried else "")
        cells = (title_of(name, book.weapons), reach, _dice(weapon.attack), "; ".join([*_specials(weapon), *others]))
        rows.append(row(*cells, topic=book.weapon_topic(name)))
    return Panel("Weapons", ("Weapon", "Range", "Attack", "Notes"), rows, wide=True)


def attacking(play: ShockPlay) -> Panel:
    rules, options = play.book.rules, play.state.options
    cases = (
        ("Stands still", rules.standing_still.dice, "attack", _EXTRA_DICE.get(options["stand-still"])),
        ("Soft cover", rules.cover.dice, "defence", _EXTRA_DICE.get(options["soft-cover"])),
        ("Out of cohesion", rules.cohesion.dice, "attack", _PENALTY.get(options["cohesion-penalty"])),
    )
    rows = [
        row(case, f"add {counted(dice, f'{roll} die', f'{roll} dice')}{then}")
        for case, dice, roll, then in cases
        if dice and then is not None
    ]
    lines = [
        "Both sides roll, and a higher attack kills. A shot that ties stops a moving bug. "
        "For 4d6, best 3, roll four dice and add up the highest three."
    ]
    if (still := rules.standing_still.dice) and options["stand-still"] == "kept":
        lines.append(f"Standing still turns 3d6, best 2 into {3 + still}d6, best {2 + still}.")
    see = ("attack", "standing-still", "cover", "cohesion", "stopping-bugs")
    return Panel("Attacking", rows=rows, lines=lines, see=see)


def _ways_in(play: ShockPlay) -> str:
    scenario = amended(play)
    zone, rule = scenario.deployment.get(MI), scenario.reinforcements.edge
    if not rule:
        return "an open hole"
    stretch = _length(play.book.rules.reinforcements.stretch)
    if rule in ("furthest", "opposite") and not (play.state.started_at or (zone and zone.edge)):
        return f"an open hole, or a {stretch} stretch of the edge {rule} from where the M.I. started"
    return f"an open hole, or a {stretch} stretch of the {entry_edge(play)} edge"


def _by_card(play: ShockPlay, effects: Sequence[str]) -> Iterator[str]:
    scenario = amended(play)
    plan, landings = scenario.reinforcements, [mark.name for mark in play.state.landmarks if mark.landing]
    if "shaking" in effects:
        yield f"At most {counted(plan.tankers, 'tanker')} may be in play."
    if "mech" in effects:
        yield f"Mechs come on by the {plan.mech_edge} edge, and at most {plan.mechs} may be in play."
    if vips := scenario.vips:
        runners, pursuers = _squad(play, vips.squad), _squad(play, vips.pursuers)
        yield f"On their card, {runners} run from {vips.hole} to {vips.refuge}, with {pursuers} and the Brain behind."
    if "ship" in effects:
        yield f"On its card, the ship lands at {listed(landings, 'or') if landings else 'the middle of the table'}."
    if scouts := scenario.scouts:
        yield f"A scout patrol needs {scouts.needs} or more, and is {_squad(play, scouts.squad)}."


def arrivals(play: ShockPlay, effects: Sequence[str]) -> Panel:
    plan, stock = play.scenario.reinforcements, play.state.options["warriors"]
    if not plan.table:
        return Panel("Arrivals", lines=list(_by_card(play, effects)))
    lines = [
        f"A squad is {_squad(play, plan.squad)}. The Bugs pick a different way in for each: {_ways_in(play)}.",
        f"There are only {stock} figures for them." if stock.isdigit() else "They never run out.",
        *_by_card(play, effects),
    ]
    heads = [f"Roll a d{len(plan.table)}", *(str(face) for face in range(1, len(plan.table) + 1))]
    return Panel("Arrivals", heads, [row("Bug squads", *plan.table)], lines, ("reinforcements", "vip-escape", "scouts"))


def _points(play: ShockPlay, side: str, scoring: Scoring) -> Iterator[Row]:
    aims: dict[str, Mapping[str, int]] = {
        "Killed": scoring.killed,
        **{f"Killed by a {kind_named(play, killer)}, extra": points for killer, points in scoring.killed_by.items()},
        "Flown out": scoring.evacuated,
        "Captured": scoring.captured,
        "Driven mad": scoring.maddened,
        "Killed by the missile": scoring.missile if play.viewer == UMPIRE else {},
    }
    for aim, points in aims.items():
        if points:
            yield row(side_title(play, side), aim, ", ".join(f"{kind_named(play, n)} {p}" for n, p in points.items()))
    if scoring.base and (base := amended(play).base):
        yield row(side_title(play, side), f"Holding {base} at the end", scoring.base)


def _length_of_game(play: ShockPlay) -> list[str]:
    """When the missile lands is the umpire's secret."""
    last = last_turn(play)
    if not play.scenario.missile:
        return [f"The game ends with turn {last}." if last else "The game has no last turn."]
    secret = [f"The missile lands at the end of turn {last}."] if last and play.viewer == UMPIRE else []
    return ["The umpire says when the game ends.", *secret]


def winning(play: ShockPlay, profiles: Sequence[str]) -> Panel:
    rows = [each for side, scoring in play.scenario.scoring.items() for each in _points(play, side, scoring)]
    alike: dict[str, list[str]] = {}
    for name in profiles if rows else ():
        if worth := play.book.profiles[name].counts_as:
            alike.setdefault(worth, []).append(kind_named(play, name))
    lines = [f"A {listed(names, 'or')} counts as a {kind_named(play, worth)}." for worth, names in alike.items()]
    see = ("scoring", "holding-the-base", "missile", "last-boarding")
    return Panel("Points", ("Side", "For each", "Points"), rows, [*lines, *_length_of_game(play)], see)


def set_up(play: ShockPlay) -> Panel:
    scenario = amended(play)
    lines = [
        f"The {side_title(play, side)} start "
        + (f"inside {zone.inside}." if zone.inside else f"within {inches(zone.depth)} of the {zone.edge} edge.")
        for side, zone in scenario.deployment.items()
    ]
    if not (play.state.turn or scenario.free_play or side_of(play, BUGS)):
        lines.append("The Bugs start with nothing on the table.")
    if most := scenario.reinforcements.most_holes:
        lines.append(f"There may be up to {counted(most, 'hole')}.")
    return Panel("Deployment", lines=lines)


def decks(play: ShockPlay) -> Panel:
    """For an umpire who would rather not cut out the cards."""
    if play.viewer != UMPIRE:
        return Panel("The decks")
    piles = {
        f"Events {number}": [card_title(play, card, with_roll=True) for card in section]
        for number, section in enumerate(play.scenario.events, start=1)
    }
    piles["Items"] = [play.book.items[name].title for name in play.scenario.items]
    rows = [
        row(pile, ", ".join(f"{count} × {title}" if count > 1 else title for title, count in Counter(cards).items()))
        for pile, cards in piles.items()
        if cards
    ]
    lines = ["Shuffle each pile by itself. Stack the events with the first pile on top."] if rows else []
    if "ship" in play.scenario.cards and play.state.options["last-ship"] == "never-last":
        lines.append("If the ship is the last card, shuffle that pile again.")
    return Panel("The decks", rows=rows, lines=lines)
