"""Every published probability, from the shots and draws that a real table gives."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from referee.chance.chits import Chit
from referee.engine.play import Play
from referee.rules.dirtside.combat.assault_rounds import Fight
from referee.rules.dirtside.combat.attacks import aim
from referee.rules.dirtside.combat.damage import Harm, harm_odds
from referee.rules.dirtside.combat.nuke_blasts import nuke_draw
from referee.rules.dirtside.combat.scatter import scatter_question
from tests.rules.dirtside.published import ON_VEHICLES
from tests.rules.dirtside.tables import Table

GUNS = """
ruleset = "dirtside"
[profiles.gunner]
like = "armed-warrior"
fire-control = "basic"
weapons = ["dffg-2"]
[profiles.marksman]
like = "combat-suit"
fire-control = "basic"
"""


def battle_of(table):
    return Play(table.game.ruleset, table.game.position.state)


def shot(table, weapon):
    battle = battle_of(table)
    made = aim(battle, battle.state.models["a.1"], battle.state.models["b.1"], weapon, False)
    assert not made.fault
    return made


def facing(firer, target, apart=3, *more, **arguments):
    return Table(f"add a {firer} 10,10", f"add b {target} 10,{10 + apart} facing s", *more, **arguments)


def pot_of(table):
    return table.game.ruleset.book.rules.chits.pot


def columns(table, draw):
    """In the order in which they were published."""
    odds = harm_odds(pot_of(table), draw)
    lesser = [Harm(damaged=d, immobilised=m, systems_down=t) for d, m, t in product([False, True], repeat=3)]
    kill = sum(chance for harm, chance in odds.items() if harm.kill)
    return [float(odds.get(harm, 0)) for harm in (Harm(firer_down=True), *lesser)] + [float(kill)]


def published(case):
    return pytest.approx(ON_VEHICLES[case][-1], abs=5.1e-7)


def test_the_pot_holds_119_chits():
    pot = pot_of(Table())
    assert len(pot) == 119
    for colour, counts in {"red": [5, 20, 15, 10], "yellow": [3, 10, 7, 5], "green": [3, 10, 7, 5]}.items():
        assert [pot.counts[Chit(colour, value)] for value in range(4)] == counts
    assert [pot.counts[Chit(name)] for name in ("boom", "mobility", "target", "firer")] == [5, 7, 5, 2]


@pytest.mark.parametrize(
    ("case", "firer", "weapon", "target", "apart", "turn"),
    [
        ("HEL/2 on Bug", "combat-suit", "hel-2", "worker", 30, 0),
        ("DFFG/2 close on Bug", "combat-suit", "dffg-2", "worker", 6, 0),
        ("DFFG/2 medium on Bug", "combat-suit", "dffg-2", "armed-warrior", 12, 0),
        ("DFFG/2 long on Bug", "combat-suit", "dffg-2", "unarmed-warrior", 18, 180),
        ("GMS/L on Bug", "combat-suit", "gms", "worker", 30, 0),
        ("IAVR on armour 2", "infantry", "iavr", "worker", 4, 0),
        ("IAVR on armour 2", "unarmed-warrior", "bug-iavr", "transport", 8, 0),
        ("HEL/3 on Suit", "armed-warrior", "hel-3", "combat-suit", 30, 0),
        ("HEL/3 on Suit", "armed-warrior", "hel-3", "command-suit", 30, 180),
        ("HEL/3 on transport front", "armed-warrior", "hel-3", "transport", 30, 45),
        ("HEL/3 on transport side", "armed-warrior", "hel-3", "transport", 30, 46),
        ("IAVR on Suit (APFC)", "unarmed-warrior", "bug-iavr", "combat-suit", 8, 0),
    ],
)
def test_a_shot_has_the_published_outcomes(case, firer, weapon, target, apart, turn):
    table = facing(firer, target, apart, f"rotate b {turn}")
    assert columns(table, shot(table, weapon).draw) == published(case)


@pytest.mark.parametrize("zone", ["outer", "middle"])
@pytest.mark.parametrize(("name", "profile"), [("Bug", "worker"), ("Suit", "combat-suit")])
def test_a_nuke_has_the_published_outcomes(zone, name, profile):
    table = Table(f"add b {profile} 10,10", options={"firer-chit": "cancels"})
    battle = battle_of(table)
    assert columns(table, nuke_draw(battle, battle.state.models["b.1"], zone)) == published(f"Nuke {zone} on {name}")


def blow(table, *, first=True):
    battle = battle_of(table)
    a, b = [battle.state.models["a.1"]], [battle.state.models["b.1"]]
    return Fight(battle, a, b, below=a[0].below)._blows(a, b, first=first)[0].draw


def test_a_blow_in_a_tunnel_has_the_outcomes_of_an_iavr():
    tunnel = ("hole h1 30,30", "tunnel h1 40,30", "bury a h1", "bury b h1")
    table = facing("combat-suit", "worker", 3, *tunnel)
    assert columns(table, blow(table)) == published("IAVR on armour 2")
    table = facing("armed-warrior", "combat-suit", 3, *tunnel)
    assert columns(table, blow(table)) == published("IAVR on Suit (APFC)")


WOOD, TOWN = "terrain woods rect 0,12.5 20,20", "terrain urban rect 0,12.5 20,20"


@pytest.mark.parametrize(
    ("firer", "weapon", "target", "terrain", "equal", "removed"),
    [
        ("infantry", "rifles", "infantry", [], 0.096995, 0.158952),
        ("armed-warrior", "apsw", "infantry", [], 0.164276, 0.372060),
        ("infantry", "rifles", "engineer", [], 0.047002, 0.061957),
        ("armed-warrior", "apsw", "engineer", [], 0.111807, 0.207783),
        ("armed-warrior", "apsw", "engineer", [WOOD], 0.055146, 0.089950),
        ("combat-suit", "dffg-2", "engineer", [], 0.055146, 0.089950),
        ("armed-warrior", "hel-3", "engineer", [], 0.004985, 0.006409),
        ("armed-warrior", "apsw", "engineer", [TOWN], 0.013987, 0.019977),
        ("infantry", "assault", "engineer", [], 0.082609, 0.109671),
        ("unarmed-warrior", "assault", "engineer", [], 0.179827, 0.380412),
    ],
)
def test_a_team_is_removed_as_often_as_published(firer, weapon, target, terrain, equal, removed):
    table = facing(firer, target, 3, *terrain)
    draw = blow(table) if weapon == "assault" else shot(table, weapon).draw
    odds, tougher = (harm_odds(pot_of(table), draw._replace(armour=draw.armour + more)) for more in (0, 1))
    assert set(odds) == {Harm(), Harm(kill=True)}
    assert float(odds[Harm(kill=True)]) == pytest.approx(removed, abs=1.1e-6)
    assert float(odds[Harm(kill=True)] - tougher[Harm(kill=True)]) == pytest.approx(equal, abs=5.1e-7)


# On a bug, and in soft cover; on a suit, and in soft cover; and a missile on a bug.
TO_HIT = {
    4: "3/20 7/120 1/8 7/144 3/8",
    6: "1/4 11/72 5/24 55/432 7/12",
    8: "7/20 133/480 7/24 133/576 11/16",
    10: "9/20 47/120 3/8 47/144 3/4",
    12: "13/24 71/144 11/24 361/864 19/24",
}


@pytest.mark.parametrize(
    ("die", "control", "apart"),
    [(4, "basic", 18), (6, "basic", 12), (8, "basic", 6), (10, "enhanced", 6), (12, "superior", 6)],
)
def test_the_chance_to_hit_is_as_published(tmp_path, die, control, apart):
    rules = tmp_path / "rules.toml"
    rules.write_text(GUNS.replace("basic", control) + f"[weapons.gms]\nguidance = {die}", encoding="utf-8")
    table = Table(
        *("add a marksman 10,10", f"add w worker 10,{10 + apart}", "add g gunner 30,10"),
        f"add s combat-suit 30,{10 + apart}",
        rules=[rules],
    )

    def hit(line):
        return table.ask(f"odds {line}")["shots"][0]["hit"]

    bug, suit, missile = hit("a w with dffg"), hit("g s"), hit("a w with gms")
    table.do(f"terrain woods rect 0,{9.5 + apart} 40,40")
    found = [bug, hit("a w with dffg"), suit, hit("g s"), missile]
    assert found == pytest.approx([float(Fraction(text)) for text in TO_HIT[die].split()])


def test_ortillery_scatters_as_published():
    question = scatter_question(battle_of(Table()), "Ortillery", "mi")
    inches = Counter(question.read(f"3 {far} {back}").distance for far in range(1, 9) for back in range(1, 7))
    assert inches == {0: 21, 1: 6, 2: 6, 3: 5, 4: 4, 5: 3, 6: 2, 7: 1}


def test_the_programs_own_scatter_has_the_same_spread():
    question = scatter_question(battle_of(Table()), "Ortillery", "mi")
    drifts = [question.default() for _ in range(2400)]
    inches = Counter(drift.distance for drift in drifts)
    assert [inches[distance] / 50 for distance in range(8)] == pytest.approx([21, 6, 6, 5, 4, 3, 2, 1], abs=1.2)
    assert {drift.bearing for drift in drifts} == set(range(0, 360, 30))


def test_the_programs_own_shots_kill_as_often_as_odds_says():
    table = Table("add a squad 20,10", "add w swarm 20,20", dice="auto")
    expected = (3 / 4 + 4 * 11 / 16) * 0.638688
    assert table.ask("odds a w")["expected"] == pytest.approx(expected, abs=1e-5)
    kills = 0
    for seed in range(25):
        table = Table("add a squad 20,10", "add w pack 20,20", "fire a w", dice="auto", seed=seed)
        kills += 10 - len(table.unit("w"))
    assert kills / 25 == pytest.approx(expected, abs=0.5)
