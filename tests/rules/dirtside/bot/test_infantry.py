"""The M.I.'s bot, in small positions."""

import math

import pytest

from referee.bots.roster import bot_for
from tests.rules.dirtside.bot.playing import battle, fate, hint, holder, play, table, verbs
from tests.rules.dirtside.club import club
from tests.rules.dirtside.tables import Table

NEST = ("hole h1 30,20", "hole h2 54,20", "tunnel h1 h2", "reveal h1")


def targets(order):
    return set(order.split("fire ")[1].split()[1].split(","))


class TestFire:
    def test_it_goes_for_the_warriors_that_have_shown_themselves(self):
        game = table("add a squad 30,10 facing n", "swarm w 12 3 30,28", "reveal w")
        warriors = {name for name, model in game.models.items() if model["profile"] == "armed-warrior"}
        volley = next(order for order in play(game, "mi") if "fire" in order)
        assert warriors <= targets(volley)

    def test_a_hint_gives_the_kills_that_odds_gives(self):
        game = table("add a combat-suit 30,10 facing n", "add w armed-warrior 30,28", "reveal w", "mark a immobilised")
        assert game.ask("odds a w")["shots"][0]["kill"] == pytest.approx(0.44, abs=0.01)
        assert "expects to kill 0.4" in game.ask("hint mi")["reason"]

    def test_a_hint_to_fire_says_that_a_move_is_to_follow(self):
        lines = ("add a squad 30,10 facing n", "add w armed-warrior 30,28", "objective 30,1 worth 3 held bugs")
        advice = table(*lines, "reveal w").ask("hint mi")
        assert advice["hint"] == "fire a w.1 moving"
        assert advice["reason"].endswith("before it moves")

    def test_it_turns_to_an_enemy_behind_it(self):
        game = table("add a squad 30,30 facing n", "add w armed-warrior 30,10", "reveal w", "mark a dug-in")
        assert "fire a w.1" in " ".join(play(game, "mi"))

    def test_it_takes_opportunity_fire_when_it_has_nothing_better_to_do(self):
        game = table("add a squad 30,10 facing n", "add w pack 30,30", options={"opportunity-fire": "on"})
        assert "Opportunity fire from a" in game.do("bot mi", "move w 3s").text

    def test_it_keeps_its_activation_for_a_marker_and_not_for_a_stray_worker(self):
        lines = ("add a squad 30,10 facing n", "add w worker 60,20", "reveal w", "objective 30,18 worth 3 held bugs")
        game = table(*lines, options={"opportunity-fire": "on"})
        assert "Opportunity fire from" not in game.do("bot mi", "move w 3s").text

    def test_it_goes_on_with_its_activation_after_the_players_have_rolled(self, tmp_path):
        lines = ("add a squad 30,4 facing n", "add w pack 50,25", "objective 30,40 held bugs")
        game = battle(tmp_path, *lines, options={"ortillery": "off"})
        game.do("dice table", "initiative mi", "bot mi", "next", "= miss")
        assert verbs(game.do("next").data["bot"])[0] == "move"


class TestCalledFire:
    def test_a_crowd_is_nuked_and_the_squad_keeps_out_of_the_blast(self):
        game = table("add c nuke-squad 30,8 facing n", "add w war-swarm 30,22", "objective 30,24 held mi", seed=2)
        game.do("objective 30,19 held bugs", "mark w activated", "bot mi")
        assert verbs(game.do("next").data["bot"])[0] == "nuke"
        (strike,) = game.game.position.state.strikes
        assert min(math.dist(at, strike.at) for at in game.unit("c").values()) > 6

    def test_no_nuke_falls_on_friends(self):
        game = table("add c nuke-squad 30,8 facing n", "add d squad 30,20", "add w pack 30,23", "mark w activated")
        assert "nuke" not in verbs(play(game, "mi"))

    @pytest.mark.parametrize(("enemy", "is_called"), [("war-swarm", True), ("armed-warrior", False)])
    def test_ortillery_is_called_on_a_crowd_but_not_on_one_bug(self, enemy, is_called):
        game = table("add a squad 30,5 facing n", f"add w {enemy} 30,30", "reveal w", "mark w activated")
        assert ("ortillery" in verbs(play(game, "mi"))) == is_called


class TestMarkers:
    def test_two_squads_go_for_different_markers(self):
        markers = ("objective 14,24 held bugs named west", "objective 50,24 held bugs named east")
        game = table("add a squad 28,10", "add b squad 36,10", *markers)
        play(game, "mi", 2)
        assert (holder(game, "west"), holder(game, "east")) == ("mi", "mi")

    def test_slow_troops_set_out_for_a_marker_however_far_it_is(self):
        game = table(
            "add p platoon 4,4", "objective 68,44 held bugs", "hole h1 60,4", "reveal h1", "objective h1 held mi"
        )
        assert verbs(play(game, "mi", 2)) == ["move", "move"]

    def test_it_finds_its_way_round_a_building(self):
        game = table("add a squad 30,8", "terrain building rect 18,12 42,16", "objective 30,22 held bugs")
        play(game, "mi", 4)
        assert holder(game, "o1") == "mi"

    def test_a_defender_goes_to_the_marker_that_is_threatened(self, tmp_path):
        markers = ("objective 10,10 held mi", "objective 60,10 held mi")
        enemy = ("add w pack 62,24", "terrain woods rect 52,19 72,30")
        game = battle(tmp_path, "attacker bugs", "add a squad 35,6", *markers, *enemy)
        play(game, "mi", 3)
        assert math.dist(game.at("a.3"), (60, 10)) < 10

    def test_it_goes_down_a_hole_for_its_marker(self):
        game = table(*NEST, "add a squad 30,14")
        assert play(game, "mi")[0] == "enter a h1"
        assert holder(game, "h1") == "mi"

    def test_it_follows_the_line_of_a_tunnel_to_the_next_hole(self):
        game = table(*NEST, "add a squad 30,14")
        play(game, "mi", 4)
        assert holder(game, "h2") == "mi"

    @pytest.mark.parametrize(("edge", "start"), [("south", "36,3"), ("west", "3,24")])
    def test_a_sweep_finds_a_hole_from_either_edge(self, tmp_path, edge, start):
        lines = (f"baseline mi {edge}", f"add a squad {start}", "hole h1 38,27")
        game = battle(tmp_path, *lines, terms='attacker = "mi"')
        play(game, "mi", 4)
        assert game.game.position.state.holes[0].found

    def test_on_the_last_turn_it_stays_at_the_foot_of_the_hole_that_it_has_taken(self):
        game = table(*NEST, "add a squad 30,14", options={"turns": "1"})
        play(game, "mi")
        assert all(element.below for element in game.game.position.state.on_table("a"))


class TestClosingHoles:
    def test_engineers_take_the_marker_before_they_close_the_hole(self):
        game = table(*NEST, "add g engineers 30,16")
        assert verbs(play(game, "mi"))[:3] == ["enter", "exit", "demolish"]
        assert (holder(game, "h1"), game.game.position.state.holes[0].open) == ("mi", False)

    def test_engineers_ride_to_a_far_hole(self):
        game = table("hole h1 66,40", "reveal h1", "add g mounted-engineers 6,6")
        orders = verbs(play(game, "mi", 8))
        assert orders.index("load") < orders.index("unload") < orders.index("demolish")

    def test_a_nuke_at_the_foot_of_one_hole_closes_three_and_the_squad_gets_out(self):
        game = table(*NEST, "hole h3 10,34", "tunnel h1 h3", "add c nuke-squad 30,14", options={"sudden-victory": "on"})
        play(game, "mi", 6)
        assert "the M.I. win" in game.game.position.state.result
        assert len(game.unit("c")) == 5


class TestBrains:
    def test_it_hunts_along_a_tunnel_and_kills_the_brain(self):
        game = table(*NEST, "reveal h2", "objective h2 held mi", "add b1 brain 1,1", "bury b1 39,20")
        game.do("add a squad 30,18", "add b squad 54,18")
        play(game, "mi", 8)
        assert fate(game, "b1.1").credit == "mi"

    def test_it_carries_off_a_brain_that_is_near_its_own_edge(self):
        game = table("add a squad 30,6", "add b1 brain 30,11")
        play(game, "mi", 3)
        assert fate(game, "b1.1").how == "captured"

    def test_it_shoots_a_brain_that_there_is_no_time_to_carry_off(self):
        game = table("add a squad 30,36 facing n", "add b1 brain 30,41", options={"turns": "2"})
        assert "fire a b1.1" in hint(game, "mi")


class TestNerve:
    def test_a_broken_squad_makes_for_cover_and_stays_there(self):
        game = table("add a squad 30,20", "terrain woods circle 30,10 4", "objective 30,30 held bugs", "mark a broken")
        orders = play(game, "mi", 3)
        assert [order for order in orders if order.startswith("move")] == ["move a to woods"]

    def test_a_routed_squad_leaves_by_its_own_edge(self):
        game = table("add a squad 30,15", "objective 30,20 held bugs", "mark a routed")
        play(game, "mi", 2)
        assert fate(game, "a.1").how == "withdrawn"

    def test_it_is_rallied_if_there_is_a_command_unit(self):
        game = table("add a squad 30,15", "add b squad 50,15", "mark b headquarters", "mark a broken")
        assert "rally a" in play(game, "mi")


class TestEnding:
    SET_UP = ("attacker mi", "add a squad 30,4", "add w pack 5,44")

    @pytest.mark.parametrize(("ours", "theirs", "ends"), [(4, 0, True), (1, 3, False), (1, 0, False)])
    def test_an_attacker_ends_the_game_only_with_a_lead_that_hidden_markers_cannot_undo(
        self, tmp_path, ours, theirs, ends
    ):
        sides = ["mi"] * ours + ["bugs"] * theirs
        markers = (f"objective {8 + 8 * i},24 worth 3 held {side}" for i, side in enumerate(sides))
        assert (hint(battle(tmp_path, *self.SET_UP, *markers), "mi") == "end") == ends

    @pytest.mark.parametrize(
        ("attacker", "theirs", "ends"), [("bugs", 0, False), ("none", 3, False), ("none", 2, True)]
    )
    def test_a_defender_never_may_and_in_a_meeting_it_takes_over_half_the_markers(
        self, tmp_path, attacker, theirs, ends
    ):
        markers = [f"objective {8 + 8 * i},24 worth 20 held mi" for i in range(3)]
        markers += [f"objective {8 + 8 * i},34 worth 1 held bugs" for i in range(theirs)]
        game = battle(tmp_path, *self.SET_UP, f"attacker {attacker}", *markers)
        assert (hint(game, "mi") == "end") == ends


class TestDrops:
    @staticmethod
    def drop(folder, marker):
        path = folder / "drop.toml"
        path.write_text(
            'format = 1\nruleset = "dirtside"\ntitle = "Drop"\nturns = 6\ndrop = "may"\n'
            "[table]\nwidth = 72\ndepth = 48\n",
            encoding="utf-8",
        )
        game = Table("add a squad 10,3", f"objective {marker} held bugs", "next!", game=str(path), dice="auto")
        return next(iter(bot_for(game.game.executor(), "mi").answer(game.game.position.paused.question))).line

    def test_it_marches_to_a_near_marker(self, tmp_path):
        assert self.drop(tmp_path, "12,12") == "march"

    def test_it_drops_toward_a_far_one_but_well_in_from_the_edge(self, tmp_path):
        x, y = map(float, self.drop(tmp_path, "68,45").split(","))
        assert math.dist((x, y), (68, 45)) <= 12.1
        assert min(72 - x, 48 - y) > 7


class TestAClubsVehicles:
    def test_a_tank_takes_a_marker_but_does_not_try_a_hole(self, tmp_path):
        game = club(tmp_path, *NEST, "add t tank 30,16", "objective 20,30 held bugs", dice="auto")
        assert "enter" not in verbs(play(game, "mi", 3))
        assert holder(game, "o1") == "mi"

    def test_a_tank_by_a_hill_fires_and_goes_hull_down(self, tmp_path):
        lines = ("terrain hill circle 30,8 3", "add t tank 30,10.5 facing n", "add d deimos 30,28 facing s")
        game = club(tmp_path, *lines, "mark t immobilised", dice="auto", seed=3)
        assert play(game, "mi")[:2] == ["fire t d.1", "posture t hull-down"]

    def test_one_with_no_points_and_no_guns_still_takes_markers(self, tmp_path):
        lines = ("add t own 30,16", "objective 30,26 held bugs", "add w pack 60,40")
        game = club(tmp_path, *lines, own="points = 0\nweapons = []", dice="auto")
        play(game, "mi")
        assert holder(game, "o1") == "mi"
