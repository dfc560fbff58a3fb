"""The Brain goes below, and comes out again."""

import math

import pytest

from tests.rules.shockforce.tables import near, table

NEST = ("hole h1 30,20", "hole h2 60,40", "add w1 warrior 10,40")


@pytest.mark.parametrize("order", ["burrow brain", "move brain to h1", "the brain goes underground"])
def test_a_brain_that_reaches_a_hole_is_safe_below_and_still_controls_the_bugs(order):
    umpire = table(*NEST, "add brain brain 24,20", order, "move w1 3e")
    assert (list(umpire.models), umpire.score) == (["w1.1"], (0, 0))


def test_a_brain_that_is_too_far_goes_its_six_inches_and_stays_up():
    assert table(*NEST, "add brain brain 20,20", "burrow brain").at("brain.1") == near(26, 20)


def test_the_same_brain_comes_out_again_by_any_hole():
    umpire = table(*NEST, "add brain brain 24,20", "burrow brain", "next", "emerge h2")
    assert math.dist(umpire.at("brain.1"), (60, 40)) < 2
    assert "No Brain" in umpire.refused("emerge")


def test_it_gets_through_its_own_guard_to_a_hole_in_a_cliff():
    umpire = table("add brain brain 62,34", "add w1 warrior 60,38.9", "next", "= 1 bugs", game="vip-hunt")
    umpire.do("burrow brain")
    assert "brain.1" not in umpire.models


@pytest.mark.parametrize(("result", "score"), [("kill", 100), ("at 2 stop", 0)])
def test_reserve_fire_can_catch_it_on_the_way(result, score):
    umpire = table(*NEST, "add brain brain 24,20", "add a trooper 24,28", "reserve a", "burrow brain", f"= a {result}")
    assert umpire.score == (score, 0)
    assert "No Brain" in umpire.refused("emerge")


@pytest.mark.parametrize("correction", ["revive brain", "unmark brain below"])
def test_a_brain_that_a_correction_brings_up_is_not_also_below(correction):
    assert "No Brain" in table(*NEST, "add brain brain 24,20", "mark brain below", correction).refused("emerge")


def test_only_a_brain_burrows_and_only_by_an_open_hole():
    umpire = table(*NEST, "add brain brain 24,20", "hole h1 sealed")
    assert "Name the Brain" in umpire.refused("burrow w1")
    assert "sealed" in umpire.refused("burrow brain h1")
