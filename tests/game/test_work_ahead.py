from referee import open_game


def opened(**how):
    game = open_game("shock-force-blank", seed=3, **how)
    assert game.send("add a squad 10,10; add w1 warriors 20,10").ok
    return game


def test_working_ahead_changes_nothing_until_the_line_is_sent(tmp_path):
    with opened(save=tmp_path / "game.referee") as game:
        before = (game.position, game.view, list(game.entries), game.journal.path.read_bytes())
        game.work_ahead("fire a w1")
        assert (game.position, game.view, game.entries, game.journal.path.read_bytes()) == before


def test_a_line_that_was_worked_ahead_comes_out_as_any_other():
    ahead, plain = opened(), opened()
    ahead.work_ahead("fire a w1")
    assert ahead.send("fire a w1", bare_answers=True).text == plain.send("fire a w1").text
    assert ahead.view.as_data() == plain.view.as_data()


def test_work_is_thrown_away_if_another_line_is_sent():
    game = opened()
    game.work_ahead("remove w1")
    assert game.send("remove a", bare_answers=True).text == "Removed a."
    assert game.send("remove w1", bare_answers=True).ok
    assert game.view.models == []


def test_a_command_that_writes_a_file_is_never_worked_ahead(tmp_path):
    game = opened(dice="table")
    game.work_ahead(f"save {tmp_path}/one.toml")
    game.send(f"fire a.1 w1; save {tmp_path}/two.toml")
    game.work_ahead("= miss")
    assert list(tmp_path.glob("*.toml")) == []
