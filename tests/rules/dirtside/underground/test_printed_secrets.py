"""The conversion names the only ways in which a hole or a bug's type comes to light."""

import pytest

from referee.files.house_rules import printed_book
from tests.rules.dirtside.tables import Table

FIELD = ("hole h1 20,18", "tunnel h1 20,40", "add a combat-suit 20,2", "swarm w1 4 1 20,22")


def test_bugs_that_go_down_a_hole_in_sight_do_not_place_it():
    table = Table(*FIELD, "view mi")
    text = table.do("/enter w1").text
    assert table.seen_by("mi")["holes"] == []
    assert "h1" not in text


@pytest.mark.parametrize(("lines", "kind"), [((), "bug"), (("set shown-when-dead on",), "worker")])
def test_dying_is_no_action_and_shows_a_type_only_as_an_option(lines, kind):
    table = Table("add a combat-suit 20,2", "add w worker 20,12", *lines, "view mi")
    text = table.do("fire a w kill").text
    assert table.game.position.state.models["w.1"].revealed is (kind == "worker")
    assert ("worker" in text) is (kind == "worker")


def test_saved_rules_that_mention_neither_keep_both_house_rulings():
    book = printed_book("dirtside")
    saved = book.model_dump(mode="json")
    del saved["rules"]["holes"]["found_going_down"], saved["rules"]["bug_types"]["shown_when_dead"]
    rules = type(book).model_validate(saved).rules
    assert (rules.holes.found_going_down, rules.bug_types.shown_when_dead) == (True, True)
