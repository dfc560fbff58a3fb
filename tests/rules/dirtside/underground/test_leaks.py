"""Refusals, names and the program's own choices go by what their reader knows."""

import pytest

from referee.game.secrecy import REFUSED
from tests.rules.dirtside.tables import Table


def bug_hunt(*lines, view="public"):
    return Table("next", *lines, game="bug-hunt", seed=7, view=view, dice="auto", options={"opportunity-fire": "on"})


def found(table):
    return [hole["name"] for hole in table.seen_by("mi")["holes"]]


class TestAnAnswerToASecretOrder:
    @pytest.mark.parametrize(("by", "view"), [("umpire", "public"), ("mi", "public"), ("mi", "umpire")])
    @pytest.mark.parametrize("name", ["b1", "mine1", "h5", "w2", "tun1"])
    def test_treats_a_hidden_name_as_it_does_one_that_nothing_has(self, name, by, view):
        with_it, without = (bug_hunt(line, "/exit w1 h4", view=view) for line in ("note a", f"/rename {name} x9"))
        for line in (f"= {name}", f"= b {name}", f"fire b {name}", "= b zz", "= b w1.20", "= b w1.armed"):
            one, other = (table.game.send(line, by=by) for table in (with_it, without))
            assert (one.ok, one.text) == (other.ok, other.text)

    def test_that_is_wrong_does_not_list_the_hidden_army(self):
        text = bug_hunt("/exit w1 h4").refused("= zzzzzz")
        assert [name for name in ("w2", "w10", "b1", "h5", "tun1", "mine1") if name in text] == []

    def test_does_not_tell_a_worker_from_a_warrior(self):
        texts = set()
        for profile in ("worker", "armed-warrior"):
            table = Table("add a combat-suit 20,10", "add w1 armed-warrior 20,16", options={"opportunity-fire": "on"})
            table.do("terrain smoke circle 30,16 3", f"add w1 {profile} 35,19", "view public", "/move a 2n")
            texts.add(table.refused("= w1.2"))
        assert len(texts) == 1

    @pytest.mark.parametrize("answer", ["/= w1.armed", "/fire w1.armed a"])
    def test_may_name_a_secret_by_its_own_mark(self, answer):
        table = Table("add a combat-suit 20,10", "swarm w1 2 1 20,16", options={"opportunity-fire": "on"}, dice="auto")
        table.do("view public", "move a 2n")
        assert "Opportunity fire from w1" in table.do(answer).text

    def test_can_be_given_by_the_bugs_bot(self):
        table = Table("add a combat-suit 20,10", "swarm w1 2 1 20,16", options={"opportunity-fire": "on"}, dice="auto")
        assert "Opportunity fire from w1" in table.do("view public", "bot bugs", "move a 2n").text


class TestALineThatIsRefusedPartOfTheWayThrough:
    @staticmethod
    def twins(*lines):
        """Only in the first is there a unit down the hole that `a` is about to enter."""
        field = ("add a combat-suit 20,10", "add w2 armed-warrior 30,14", "hole h1 20,14", "tunnel h1 20,40")
        for where in ("20,15", "20,40"):
            table = Table(*field, "swarm w1 4 0", f"bury w1 {where}", options={"opportunity-fire": "on"}, dice="auto")
            table.do("view public", *lines)
            yield table

    @pytest.mark.parametrize("line", ["fire a zzzzzz", "move a to w1.9", "state w1; zzzzzz", "Zzzzzz fires at w1"])
    def test_does_not_tell_what_its_first_command_would_have_revealed(self, line):
        replies = [table.game.send(f"enter a h1; = pass; {line}") for table in self.twins()]
        assert [(reply.ok, reply.text) for reply in replies] == [(False, replies[0].text)] * 2

    @pytest.mark.parametrize("line", ["move a to zzzzzz", "move a to w1.9"])
    def test_nor_what_passing_the_open_question_would(self, line):
        assert len({table.refused(line) for table in self.twins("enter a h1")}) == 1

    def test_the_twins_do_differ_once_the_question_is_passed(self):
        assert ["see w1" in table.do("= pass").text for table in self.twins("enter a h1")] == [True, False]

    def test_still_gives_its_cause_where_all_can_see_that(self):
        table = next(self.twins("move a 2e"))
        assert "a has already moved" in table.refused("move a 2e")

    def test_does_not_show_in_this_view_what_a_change_of_view_would(self):
        assert bug_hunt().refused("view umpire; move zzzzzz 3n") == REFUSED


class TestTheProgramsOwnChoice:
    @pytest.mark.parametrize("order", ["/exit w7", "/move w7 to 39,22", "/charge w7 c"])
    def test_of_a_way_up_waits_for_a_full_hole_and_keeps_the_next_one_hidden(self, order):
        table = bug_hunt("/exit w1 h4", "= pass")
        assert not table.game.send(order).ok
        assert found(table) == ["h4"]

    def test_goes_on_to_a_hole_that_is_already_known(self):
        table = bug_hunt("/reveal h5", "/exit w1 h4", "= pass")
        assert "of w7 come up h5" in table.do("/exit w7").text

    def test_of_where_to_dig_from_is_the_nearer_hole(self):
        table = bug_hunt("/dig w7 s", view="umpire")
        # Twelve workers dig 6" from h4, at 39,25.
        assert table.at("w7.1") == (39, 19)


class TestNoise:
    @staticmethod
    def two_diggers():
        table = Table("add a combat-suit 43,17", "tunnel 40,48 40,23", "tunnel 44,48 44,23", dice="auto")
        table.do("swarm w1 4 0", "swarm w2 4 0", "bury w1 40,23", "bury w2 44,23", "view mi")
        return table

    @pytest.mark.parametrize("lines", [["dig w1", "dig w2", "next"], ["dig w1", "next", "dig w2", "next"]])
    def test_is_reported_once_a_turn_however_many_dig_in_the_square(self, lines):
        table = self.two_diggers()
        table.do(*lines)
        assert sum("Digging is heard" in entry.text for entry in table.game.log) == lines.count("next")

    def test_from_standing_orders_too(self):
        assert self.two_diggers().do("dig w1", "dig w2", "next", "next").text.count("Digging is heard") == 1


class TestAPublicNameThatAHiddenThingHas:
    @pytest.mark.parametrize("name", ["w3", "h5", "tun2", "mine1"])
    @pytest.mark.parametrize(
        "line",
        ["landmark {} 5,5", "add {} squad 5,9", "terrain woods circle 5,5 2 named {}", "rename knoll {}"],
    )
    def test_is_given_as_if_it_were_free(self, line, name):
        with_it, without = bug_hunt("note a"), bug_hunt(f"/rename {name} x9")
        one, other = (table.do(line.format(name)) for table in (with_it, without))
        assert one.as_data() == other.as_data()

    def test_costs_the_hidden_thing_only_its_name(self):
        table = bug_hunt("/reveal h4")
        before = table.game.position.state
        table.do("rename h4 h5")
        after = table.game.position.state
        assert {hole.name: hole.at for hole in after.holes if hole.name in ("h5", "h6")} == {
            "h5": (39, 25),
            "h6": (51, 24.5),
        }
        assert (after.tunnels, after.models) == (before.tunnels, before.models)
        table.do("view bugs")
        assert "The hidden h5 is now called h6." in [entry.text for entry in table.game.log]

    def test_leaves_the_newcomer_s_place_as_exact_as_any_other(self):
        table = bug_hunt("add w3 combat-suit 5,9", "add x combat-suit 5,12")
        assert [model.error for model in table.game.view.models if model.unit in ("w3", "x")] == [0, 0]

    def test_leaves_a_renamed_brain_its_units(self):
        table = bug_hunt("/assign w1 b1", "landmark b1 5,5")
        assert table.game.position.state.units["w1"].brain == "b3"

    def test_is_still_refused_to_those_who_know(self):
        assert "already called h5" in bug_hunt(view="umpire").refused("landmark h5 5,5")

    def test_is_not_passed_over_when_the_program_picks_one(self):
        assert bug_hunt("/rename h5 o1").do("objective 5,5").text.startswith("o1:")
