"""One event is one question. It takes its parts one at a time, all the dice together, or the outcome."""

import pytest

from tests.rules.ogre.ground import Ground
from tests.rules.ogre.players import Table, classic, side


def dropping():
    """The platoons are aimed at 0404, 0408, 0803, 0810, 1204 and 1210."""
    return Table("diversion", "next")


@pytest.mark.parametrize(
    "answers",
    [
        ["4", "2 1", "5", "1 4", "4", "3 4"],
        ["4 / 2 1 / 5 / 1 4 / 4 / 3 4"],
        ["0404 0406 0803 0811 1204 1213"],
        ["hit / 0406", "5 / 1 s / hit / 1213"],
    ],
)
def test_a_drop(answers):
    table = dropping()
    table.answer(*answers)
    assert [table.hexes(f"i{n}")[0] for n in range(1, 7)] == ["0404", "0406", "0803", "0811", "1204", "1213"]
    assert not table.question


def test_a_dispersal_is_one_more_question_and_the_later_platoons_keep_their_answers():
    table = dropping()
    table.answer("6 / 4 / 4 / 4 / 4 / lost", "hit / 1 1 / 6")
    assert (table.hexes("i1"), table.hexes("i5"), table.hexes("i6")) == (["0404", "0403"], ["1204"] * 3, [])


@pytest.mark.parametrize(
    ("answer", "cause"), [("0909", "never to 0909"), ("4 / 9", "not a drop"), ("4 / " * 6 + "4", "Nothing is left")]
)
def test_a_drop_that_cannot_have_happened_is_refused_whole(answer, cause):
    assert cause in dropping().refused(f"= {answer}")


def emerging():
    return Table("diversion", "next", "= all hit", "next")


def test_ten_draws_and_their_craters_are_one_answer():
    craters = ["0107", "0209", "0303", "0312", "0505", "0608", "0611", "0711"]
    table = emerging()
    table.answer("heavy-howitzer 6 6, light-howitzer 1413, " + ", ".join(f"swarm {hex}" for hex in craters))
    table.defaults()
    assert (table.hexes("e1"), table.hexes("e2")) == (["1507"], ["1413"])
    assert list(table.units("tarantuloids").values()).count("swarm") == 8


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ("heavy-howitzer 0107, heavy-howitzer 0209", "too few"),
        ("swarm 0107, swarm 0107", "not a free"),
        ("swarm 0808", "not a free"),
    ],
)
def test_an_emergence_that_cannot_have_happened_is_refused(answer, cause):
    assert cause in emerging().refused(f"= {answer}")


def test_a_later_turns_reinforcements_are_one_answer():
    table = emerging().until(2, "tarantuloids")
    taken = {model["hex"] for model in table.models.values()}
    free = [hex for hex in ("0107", "0209", "0303", "0312", "0505", "0608") if hex not in taken]
    assert "No roll brings 3" in table.refused(f"= {' '.join(free[:3])}")
    assert table.answer(f"swarm {free[0]}, swarm {free[1]}").count(" emerges in ") == 2


@pytest.mark.parametrize("answer", ["x", "all x", "i1 6"])
def test_a_free_attack_takes_its_result(answer):
    table = Table("return-to-tarantulos", "drop i1 0106", "next", "= all hit", "next", "= 0107", f"= {answer}")
    assert table.hexes("e1") == []


def overrunning():
    return Ground("set gev on", "add o mk3 0815", "add i platoon 0814", "change i.3 hwt", "add h hvy 0814", "ram o i")


def test_an_overrun_is_reported_by_its_losses():
    umpire = overrunning()
    umpire.do("= lost i, h, 7 treads, o.main")
    assert (umpire.squads("i"), umpire.fate("h"), umpire.question) == (0, "X", None)
    assert (umpire.record("o")["treads"], umpire.record("o")["main"]) == (38, 0)
    assert umpire.state["score"] == {"ogre": 2 + 2 + 4 + 6, "defence": 7 + 8, "tarantuloids": 0}


def test_an_overrun_can_be_reported_from_any_question_in_it():
    umpire = overrunning()
    umpire.do("= h o.main", "= lost defence")
    assert (umpire.squads("i"), umpire.question) == (0, None)


def test_an_overrun_cannot_end_with_both_sides_fighting_and_a_count_takes_ordinary_squads_first():
    umpire = overrunning()
    assert "still fighting" in umpire.refused("= lost h, 2 i")
    umpire.do("= lost h, 2 i!")
    assert [model["profile"] for model in umpire.models.values() if model["unit"] == "i"] == ["hwt"]


def test_close_combat_is_reported_by_its_losses():
    umpire = Ground("add s swarm 0814", "add i platoon", "drop i 0815", "= 1 n", "= lost s, 1 i")
    assert (umpire.fate("s"), umpire.squads("i"), umpire.question) == ("X", 2, None)


@pytest.mark.parametrize(
    "lines",
    [
        ["strike nuke 0815", "= lost main, 2 secondary, 12 treads"],
        ["strike nuke o lost o.main 2 secondary o.treads*12"],
    ],
)
def test_a_nukes_blast_is_reported_by_the_parts_lost(lines):
    umpire = Ground("add o mk3 0815", "record o treads 42", *lines)
    assert umpire.record("o") == {"main": 0, "secondary": 2, "missile": 2, "ap": 8, "treads": 30}


@pytest.mark.parametrize(
    ("answer", "cause"), [("7 treads", "groups of 5"), ("2 main", "only 1 main"), ("o", "Name its parts")]
)
def test_a_blast_cannot_take_what_no_roll_would(answer, cause):
    assert cause in Ground("add o mk3 0815", "strike nuke 0815").refused(f"= lost {answer}")


def test_a_strike_gives_its_victims_and_those_killed():
    umpire = Ground("add a hvy 0815", "add b hvy 0813", "add c hvy 0812", "add d hvy 0811", "terrain forest 0819")
    data = umpire.ask("strike cruise a for ogre lost b d, c / 0819")
    assert (data["victims"], data["killed"]) == (["a.1", "b.1", "c.1"], ["a.1", "c.1"])
    assert (umpire.fate("b"), umpire.state["score"]["ogre"]) == ("D", 12)
    assert umpire.state["map"]["terrain"]["rubble"] == ["0819"]


def test_a_strike_uses_up_no_buried_nuke_and_is_the_umpires():
    table = Table("badlands", "next", "place h1 1806")
    assert not table.game.send("strike nuke 1806", by="paneurope").ok
    assert table.ask("strike nuke 1806")["killed"] == ["h1.1"]
    assert [nuke["spent"] for nuke in table.state["nukes"]] == [False, False]


@pytest.mark.parametrize(
    ("answers", "hit"), [(["none"], False), (["hit b"], True), (["3 / 11"], True), (["3", "10"], False)]
)
def test_interception(answers, hit):
    umpire = Ground("add c crawler 0820 for ogre", "add a hvy 1017", "add b hvy 1013", "launch c 0812", "= guns")
    umpire.do(*(f"= {answer}" for answer in answers))
    assert ("the missile that was hit" in umpire.question) == hit


@pytest.mark.parametrize("answers", [["2", "3"], ["2 3"], ["2 / 3"], ["a"]])
def test_bad_ground_and_getting_out_of_it(answers):
    umpire = Ground("terrain swamp 0814 0614", "add a lt 0815", "add b lt 0615", "move a,b 1n")
    umpire.do(*(f"= {answer}" for answer in answers))
    assert (umpire.fate("a"), umpire.fate("b")) == ("D", "-")
    umpire.do("mark b bogged", "next", "= b")
    assert (umpire.fate("a"), umpire.fate("b")) == ("D", "-")


def beside_the_post(dice="table"):
    table = Table("exercise-t", "next", "= red", "= 1", "place h1 0807", options={"players": "2"})
    table.until(3, "red").do(f"dice {dice}")
    return table


@pytest.mark.parametrize("answer", ["yes / 3 / 1", "yes / msl / 0801"])
def test_the_radio_its_reinforcements_and_their_entry_are_one_answer(answer):
    table = beside_the_post()
    table.answer(answer)
    assert (list(table.units("red").values()).count("msl"), table.question) == (2 + 3, None)


def test_dice_that_the_program_rolls_cannot_be_chosen_by_answering_ahead():
    table = Table("exercise-t", "next", dice="auto", options={"gev": "on"})
    assert "Nothing is left" in table.refused("= usual / 3")


@pytest.fixture
def column(tmp_path):
    def ordered(nuke="0816"):
        combine = side("combine", "g1: gev @0220, g2: gev @0520, g3: gev @0820")
        paneurope = side("paneurope", "h9: hvy @0101", f'nukes = 1\nnukes-west-of = 10\nnukes-at = ["{nuke}"]')
        return Table(classic(tmp_path, combine, paneurope), "next", "move g1,g2,g3 4n")

    return ordered


@pytest.mark.parametrize(
    ("answers", "left"),
    [
        (["pass all"], ["0816"]),
        (["pass"] * 3, ["0816"]),
        (["n1 on g3"], []),
        (["n1 on any"], []),
        (["n1 on g2"], ["0816"]),
    ],
)
def test_one_answer_about_nukes_settles_an_order_for_several_units(column, answers, left):
    table = column()
    table.answer(*answers)
    assert (table.hexes("g1"), table.hexes("g3"), table.question) == (["0216"], left, None)


def test_a_standing_answer_leaves_one_question_in_a_turn_of_25_moves_wherever_the_nukes_are():
    def turn(hex):
        table = Table("badlands", f"bury n1 {hex}", f"bury n2 {hex}", "next")
        units = list(table.units("combine"))
        table.do(*(f"place {unit} {12 + number // 13:02}{1 + number % 13:02}!" for number, unit in enumerate(units)))
        heard, asked = [], 0
        for unit in units:
            heard.append(table.game.send(f"move {unit} to 0111", by="combine").text)
            if table.question and "nuke" in table.question:
                asked += 1
                table.do("= pass turn")
            table.defaults()
        return asked, heard

    assert turn("1110") == turn("0101")
    assert turn("1110")[0] == 1
