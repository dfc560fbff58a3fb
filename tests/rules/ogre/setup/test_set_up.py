"""Changing a set-up, keeping it, and faults in scenario files."""

import pytest

from referee.files.scenarios import check_file
from tests.rules.ogre.players import Table, scenario, side


@pytest.mark.parametrize(
    ("game", "line", "cause"),
    [
        ("ogre-mk3", "add l1 lt 0102 for defence", "12 armour units, not 12.5"),
        ("ogre-mk3", "add i9 inf 0102", "20 squads, not 21"),
        ("ogre-mk3", "place i7 0808", "20 attack strength from row 08 southward, not 22"),
        ("ogre-mk5", "place i10 0808", "40 attack strength from row 08 southward, not 43"),
        ("ogre-mk3", "place g1 0417", "as far south as row 16. Move g1"),
        ("ogre-mk3", "place h1 0907!", "in the crater 0907"),
        ("ogre-mk3", "place h1 1009!", "more than it has room for"),
        ("ogre-mk3", "place h1 off", "must start on the map"),
        ("ogre-mk3", "place o1 0822", "must start off the map"),
        ("ogre-mk3", "change o1 mk5", "may buy no Ogre"),
        ("ogre-mk3", "remove cp", "must have a command post"),
        ("repurposed", "add s17 swarm", "may not buy swarm"),
        ("badlands", "add o1 mk3 for combine", "20 armour units, not 35"),
        ("badlands", "add o1 mk5 for combine", "one Ogre, a mk3"),
        ("badlands", "bury n1 1305!", "west of column 13"),
        ("diversion", "remove i6; add i7 platoon", "no hex to drop on"),
    ],
)
def test_a_set_up_that_breaks_a_limit_does_not_begin(game, line, cause):
    table = Table(game, line)
    assert cause in table.refused("next")
    assert cause in table.said("forces")


def test_the_command_post_may_stand_anywhere_and_the_umpire_may_waive_a_limit():
    assert Table("ogre-mk3", "place cp 0820", "next").now == (1, "ogre")
    assert Table("ogre-mk3", "place g1 0820", "next!").now == (1, "ogre")


def test_a_mark_iii_costs_15_armour_units_and_there_may_be_only_one():
    table = Table("badlands", "remove h1,h2,h3,h4,h5,h6,h7,g1,g2,g3,g4,g5,g6,g7,g8", "add o1 mk3 for combine")
    assert table.ask("forces")["faults"] == []
    table.do("add o2 mk3 for combine")
    assert "one Ogre, a mk3. Remove o2" in table.refused("next")


def test_the_attackers_choice_of_an_ogre_leaves_the_defenders_set_up_and_the_map_alone():
    table = Table("badlands", "place u1 0303", "bury n1 1205", "terrain crater 1910")
    defenders = table.units("paneurope")
    table.do("set ogre-trade on")
    assert table.units("combine")["o1"] == "mk3"
    assert (table.units("paneurope"), table.hexes("u1")[0], table.state["nukes"][0]["hex"]) == (
        defenders,
        "0303",
        "1205",
    )
    assert "1910" in table.state["map"]["terrain"]["crater"]


def test_changing_the_number_of_players_keeps_the_ridges_and_changing_the_map_does_not():
    table = Table("exercise-t", "terrain ridge 0404/0405", "set players 5")
    assert (len(table.state["seats"]), table.state["map"]["edges"]) == (5, {"ridge": ["0404/0405"]})
    table.do("set gev on")
    assert (table.state["map"]["columns"], "ridge" in table.state["map"]["edges"]) == (23, False)


@pytest.mark.parametrize(
    ("game", "line", "cure"),
    [("exercise-t", "set players 4", "Use join"), ("repurposed", "set mk5 on", "Start a new game")],
)
def test_an_option_that_changes_the_set_up_is_refused_once_play_has_begun(game, line, cure):
    assert cure in Table(game, "next", dice="auto").refused(line)


@pytest.mark.parametrize(
    ("game", "line"),
    [
        ("diversion", "drop i1 0818; change i2.2 hwt; remove i6; change cp1 hard-nest; terrain ridge 0404/0405"),
        ("return-to-tarantulos", "set two-player on; remove w2; set turns 9"),
        ("repurposed", "set mk5 on; place h1 0102; place i1.3 0103; title o1 Jennifer; colour h2 pink"),
        ("exercise-t", "set advanced on; set gev on; set players 4"),
        ("exercise-t", "join alice; add h1 hvy 0404 for alice"),
        ("badlands", "set ogre-trade on; set gev on; place u1 0303; bury n2 1205; height 2 1910"),
        (
            "ogre-blank",
            "map 10 10; terrain crater 0909; add o1 mk4 0505; add h1 hvy 0202; add i1 inf 0202!; load i1 h1",
        ),
    ],
)
def test_a_changed_set_up_that_is_saved_opens_the_same(game, line):
    table = Table(game, line)
    again = Table(table.ask("save mine")["path"], seed=2)

    def whole(each):
        state = each.game.position.table
        pieces = sorted(
            (piece.unit, piece.profile, piece.hex, piece.aim, piece.carrier, piece.covered)
            for piece in state.on_table()
        )
        units = {name: state.units[name] for name in state.by_unit()}
        return (
            pieces,
            units,
            state.nukes,
            state.seats,
            state.players,
            each.state["map"],
            each.ask("forces"),
            each.said("owed"),
        )

    assert whole(again) == whole(table)
    assert again.state["options"].items() <= table.state["options"].items()
    assert again.said("next").count("Turn") == table.said("next").count("Turn")


MAP, RED = 'map = "classic"\n', side("red", "h1: hvy @0404")
CUP = '[emergence]\nside = "red"\ncup = "2 swarm"\nlater = [1, 1, 1, 1, 1, 1]\n'
EXERCISE = (
    f'[exercise]\npost = "0808"\npost-turns = 10\nfirst-call = 3\nentries = {["0801"] * 6}\ncalls = {["hvy"] * 6}\n'
    'waves.first.choices.usual = "gev"\n'
)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('map = "clasic"\n' + RED, "no map"),
        (MAP, "nobody to play"),
        (MAP + side("red", "h1: hvvy @0404"), "no profile"),
        (MAP + side("red", "h1: hvy @3030"), "3030"),
        (MAP + side("red", "h1: 2 hvy @0404"), "Only squads can share a unit"),
        (MAP + side("red", "h1: hvy @0404, h1: gev @0405"), "Only squads can share a unit"),
        (MAP + side("red", "i1: inf @0404") + side("blue", "i1: inf @0405"), "Another side already has"),
        (MAP + side("red", "i1: inf in i1"), "no earlier unit"),
        (MAP + side("red", "h1: hvy @0907"), "in the crater"),
        (MAP + side("public", ""), "names a view"),
        (MAP + side("red", "", 'passes = "0101/0505"'), "0505"),
        (MAP + side("red", "", 'allowance = { also = "cpp" }'), "no profile"),
        (MAP + RED + '[victory.win]\ntitle = "A win"\nwinner = "rde"', "no side"),
        (MAP + RED + '[victory.win]\ntitle = "A win"\nat-least = { post = 1 }', "post"),
        (MAP + RED + CUP + 'opening = "light-howitzer"', "in the cup"),
        (MAP + RED + CUP.replace("2 swarm", "2 3 swarm"), "not a list of units"),
        (MAP + RED + EXERCISE.replace("0808", "4040"), "4040, which this map lacks"),
        (MAP + RED + EXERCISE + 'stripped = ["treads"]', "no weapon"),
        (MAP + RED + '[variants.mk5.sides.red]\nunits = [{ name = "o1", of = "mk55" }]', "no profile"),
        (MAP + RED + "[variants.mk5]\nturnz = 3", "no such key"),
        (MAP + RED + "[variants.mk6]\nturns = 3", "no option"),
    ],
    ids=lambda value: value if "\n" not in value else "",
)
def test_check_names_the_fault_in_a_scenario_file(tmp_path, text, cause):
    (problem,) = check_file(scenario(tmp_path, text))
    assert cause in str(problem).partition("trial.toml")[2]
