"""The reader never guesses, names what it does not know, and leaves accepted lines alone."""

from random import Random

import pytest

from referee import open_game
from referee.reading.language import language, words_of
from referee.rules.registry import RULESETS
from tests.reading.tables import fresh, outcome, said_lines


def refusal(game, line):
    before = game.position
    reply = game.send(line)
    assert not reply.ok, reply.read_as
    assert game.position is before
    return reply


@pytest.mark.parametrize(("table", "before", "said", "plain"), said_lines("mended.tsv"))
def test_a_line_as_it_is_said_does_what_its_plain_form_does(table, before, said, plain):
    one, other = (fresh(table, *before, dice="table" if before else "auto") for _ in range(2))
    assert outcome(one, said) == outcome(other, plain)


def test_the_reply_and_the_log_give_the_plain_form():
    game = fresh("sf")
    reply = game.send("Alpha advances three inches north and fires at w1, two dead")
    assert reply.as_data()["read_as"] == "move a 3n; fire a w1 kill 2"
    assert [entry.text for entry in game.log if entry.tone == "order"] == [reply.read_as]


def test_a_refused_line_has_no_plain_form():
    assert "read_as" not in fresh("sf").send("alpha dances").as_data()


@pytest.mark.parametrize(
    ("table", "line", "word"),
    [
        ("sf", "alpha is not charging w1", "not"),
        ("sf", "don't move alpha north", "don't"),
        ("sf", "move a 3 north if w1 charges", "if"),
        ("ds", "everyone holds unless alpha fires", "unless"),
        ("ogre", "h1 never fires at the treads", "never"),
        ("sf", "fire a at w9", "w9"),
    ],
)
def test_a_word_that_is_not_known_is_named_and_never_passed_over(table, line, word):
    assert f"'{word}'" in refusal(fresh(table), line).text


@pytest.mark.parametrize(
    ("line", "meant"), [("alhpa moves 3 north", "alpha"), ("a moves 3 nroth", "north"), ("a frie at w1", "fire")]
)
def test_a_slip_gets_a_suggestion(line, meant):
    assert f"Did you mean {meant}?" in refusal(fresh("sf"), line).text


@pytest.mark.parametrize(
    ("table", "line"), [("sf", "cliff"), ("sf", "event"), ("sf", "measure"), ("sf", "brain dances")]
)
def test_no_command_is_suggested_by_its_spelling_alone(table, line):
    assert "Did you mean" not in refusal(fresh(table), line).text


def test_whoever_kills_is_never_taken_for_the_one_who_is_killed():
    refusal(fresh("sf"), "Alpha fires at w1, Charlie kills it")


def test_all_dead_is_never_taken_for_one_dead():
    refusal(fresh("sf", "fire a w1", dice="table"), "= all dead")


def test_a_result_with_no_target_is_offered_each_enemy_nearest_first():
    assert refusal(fresh("sf"), "a k2").data["choices"] == ["fire a w1 kill 2", "fire a w2 kill 2"]


def test_an_order_to_several_units_gives_one_warning_of_a_kind():
    game = open_game("vip-hunt", seed=1, dice="table")
    game.send("next; = h1 mi")
    assert game.send("all e").text.count("Out of order") == 1


def test_a_suggestion_that_is_itself_unreadable_is_not_followed_round_in_a_circle():
    assert "'gun'" in refusal(fresh("ds"), "mine gun").text


class TestTwoReadings:
    def test_they_are_offered_and_a_number_picks_one(self):
        game = fresh("sf")
        assert refusal(game, "alpha w1").data["choices"] == ["move a to w1", "fire a w1"]
        assert game.send("2").read_as == "fire a w1"

    def test_the_rest_of_the_line_goes_with_the_choice(self):
        game = fresh("sf")
        refusal(game, "hold b; alpha w1; hold c")
        assert game.send("2").read_as == "hold b; fire a w1; hold c"

    def test_the_offer_lapses_with_the_next_line(self):
        game = fresh("sf")
        refusal(game, "alpha w1")
        game.send("state")
        refusal(game, "1")

    def test_a_kind_with_two_members_is_offered(self):
        assert refusal(fresh("ogre"), "the gev moves north").data["choices"] == ["move g1 n", "move g2 n"]


@pytest.mark.parametrize(
    "line", ["can alpha fire at w1?", "alpha fires at w1?", "can alpha charge w1", "could a move 3n"]
)
def test_a_question_never_changes_the_game(line):
    assert not fresh("sf").send(line).changed


class TestEndingTheGame:
    @pytest.mark.parametrize("table", ["ds", "ogre"])
    @pytest.mark.parametrize("line", ["end turn", "end it", "end now", "done", "ogre ends"])
    def test_loose_words_never_do(self, table, line):
        game = fresh(table)
        game.send(line)
        assert not game.position.state.result

    @pytest.mark.parametrize("line", ["end", "end the game"])
    def test_a_script_or_deliberate_words_do(self, line):
        assert fresh("ogre", line).position.state.result

    def test_the_screen_asks_first(self):
        game = fresh("ogre")
        assert not game.send("end", bare_answers=True).ok
        assert game.send("1", bare_answers=True).ok
        assert game.position.state.result


class TestSecrets:
    @pytest.mark.parametrize(
        "line", ["the brain moves north", "fire a at the mine", "alpha fires at w3", "all bugs hold"]
    )
    def test_a_line_reads_the_same_whatever_is_hidden(self, line):
        hiding = fresh("ds", "remove b1", "add b2 brain 40,40; bury b2 h1", "view public")
        bare = fresh("ds", "remove b1", "remove w3", "remove mine1", "view public")
        assert hiding.send(line).as_data() == bare.send(line).as_data()

    def test_a_secret_order_in_other_words_is_masked_and_done(self):
        game = fresh("ds", "view public")
        assert game.is_secret("w3 burrows so")
        reply = game.send("w3 burrows south")
        assert (reply.ok, reply.read_as) == (True, "a secret command")
        assert game.position.state == fresh("ds", "dig w3 s").position.state


def test_house_rules_add_words_and_keep_the_programs_own(tmp_path):
    (tmp_path / "club.toml").write_text('ruleset = "shock-force"\n[words]\nfire = ["blat"]\n', encoding="utf-8")
    game = open_game("shock-force-blank", rules=[tmp_path / "club.toml"])
    game.send("add a squad 10,10; add b squad 10,20; add w1 warriors 20,15")
    assert game.send("a blats w1; b attacks w1").read_as == "fire a w1; fire b w1"


@pytest.mark.parametrize(("table", "ruleset"), list(zip(["sf", "ds", "ogre"], RULESETS, strict=True)))
def test_any_jumble_of_words_is_refused_or_does_exactly_what_its_plain_form_does(table, ruleset):
    luck, english, accepted = Random(1), language(), 0
    said = [line.split() for each, before, line, _ in said_lines("mended.tsv") if each == table and not before]
    synonyms = [phrase for phrases in (english.words | words_of(ruleset).words).values() for phrase in phrases]
    odd = ["-3", "1/0", "9" * 30, "0,0", "999,999", "'s", '"', "é", "a.", ".5", "w1-w999", "a.1-9,3", "(", "?", "<a>"]
    for _ in range(250):
        words = list(luck.choice(said))
        for _ in range(luck.randint(0, 2)):
            other = luck.choice(luck.choice([synonyms, odd, luck.choice(said)]))
            words.insert(
                luck.randint(0, len(words)), words.pop(luck.randrange(len(words))) if luck.random() < 0.3 else other
            )
        game, line = fresh(table), " ".join(words)
        reply = game.send(line)
        assert "fault of its own" not in reply.text, line
        # A second save of the same name is rightly refused.
        if reply.ok and not reply.read_as.startswith("save"):
            accepted += 1
            assert (True, reply.text, reply.question, game.position.table) == outcome(fresh(table), reply.read_as), line
    assert accepted > 50


@pytest.mark.parametrize(
    ("table", "line", "unit"),
    [("sf", "kill a model of w1", "w1"), ("ogre", "i1 loses a squad", "i1"), ("ogre", "o1's main is destroyed", "o1")],
)
def test_the_loss_of_a_part_never_takes_the_whole(table, line, unit):
    game = fresh(table)
    game.send(line)
    assert game.position.state.on_table(unit)


def test_a_line_with_one_unknown_word_is_offered_without_it_and_never_just_done():
    game = fresh("sf")
    reply = refusal(game, "w1 hungrily charges alpha")
    assert (reply.data["choices"], "'hungrily'" in reply.text) == (["charge w1 a"], True)


@pytest.mark.parametrize("line", ["alpha never moves 3 north", "alpha does not move 3 north"])
def test_a_denial_is_never_offered_for_leaving_out(line):
    assert "choices" not in refusal(fresh("sf"), line).data


def test_no_with_no_question_open_does_not_pass_an_activation():
    refusal(fresh("ds"), "no")


def test_an_article_is_not_unit_a():
    game = fresh("sf", "add v vip 29,22")
    game.send("the bugs killed a VIP")
    assert len(game.position.state.on_table("a")) == 6


def test_losses_on_both_sides_keep_their_sides():
    game = fresh("ds", "place w1 18,19", "place c 18,13", "detonate mine1", dice="table")
    assert game.send("= one suit damaged, one bug dead").read_as == "= damage 1 mi kill 1 bugs"


@pytest.mark.parametrize(("word", "verb"), [("overwatch", "reserve"), ("damage", "mark")])
def test_help_finds_commands_by_any_word(word, verb):
    assert verb in fresh("ds").send(f"help {word}").text


@pytest.mark.parametrize(
    ("line", "lost"),
    [("l b sniper, 1 w1", {"b.3"}), ("losses 1 b sniper, 2 w1", {"b.3"}), ("l c mg b commander", {"c.2", "b.1"})],
)
def test_a_type_after_a_unit_is_one_of_that_unit(line, lost):
    models = fresh("sf", line).position.table.models.values()
    assert {model.name for model in models if model.fate and model.unit in "abc"} == lost


@pytest.mark.parametrize("table", ["sf", "ds"])
@pytest.mark.parametrize("line", ["all dead", "w2 is dead", "all killed"])
def test_a_line_that_does_not_answer_the_question_removes_nobody_unasked(table, line):
    game = fresh(table, "roll d6", dice="table")
    before = game.position
    assert not game.send(line, bare_answers=True).ok
    assert game.position is before
