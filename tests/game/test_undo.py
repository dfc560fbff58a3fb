import pytest

from referee.engine.commands.command import Kind
from tests.game.positions import AMBUSH, CASES, CHANGES, DIRTSIDE_CHANGES, DUEL, LOOKS, OGRE_CHANGES, Case, snapshot
from tests.umpire import Umpire


def verbs(umpire, *kinds):
    return {command.verb for command in umpire.game.vocabulary.commands if command.kind in kinds}


def test_every_declared_command_has_a_case_here(umpire):
    assert verbs(umpire, Kind.ORDER, Kind.CORRECTION) <= set(CHANGES)
    assert verbs(umpire, Kind.LOOK) <= {line.split()[0] for line in LOOKS}
    only_dirtside = verbs(Umpire("dirtside-blank"), Kind.ORDER, Kind.CORRECTION) - set(CHANGES)
    assert only_dirtside <= set(DIRTSIDE_CHANGES)
    assert verbs(Umpire("ogre-blank"), Kind.ORDER, Kind.CORRECTION) - set(CHANGES) <= set(OGRE_CHANGES)


@pytest.mark.parametrize("dice", ["auto", "table"])
@pytest.mark.parametrize("verb", CASES)
def test_undo_restores_the_game_exactly_and_redo_repeats_the_step(verb, dice):
    umpire = CASES[verb].umpire(dice=dice)
    before = snapshot(umpire)
    umpire.do(CASES[verb].line)
    umpire.defaults()
    after = snapshot(umpire)
    assert after != before or verb == "note"
    umpire.do("undo")
    assert snapshot(umpire) == before
    umpire.do("redo")
    assert snapshot(umpire) == after


def test_a_whole_game_to_its_last_card_is_undone_step_by_step_and_replays_the_same():
    umpire, trail = Umpire("vip-hunt", dice="auto"), []
    while not umpire.game.view.result:
        trail.append(snapshot(umpire))
        umpire.do("next")
        umpire.defaults()
        assert len(trail) < 200
    end = snapshot(umpire)
    assert len(umpire.state["drawn"]) == 14
    for before in reversed(trail):
        umpire.do("undo")
        assert snapshot(umpire) == before
    assert "nothing to undo" in umpire.refused("undo")
    for _ in trail:
        umpire.do("next")
        umpire.defaults()
    assert snapshot(umpire) == end


def test_undo_is_no_re_roll_even_across_a_save(tmp_path):
    umpire = Umpire(dice="auto", save=tmp_path / "game")
    faces = umpire.ask("roll 20d6")["faces"]
    umpire.do("undo")
    assert umpire.ask("roll 20d6")["faces"] == faces
    umpire.game.close()
    umpire = Umpire(tmp_path / "game", seed=None, dice=None)
    umpire.do("undo")
    assert umpire.ask("roll 20d6")["faces"] == faces
    assert umpire.ask("roll 20d6")["faces"] != faces
    umpire.game.close()


def test_undoing_a_card_warns_logs_and_hides_it_again():
    umpire = Umpire("vip-hunt")
    umpire.do("next", "=", "next", "= air")
    umpire.defaults()
    assert "Air Support goes back on the deck, but the players have seen it" in umpire.do("undo").text
    umpire.do("view public")
    assert umpire.state["drawn"] == []
    assert "players have seen it" in umpire.game.log[-1].text


def test_typed_dice_are_asked_for_again(umpire):
    umpire.do(*DUEL, "fire a w1", "= 13 v 12", "undo")
    assert umpire.do("fire a w1").question
    umpire.do("= 11 v 12")
    assert "w1.1" in umpire.models


def test_undo_says_which_figures_to_put_back_or_take_off(umpire):
    assert "Put a.1 at 10,10" in umpire.do(*DUEL, "move a 5n", "undo").text
    assert "Take off w1.1" in umpire.do("undo").text


def test_a_new_step_leaves_nothing_to_redo(umpire):
    umpire.do(*DUEL, "undo", "move a 1n")
    assert "nothing to redo" in umpire.refused("redo")


@pytest.mark.parametrize("waiting", [False, True], ids=["at rest", "mid-question"])
def test_looking_changes_nothing(waiting):
    umpire = Case("", ("note Start",)).umpire()
    if waiting:
        umpire.do("fire a w1")
    before = snapshot(umpire), umpire.game.position.history, umpire.game.log
    for line in [*LOOKS, "view bugs", "view umpire", "", "# a comment"]:
        assert not umpire.do(line).changed
        umpire.game.completions(line)
        assert (snapshot(umpire), umpire.game.position.history, umpire.game.log) == before


def test_undo_in_mid_move_puts_the_mover_back(umpire):
    assert "Put w1.1 at 36,16" in umpire.do(*AMBUSH, "undo").text
    assert umpire.at("w1.1") == (36, 16)
