"""No file causes a crash, and any that passes `check` can be played."""

import copy
import random
import tomllib

import pytest
import tomlkit

from referee.files.folders import bundled
from referee.files.scenarios import check_file
from tests.files.writer import SAMPLES
from tests.umpire import Umpire

SCENARIO = (SAMPLES / "scenario.toml").read_text(encoding="utf-8")
RULES = (SAMPLES / "house-rules.toml").read_text(encoding="utf-8")
PRINTED = tomllib.loads((bundled("rulesets") / "shock-force.toml").read_text(encoding="utf-8"))

ODD_VALUES = [0, 1, -1, 0.001, 24, 1000, 1e300, float("nan"), True, False, "", " ", "1d2", "1,1", "0,0", "mi", "bugs"]
ODD_VALUES += ["trooper", "ship", "h1", "a", "\x00", "é", [], [[]], ["1,1", "9,9", "1,1"], [1, 2], {}, {"like": "a"}]
ODD_RULES = {
    "zero moves": "[profiles.warrior]\nmove = 0\n[profiles.trooper]\nmove = 0\n[profiles.commander]\nmove = 0",
    "no weapons": "".join(f"[profiles.{name}]\nweapons = []\n" for name in ("warrior", "commander", "tanker", "ship")),
    "one die": "[weapons.rifle]\nattack = 'd2'\n[profiles.mg]\nmental = 'd2'\n[profiles.warrior]\ndefence = 'd2'",
    "big bases": "[profiles.tanker]\nbase = 24\n[profiles.ship]\nbase = 24\n[profiles.warrior]\nbase = 5",
    "no reach": "[weapons.rifle]\nrange = 0\n[weapons.flame]\nradius = 0\n[profiles.commander]\ncommand = 0",
}


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


def with_odd_values(text, chance):
    data = tomllib.loads(text)
    for _ in range(chance.randint(1, 2)):
        holder, key = chance.choice(list(places(data)))
        if chance.random() < 0.2:
            del holder[key]
        else:
            holder[key] = copy.deepcopy(chance.choice(ODD_VALUES))
    return tomlkit.dumps(data)


def with_slips(text, chance):
    at = chance.randrange(len(text))
    return text[:at] + chance.choice(["", *"\"'[]{}=,.#\n\\ 0“"]) + text[at + chance.randint(0, 3) :]


def with_odd_rules(chance):
    """Values that are each legal somewhere, swapped about within a section."""
    rules = {}
    for section in chance.sample(["profiles", "weapons", "terrain", "rules", "squads", "items"], 3):
        name = chance.choice(list(PRINTED[section]))
        donor = PRINTED[section][name if section == "rules" else chance.choice(list(PRINTED[section]))]
        key = chance.choice(list(donor))
        value = chance.choice([0, 1, donor[key]]) if type(donor[key]) in (int, float) else donor[key]
        rules[section] = {name: {key: value}}
    return tomlkit.dumps(tomllib.loads(SCENARIO) | {"house-rules": rules})


def play_through(umpire, turns):
    """Every unit tries to close with the enemy and attack. The rules may refuse, but must never crash."""

    def attempt(line):
        assert "fault of its own" not in umpire.game.send(line).text, line
        umpire.defaults()

    for _ in range(turns * 6):
        turn = umpire.game.position.state.turn
        attempt("next")
        state = umpire.game.position.state
        if state.result or state.turn > turns:
            break
        sides = {name: state.units[name].side for name in state.by_unit()} if state.turn > turn else {}
        for unit, side in sides.items():
            for enemy in [other for other in sides if sides[other] != side][:1]:
                attempt(f"move {unit} to {enemy}")
                attempt(f"fire {unit} {enemy}")
    assert umpire.state["turn"] >= 1


def check_and_play(path):
    faults = check_file(path)
    assert all(fault.line >= 1 and fault.message for fault in faults)
    if not faults:
        play_through(Umpire(path, dice="auto"), 1)


@pytest.mark.parametrize("spoil", [with_odd_values, with_slips])
@pytest.mark.parametrize("seed", range(30))
def test_a_spoilt_scenario_has_faults_or_can_be_played(tmp_path, spoil, seed):
    path = tmp_path / "spoilt.toml"
    path.write_text(spoil(SCENARIO, random.Random(seed)), encoding="utf-8")
    check_and_play(path)


@pytest.mark.parametrize("spoil", [with_odd_values, with_slips])
@pytest.mark.parametrize("seed", range(20))
def test_spoilt_house_rules_have_faults_or_can_be_played(writer, spoil, seed):
    (writer.folder / "club.toml").write_text(spoil(RULES, random.Random(seed)), encoding="utf-8")
    units = "{ name = 'a', squad = 'veterans', at = '9,9' }, { name = 'w', squad = 'warrior', at = '25,9' }"
    check_and_play(writer.file(f"house-rules = 'club.toml'\nunits = [{units}]"))


@pytest.mark.parametrize("spoil", [with_odd_values, with_slips])
@pytest.mark.parametrize("name", ["dirtside-scenario", "ogre-scenario", "ogre-map"])
def test_a_spoilt_file_for_another_ruleset_has_faults_or_can_be_played(tmp_path, name, spoil):
    path, text = tmp_path / "spoilt.toml", (SAMPLES / f"{name}.toml").read_text(encoding="utf-8")
    for seed in range(8):
        path.write_text(spoil(text, random.Random(seed)), encoding="utf-8")
        faults = check_file(path)
        assert all(fault.line >= 1 and fault.message for fault in faults)
        if not faults:
            umpire = Umpire("ogre-blank", rules=[path]) if name == "ogre-map" else Umpire(path)
            for line in ("map ford", "next", "=", "next", "state"):
                assert "fault of its own" not in umpire.game.send(line).text, (seed, line)


@pytest.mark.parametrize("seed", range(10))
def test_shuffled_rules_have_faults_or_can_be_played(tmp_path, seed):
    path = tmp_path / "odd.toml"
    path.write_text(with_odd_rules(random.Random(seed)), encoding="utf-8")
    check_and_play(path)


@pytest.mark.parametrize("rules", ODD_RULES)
def test_odd_but_legal_rules_can_be_played(writer, rules):
    assert writer.faults(ODD_RULES[rules]) == []
    units = "{ name = 'a', squad = 'squad', at = '20,20' }, { name = 'w', squad = 'warriors', at = '34,20' }"
    scenario = writer.file(f"events = [['shaking 1'], ['ship']]\nunits = [{units}]")
    umpire = writer.umpire(ODD_RULES[rules], scenario, dice="auto")
    play_through(umpire, 3)
    assert umpire.state["over"]


def test_empty_decks_can_be_played(writer):
    path = writer.file("turns = 3\nevents = [[], []]\nitems = []\nunits = [{ name = 'v', squad = 'vip', at = '9,9' }]")
    assert check_file(path) == []
    umpire = Umpire(path, dice="auto")
    play_through(umpire, 3)
    assert (umpire.state["over"], umpire.state["drawn"]) == (True, [])
