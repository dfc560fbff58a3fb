"""What `referee print` puts on paper."""

import re
from collections import Counter

from tests.sheets.reading import sections, source, words
from tests.umpire import Umpire
from tests.web.games import BUGS_KNOW, nest


def test_a_scenario_has_all_that_is_needed_to_set_it_up(paper):
    sheets = sections(paper("print", "vip-hunt"))
    assert list(sheets) == ["reference", "rules", "layout", "rosters", "briefings", "cards", "templates", "secret"]
    for line in ('8" by 6", from 54,23 to 62,29', '9" across, centred on 15,7', "h1 hole at 60,39.7, facing south"):
        assert line in words(sheets["layout"])
    assert 'The M.I. start within 6" of the west edge.' in words(sheets["layout"])
    assert "Bravo: 3 × Trooper, Commander, MG trooper, Sniper" in words(sheets["rosters"])
    assert sheets["rosters"].count("☐") == 4 * 6
    assert 'nuke 8 to 30" 5d6, best 4' in words(sheets["reference"])
    assert "Cover. Soft cover adds 1 defence die" in words(sheets["rules"])


def test_there_is_a_card_for_each_in_the_scenarios_decks(paper):
    cards = sections(paper("print", "vip-hunt"))["cards"]
    assert Counter(re.findall(r'"basis">(.*?)<', cards)) == {"Event, section 1": 8, "Event, section 2": 6, "Item": 8}
    titles = Counter(re.findall(r"<b>(.*?)</b>", cards))
    assert [titles[name] for name in ("VIPs Arrive", "Air Support", "Nothing Happens", "Smart Rifle")] == [1, 3, 4, 3]


def test_house_rules_and_options_are_printed_and_a_huge_template_is_not(paper, tmp_path):
    rules = tmp_path / "club.toml"
    rules.write_text(
        'ruleset = "shock-force"\nweapons.nuke = { range = 24, radius = 30 }\nrules.initiative.roll = "2d6"\n'
        'profiles.hopper = { like = "warrior", title = "Hopper", move = 20 }',
        encoding="utf-8",
    )
    sheets = sections(paper("print", "vip-hunt", "--rules", rules, "--set", "rout-tests=off"))
    reference = words(sheets["reference"])
    assert re.search(r'nuke 8 to 24" [^.]*? one shot conversion, with your changes', reference)
    assert 'Hopper 20" 3d6 6" claws 1.5" yours' in reference
    assert "Each side rolls 2d6" in reference
    assert "Rout tests" not in reference
    assert "There are no rout tests." in sheets["rules"]
    assert re.search(r'Nuke: radius 30". It would take \d+ pages, so use a tape', words(sheets["templates"]))


def test_an_open_game_is_printed_as_it_stands_and_is_not_touched(paper, tmp_path):
    save = tmp_path / "game.referee"
    umpire = Umpire("vip-hunt", dice="auto", save=save)
    with umpire.game:
        umpire.do("next")
        umpire.defaults()
        umpire.do("place a.1 20,30", "remove b.1 killed", "hold c", "note Lunch", "note Slip", "undo")
        before = save.read_bytes()
        sheets = sections(paper("print", save))
        paper("report", save)
        assert save.read_bytes() == before
        umpire.do("note Still playing")
    state = words(sheets["state"])
    assert re.search(r"Turn 1, to finish on paper .* a\.1 commander 20,30", state)
    assert ("b.1 " in state, "Lunch" in state, "Slip" in state) == (False, True, False)
    assert "Bugs: 10 Commander killed 1 × 10 10" in state
    assert (sheets["rosters"].count("☒"), sheets["rosters"].count("has acted")) == (1, 1)
    assert "Missile: end of turn 15" in words(sheets["secret"])
    assert "section 2: 2 × Air Support, 2 × Nothing Happens, Retrieval Ship Arrives, Shaking" in words(sheets["secret"])


def test_the_umpires_secrets_are_on_the_secret_sheet_and_on_no_other(paper, tmp_path):
    nest(save=tmp_path / "game.referee").game.close()
    sheets = sections(paper("print", tmp_path / "game.referee"))
    for secret in (*BUGS_KNOW, "zznote"):
        assert [name for name in sheets if secret in sheets[name]] == ["secret"], secret
    # From 60,40 to 12,42 is the root of 48² + 2².
    assert re.search(r'tun1 60,40 to 12,42 \(48(\.0)?"\)', words(sheets["secret"]))


def test_the_seed_on_the_umpires_sheet_lays_the_same_holes(paper):
    secret = words(sections(paper("print", "bug-hunt"))["secret"])
    holes = Umpire("bug-hunt", seed=int(re.search(r"--seed (\d+)", secret)[1])).state["holes"]
    assert holes
    assert [hole for hole in holes if "{name} hole at {x:g},{y:g},".format(**hole) not in secret] == []


def test_the_bug_players_sheet_has_no_seed_so_the_umpire_is_told_it(referee, paper, tmp_path):
    told = referee("print", "bug-hunt", "--view", "bugs", "-o", tmp_path / "bugs.html").err
    seed, sheet = re.search(r"--seed (\d+)", told)[1], source(tmp_path / "bugs.html")
    assert "--seed" not in sheet
    assert source(paper("print", "bug-hunt", "--view", "bugs", "--seed", seed)) == sheet
