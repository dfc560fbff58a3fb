"""Loose dice."""

import pytest

from tests.umpire import Umpire


@pytest.mark.parametrize(
    ("dice", "answer", "total"),
    [
        ("d66", "3 5", 35),
        ("d66", "35", 35),
        ("d666", "1 2 6", 126),
        ("d6+d8", "6 7", 13),
        ("2d6 + d8 + 1", "1 2 8", 12),
        ("2d6+d8", "11 8", 19),
        ("d8-d6", "2 5", -3),
        ("4d6kh3+d4", "1 2 3 4 4", 13),
        ("d10", "0", 10),
        ("2d10", "0 3", 13),
        ("d6+d10", "1 0", 11),
        ("d%", "00", 100),
    ],
)
def test_dice_from_the_table_are_read_as_they_are_written(umpire, dice, answer, total):
    assert umpire.do(f"roll {dice}", f"= {answer}").data["total"] == total


def test_a_d66_gives_only_tens_and_units_from_one_to_six():
    umpire = Umpire(dice="auto")
    rolls = [umpire.ask("roll d66") for _ in range(30)]
    assert all(roll["total"] == 10 * roll["faces"][0] + roll["faces"][1] and max(roll["faces"]) <= 6 for roll in rolls)


@pytest.mark.parametrize(
    ("answer", "margin", "words"),
    [("12 v 7", 5, "first wins by 5"), ("1 1 1 6 6", -9, "second wins by 9"), ("8 8", 0, "A tie")],
)
def test_an_opposed_roll_says_who_wins(umpire, answer, margin, words):
    reply = umpire.do("roll 3d6 v 2d6", f"= {answer}")
    assert (reply.data["margin"], words in reply.text) == (margin, True)


def test_dice_do_not_explode_and_it_says_so():
    umpire = Umpire(dice="auto")
    reply = umpire.do("roll 3d6!")
    assert (len(reply.data["faces"]), "do not explode" in reply.text) == (3, True)
    assert "do not explode" in umpire.do("roll 3d6!+2").text


@pytest.mark.parametrize(
    ("dice", "answer"), [("d66", "7 1"), ("d66", "70"), ("d6", "0"), ("2d10", "0"), ("d6 v d6", "3")]
)
def test_a_face_that_the_dice_lack_is_refused(umpire, dice, answer):
    umpire.do(f"roll {dice}")
    umpire.refused(f"= {answer}")


@pytest.mark.parametrize("dice", ["2d66", "d66+1", "d6 v d6 v d6", "d6+", "+".join(["d6"] * 11)])
def test_notation_that_is_not_understood_is_refused(umpire, dice):
    umpire.refused(f"roll {dice}")


def test_a_zero_on_a_d10_is_ten_in_a_shot():
    umpire = Umpire("dirtside-blank")
    umpire.do("add t transport 10,10", "add w armed-warrior 10,30", "fire w t")
    assert "chit" in umpire.do("= 0 v 9").question.text.lower()
