import pytest

from referee.common.errors import Malformed
from referee.common.fields import checked_name
from referee.common.wording import agreeing, counted, listed, natural, printable, quoted, slug, suggestion


def test_lists_and_counts_read_as_english():
    assert [listed([]), listed("a"), listed("ab"), listed("abc", "or")] == [
        "none",
        "a",
        "a and b",
        "a, b or c",
    ]
    assert [counted(0, "bug"), counted(1, "bug"), counted(2, "die", "dice")] == ["0 bugs", "1 bug", "2 dice"]


def test_a_name_has_one_spelling():
    assert {slug(name) for name in ("Power Armor", " power_armour ", "POWER--ARMOUR")} == {"power-armour"}


def test_numbers_in_names_sort_by_value():
    assert sorted(["w10.1", "w2.10", "w2.9", "a"], key=natural) == ["a", "w2.9", "w2.10", "w10.1"]


def test_text_cannot_carry_terminal_controls():
    assert printable("a\x1b[2J\u202e\ud800ş\n") == "a [2J  ş\n"


def test_a_long_quotation_is_cut_short():
    assert quoted("x" * 500) == f"'{'x' * 37}...'"


def test_a_suggestion_is_a_near_name_or_else_the_choices():
    assert suggestion("mvoe", ["more", "move"]) == "Did you mean move?"
    assert suggestion("zzz", ["a", "b"]) == "Choose from a or b."
    assert suggestion("zzz", [f"w{i}" for i in range(20)]).endswith("w15 and 4 more.")
    assert suggestion("zzz", []) == "There are none yet."


@pytest.mark.parametrize("name", ["", "1a", "a.1", "a b", "_a", "a" * 25])
def test_a_name_must_be_short_and_typeable(name):
    with pytest.raises(Malformed, match="Start with a letter"):
        checked_name(name)


def test_a_verb_agrees_with_a_run_of_numbers():
    assert [agreeing(name, "goes", "go") for name in ("w1.2", "w1.2-7", "w1.2,7")] == [
        "w1.2 goes",
        "w1.2-7 go",
        "w1.2,7 go",
    ]
