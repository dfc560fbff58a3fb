"""Players who give their own orders: taking back, dice, turns with hidden units, set-up, and the umpire's page."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from referee import open_game
from referee.game.players.activations import unfinished
from tests.umpire import Umpire


def sent(game, line, by, **how):
    reply = game.send(line, by=by, **how)
    assert reply.ok, reply.text
    return reply


def refused(game, line, by, **how):
    before = game.position
    reply = game.send(line, by=by, **how)
    assert (reply.ok, game.position) == (False, before), reply.text
    return reply.text


def skirmish(dice="auto"):
    umpire = Umpire(dice=dice)
    umpire.do("add a squad 10,10", "add b squad 10,30", "add w1 warriors 30,10", "next")
    return umpire.game


def bug_hunt(*lines, **arguments):
    umpire = Umpire("bug-hunt", seed=7, **{"dice": "auto", **arguments})
    umpire.do("state", *lines)
    umpire.game.allow(["mi", "bugs"])
    return umpire.game


class TestTakingBack:
    def test_a_side_takes_back_its_whole_last_line_and_no_more(self):
        game = skirmish()
        sent(game, "move b 1e", "mi")
        before = game.position.state
        sent(game, "move a 2e; reserve a", "mi")
        refused(game, "undo", "bugs")
        assert "Put a." in sent(game, "undo", "mi").text
        assert game.position.state == before
        refused(game, "undo", "mi")

    @pytest.mark.parametrize("line", ["fire a w1", "fire a w1 miss", "move a 1e; fire a w1 k1"])
    def test_not_once_dice_have_been_rolled(self, line):
        game = skirmish()
        sent(game, line, "mi")
        assert "Dice" in refused(game, "undo", "mi")

    def test_an_order_that_waits_for_its_dice_can_be_cancelled_but_the_dice_stand(self):
        game = skirmish("table")
        sent(game, "fire a w1", "mi")
        assert sent(game, "undo", "mi").question is None
        sent(game, "fire a w1", "mi")
        sent(game, "= miss", "mi")
        refused(game, "undo", "mi")

    def test_not_after_someone_elses_line(self):
        game = skirmish()
        sent(game, "move a 2e", "mi")
        sent(game, "move w1 1n", "bugs")
        refused(game, "undo", "mi")

    def test_an_answer_that_is_taken_back_is_asked_for_again(self):
        game = skirmish()
        sent(game, "reserve a", "mi")
        asked = sent(game, "move w1 5w", "bugs").question
        sent(game, "= pass", "mi")
        assert sent(game, "undo", "mi").question == asked

    def test_not_once_it_has_revealed_something(self):
        game = bug_hunt("next", "set opportunity-fire off")
        sent(game, "exit w1 h4", "bugs")
        assert "revealed" in refused(game, "undo", "bugs")

    def test_a_secret_line_is_taken_back_in_secret(self):
        game = bug_hunt("view public")
        log, before = game.log, game.position.state
        sent(game, "mine 30,30", "bugs")
        sent(game, "undo", "bugs")
        assert (game.log, game.position.state) == (log, before)

    def test_a_secret_step_since_then_neither_stops_it_nor_is_lost(self, tmp_path):
        with bug_hunt("next", save=tmp_path / "game.referee") as game, bug_hunt("next") as twin:
            for each in (game, twin):
                sent(each, "pass", "bugs")
                sent(each, "hold a", "mi")
            sent(game, "/mine 30,30 named late", "umpire")
            assert sent(game, "undo", "mi").text == sent(twin, "undo", "mi").text
            sent(twin, "/mine 30,30 named late", "umpire")
            assert game.position.state == twin.position.state
        with open_game(tmp_path / "game.referee") as reopened:
            assert reopened.position.state == twin.position.state


class TestHiddenTurns:
    def test_the_mi_wait_for_the_bugs_after_each_unit_though_none_is_in_sight(self):
        game = bug_hunt("next")
        for bugs, unit in (("hold w1", "a"), ("pass", "b")):
            assert "Bugs act or pass" in refused(game, f"hold {unit}", "mi")
            sent(game, bugs, "bugs")
            refused(game, "hold d; hold e", "mi")
            sent(game, f"hold {unit}", "mi")

    def test_the_laptop_is_not_held_up_nor_are_the_mi_if_the_bugs_have_no_phone(self):
        game = bug_hunt("next")
        assert "Bugs act or pass" in game.view.prompt
        sent(game, "hold a; hold b", "umpire")
        game.allow(["mi"])
        sent(game, "hold c", "mi")


@pytest.fixture
def game(tmp_path):
    scenario = tmp_path / "turns.toml"
    scenario.write_text('ruleset = "shock-force"\ntitle = "Turns"\n', encoding="utf-8")
    umpire = Umpire(scenario, dice="auto")
    umpire.do("add a trooper 10,10", "add b trooper 10,30", "add w1 warrior 22,10", "add w2 warrior 22,30")
    umpire.do("next", "initiative mi")
    umpire.game.allow(["mi", "bugs"])
    return umpire.game


class TestTakingTurns:
    def test_the_bugs_can_neither_act_nor_pass_until_the_mi_are_done(self):
        game = bug_hunt("next", "set opportunity-fire off")
        sent(game, "pass", "bugs")
        sent(game, "move b 1n", "mi")
        for line in ("hold w1", "pass"):
            assert "not finished" in refused(game, line, "bugs")
        sent(game, "hold b", "mi")
        sent(game, "exit w1 h4", "bugs")
        assert "w1" not in refused(game, "hold a", "mi")
        sent(game, "hold a", "umpire")

    def test_a_unit_with_nothing_left_to_do_is_not_waited_for(self, game):
        sent(game, "move a 1e", "mi")
        assert "not finished" in refused(game, "hold w1", "bugs")
        sent(game, "fire a w1 miss", "mi")
        sent(game, "hold w1", "bugs")

    def test_an_order_that_passes_a_question_does_not_end_the_movers_activation(self, game):
        sent(game, "reserve a", "mi")
        assert sent(game, "move w1 3w", "bugs").question.owner == "mi"
        assert "not finished" in refused(game, "hold b", "mi")

    def test_ending_an_activation_keeps_the_reserve_fire_of_part_of_the_unit(self, game):
        sent(game, "add s squad 40,40", "umpire")
        sent(game, "reserve s.1", "mi")
        sent(game, unfinished(game.ruleset, game.allowed, game.position).ending, "mi")
        assert game.position.state.models["s.1"].reserve
        sent(game, "hold w1", "bugs")

    @pytest.mark.parametrize("dice", ["auto", "table"])
    def test_an_order_out_of_turn_is_refused_before_any_die_but_the_umpire_is_warned(self, game, dice):
        sent(game, f"dice {dice}", "umpire")
        assert "M.I. act before" in refused(game, "hold w1", "bugs")
        assert "Bugs act before" in refused(game, "hold a; hold b", "mi")
        sent(game, "hold a", "mi")
        assert "Bugs act before" in refused(game, "fire b w2", "mi")
        sent(game, "hold w1", "bugs")
        assert "has ended" in refused(game, "fire a w1", "mi")
        assert "Out of order" in sent(game, "hold w2", "umpire").text

    @pytest.mark.parametrize("by", ["mi", "umpire"])
    def test_an_order_that_waited_behind_the_dice_must_still_be_in_turn(self, game, by):
        sent(game, "dice table", "umpire")
        sent(game, "fire a w1; move b 1e", "mi")
        reply = sent(game, "= miss", by)
        assert (reply.data["refused"], game.position.state.models["b.1"].activated) == ("move b 1e", False)
        assert game.position.state.models["a.1"].attacks == 1
        assert "Bugs act before" in reply.text

    def test_but_it_may_be_the_rest_of_the_same_activation(self, game):
        sent(game, "dice table", "umpire")
        sent(game, "fire a w1; hold a", "mi")
        assert "refused" not in sent(game, "= miss", "mi").data
        sent(game, "hold w1", "bugs")

    def test_an_order_that_follows_an_answer_must_be_in_turn(self, game):
        sent(game, "dice table", "umpire")
        sent(game, "fire a w1; hold a", "mi")
        assert "Bugs act before" in refused(game, "= miss; move b 1e", "mi")


class TestSettingUp:
    NEST = (
        "network clear",
        "hole h1 40,40",
        "tunnel h1 50,40",
        "bury w1 h1",
        "mine 30,30",
        "remove mine1",
        "assign w1 b2",
    )

    def test_the_bug_player_lays_out_his_nest_unseen_until_play_begins(self):
        game = bug_hunt("view public")
        log = game.log
        for line in self.NEST:
            refused(game, line, "mi")
            sent(game, line, "bugs")
        assert game.log == log
        refused(game, "bury a h1", "bugs")
        refused(game, "arm a", "bugs")
        refused(game, "remove w2", "bugs")
        refused(game, f"remove {game.view.ground.features[0].name}", "bugs")
        sent(game, "/network random; next", "umpire")
        for line in (line for line in self.NEST if "assign" not in line):
            refused(game, line, "bugs")

    def test_badlands_defender_lays_out_his_own_nukes_and_units(self):
        game = open_game("badlands", seed=1)
        refused(game, "bury n1 0605", "combine")
        refused(game, "bury n3 0605 for combine", "paneurope")
        refused(game, "place h1 0605", "paneurope")
        sent(game, "bury n1 0605; place u1 0706", "paneurope")
        sent(game, "next", "umpire")
        refused(game, "bury n1 0606", "paneurope")


def test_the_dice_of_a_players_order_are_asked_of_a_player():
    game = open_game("ogre-mk3", seed=1, dice="table")
    sent(game, "next; add x1 hvy 0820 for defence!; place o1 0821!", "umpire")
    while game.position.table.up != "defence":
        sent(game, "next", "umpire")
    assert sent(game, "fire x1 o1.main", "defence").question.owner == "defence"
    refused(game, "= 6", "ogre")
    assert sent(game, "= 6", "defence").question is None


class TestTheUmpiresPage:
    def test_it_has_the_umpires_view_whatever_the_laptop_shows(self):
        game = bug_hunt("view public")
        assert "w1" in sent(game, "state", "umpire", remote=True).text
        sent(game, "place a 20,5", "umpire", remote=True)
        assert [entry.text for entry in game.log if entry.tone == "order"][-1] == "Umpire: place a 20,5"
        assert (game.viewer, "w1" in [unit.name for unit in game.view.units]) == ("public", False)

    @pytest.mark.parametrize("line", ["save mine", "view mi", "note Lunch; save mine", "reserve a; move w1 5w; save x"])
    def test_the_laptops_files_and_settings_are_out_of_its_reach(self, line, home):
        assert "laptop" in refused(skirmish(), line, "umpire", remote=True)
        assert not home.exists()


def test_no_two_threads_are_given_the_same_shapely_object():
    umpire = Umpire()
    umpire.do("terrain woods rect 10,10 20,20")
    shape = umpire.game.view.ground.features[0].shape
    with ThreadPoolExecutor(1) as thread:
        other = thread.submit(lambda: shape.geometry).result()
    assert other is not shape.geometry
    assert shape.geometry is shape.geometry
    assert other.area == shape.geometry.area == 100
