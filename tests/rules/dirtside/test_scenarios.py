"""The bundled scenarios: their networks, and whole games of each."""

import math
import re
import shutil
from collections import Counter

import pytest

from referee.files.scenarios import check_file
from referee.game.opening.catalogue import bundled_scenarios
from tests.files.writer import SAMPLES
from tests.rules.dirtside.tables import Table
from tests.umpire import Umpire

# The last turn, the holes, the mines, and how far south the tunnels may run.
SCENARIOS = {
    "bug-hunt": (12, 5, 1, 16),
    "counterattack": (10, 0, 0, 39),
    "meeting-engagement": (8, 3, 0, 32),
    "attack-defence": (10, 4, 0, 16),
}
SWARM, PACK = 12 * 15 + 4 * 152 + 4 * 40, 6 * 15 + 2 * 152 + 2 * 40
FIFTEEN = {armed: 10 * 15 + armed * 152 + (5 - armed) * 40 for armed in (2, 3)}
POINTS = {
    "bug-hunt": (5 * 1301 + 1000 + 150, 2 * SWARM + 2 * (12 * 15 + 152 + 80) + 6 * PACK + 500),
    "counterattack": (4 * 1301 + 80 + 218, 4 * SWARM + 2 * (16 * 15 + 2 * 152 + 80) + 2 * PACK + 500),
    "meeting-engagement": (3 * 1301, 3 * SWARM + 2 * FIFTEEN[3] + PACK + 250),
    "attack-defence": (4 * 1301 + 218, 2 * SWARM + 2 * FIFTEEN[2] + 4 * PACK + 500),
}


def xy(thing):
    return thing["x"], thing["y"]


def network(table):
    return tuple(tuple(map(xy, tunnel["ends"])) for tunnel in table.state["tunnels"])


def finish(table):
    for _ in range(20):
        table.defaults()
        if table.game.view.result:
            break
        table.do("next")
    return table.state


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_scenario_opens_legal_with_its_bugs_out_of_sight(name):
    table = Table(game=name)
    assert check_file(bundled_scenarios()[name]) == []
    assert table.ask("forces") == {"points": dict(zip(("mi", "bugs"), POINTS[name], strict=True)), "faults": []}
    shown = table.seen_by("public")
    assert ({model["side"] for model in shown["models"]}, shown["holes"], shown["mines"]) == ({"mi"}, [], [])
    assert (table.question, shown["turn"]) == (None, 0)


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_random_network_is_legal_and_new_each_time(name):
    _, hole_count, mine_count, southmost = SCENARIOS[name]
    layouts = set()
    for seed in range(3):
        table = Table(game=name, seed=seed)
        for _ in range(6):
            state, tunnels = table.state, network(table)
            holes = set(map(xy, state["holes"]))
            links = Counter(end for ends in tunnels if set(ends) <= holes for end in ends)
            assert (len(holes), len(state["mines"]), table.ask("forces")["faults"]) == (hole_count, mine_count, [])
            assert max(links.values(), default=0) <= 2
            assert all(0 <= x <= 72 and southmost <= y <= 48 for ends in tunnels for x, y in ends)
            layouts.add(tunnels)
            table.do("network random")
    assert len(layouts) == 18
    assert network(Table(game=name, seed=0)) in layouts


@pytest.mark.parametrize(
    ("settings", "units"),
    [
        ("attacker = 'mi'\nnetwork = { holes = 1 }", 12),
        ("attacker = 'mi'\nnetwork = { holes = 12 }\nbaselines = { mi = 'east' }", 4),
        ("table = { width = 12, depth = 12 }", 6),
        ("attacker = 'bugs'\nbaselines = { bugs = 'west' }", 12),
    ],
)
def test_a_random_network_is_legal_on_other_tables(tmp_path, settings, units):
    swarms = [f"{{ name = 'w{n}', mix = {{ worker = 4, armed-warrior = 1 }}, below = true }}" for n in range(units)]
    brains = [f"{{ name = 'b{n}', squad = 'brain', below = true }}" for n in range(math.ceil(units / 6))]
    path = tmp_path / "mine.toml"
    text = f"ruleset = 'dirtside'\ntitle = 'Mine'\n{settings}\nunits = [{', '.join(swarms + brains)}]"
    path.write_text(text, encoding="utf-8")
    table = Table(game=path)
    for _ in range(10):
        assert table.ask("network random; forces")["faults"] == []


def test_the_bug_side_lays_its_own_network():
    table = Table("view bugs", "network clear", game="meeting-engagement")
    assert (table.holes, network(table)) == ({}, ())
    assert "no tunnel to start in" in table.refused("next")
    table.do("hole h1 20,40", "hole h2 50,40", "tunnel h1 h2", "tunnel h1 10,45", "tunnel h2 60,45")
    assert table.ask("forces")["faults"] == []
    table.do("next")
    table.defaults()
    assert "The game has begun" in table.refused("network random")


@pytest.mark.parametrize(("roll", "may_march"), [(4, False), (5, True)])
def test_in_a_meeting_the_mi_must_drop_on_one_to_four(roll, may_march):
    assert Table("next", f"= {roll}", game="meeting-engagement").game.send("= march").ok is may_march


@pytest.mark.parametrize(("name", "drops"), [("attack-defence", True), ("bug-hunt", False), ("counterattack", False)])
def test_attacking_mi_may_drop_except_in_a_bug_hunt(name, drops):
    assert ("Where does Alpha drop" in (Table("next", game=name).question or "")) is drops


@pytest.mark.parametrize("dice", ["auto", "table"])
@pytest.mark.parametrize("name", SCENARIOS)
def test_next_and_the_defaults_alone_finish_a_game(name, dice):
    state = finish(Table("view public", game=name, dice=dice, options={"opportunity-fire": "on"}))
    assert (state["over"], state["turn"]) == (True, SCENARIOS[name][0])


class Players:
    """Each unit takes the first order on its list that is accepted."""

    def __init__(self, table, units):
        self.table, self.units, self.scores = table, units, set()

    def attempt(self, *lines):
        for line in lines:
            reply = self.table.game.send(line)
            assert "fault of its own" not in reply.text, line
            if reply.ok:
                self.table.defaults()
                self.scores.add(tuple(self.table.game.view.score.values()))
                return

    def play_a_turn(self):
        for name in self.units:
            view = self.table.game.view
            if unit := next((unit for unit in view.units if unit.name == name), None):
                (self.human if unit.side == "mi" else self.bug)(view, unit)
        self.attempt("next")

    @staticmethod
    def nearest(unit, places):
        return sorted(places, key=lambda name: math.dist(places[name], unit.models[0].at))

    def enemies(self, view, unit):
        others = (other for other in view.units if other.side != unit.side and other.models[0].layer == "surface")
        return self.nearest(unit, {other.name: other.models[0].at for other in others})[:2]

    def prizes(self, view, unit):
        return self.nearest(unit, {m["name"]: xy(m) for m in view.more["objectives"] if m["holder"] != unit.side})

    def human(self, view, unit):
        name, holes = (
            unit.name,
            self.nearest(unit, {h.name: h.at for h in view.fixtures if h.look == "opening" and not h.hidden}),
        )
        if unit.models[0].layer == "below":
            self.attempt(f"exit {name}")
        if name == "g":
            self.attempt(*(f"demolish g {hole}" for hole in holes[:1]))
        if prizes := [prize for prize in self.prizes(view, unit) if not prize.startswith("b")]:
            self.attempt(f"enter {name} {prizes[0]}" if prizes[0] in holes else f"move {name} to {prizes[0]}")
        elif enemies := self.enemies(view, unit):
            self.attempt(f"move {name} to {enemies[0]}")
        self.attempt(*(f"fire {name} {enemy}" for enemy in self.enemies(view, unit)))

    def bug(self, view, unit):
        """The first two dig their own way up and make for the markers. The others go for the enemy."""
        name, enemies = unit.name, self.enemies(view, unit)
        if name not in ("w1", "w2"):
            self.attempt(*(f"{verb} {name} {enemy}" for enemy in enemies for verb in ("charge", "fire")))
        elif view.turn < 4:
            self.attempt(*(f"dig {name} {way}" for way in ("s", "", "se", "sw")), f"move {name} to h1")
        elif view.turn == 4:
            self.attempt(f"open {name}; exit {name}")
        else:
            self.attempt(*(f"move {name} to {prize}" for prize in self.prizes(view, unit) if prize.startswith("o")))
            self.attempt(*(f"fire {name} {enemy}" for enemy in enemies))


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_whole_game_in_which_both_sides_move_fight_dig_and_score(name):
    table = Table("next", game=name, dice="auto", seed=3, options={"opportunity-fire": "on"})
    players = Players(table, ["a", "w1", "b", "w2", "c", "w3", "g"])
    table.defaults()
    for _ in range(7):
        players.play_a_turn()
    state, log = finish(table), "\n".join(entry.text for entry in table.game.log)
    for event in (
        r"^\w+ \([a-e]\) moves",
        r"\bw\d.* moves? ",
        r"^Destroyed: .*\n[A-Z]\w+ fires at ",
        r"\bw\d.* fires at ",
        r"^w1 digs",
        r"^w1 opens",
        r"^The (M.I.|Bugs) take",
    ):
        assert re.search(event, log, re.MULTILINE), event
    assert state["over"]
    assert len(players.scores) > 1
    assert f"{max(state['score'].values())} to {min(state['score'].values())}" in table.game.view.result


def test_a_format_1_scenario_plays_to_its_end():
    assert check_file(SAMPLES / "dirtside-scenario.toml") == []
    table = Table(game=SAMPLES / "dirtside-scenario.toml")
    assert (table.at("w1.1"), table.state["mines"][0]["below"]) == (pytest.approx((23, 16)), True)
    state = finish(table)
    assert (state["over"], state["turn"], state["score"]) == (True, 3, {"mi": 0, "bugs": 3 + 1 + 2 + 1 + 2 + 1})


def test_a_format_1_save_resumes_at_its_question_and_plays_on(tmp_path):
    table = Umpire(shutil.copy(SAMPLES / "dirtside.referee", tmp_path), seed=None, dice=None)
    with table.game:
        assert (table.game.notices, table.state["turn"]) == ([], 2)
        assert "Tunnel fight" in table.question
        table.do("= kill 2", "dice auto")
        state = finish(table)
        assert (state["over"], state["score"]) == (True, {"mi": 3, "bugs": 1 + 2 + 1 + 2 + 1})
        # Four workers dig 2" in each of the three turns.
        assert table.at("w5.1") == (32, 22 - 3 * 2)
