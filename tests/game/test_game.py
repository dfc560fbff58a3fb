import pytest

from tests.game.positions import DUEL, snapshot
from tests.umpire import Umpire


@pytest.mark.parametrize(
    "line",
    [
        "roll 3d6; move a 2n; move w1 99e",
        "add b trooper 5,5; add c trooper 5,5",
        "fire a w1; mvoe w1 2n",
        "undo; undo; undo",
        "dice table; view public; note Hello; nonsense",
        "add b trooper nan,5",
        "note " + "x" * 5000,
    ],
    ids=lambda line: line[:40],
)
def test_a_bad_line_changes_nothing_however_much_of_it_was_good(tmp_path, line):
    umpire = Umpire(dice="auto", save=tmp_path / "game")

    def everything():
        game = umpire.game
        return (
            snapshot(umpire),
            game.position.history,
            game.viewer,
            game.log,
            (tmp_path / "game").read_bytes(),
        )

    with umpire.game:
        umpire.do(*DUEL)
        before = everything()
        umpire.refused(line)
        assert everything() == before


def test_a_fault_inside_a_rule_drops_the_step_and_the_game_goes_on(umpire, home, monkeypatch):
    umpire.do(*DUEL, "fire a w1")
    before = snapshot(umpire)
    with monkeypatch.context() as patch:
        patch.setattr(umpire.game.ruleset, "settle", lambda *_: 1 / 0)
        reply = umpire.game.send("= kill")
    assert (reply.ok, snapshot(umpire)) == (False, before)
    assert "Nothing was changed" in reply.text
    assert "ZeroDivisionError" in (home / "errors.log").read_text(encoding="utf-8")
    umpire.do("= kill")
    assert set(umpire.models) == {"a.1"}


@pytest.mark.parametrize(
    "line", ["MOVE A.1 5N", "  move   a \t 5 n  ", "m a 5n", "move a 10 , 15", "m a 5n # ; m a 1e"]
)
def test_case_spaces_short_verbs_and_comments_do_not_matter(umpire, line):
    umpire.do(*DUEL, line)
    assert umpire.at("a.1") == (10, 15)


def test_an_inch_mark_opens_no_quotation(umpire):
    umpire.do(*DUEL, 'move a 5" n; move w1 2" n')
    assert (umpire.at("a.1"), umpire.at("w1.1")) == ((10, 15), (18, 12))


@pytest.mark.parametrize(
    ("typed", "noted"),
    [
        ('"h2; the #1 Decoy"', "h2; the #1 Decoy"),
        ("Well Done!", "Well Done!"),
        ('"Go" or "stay"', '"Go" or "stay"'),
    ],
)
def test_a_note_is_kept_as_written(umpire, typed, noted):
    assert umpire.do(f"note {typed}").text == f"Note: {noted}"


@pytest.mark.parametrize("ending", ["!", " !", " ! # the tape says so"])
def test_a_closing_mark_overrides_the_rules_and_is_logged(umpire, ending):
    umpire.do(*DUEL)
    assert "! to override" in umpire.refused("move a 20n")
    umpire.do(f"move a 20n{ending}")
    assert umpire.at("a.1") == (10, 30)
    assert any(entry.text.startswith("Overridden") for entry in umpire.game.log)


def test_an_override_covers_only_its_own_command_and_never_the_impossible(umpire):
    umpire.do(*DUEL)
    assert "! to override" in umpire.refused("move a 20n; move w1 30n !")
    assert "off the table" in umpire.refused("place a 80,10 !")


@pytest.mark.parametrize("scale", ["{}", "{}in", '{}"', "cm", "mm"])
def test_a_layout_gives_the_same_rulings_in_any_unit(umpire, scale):
    def at(*point):
        per_inch = {"cm": 2.54, "mm": 25.4}.get(scale)
        return ",".join(f"{part * per_inch:.4f}{scale}" if per_inch else scale.format(part) for part in point)

    umpire.do(f"add a commander {at(10, 10)}", f"add a trooper {at(10, 18)}", f"add a trooper {at(1.99, 10)}")
    umpire.do(f"add w1 warrior {at(22, 10)}", f"add w1 warrior {at(25, 14)}", f"add w1 warrior {at(27.01, 10)}")
    assert umpire.ask("sight a.1 w1.1")["distance"] == pytest.approx(12)
    assert umpire.ask("odds a.1 w1.1")["kill"] > 0
    assert umpire.ask("cohesion a")["out"] == ["a.3"]
    assert umpire.ask("blast nuke w1.1")["victims"] == ["w1.1", "w1.2"]


def test_a_scenario_opens_in_set_up_and_the_first_next_begins_turn_one():
    umpire = Umpire("vip-hunt", dice="auto")
    assert (umpire.question, umpire.state["turn"]) == (None, 0)
    umpire.do("place a 4,44", "next")
    assert umpire.state["turn"] == 1


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("mo", ["move"]),
        ("move a 1n; MO", ["move"]),
        ("fire a w", ["w1", "with"]),
        ("sight a w1.", ["w1.1", "w1.warrior"]),
        ("move a t", ["to"]),
        ("add b tan", ["tanker"]),
        ("terrain woods ", ["circle", "rect", "poly", "line"]),
        ("dice ", ["auto", "table"]),
        ("view ", ["public", "umpire", "mi", "bugs"]),
        ("set rout", ["rout-tests"]),
        ("help und", ["undo"]),
        ("nonsense ", []),
        ("undo ", []),
    ],
)
def test_completion_offers_what_fits_next(umpire, typed, offered):
    umpire.do(*DUEL)
    assert sorted(umpire.game.completions(typed)) == sorted(offered)


def test_completion_offers_the_answers_to_an_open_question(umpire):
    umpire.do("scatter 5,5")
    assert umpire.game.completions("= h") == umpire.game.completions("=h") == ["hit"]
    assert umpire.game.completions("stat") == ["state"]
