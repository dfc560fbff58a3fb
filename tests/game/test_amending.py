"""The last attack's result can be changed in a few words."""

import pytest

from tests.reading.tables import fresh


@pytest.mark.parametrize(
    ("table", "wrong", "said", "right"),
    [
        ("sf", "f a w1 k2", "amend kill 1", "f a w1 k1"),
        ("sf", "f a w1 k2", "oops only one died", "f a w1 k1"),
        ("sf", "fire a w1", "no, that was 3", "f a w1 k3"),
        ("ds", "fire a w1 with dffg kill 3", "no that was a miss", "fire a w1 with dffg miss"),
        ("ogre", "fire o1 h1 with main 1", "no that was a 6", "fire o1 h1 with main 6"),
    ],
)
def test_the_game_stands_as_if_the_right_result_had_been_given(table, wrong, said, right):
    assert fresh(table, wrong, said).position.state == fresh(table, right).position.state


@pytest.mark.parametrize(("before", "line"), [("move a 2n", "amend kill 1"), ("f a w1 k2", "amend sideways")])
def test_with_no_attack_or_no_result_nothing_is_undone(before, line):
    game = fresh("sf", before)
    position = game.position
    assert not game.send(line).ok
    assert game.position is position
