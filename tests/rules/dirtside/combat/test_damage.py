"""Drawing chits, and what they do."""

import pytest

from tests.rules.dirtside.tables import Table


def hit(weapon="gms", apart=10, **arguments):
    table = Table("add a combat-suit 10,10", f"add w worker 10,{10 + apart}", **arguments)
    table.do(f"fire a w with {weapon}", "= hit")
    return table


def fate(table, name):
    return table.status(name) if name in table.models else "dead"


@pytest.mark.parametrize(
    ("chits", "expected"),
    [
        ("r1 y0 g3", []),
        ("r1 y1 g3", ["damaged"]),
        ("r1 y1 r1", "dead"),
        ("r0 g0 boom", "dead"),
        ("r0 g0 mobility", ["immobilised"]),
        ("r0 g0 target", ["systems down"]),
        ("r2 m t", ["damaged", "immobilised", "systems down"]),
        ("r3 m t", "dead"),
    ],
)
def test_valid_chits_are_added_and_specials_count_whatever_the_total(chits, expected):
    table = hit()
    table.do(f"= {chits}")
    assert (fate(table, "w.1"), table.status("a.1")) == (expected, ["acted"])


@pytest.mark.parametrize("chits", ["firer r3 r3", "firer boom mobility"])
def test_the_firers_chit_cancels_all_others_and_puts_its_systems_down(chits):
    table = hit()
    assert "Systems down on the firer: the combat suit (a)" in table.do(f"= {chits}").text
    assert (table.status("w.1"), table.status("a.1")) == ([], ["acted", "systems down"])


def test_the_firers_chit_only_voids_an_unarmed_warriors_shot():
    table = Table("add w unarmed-warrior 10,10", "add a combat-suit 10,15", "fire w a", "= firer boom")
    assert (table.status("w.1"), table.status("a.1")) == (["acted"], [])


@pytest.mark.parametrize(
    ("apart", "chits", "expected"),
    [(18, "g3 r2", "dead"), (18, "g3 r1", ["damaged"]), (18, "g3 r0", []), (6, "g1 r0", ["damaged"])],
)
def test_a_dffgs_total_is_doubled_or_halved_and_halves_are_kept(apart, chits, expected):
    table = hit("dffg", apart)
    table.do(f"= {chits}")
    assert fate(table, "w.1") == expected


@pytest.mark.parametrize(("chits", "expected"), [("boom m t", []), ("r3 y1 g3", []), ("r3 y2 firer", "dead")])
def test_infantry_ignore_specials_and_are_removed_on_an_equal_total(chits, expected):
    table = Table("add w armed-warrior 10,10", "add e engineer 10,15", "fire w e", f"= {chits}")
    assert (fate(table, "e.1"), table.status("w.1")) == (expected, ["acted"])


@pytest.mark.parametrize("chits", ["r1 r1", "r1 r1 r1 r1", "r4 r1 r1", "firer firer firer", "r1, r1 r1", "purple"])
def test_a_draw_that_the_pot_cannot_give_is_refused(chits):
    table = hit()
    table.refused(f"= {chits}")
    assert "to draw" in table.question


def two_hits():
    table = Table("add a combat-suit 10,10", "add a combat-suit 12,10", "add w worker 10,20")
    table.do("fire a w with hel", "= 9 v 2, 9 v 8")
    return table


def test_hits_are_totalled_apart_and_a_second_damage_adds_nothing():
    table = two_hits()
    table.do("= r2 g1, r1 r1")
    assert table.status("w.1") == ["damaged"]
    table.do("move w e", "= pass")
    assert table.at("w.1") == pytest.approx((14, 20))


def test_the_pot_is_refilled_between_hits():
    table = two_hits()
    assert "on the firer: a." in table.do("= firer firer, firer firer").text


@pytest.mark.parametrize("chits", ["r3 r0", "r3 r0, firer r1"])
def test_a_hit_on_a_dead_target_is_lost(chits):
    table = two_hits()
    table.do(f"= {chits}")
    assert (fate(table, "w.1"), table.status("a.2")) == ("dead", ["acted"])


@pytest.mark.parametrize(
    ("dice", "chits", "asked"),
    [("table", "as-dice", True), ("table", "program", False), ("auto", "table", True), ("auto", "as-dice", False)],
)
def test_chits_are_drawn_by_the_program_or_at_the_table(dice, chits, asked):
    table = Table("add a infantry 10,10", "add w worker 10,13", "fire a w", dice=dice, options={"chits": chits})
    assert bool(table.question) == asked
    table.defaults()
    assert "2 chits, red+yellow v armour 2: " in table.do("why").text


@pytest.mark.parametrize(
    ("target", "order"), [("w worker", "fire a w"), ("w worker", "assault a w"), ("w armed-warrior", "assault a w")]
)
def test_every_example_in_a_question_is_accepted(target, order):
    table = Table("add a combat-suit 10,10", f"add {target} 10,12", order, "= pass" if "assault" in order else "= hit")
    for example in table.game.question.examples:
        table.do(f"= {example}", "undo", order, "= pass" if "assault" in order else "= hit")
    assert "to draw" in table.question


def test_a_declared_result_falls_on_those_named_or_else_on_the_first_targets():
    table = Table("add a combat-suit 10,10", *(f"add w worker 10,{20 + i}" for i in range(5)))
    assert "Only 5 models" in table.refused("fire a w kill 6")
    table.do("fire a w kill 1 damage w.5 stop 1 jam 1")
    fates = [fate(table, f"w.{i}") for i in range(1, 6)]
    assert fates == ["dead", ["immobilised"], ["systems down"], [], ["damaged"]]


def test_infantry_cannot_be_declared_damaged():
    table = Table("add w armed-warrior 10,10", "add e engineer 10,15")
    assert "removed or unharmed" in table.refused("fire w e damage e.1")


def test_an_immobilised_element_can_fire_but_not_move():
    table = Table("add a combat-suit 10,10", "add w worker 10,20", "mark a immobilised")
    assert "immobilised" in table.refused("move a 1n")
    table.do("fire a w kill 1")
    assert "w.1" not in table.models


def test_an_element_with_systems_down_can_move_but_not_fire():
    table = Table("add a combat-suit 10,10", "add w worker 10,30", "mark a systems-down", options={"repairs": "off"})
    table.do("move a 10n")
    assert "systems down" in table.refused("fire a w")
    assert "systems down" in table.refused("assault a w")


@pytest.mark.parametrize(("roll", "down"), [(5, True), (6, False)])
def test_systems_come_back_on_a_six_in_a_later_activation(roll, down):
    table = hit()
    table.do("= firer r0 r0", "move a 1n")
    assert not table.question
    table.do("next", "hold a", f"= {roll}")
    assert ("systems down" in table.status("a.1")) == down


def mounted():
    table = Table("add e engineer 10,10", "add t transport 11.5,10", "add w armed-warrior 11.5,30", "load e t", "next")
    table.do("fire w t", "= hit")
    return table


@pytest.mark.parametrize(
    ("chits", "roll", "lost"),
    [("r2 g0 g0", 5, False), ("r2 g0 g0", 6, True), ("r3 g0 g0", 2, False), ("r3 g0 g0", 3, True)],
)
def test_a_passenger_is_lost_on_6_if_damaged_and_on_3_if_knocked_out(chits, roll, lost):
    table = mounted()
    table.do(f"= {chits}", f"= {roll}")
    table.defaults()
    assert ("e.1" not in table.models) == lost


@pytest.mark.parametrize(("chits", "lost"), [("boom g0 g0", True), ("mobility target g0", False)])
def test_a_passenger_dies_with_a_boom_and_is_unharmed_by_other_specials(chits, lost):
    table = mounted()
    table.do(f"= {chits}")
    assert (table.question, "e.1" not in table.models) == (None, lost)


def test_a_passenger_that_survives_its_transport_is_left_on_foot():
    table = mounted()
    table.do("= r3 g0 g0", "= 1")
    assert (table.models["e.1"]["layer"], table.at("e.1")) == ("surface", (11.5, 10))


def test_a_passenger_cannot_be_attacked():
    table = mounted()
    table.do("= miss", "next")
    assert "aboard the transport (t)" in table.refused("fire w e")
    assert "aboard t.1" in table.refused("assault w e")


def test_an_order_that_is_refused_does_not_stay_waiting_on_its_repair_roll():
    table = Table("add a combat-suit 10,10", "mark a systems-down")
    replies = [table.game.send(line).text for line in ("move a 30n", "=")]
    assert "movement factors" in " ".join(replies)
    assert not table.question


def test_an_element_that_is_hit_twice_is_named_once_with_all_its_harm():
    table = Table("add a combat-suit 10,10", "swarm w 3 2 10,18", "fire w a", "= 8v1, 8v1")
    reply = table.do("= r3 y0 g0, r0 g0 mobility")
    assert fate(table, "a.1") == ["damaged", "immobilised"]
    assert reply.text.startswith("Damaged and immobilised: the combat suit (a).\n")
