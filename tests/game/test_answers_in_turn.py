"""One spoken line can answer several questions."""

import pytest

from referee import open_game


class TestSeveralAnswersInOneSpokenLine:
    @pytest.fixture(params=["public", "umpire"])
    def game(self, request):
        game = open_game("vip-hunt", seed=1, dice="table", view=request.param)
        game.send("next; = h1 mi")
        return game

    @pytest.mark.parametrize(
        ("said", "plain"),
        [
            ("air support at 30,30, no bugs, MI first", "= air 30,30 none mi"),
            ("nothing happens, no reinforcements, bugs win initiative", "= nothing none bugs"),
            ("nothing, one squad from hole 3, troopers go first", "= nothing h3 mi"),
        ],
    )
    def test_they_do_what_the_plain_answers_do(self, game, said, plain):
        game.send("next")
        start = game.position
        assert game.send(plain).ok
        wanted, game.position = game.position.state, start
        assert game.send(said, bare_answers=True).ok
        assert game.position.state == wanted

    def test_the_start_of_a_turn_needs_no_next_before_it(self, game):
        reply = game.send("nothing happens, no bugs, MI first", bare_answers=True)
        assert (reply.read_as.startswith("next; ="), game.position.state.turn) == (True, 2)

    @pytest.mark.parametrize("line", ["nothing 1 mi", "air 30,20 h1 mi", "air 30,20 h1 bugs", "nothing 5 h1 h2 bugs"])
    def test_the_start_of_a_turn_needs_no_commas(self, game, line):
        assert game.send(line, bare_answers=True).read_as == f"next; = {line}"

    @pytest.mark.parametrize("side", ["mi", "bugs"])
    def test_who_starts_is_kept_after_no_reinforcements(self, game, side):
        assert game.send(f"shake 6 40,25 none {side}", bare_answers=True).ok
        assert (game.question, game.position.state.up) == (None, side)

    def test_no_squads_may_be_given_as_a_nought(self, game):
        assert (game.send("nothing 0 mi", bare_answers=True).ok, game.question) == (True, None)

    def test_an_answer_may_follow_its_command_with_no_sign(self, game):
        assert game.send("n; nothing 1 mi", bare_answers=True).read_as == "n; = nothing 1 mi"

    def test_a_card_alone_does_not_end_the_turn(self, game):
        assert not game.send("nothing happens", bare_answers=True).ok


def test_who_starts_is_never_dropped_for_a_question_that_comes_between():
    game = open_game("vip-hunt", seed=1, dice="table")
    game.send("next")
    assert "not an entry" in game.send("= 5 mi").text


def test_who_starts_may_be_given_though_only_one_side_can_act():
    game = open_game("vip-hunt", seed=1, dice="table")
    assert (game.send("next; = 2 mi").ok, game.question) == (True, None)


class TestARollThatIsOwed:
    @pytest.fixture(params=["public", "umpire"])
    def game(self, request):
        game = open_game("vip-hunt", seed=1, dice="table", view=request.param)
        assert game.send("next; = h1 mi; next; = shaking-6 30,30 none mi").ok
        return game

    @pytest.mark.parametrize(
        ("before", "line"), [("state", "n 2"), ("set tracking off", "2"), ("hold a,b,c,d; hold w1", "2")]
    )
    def test_it_can_be_given_before_its_question(self, game, before, line):
        game.send(before)
        assert game.send(line, bare_answers=True).read_as == "next; = 2"

    def test_a_stray_number_does_not_end_the_activations(self, game):
        assert not game.send("2", bare_answers=True).ok

    @pytest.mark.parametrize("line", ["nothing 1 mi", "air 30,20 h1 bugs"])
    def test_it_is_named_when_the_next_turn_is_started_too_soon(self, game, line):
        before, reply = game.position, game.send(line, bare_answers=True)
        assert (reply.ok, game.position) == (False, before)
        assert reply.text.startswith("The next turn cannot start yet.")

    def test_a_number_that_does_not_answer_it_is_told_the_question(self, game):
        reply = game.send("n 30,20", bare_answers=True)
        assert (reply.ok, game.question) == (False, None)
        assert "type next alone" in reply.text


def test_a_script_that_leaves_out_the_sign_of_an_answer_is_told_of_it():
    game = open_game("vip-hunt", seed=1, dice="table")
    game.send("next")
    reply = game.send("5 mi")
    assert (reply.ok, "start with =" in reply.text) == (False, True)


def test_the_first_turn_starts_with_one_line_though_nobody_is_asked_who_starts():
    game = open_game("vip-hunt", seed=1, dice="table")
    assert game.send("none mi", bare_answers=True).ok
    assert (game.position.state.turn, game.question) == (1, None)


@pytest.mark.parametrize("line", ["nothing 3 bugs", "nothing east mi"])
def test_a_turns_start_that_is_wrong_is_told_why(line):
    game = open_game("vip-hunt", seed=1, dice="table")
    game.send("next; = h1 mi")
    reply = game.send(line, bare_answers=True)
    assert (reply.ok, game.position.state.turn, "not an entry" in reply.text) == (False, 1, True)


def test_an_attack_that_is_not_understood_is_not_taken_for_the_losses_to_an_air_strike():
    game = open_game("vip-hunt", seed=1, dice="table")
    assert game.send("set tracking off; next; = 5 mi; next; = air 1 mi").ok
    assert game.send("2 w1 dead", bare_answers=True).read_as.startswith("next")
    game.send("undo")
    assert not game.send("w1 charges, 2 dead", bare_answers=True).read_as.startswith("next")


def test_the_two_totals_of_one_attack_need_no_v_between_them():
    game = open_game("shock-force-blank", dice="table")
    assert game.send("add a sniper 10,10; add w warrior 20,10; fire a w; = 14 9").ok
    assert game.position.state.models["w.1"].fate


def test_a_units_own_kills_are_never_taken_for_its_losses():
    game = open_game("vip-hunt", seed=1, dice="table")
    assert game.send("set tracking off; next; = 5 mi; charge w1 a").ok
    assert not game.send("a k2", bare_answers=True).ok
    assert game.send("w1 k2", bare_answers=True).read_as == "= kill 2"


def test_a_line_before_next_shows_nothing_of_the_programs_next_card():
    replies = set()
    for card in ("air", "nothing"):
        game = open_game("vip-hunt", seed=1)
        for line in ("next", "=", f"stack {card}", "view public"):
            game.send(line)
        assert game.position.state.next_card == card
        replies.add(game.send("gibberish 30,20 mi", bare_answers=True).text)
    assert len(replies) == 1


def test_who_starts_is_not_passed_over_with_a_word_that_is_no_entry():
    game = open_game("vip-hunt", seed=1, dice="table")
    game.send("set tracking off; next; = 5 mi")
    reply = game.send("shake 6 edge mi", bare_answers=True)
    assert not reply.ok or reply.read_as.endswith(" mi")
