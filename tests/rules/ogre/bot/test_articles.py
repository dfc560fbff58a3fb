"""The bot in the scenarios of the articles: nukes, cliffs and landings."""

from tests.umpire import Umpire


def badlands(*lines):
    """The attacker's first movement phase. A heavy tank is worth 6 points, and a nuke 9."""
    umpire = Umpire("badlands", dice="auto")
    umpire.do("bury n1 1012", "bury n2 0112", "next", *lines)
    return umpire


def test_it_sets_off_a_nuke_between_the_attackers_move_and_his_fire():
    umpire = badlands("place h1 1012", "place h2 1013", "bot all")
    assert umpire.do("next").data["bot"] == ["detonate n1"]
    assert (umpire.state["up"], umpire.state["phase"]) == ("combine", "move")


def test_it_keeps_a_nuke_that_would_catch_only_one_tank():
    assert "detonate" not in badlands("place h1 1012").ask("hint paneurope")["hint"]


def test_a_hint_names_the_nuke_in_the_attackers_turn():
    assert badlands("place h1 1012", "place h2 1013").ask("hint paneurope")["hint"] == "detonate n1"


def defence(*lines):
    """Paneurope's turn, with nothing but the post and what the lines add."""
    umpire = badlands(f"remove {','.join(f'u{number}' for number in range(2, 13))}", *lines, "remove u1")
    while umpire.state["up"] != "paneurope":
        umpire.do("next")
    return umpire


def test_it_fires_first_at_what_could_reach_the_post():
    """The heavy tank is the stronger, but the cliff keeps it five hexes off. The GEV is already on the plateau."""
    umpire = defence("add w hwz 0805 for paneurope", "place h1 1304", "place g1 1204")
    assert umpire.ask("hint")["hint"] == "fire w g1"


def test_a_defender_does_not_leave_the_high_ground_for_an_enemy_on_the_plain():
    umpire = defence("add d hvy 1104 for paneurope", "place m1 1604")
    umpire.do("bot paneurope", "next")
    assert umpire.models["d.1"]["hex"].startswith("12")


def test_boats_land_on_the_last_turn_that_will_do_and_their_guns_cover_enough_craters_to_win():
    umpire = Umpire("return-to-tarantulos", dice="auto", bots=["terrans"])
    umpire.do(f"remove {','.join(f'i{number}' for number in range(1, 10))}")
    landed = []
    while not (state := umpire.state)["over"]:
        if bugs := [model["name"] for model in state["models"] if model["side"] == "tarantuloids" and model["hex"]]:
            umpire.do(f"remove {','.join(bugs)}")
        landed += [state["turn"] for line in umpire.do("next").data.get("bot", ()) if line.startswith("land")]
    assert landed == [9, 9]
    assert umpire.ask("score")["score"]["terrans"] >= 14
