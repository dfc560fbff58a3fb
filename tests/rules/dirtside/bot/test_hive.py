"""The Bugs' bot, in small positions."""

import pytest

from tests.rules.dirtside.bot.playing import battle, fate, hint, holder, play, table, verbs
from tests.rules.dirtside.club import club

NEST = ("hole h1 30,20", "hole h2 54,20", "tunnel h1 h2")
BRAIN = ("add b1 brain 1,1", "bury b1 h2")
WATCHFUL = {"opportunity-fire": "on"}


def above(game, unit):
    return [element for element in game.game.position.state.on_table(unit) if not element.below]


class TestTunnels:
    def test_one_worker_takes_a_hole_back_and_goes_down_again(self):
        game = table(*NEST, "swarm w 6 2 2", "bury w 38,20", "objective h1 held mi")
        assert verbs(play(game, "bugs")) == ["move", "exit", "enter"]
        assert (holder(game, "h1"), above(game, "w")) == ("bugs", [])

    def test_it_goes_by_the_hole_that_is_nearest_to_the_marker(self):
        game = table(*NEST, "swarm w 6 2 2", "bury w 40,20", "objective 58,16 held mi")
        assert "exit w h2" in play(game, "bugs", 2)
        assert holder(game, "o1") == "bugs"

    def test_from_a_dead_end_it_digs_opens_a_hole_and_takes_the_marker(self):
        game = table("tunnel 30,47 30,40", "swarm w 12 2 2", "bury w 30,40", "objective 30,24 held mi")
        orders = verbs(play(game, "bugs", 4))
        assert orders.index("dig") < orders.index("open")
        assert holder(game, "o1") == "bugs"

    def test_too_many_for_one_hole_wait_for_the_rest_and_keep_their_chain(self):
        game = table(*NEST, "swarm w 3 17", "bury w h1", "objective 30,4 held mi")
        play(game, "bugs", 3)
        assert (len(above(game, "w")), holder(game, "o1")) == (20, "bugs")

    @pytest.mark.parametrize(("ground", "dives"), [((), True), (("terrain swamp rect 20,14 29,26",), False)])
    def test_workers_go_to_ground_only_if_all_can_reach_the_hole(self, ground, dives):
        enemy = ("add a squad 30,2", "add b squad 40,2", "objective 60,40 held bugs")
        game = table(*NEST, *ground, "swarm w 6 0 24.5,20", *enemy)
        assert ("enter w h1" in play(game, "bugs")) == dives

    def test_humans_at_the_foot_of_a_hole_are_assaulted(self):
        game = table(*NEST, "swarm w 6 2 2", "bury w 38,20", "add c nuke-squad 30,18", "enter c h1")
        assert hint(game, "bugs") == "assault w c"

    def test_it_leaves_a_tunnel_that_a_nuke_is_about_to_destroy(self):
        lines = (*NEST, "hole h3 54,40", "tunnel h2 h3", "swarm w 6 0", "bury w 48,20", "add c nuke-squad 30,18")
        game = table(*lines, "bury c h1", "dice table", "nuke c h1", "= 8", "exit c", "dice auto")
        play(game, "bugs")
        assert (len(game.game.position.state.on_table("w")), len(game.game.position.state.tunnels)) == (6, 1)


class TestBrains:
    def test_a_worker_carries_one_away_from_humans_in_its_tunnel(self):
        lines = (*NEST, "hole h3 54,40", "tunnel h2 h3", "add b1 brain 1,1", "bury b1 38,20", "swarm w 6 0")
        game = table(*lines, "bury w 40,20", "add a squad 30,18", "enter a h1")
        assert verbs(play(game, "bugs")) == ["carry", "move", "release"]
        assert game.game.position.state.models["b1.1"].at.x > 48

    def test_workers_do_not_try_to_reach_one_that_is_beyond_the_humans(self):
        lines = (*NEST, "hole h3 10,20", "tunnel h3 h1", "add b1 brain 1,1", "bury b1 36,20", "swarm w 6 0")
        game = table(*lines, "bury w 26,20", "add a squad 30,18", "enter a h1")
        assert "carry" not in verbs(play(game, "bugs"))

    def test_one_on_the_surface_is_taken_below(self):
        game = table(*NEST, "add b1 brain 30,26", "swarm w 6 0 30,28")
        play(game, "bugs", 2)
        assert game.game.position.state.models["b1.1"].below

    def test_it_directs_the_unit_that_has_most_guns(self):
        game = table(*NEST, *BRAIN, "swarm w1 3 1 20,30", "swarm w2 6 4 40,30", "add a squad 30,8")
        assert [order.split()[1] for order in play(game, "bugs") if "directed" in order] == ["w2"]


class TestNukes:
    def test_a_mine_is_left_to_go_off_in_mid_move(self):
        game = table(*NEST, *BRAIN, "mine 20,30", "add a squad 20,18", "bot bugs")
        assert game.do("next").data["bot"][0] == "detonate mine1 within 4"
        assert "set off a nuke in mid-move" in game.do("move a 10n").text

    @pytest.mark.parametrize(("victims", "goes_off"), [("squad", True), ("transport", False)])
    def test_a_mine_is_spent_on_a_squad_but_not_on_a_transport(self, victims, goes_off):
        lines = (*NEST, *BRAIN, "mine 20,30", f"add a {victims} 20,31", "add b squad 60,4", "swarm w 12 8", "bury w h2")
        assert ("detonate mine1" in play(table(*lines), "bugs")) == goes_off

    def test_a_mine_is_made_safe_while_a_brain_stands_on_it(self):
        game = table("mine 20,30", "add b1 brain 20,31", "add a combat-suit 60,4", "add w war-swarm 20,34")
        game.do("detonate mine1 within 4")
        assert hint(game, "bugs") == "detonate mine1 cancel"

    def test_a_worker_takes_its_nuke_to_the_enemy(self):
        game = table(*NEST, *BRAIN, "swarm w 5 0 10,36", "arm w", "add a squad 10,28")
        assert "detonate" in verbs(play(game, "bugs", 2))
        assert any(fate(game, f"a.{number}") for number in range(1, 6))


class TestOpportunityFire:
    def test_warriors_fire_on_a_squad_that_crosses_their_front(self):
        game = table("swarm w 6 4 30,30", "add a squad 26,20", "objective 30,30 held bugs", options=WATCHFUL)
        assert "Opportunity fire from w" in game.do("bot bugs", "move a 6e").text

    def test_a_unit_that_can_take_a_marker_keeps_its_activation(self):
        game = table("swarm w 6 1 30,30", "add a squad 26,6", "objective 30,36 worth 3 held mi", options=WATCHFUL)
        assert "Opportunity fire from" not in game.do("bot bugs", "move a 6e").text


class TestSecrets:
    def test_a_hidden_hole_is_not_given_away_for_one_long_shot(self):
        game = table(*NEST, "swarm w 3 1", "bury w h1", "add a squad 4,4", "objective 40,40 held bugs")
        play(game, "bugs")
        assert not any(hole.found for hole in game.game.position.state.holes if not hole.dug)

    def test_the_players_read_nothing_of_a_hidden_hole_that_bugs_go_down(self):
        game = table(*NEST, "add b1 brain 30,26", "swarm w 6 0 30,28", "view public")
        play(game, "bugs", 2)
        assert not above(game, "w")
        assert not any("h1" in entry.text or "(bot)" in entry.text for entry in game.game.log)


class TestEnding:
    @pytest.mark.parametrize(("attacker", "ends"), [("bugs", True), ("mi", False)])
    def test_only_attacking_bugs_end_the_game_when_ahead(self, tmp_path, attacker, ends):
        markers = ("objective 20,24 worth 3 held bugs", "objective 40,24 worth 3 held bugs", "objective 30,9 held mi")
        game = battle(tmp_path, f"attacker {attacker}", "add a squad 30,4", "add w pack 5,44", *markers)
        assert (hint(game, "bugs") == "end") == ends


class TestOtherTables:
    def test_with_no_markers_it_closes_with_an_enemy_that_it_cannot_see(self):
        game = table("swarm w 6 0 4 60,40", "add a squad 20,10", "terrain hill circle 40,25 4")
        assert "fire" in verbs(play(game, "bugs", 8))

    def test_a_move_that_is_blocked_is_not_ordered_again_after_each_roll_for_repairs(self):
        game = table("objective 21,12", "add a transport 21,12", "add w worker 21,13.05", "mark w systems-down")
        game.do("dice table")
        assert verbs(play(game, "bugs")).count("move") <= 1

    def test_engineers_in_a_town_are_assaulted(self):
        game = table("add w pack 30,20", "add g engineers 30,10", "terrain urban circle 30,10 6")
        assert "assault w g" in play(game, "bugs")

    @pytest.mark.parametrize(("marks", "verb"), [((), "assault"), (("mark g routed",), "fire")])
    def test_no_assault_is_spent_on_the_nerve_of_those_who_are_already_routed(self, marks, verb):
        game = table("add w pack 30,20", "add g engineers 30,12", "objective 50,20 held mi", *marks)
        assert verbs([hint(game, "bugs")]) == [verb]

    def test_a_clubs_vehicle_fights_for_the_bugs(self, tmp_path):
        game = club(tmp_path, "add d deimos 30,40 facing n", "add t tank 30,10", dice="auto")
        assert "fire d t.1" in " ".join(play(game, "bugs"))
