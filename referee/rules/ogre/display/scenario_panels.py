"""A scenario's own tables, for the printed sheets."""

from collections.abc import Iterator, Mapping
from itertools import groupby

from referee.common.wording import counted, listed
from referee.engine.kit import Panel, row, those_that_hold
from referee.engine.parties import side_title
from referee.geometry.hexes import WAYS
from referee.rules.ogre.asking import faces_in_words
from referee.rules.ogre.scenario import Army, OgreScenario, Tally, Test
from referee.rules.ogre.setup.variants import count_of, last_turn, played_scenario
from referee.rules.ogre.state import OgrePlay
from referee.rules.ogre.units.labels import mix_named

_FACES = [str(face) for face in range(1, 7)]
_COUNTED: Mapping[Tally, str] = {
    "attackers": "attackers left",
    "escaped": "attackers escaped",
    "ogres": "Ogres left",
    "ogres-escaped": "Ogres escaped",
    "defenders": "defenders left",
    "defence-strength": "attack strength left to the defence",
    "posts": "command posts left",
    "posts-destroyed": "command posts destroyed",
    "strength-destroyed": "of the attacker's attack strength destroyed",
    "craters-covered": "craters in range of a working howitzer",
}


def tallies_named(scenario: OgreScenario) -> set[Tally]:
    return {name for test in (*scenario.ends, *scenario.victory.values()) for name in (*test.at_least, *test.at_most)}


def _in_words(test: Test) -> str:
    terms = [
        *(f"{least} or more {_COUNTED[name]}" for name, least in test.at_least.items()),
        *(f"{f'{most} or fewer' if most else 'no'} {_COUNTED[name]}" for name, most in test.at_most.items()),
    ]
    return listed(terms) if terms else "otherwise"


def winning(play: OgrePlay) -> Panel:
    scenario, last, seats = played_scenario(play), last_turn(play), play.state.seats
    rows = [row(level.title, _in_words(level)) for level in scenario.victory.values()]
    ends = [f"with {_in_words(test)}" for test in scenario.ends]
    by_strength = "strength-destroyed" in tallies_named(scenario)
    valued = [kind for kind in play.book.profiles.values() if kind.worth]
    attackers = [army.title or side for side, army in scenario.sides.items() if army.role == "attacker"]
    order = ", then ".join(side_title(play, side) for side in seats)
    lines = {
        "Take the first result that holds." if rows else "The most points win.": True,
        f"The game ends {listed([*([f'after turn {last}'] if last else []), *ends], 'or')}.": last or ends,
        **{f"A {kind.title} counts as {kind.worth} attack strength.": by_strength for kind in valued},
        f"The attacking side is {listed(attackers)}.": attackers and "attackers" in tallies_named(scenario),
        f"The order of play is {order}.": play.state.turn or not scenario.exercise,
    }
    return Panel("Winning", rows=rows, lines=those_that_hold(lines), see=("victory" if rows else "points",))


def drops(play: OgrePlay) -> Panel:
    rule = play.book.rules.drops

    def fall(face: int) -> str:
        return "disperses" if face >= rule.disperses else f"drifts {face}" if face <= rule.drifts else "lands"

    rows = [row("Drop", *map(fall, range(1, 7))), row("Drift", *(way.upper() for way in WAYS))]
    lines = ["Roll a second die for the way of a drift. If a platoon disperses, roll again for each squad."]
    return Panel("Drops", ("Die", *_FACES), rows, lines, ("drops", "close-combat"))


def emergence(play: OgrePlay) -> Panel:
    if not (plan := played_scenario(play).emergence):
        return Panel("Emergence")
    table = play.book.rules.emergence.table
    rows = [row(f"{2 * third + 1} or {2 * third + 2}", *table[6 * third : 6 * third + 6]) for third in range(3)]
    first = [mix_named(play, plan.opening)] if plan.opening else []
    first += [f"{plan.drawn} drawn from it blind"] if plan.drawn else []
    runs = groupby(range(1, 7), key=lambda face: plan.later[face - 1])
    by_die = "; ".join(f"{count} on {faces_in_words(list(faces))}" for count, faces in runs)
    later = f"roll a die for how many to draw: {by_die}" if len(set(plan.later)) > 1 else f"draw {plan.later[0]}"
    is_played = not played_scenario(play).sides[plan.side].automatic
    chosen = listed(play.book.profiles[name].title or name for name in plan.placed)
    lines = {
        "Roll two dice for each arrival: the first gives the row, and the second the column.": True,
        **{f"{crater} is in the table more than once.": table.count(crater) > 1 for crater in table},
        f"The cup holds {mix_named(play, plan.cup)}. While it is empty, nothing comes.": True,
        f"Turn 1 brings {listed(first)}. On each later turn, {later}.": True,
        "Their player may take fewer.": is_played and plan.up_to,
        f"On turn 1 he chooses the crater for each {chosen}.": is_played and plan.placed,
        "A Swarm's step out of its crater is its move. Arrivals may fire that turn.": True,
        "A Swarm that cannot leave its crater dies.": plan.blocked == "dies",
    }
    return Panel("Emergence Table", ("Dice", *_FACES), rows, those_that_hold(lines), ("emergence", "improved-tactics"))


def waves(play: OgrePlay) -> Panel:
    if not (exercise := played_scenario(play).exercise):
        return Panel("Waves")
    rows = []
    for name, wave in exercise.waves.items():
        mixes = [mix_named(play, mix) for mix in wave.choices.values()]
        rows.append(row(name.title(), "; or ".join([*mixes, *([f"{wave.points} points"] if wave.points else [])])))
    entries = ", ".join(f"{face} is {hex}" for face, hex in enumerate(exercise.entries, start=1))
    return Panel("Waves", rows=rows, lines=[f"Roll a die for the entry point: {entries}."], see=("waves", "entry"))


def radio(play: OgrePlay) -> Panel:
    if not (exercise := played_scenario(play).exercise):
        return Panel("Radio")
    rows = [row(face, mix_named(play, mix) if mix else "nothing") for face, mix in enumerate(exercise.calls, start=1)]
    prize = f"{mix_named(play, exercise.sole_prize)} instead" if exercise.sole_prize else ""
    counters = count_of(play, "counters", 0)
    turns = f"from turn {exercise.first_call} to turn {exercise.post_turns}"
    lines = {
        f"The command post in {exercise.post} answers {turns}.": True,
        f"A player who is alone beside it gets {prize or f'{exercise.sole_times} times as many'}.": True,
        f"There are {counted(counters, 'counter')} of each type.": counters,
    }
    return Panel("Radio", ("Die", "Reinforcements"), rows, those_that_hold(lines), ("radio",))


def _terms(play: OgrePlay, army: Army) -> Iterator[str]:
    if (limits := army.allowance) and (limits.armour or limits.squads) and not play.state.turn:
        spending = {f"{limits.armour:g} on armour": limits.armour, f"{limits.squads} on squads": limits.squads}
        yield f"The roster is one choice of forces: it may spend {listed(those_that_hold(spending))}."
    if any(placing.aim for placing in army.units) and not play.state.turn:
        yield "Its targets are suggestions: each platoon may be aimed elsewhere."
    if any(placing.dealt for placing in army.units) and not (army.covered or play.state.turn):
        yield "The counters on the map were dealt to their hexes at random. For another game, deal them again."
    if limits and limits.last_row:
        yield f"It sets up no further south than row {limits.last_row:02}."
    if limits and limits.forward_row:
        yield f"At most {limits.forward_strength} attack strength may start from row {limits.forward_row:02} southward."
    if limits and limits.post_in:
        yield f"Its command post stands in {listed(limits.post_in, 'or')}."
    if army.enters:
        yield f"It comes on from the {army.enters} edge."
    if army.leaves:
        yield f"{'Only its Ogres' if army.only_ogres_leave else 'It'} may escape by the {army.leaves} edge."
    if army.boats_from > 1:
        yield f"Its boats may land from turn {army.boats_from}."
    if army.nukes:
        line = f", west of column {army.nukes_west_of:02}" if army.nukes_west_of else ""
        yield f"It has {counted(army.nukes, 'buried nuke')}{line}."


def set_up(play: OgrePlay) -> Panel:
    scenario = played_scenario(play)
    terms = {side: " ".join(_terms(play, army)) for side, army in scenario.sides.items()}
    rows = [row(scenario.sides[side].title or side, text) for side, text in terms.items() if text]
    lines = [f"Nothing may go south of row {scenario.last_row:02}."] if scenario.last_row else []
    return Panel("Deployment", rows=rows, lines=lines)
