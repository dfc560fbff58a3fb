"""One spoken line can answer several questions."""

import pytest

from referee import open_game


class TestSeveralAnswersInOneSpokenLine:
    @pytest.fixture
    def game(self):
        game = open_game("vip-hunt", seed=1, dice="table")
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
