import threading

from referee import open_game
from referee.game.background import Background


def test_work_on_a_copy_is_thrown_away_if_the_game_has_moved_on_meanwhile():
    game, moved_on = open_game("shock-force-blank", seed=3), threading.Event()
    game.send("add a trooper 10,10; add b trooper 20,10")
    background = Background(game)
    job = background.start(lambda copy: moved_on.wait(20) and game.work_ahead("remove a", copy))
    game.send("remove b")
    moved_on.set()
    job.result()
    background.close()
    assert game.send("remove a", bare_answers=True).ok
    assert game.view.models == []
