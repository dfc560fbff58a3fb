"""Losses that are entered with no attack."""

import pytest

from tests.rules.shockforce.tables import table

FIELD = "add a squad 10,10; add w1 warriors 40,10"


def test_each_side_scores_for_the_others_losses():
    umpire = table(FIELD, "losses 3 w1, 2 a")
    assert (len(umpire.unit("w1")), umpire.score) == (1, (3, 10))
    assert sorted(umpire.models[name]["profile"] for name in umpire.unit("a")) == [
        "commander",
        "mg",
        "sniper",
        "trooper",
    ]


def test_one_word_changes_who_fell():
    umpire = table(FIELD, "l 1 a", "instead commander")
    assert (len(umpire.unit("a")), umpire.score) == (5, (0, 10))


@pytest.mark.parametrize("words", ["5 w1", "w1", "2 w9", "2"])
def test_losses_that_cannot_be_told_are_refused(words):
    table(FIELD).refused(f"losses {words}")


def test_a_count_may_follow_the_word_kill():
    assert len(table(FIELD, "kill 3 w1").unit("w1")) == 1
