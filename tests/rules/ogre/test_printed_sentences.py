"""What the articles print is the default. Our own readings are options, and an old save keeps the rules that it had."""

import json

import pytest

from referee import open_game
from tests.rules.ogre.ground import Ground
from tests.rules.ogre.players import Table, classic, side


def on(*options):
    return dict.fromkeys(filter(None, options), "on")


def exercise(*lines, option="", **arguments):
    """Red's first wave is due at 0801."""
    return Table("exercise-t", "next", "= red", *lines, options={"players": "2", **on(option)}, **arguments)


def at_the_radio(option="", *lines):
    table = exercise("= 1", "place h1 0807", option=option).until(2, "blue")
    table.defaults()
    for line in lines:
        table.do(line)
    return table.until(3, "red")


def test_a_unit_that_surrenders_has_gone_before_the_radio_is_used():
    table = at_the_radio()
    table.do("surrender h1")
    assert (table.question, len(table.units("red")), table.score["red"]) == (None, 5, -6)


def test_the_radio_is_offered_again_after_another_unit_surrenders():
    table = at_the_radio()
    table.do("surrender m1", "= yes / 1 / 1")
    assert len(table.units("red")) == 6 - 1 + 3


@pytest.mark.parametrize(("option", "allowed"), [("", False), ("late-surrender", True)])
def test_surrender_after_the_radio(option, allowed):
    table = at_the_radio(option)
    table.answer("yes / 1 / 1")
    assert table.game.send("surrender h1").ok == allowed


@pytest.mark.parametrize(("option", "offered"), [("", True), ("able-radio", False)])
def test_any_unit_beside_the_post_may_radio_though_it_is_disabled(option, offered):
    assert bool(at_the_radio(option, "mark h1 disabled").question) == offered


@pytest.mark.parametrize(("option", "allowed"), [("", True), ("clockwise-entry", False)])
def test_going_round_a_hostile_entry_hex_is_a_choice(option, allowed):
    table = exercise("add x1 hvy 0801 for blue", "= 1", "move m1 0901", "mark g1 spent 3", option=option)
    assert table.game.send("ram g1 x1 x").ok == allowed


def test_the_gev_variants_first_wave_may_have_howitzers():
    table = exercise("= 3 hwz / 1", option="gev")
    assert [table.hexes(f"w{number}") for number in (1, 2, 3)] == [["0401"]] * 3
    assert "no hwz" in exercise("set mobile-waves on", option="gev").refused("= 3 hwz")


def test_a_unit_that_destroys_itself_costs_its_value():
    table = exercise("= 1", "place h1 0404", "add o1 mk3 0405 for blue", "ram h1 o1")
    assert table.score == {"red": 2 - 6, "blue": 0}


@pytest.mark.parametrize(("option", "allowed"), [("", False), ("free-post", True)])
def test_badlands_post_belongs_in_0804(option, allowed):
    assert Table("badlands", "place cp 0603", options=on(option)).game.send("next").ok == allowed


@pytest.fixture
def mined(tmp_path):
    def begin(*lines):
        paneurope = side("paneurope", "h9: hvy @0817", 'nukes = 1\nnukes-west-of = 10\nnukes-at = ["0818"]')
        return Table(classic(tmp_path, side("combine", "g1: gev @0820, o1: mk3 @0816"), paneurope), "next", *lines)

    return begin


def test_a_nuke_may_go_off_on_a_last_hex_before_the_mover_fires(mined):
    table = mined("remove o1", "move g1 0819", "fire g1 h9")
    assert table.game.question.owner == "paneurope"
    table.do("= n1")
    assert (table.hexes("g1"), table.question) == ([], None)


def test_a_nuke_may_go_off_on_a_last_hex_before_the_mover_rams(mined):
    table = mined("ram o1 h9", "= n1", "= lost 5 treads")
    assert (table.hexes("o1"), table.hexes("h9"), table.record("o1")["treads"]) == (["0817"], [], 40)


@pytest.mark.parametrize("lines", [("move g1 0819", "fire g1 h9"), ("ram o1 h9",)])
def test_answering_the_roll_passes_the_question_about_a_nuke(mined, lines):
    table = mined(*lines, "= 6")
    assert (table.hexes("h9"), table.state["nukes"][0]["spent"]) == ([], False)


@pytest.mark.parametrize(
    ("option", "lost", "result"),
    [("", "", "Marginal"), ("printed-victory", "", "Complete"), ("printed-victory", "u1-u11", "Marginal")],
)
def test_the_complete_paneuropean_win_as_printed_allows_an_escape(option, lost, result):
    table = Table("badlands", "next", "place h1 2005", "leave h1", options=on(option))
    if lost:
        table.do(f"remove {lost}")
    table.do(f"remove {','.join(table.units('combine'))} killed")
    assert table.result == f"{result} Paneuropean victory."


@pytest.mark.parametrize(("option", "plunges"), [("", True), ("cliff-top-fire", False)])
def test_plunging_fire_needs_only_a_cliff_beside_the_firer(option, plunges):
    """The firer is on a ledge, with a cliff rising behind it."""
    umpire = Ground(
        "height 1 0713-0916", "height 2 0813", "add a hvy 0814", "add b hvy 1014 for ogre", options=on(option)
    )
    assert ("plunging" in umpire.says("sight a b")) == plunges


def two_player():
    table = Table("return-to-tarantulos", "next", "= all hit", "next", options=on("two-player"))
    table.answer("0107 0209", "0303 0505 0907 1507")
    return table


@pytest.mark.parametrize(("lines", "left"), [(["= out"], 4), (["move s1 0304", "= lost"], 1), (["move i1 0715"], 0)])
def test_next_asks_before_swarms_die_in_their_craters(lines, left):
    table = two_player()
    table.do("next")
    assert (table.game.question.owner, len(table.hexes("s4"))) == ("tarantuloids", 1)
    table.do(*lines)
    assert list(table.units("tarantuloids").values()).count("swarm") == left


def test_so_does_the_first_shot():
    table = two_player()
    table.do("place i1 0108", "fire e1 i1", "= out", "= x")
    assert (list(table.units("tarantuloids").values()).count("swarm"), table.hexes("i1")) == (4, [])


@pytest.mark.parametrize(("option", "winner"), [("", "terrans"), ("must-land", "tarantuloids")])
def test_boats_that_stay_in_orbit_cannot_lose_unless_they_must_land(option, winner):
    table = Table("return-to-tarantulos", "next", "= all hit", "remove i1-i9 killed", "end", options=on(option))
    assert table.state["winner"] == winner
    assert "cannot lose" in table.said("rule victory")


def test_diversion_goes_on_after_its_last_post_falls():
    table = Table("diversion", "next", "= all hit", "remove cp1-cp8 killed")
    assert table.result == ""
    table.do("end")
    assert table.result == "Complete Terran victory."


def test_each_platoon_may_be_aimed_after_the_last_has_come_down():
    table = Table("return-to-tarantulos", "drop later", "next", "drop i1 0808", "= 2 n", "drop i2 0808", "= hit")
    assert (table.hexes("i1"), table.hexes("i2"), table.hexes("i3")) == (["0806"] * 3, ["0808"] * 3, [None] * 3)
    table.do("next", "= all hit")
    assert table.hexes("i3") == ["0916"] * 3


def test_only_diversion_needs_different_targets_unless_drops_are_planned():
    Table("return-to-tarantulos", "drop i1,i2 0808 0808", "next")
    assert "already aimed" in Table("diversion").refused("drop i1,i2 0808 0808")
    planned = Table("return-to-tarantulos", options=on("planned-drops"))
    assert "already aimed" in planned.refused("drop i1,i2 0808 0808")
    assert "before any roll" in planned.refused("drop later")


@pytest.mark.parametrize(("option", "fits"), [("", False), ("big-boats", True)])
def test_a_boat_holds_a_single_howitzer(option, fits):
    umpire = Ground("add b boat 0815", "add v hwz 0814", "add w hwz 0816", "load v b", options=on(option))
    assert umpire.game.send("load w b").ok == fits


@pytest.mark.parametrize(("option", "fate"), [("", "-"), ("own-defence", "X")])
def test_an_attack_affects_all_the_tarantuloids_in_a_hex_equally(option, fate):
    umpire = Ground("add s swarm 0814", "add n hard-nest 0814!", "add i inf 0815", "fire i s 3", options=on(option))
    assert (umpire.fate("s"), umpire.fate("n")) == ("-", fate)


def test_a_save_from_before_these_readings_keeps_its_own_rules(tmp_path):
    path = tmp_path / "old.referee"
    open_game("exercise-t", seed=1, dice="table", options={"players": "2"}, save=path).close()
    header, *steps = path.read_text(encoding="utf-8").splitlines()
    saved = json.loads(header)
    del saved["book"]["rules"]["points"]["rammer_pays"]
    path.write_text("".join(f"{line}\n" for line in (json.dumps(saved), *steps)), encoding="utf-8")
    game = open_game(path)
    for line in ("next", "= red", "= 1", "place h1 0404", "add o1 mk3 0405 for blue", "ram h1 o1"):
        assert game.send(line).ok
    assert game.send("state").data["score"] == {"red": 2, "blue": 0}
    game.close()
