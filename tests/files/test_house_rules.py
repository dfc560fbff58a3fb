"""House rules change only what they name, work in play, and show as the user's."""

import pytest

from referee import Unusable
from referee.files.folders import bundled
from referee.files.house_rules import printed_book
from referee.files.scenarios import check_file
from tests.umpire import Umpire

PRINTED = printed_book("shock-force")


def test_only_the_named_value_changes(writer):
    expected = PRINTED.model_dump()
    expected["profiles"]["trooper"] |= {"move": 6, "changed": ("move 6 (was 9)",)}
    assert writer.book("[profiles.trooper]\nmove = 6").model_dump() == expected


def test_a_table_inside_an_entry_keeps_its_other_keys(writer):
    crossing = writer.book("[terrain.rocks]\ncrossing = { bug = 'free' }").terrain["rocks"].crossing
    assert crossing == {"foot": "barred", "mech": "barred", "bug": "free", "tanker": "whole-move"}


def test_house_rules_do_not_leak_into_the_next_game(writer):
    writer.book("[profiles.trooper]\nmove = 6\n[options]\nrout-tests = 'off'")
    book = Umpire().game.ruleset.book
    assert (book.profiles["trooper"].move, book.options["rout-tests"].choices[0]) == (9, "on")


def test_a_changed_move_is_enforced(writer):
    umpire = writer.umpire("[profiles.trooper]\nmove = 6")
    umpire.do("add a trooper 10,10")
    assert '6"' in umpire.refused("move a 7e")
    umpire.do("move a 6e")
    assert umpire.at("a.1") == (16, 10)


def test_rule_and_why_show_a_changed_value_as_the_users(writer):
    umpire = writer.umpire("[weapons.rifle]\nrange = 15")
    yours = "rifle [yours]: You changed range 15 (was 12)."
    assert yours in umpire.do("rule rifle").text
    assert yours in umpire.do("add a trooper 10,10", "add w warrior 24,10", "fire a w", "=", "why").text
    assert "yours" not in umpire.do("rule claws").text


def test_a_rules_text_quotes_the_changed_number(writer):
    assert "adds 2 defence" in writer.umpire("[rules.cover]\ndice = 2").do("rule cover").text


def test_a_new_profile_weapon_and_squad_work_in_play(writer):
    umpire = writer.umpire(
        "[squads.gunners]\nmodels = ['gunner', 'gunner']\n"
        "[profiles.gunner]\nlike = 'trooper'\nweapons = ['laser']\n"
        "[weapons.laser]\nrange = 40\nattack = '1d6'\n"
        "[profiles.grub]\nside = 'bugs'\nbase = 1\nmobility = 'bug'\ndefence = '1d6'"
    )
    umpire.do("add a gunners 10,10", "add g grub 10,45")
    # One d6 beats another in 15 of 36 throws.
    assert umpire.ask("odds a.1 g.1")["kill"] == pytest.approx(15 / 36)
    umpire.do("fire a.1 g", "= 4 v 3")
    assert list(umpire.models) == ["a.1", "a.2"]
    assert umpire.do("rule laser").text.startswith("laser [yours]")


def test_new_terrain_works_in_play(writer):
    umpire = writer.umpire("[terrain.smoke]\nsight = 'solid'")
    umpire.do("add a trooper 10,10", "add w warrior 20,10", "terrain smoke circle 15,10 2")
    assert not umpire.ask("sight a.1 w.1")["visible"]
    umpire.do("move a 5e")
    assert umpire.at("a.1") == (15, 10)


def test_a_new_item_works_in_play(writer):
    scenario = writer.file(
        "free-play = true\nitems = ['skates']\n[house-rules.items.skates]\ntitle = 'Skates'\nmove = 20"
    )
    umpire = Umpire(scenario, dice="auto")
    umpire.do("terrain bunker rect 5,5 15,15", "add v vip 10,10", "search v", "next", "move v 20e")
    assert umpire.at("v.1") == (30, 10)


def test_like_copies_the_users_changes_in_any_order(writer):
    book = writer.book("[profiles.ace]\nlike = 'old-hand'\n[profiles.old-hand]\nlike = 'MG'\n[profiles.mg]\nmove = 4")
    assert (book.profiles["ace"].move, book.profiles["ace"].weapons) == (4, ("machine-gun",))


def test_a_new_profile_scores_as_the_one_that_it_is_like(writer):
    umpire = writer.umpire("[profiles.captain]\nlike = 'commander'")
    umpire.do("add a captain 10,10", "remove a killed")
    assert umpire.state["score"]["bugs"] == 10


def test_an_option_changes_only_the_default(writer):
    rules = "[options]\nrout-tests = 'off'"
    assert writer.umpire(rules).game.position.state.options["rout-tests"] == "off"
    assert writer.umpire(rules, options={"rout-tests": "on"}).game.position.state.options["rout-tests"] == "on"


def test_later_files_win_over_earlier_ones_and_the_scenario(writer):
    scenario = writer.file("[house-rules.profiles.mg]\nmove = 1\nbase = 2\ncommand = 3")
    first = writer.file("[profiles.mg]\nmove = 4\ncommand = 5", "first.toml")
    second = writer.file("[profiles.mg]\nmove = 9", "second.toml")
    mg = Umpire(scenario, rules=[first, second]).game.ruleset.book.profiles["mg"]
    assert (mg.move, mg.base, mg.command) == (9, 2, 5)


@pytest.mark.parametrize(
    ("text", "field", "cure"),
    [
        ("[profiles.troper]\nmove = 3", "profiles.troper", "Did you mean trooper?"),
        ("[profiles.troper]\nside = 'mi'\nbase = 1\nmobility = 'foot'", "profiles.troper", "Did you mean trooper?"),
        ("[terrain.wood]\nslope = 1\ntoll = 1\nraised = true", "terrain.wood", "Did you mean woods?"),
        ("[rules.covr]\ndice = 2", "rules.covr", "Did you mean cover?"),
        ("[profile.trooper]\nmove = 3", "profile", "Did you mean profiles?"),
        ("[profiles.trooper]\nmoev = 3", "profiles.trooper.moev", "Did you mean move?"),
        ("[profiles.sniper]\nrange = 30", "profiles.sniper.range", "[weapons.sniper-rifle]"),
        ("[profiles.hero]\nmove = 3", "profiles.hero", "like ="),
        ("[profiles.hero]\nlike = 'snipr'", "profiles.hero", "Did you mean sniper?"),
        ("[profiles.hero]\nlike = 'hero'", "profiles.hero", "like itself"),
        ("[profiles.mg]\nlike = 'sniper'", "profiles.mg", "already exists"),
        ("[profiles.mg]\nweapons = ['rifel']", "profiles.mg.weapons", "Did you mean rifle?"),
        ("[profiles.mg]\nmobility = 'fot'", "profiles.mg.mobility", "Did you mean foot?"),
        ("[terrain.woods]\ncrossing = { bugs = 'barred' }", "terrain.woods.crossing.bugs", "Did you mean bug?"),
        ("[terrain.fence]\nsection = 0", "terrain.fence", "section of 1 or more"),
        ("[terrain.wall]\nslope = 1", "terrain.wall", "linear = false"),
        ("[options]\nrout-test = 'off'", "options.rout-test", "Did you mean rout-tests?"),
        ("[options]\nsplash = 'wide'", "options.splash", "closest or choice"),
        ("[profiles.mg]\nmove = 'far'\n[profiles.ace]\nlike = 'mg'", "profiles.mg.move", "not a length"),
        (
            "[profiles.grub]\nside = 'bugs'\nbase = 'x'\nmobility = 'bug'\n[squads.brood]\nmodels = ['grub', 'brain']",
            "profiles.grub.base",
            "not a length",
        ),
    ],
)
def test_a_mistake_is_one_fault_with_a_cure(writer, text, field, cure):
    fault = writer.fault(text)
    assert fault.field == field
    assert cure in fault.message


def test_a_bad_value_does_not_hide_a_bad_name(writer):
    faults = writer.faults("[profiles.mg]\nmove = 'far'\nweapons = ['rifel']")
    assert [fault.line for fault in faults] == [3, 4]


def test_faulty_rules_stop_the_game_from_starting(writer):
    with pytest.raises(Unusable, match=r"rules\.toml:3: profiles\.mg\.move"):
        writer.umpire("[profiles.mg]\nmove = -1")


def test_rules_and_scenarios_are_not_taken_for_each_other(writer):
    with pytest.raises(Unusable, match="This is a scenario"):
        Umpire(rules=[bundled("scenarios") / "vip-hunt.toml"])
    with pytest.raises(Unusable, match="--rules"):
        Umpire(writer.file("[profiles.mg]\nmove = 1"))


def test_a_whole_copied_ruleset_changes_only_what_was_edited(tmp_path):
    text, copy = (bundled("rulesets") / "shock-force.toml").read_text(encoding="utf-8"), tmp_path / "copy.toml"
    copy.write_text(text.replace("hole-within = 14", "hole-within = 20"), encoding="utf-8")
    assert check_file(copy) == []
    assert Umpire(rules=[copy]).game.ruleset.scenario.house_rules == {"rules": {"vip-escape": {"hole-within": 20}}}
    copy.write_text(text.replace("hole-within = 14", "hole-within = 'far'"), encoding="utf-8")
    assert [fault.line for fault in check_file(copy)] == [text.split("\n").index("hole-within = 14") + 1]


def test_a_save_keeps_its_rules_once_their_file_has_gone(writer):
    save = writer.folder / "game.referee"
    first = writer.umpire("[profiles.runner]\nlike = 'mg'\nmove = 20\n[profiles.mg]\nbase = 2", save=save)
    first.do("add a runner 10,10")
    first.game.close()
    (writer.folder / "rules.toml").unlink()
    later = Umpire(save, seed=None)
    with later.game:
        later.do("move a 20e")
        assert later.at("a.1") == (30, 10)
        assert "base 2 (was 1)" in later.do("rule mg").text
