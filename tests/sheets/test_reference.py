"""The sheets have all that their scenario can call for, and nothing else. These hold for every bundled scenario."""

import re
from functools import cache

import pytest

from referee import open_game
from referee.files.folders import bundled
from referee.files.house_rules import printed_book
from referee.sheets.outline import BRIEFINGS, holds, outline_of, sentences
from referee.sheets.printing import sheets_html
from referee.sheets.reference import Reference
from tests.sheets.reading import sections_of, topics_in, words

SCENARIOS = sorted(path.stem for path in bundled("scenarios").glob("*.toml"))
BATTLES = [name for name in SCENARIOS if not name.endswith("blank")]
RULESETS = ["shock-force", "dirtside", "ogre"]
ONLY_THE_PROGRAMS = {"drift", "free-play", "custom-units"}
"""The rules that are about the program, and not about the game."""


@cache
def unplayed(name):
    return open_game(name)


@cache
def sheets(name, view="umpire", seed=1, **options):
    return sheets_html(open_game(name, seed=seed, view=view, options=options))


def public_pages(markup):
    own = ("briefings", "cards", "templates", "secret")
    return {name: body for name, body in sections_of(markup).items() if name not in own}


@pytest.mark.parametrize("name", BATTLES)
def test_every_rule_that_is_cited_in_random_play_is_on_the_sheets(name):
    game, cited = open_game(name, seed=1, dice="auto"), set()
    # An Ogre that moves at random never meets the defence.
    game.send("bot all" if name.startswith("ogre-") else "bot all random")
    while game.position.table.turn <= 3 and not game.position.table.result:
        reply = game.send("=" if game.question else "next")
        assert reply.ok, reply.text
        for ruling in (entry.ruling for entry in reply.entries if entry.ruling):
            cited.update(ruling.rules, (modifier.rule for modifier in ruling.modifiers))
    assert len(cited) >= 2
    if getattr(game.ruleset.scenario, "drop", "") == "never":
        # The umpire may order a drop that the scenario does not have, and the random bot does.
        cited.discard("drops")
    assert cited - topics_in(sheets(name)) - ONLY_THE_PROGRAMS == set()


@pytest.mark.parametrize(
    ("name", "needed", "needless"),
    [
        (
            "vip-hunt",
            "reinforcements scoring initiative vip-escape searching boarding sealing-holes confusion missile tanker",
            "psychic mech gun mind capture scouts holding-the-base mech-card grenade-item platoon-commander drift",
        ),
        ("retake-compound", "psychic mech capture scouts holding-the-base ship", "vip vip-escape boarding missile"),
        ("tutorial", "air-card nuke bunker", "tanker brain confusion reinforcements characters fence hill vip"),
        (
            "bug-hunt",
            "quality leaders fire-control brains directed-fire bug-nukes crater demolition",
            "ortillery scatter drops passengers transport infantry rallying buildings urban road rfac-1 mounts",
        ),
        ("counterattack", "ortillery passengers rallying buildings ruins bug-nukes", "drops nuke-suit swamp"),
        ("meeting-engagement", "drops river bridge", "nukes craters spotting demolition engineer firefights"),
        (
            "diversion",
            "drops emergence solitaire-moves close-combat swarm hard-nest",
            "ogres ramming boats improved-tactics hvy mk3 main cliffs waves town points disabling",
        ),
        ("badlands", "cliffs falls nukes covered-set-up slope", "ogres overruns making-slopes swarms drops radio"),
        ("exercise-t", "waves radio surrender points mk3", "anti-personnel ap infantry mk5 cruise-missiles victory"),
        ("ogre-mk3", "ogres ramming anti-personnel set-up", "mk5 rack overruns spillover hazards cliffs swarms"),
    ],
)
def test_a_scenario_has_the_rules_for_what_it_holds_and_none_for_what_it_cannot_have(name, needed, needless):
    printed, known = topics_in(sheets(name)), unplayed(name).ruleset.book.topics()
    assert {*needed.split(), *needless.split()} <= set(known)
    assert (set(needed.split()) - printed, set(needless.split()) & printed) == (set(), set())


@pytest.mark.parametrize(
    ("lacking", "having", "phrase"),
    [
        ("vip-hunt", "shock-force-blank", "emplaced guns"),
        ("vip-hunt", "retake-compound", "Warriors and mechs"),
        ("bug-hunt", "counterattack", "d10 dug in"),
        ("bug-hunt", "counterattack", "dug in only if it starts the game so"),
        ("bug-hunt", "counterattack", "in a town, yellow"),
        ("bug-hunt", "counterattack", "rtillery"),
        ("bug-hunt", "counterattack", "travel mode"),
        ("meeting-engagement", "bug-hunt", "first nuke, seen +4; unseen +2"),
        ("diversion", "return-to-tarantulos", "boat"),
        ("diversion", "ogre-mk3", "weapon of an Ogre"),
        ("diversion", "ogre-mk3", "D disables"),
        ("ogre-mk3", "diversion", "Emplacement: a Tarantuloid howitzer"),
        ("ogre-mk3", "diversion", "dealt to their hexes at random"),
        ("retake-compound", "vip-hunt", "The Bugs start with nothing"),
    ],
)
def test_a_phrase_is_printed_only_where_it_has_a_bearing(lacking, having, phrase):
    assert [phrase in words(sheets(name)) for name in (lacking, having)] == [False, True]


@pytest.mark.parametrize("name", BATTLES)
def test_the_sheets_say_what_to_bring(name):
    assert re.search(r"What you need .*\bd6\b", words(sections_of(sheets(name))["layout"]))


def test_every_abbreviation_in_bug_hunts_tables_of_elements_and_weapons_is_spelled_out():
    pages = sections_of(sheets("bug-hunt"))
    used = set(re.findall(r"\b[A-Z]{3,}\b", words(pages["reference"].partition("<h3>Elements")[2])))
    assert len(used) == 8
    assert used == set(re.findall(r"<b>([A-Z]{3,}):</b>", pages["rules"]))


def test_the_umpire_has_the_templates_of_the_items_in_the_deck():
    assert ["Grenade: radius 4" in sheets("retake-compound", view) for view in ("umpire", "mi")] == [True, False]


def test_a_variant_brings_its_rules_and_its_units():
    more = topics_in(sheets("exercise-t", gev="on")) - topics_in(sheets("exercise-t"))
    assert {"overruns", "spillover", "hazards", "cruise-missiles", "crawler", "town", "rubble", "ap"} <= more
    assert "ogres" in topics_in(sheets("badlands", **{"ogre-trade": "on"}))


@pytest.mark.parametrize("name", SCENARIOS)
def test_no_sheet_speaks_of_the_laptop(name):
    text = words(sheets(name).partition("<body>")[2])
    talk = (
        r"\b(?:[Tt]he program|laptop|screen on|[Tt]ype (?:next|detonate)|first next|with view|warning|refus\w+|typed)\b"
    )
    assert re.findall(talk, text) == []


@pytest.mark.parametrize("name", [name for name in BATTLES if unplayed(name).ruleset.book.ruleset == "ogre"])
def test_no_ogre_scenario_has_another_ones_rulings(name):
    others = {"Diversion", "Return to Tarantulos", "Repurposed", "Exercise T", "Badlands"}
    rules = words(sections_of(sheets(name))["rules"].partition("<footer>")[0])
    assert {other for other in others if other in rules and other not in unplayed(name).view.title} == set()


@pytest.mark.parametrize("view", ["umpire", "public"])
@pytest.mark.parametrize("name", SCENARIOS)
def test_every_reference_leads_to_a_printed_rule(name, view):
    markup = sheets(name, view)
    numbers = re.findall(r'id="rule-(\d+)"', markup)
    assert set(numbers) == {str(number) for number in range(1, len(set(numbers)) + 1)}
    assert {*re.findall(r'href="#rule-(\d+)"', markup), *re.findall(r"[Ss]ee rule (\d+)", markup)} <= set(numbers)
    assert set(re.findall(r"[Ss]ee ([a-z-]+)\.", words(markup))) & set(unplayed(name).ruleset.book.topics()) == set()
    assert re.findall(r"\{[a-z-]+\}", words(markup.partition("<body>")[2])) == []
    steps = re.findall(r"<li>.*?</li>", sections_of(markup)["reference"], re.DOTALL)
    assert len(steps) >= 3
    assert [step for step in steps if 'href="#rule-' not in step] == []


@pytest.mark.parametrize("name", SCENARIOS)
def test_every_rule_keeps_its_basis(name):
    topics = unplayed(name).ruleset.book.topics()
    printed = re.findall(r'<(p|tr)[^>]* data-topic="([\w-]+)">(.*?)</\1>', sheets(name), re.DOTALL)
    assert len(printed) > 15
    for tag, topic, body in printed:
        rule, bases = topics[topic], re.findall(r'class="basis[^>]*>\[?([a-z]+)', body)
        assert bases, topic
        assert set(bases) <= ({rule.basis} if tag == "tr" else {rule.basis, "house", "option"}), topic
        # No house ruling may come before the mark of another basis, and so pass as official.
        official = words(body).partition(f"[{rule.basis}]")[0] if tag == "p" and rule.basis in bases else ""
        assert [part for part in sentences(rule.worded(rule.house)) if part and part in official] == [], topic


@pytest.mark.parametrize("name", SCENARIOS)
def test_the_public_pages_are_the_same_for_every_viewer_and_whatever_was_dealt(name):
    sides = unplayed(name).view.sides
    assert [
        side for side in ("umpire", *sides) if public_pages(sheets(name, side)) != public_pages(sheets(name, "public"))
    ] == []
    assert "secret" not in sections_of(sheets(name, "public"))


@pytest.mark.parametrize(("name", "side"), [("bug-hunt", "mi"), ("attack-defence", "mi"), ("badlands", "combine")])
def test_a_sides_sheets_do_not_depend_on_the_enemys_secrets(name, side):
    assert sheets(name, side, seed=1) == sheets(name, side, seed=2)
    assert sheets(name, seed=1) != sheets(name, seed=2)


def test_what_is_under_the_covers_does_not_change_the_attackers_list_of_units():
    game = open_game("badlands", seed=1)
    assert game.send("/remove u1; /add u1 mhwz 0806 paneurope").ok
    game.send("view combine")
    assert sections_of(sheets_html(game))["reference"] == sections_of(sheets("badlands", "combine"))["reference"]


ON_THE_LAPTOP_ALONE = {"tracking", "cards", "chits", "level-height", "opportunity-fire", "players", "free-post"}
"""The options that change no rule on paper."""


@pytest.mark.parametrize(
    ("name", "also_idle"),
    [
        ("vip-hunt", {"psychic-lands"}),
        ("retake-compound", {"vip-safety", "last-ship"}),
        ("counterattack", {"sudden-victory"}),
        ("badlands", set()),
        ("exercise-t", set()),
        ("return-to-tarantulos", {"chosen-guns"}),
    ],
)
def test_each_option_changes_the_sheets(name, also_idle):
    options, idle = unplayed(name).ruleset.options, set()
    for option in options.keys() - ON_THE_LAPTOP_ALONE:
        values = [*options[option].choices, *(["7"] if options[option].counts else [])]
        if all(sheets(name, **{option: value}) == sheets(name) for value in reversed(values)):
            idle.add(option)
    assert idle <= also_idle


def test_an_option_replaces_the_sentence_that_it_overrules():
    usual, changed = (words(sheets("vip-hunt", **options)) for options in ({}, {"soft-cover": "kept"}))
    assert "Soft cover add 1 defence die, and drop the lowest" in usual
    assert "and the lowest is dropped" in usual
    assert "which counts in the total. [option: soft-cover kept]" in changed
    assert "lowest is dropped" not in changed
    assert "defence die, and drop" not in changed


@pytest.mark.parametrize("ruleset", RULESETS)
def test_an_outline_places_every_rule_and_names_only_sentences_that_exist(ruleset):
    book, outline = printed_book(ruleset), outline_of(ruleset)
    topics = book.topics()
    placed = [topic for rules in outline.chapters.values() for topic in rules]
    assert sorted(placed) == sorted(name.replace("_", "-") for name, _ in book.rules)
    assert {*outline.titles, *outline.options, *(topic for step in outline.steps for topic in step.see)} <= set(topics)
    briefings = [text for name in SCENARIOS for text in unplayed(name).ruleset.scenario.briefings.values()]
    for topic, conditions in outline.only.items():
        texts = briefings if topic == BRIEFINGS else [topics[topic].text, topics[topic].house]
        known = [sentence for text in texts for sentence in sentences(text)]
        starts = [start for some in conditions.values() for start in some]
        assert [start for start in starts if not any(each.startswith(start) for each in known)] == [], topic
    for topic, conditions in outline.phrases.items():
        text = " ".join(sentences(f"{topics[topic].text} {topics[topic].house}"))
        assert [phrase for some in conditions.values() for phrase in some if phrase not in text] == [], topic


@pytest.mark.parametrize("ruleset", RULESETS)
def test_an_outline_asks_only_about_facts_that_can_be_true(ruleset):
    book, outline = printed_book(ruleset), outline_of(ruleset)
    games = [game for game in map(unplayed, SCENARIOS) if game.ruleset.book.ruleset == ruleset]
    possible = {
        *("always", "laptop", "tabled", "gev-rules", "mounts", "hemmed-in-fight"),
        *book.topics(),
        *(f"{name}={value}" for name, option in book.options.items() for value in option.choices),
        *(fact for game in games for fact in Reference(game.looking()).facts),
    }
    parts = (outline.only, outline.phrases, outline.options, outline.marks)
    conditions = [
        *(step.when for step in outline.steps),
        *(when for rules in outline.chapters.values() for when in rules.values()),
        *outline.needs,
        *(when for part in parts for some in part.values() for when in some),
    ]
    assert {word for when in conditions for word in when.split()} - {"and", "or", "not"} - possible == set()


@pytest.mark.parametrize(
    ("condition", "is_true"),
    [("always", True), ("a", True), ("c", False), ("not c", True), ("a and c", False), ("c and a or b", True)],
)
def test_a_condition_is_read_as_it_would_be_said(condition, is_true):
    assert holds(condition, {"a", "b"}) is is_true
