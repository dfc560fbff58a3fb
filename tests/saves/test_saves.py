import errno
import json
import os
import random
import re
from itertools import pairwise

import pytest

from referee import Unusable
from referee.engine.play import Play
from referee.files.house_rules import printed_book
from referee.game.opening.catalogue import saves, scenario_files
from referee.rules.registry import RULESETS
from referee.saves import loading
from referee.saves import reading as saving
from referee.saves.lines import encoded
from tests.game.positions import AMBUSH, CASES, DUEL, snapshot
from tests.umpire import Umpire


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.referee"


def write(path, *lines, **arguments):
    umpire = Umpire(save=path, **arguments)
    with umpire.game:
        umpire.do(*lines)
    return umpire


def reopened(path, *lines, **arguments):
    umpire = Umpire(path, **{"seed": None, "dice": None, **arguments})
    with umpire.game:
        for line in lines:
            umpire.do(line)
    return umpire


def unchecked(save):
    """As format 1 may also be written."""
    return re.sub(rb',"check":"\w+"', b"", save)


def check_round_trip(umpire, path, rewrite=bytes):
    """Opens the file as it is on disk at this moment."""
    path.with_suffix(".copy").write_bytes(rewrite(path.read_bytes()))
    copy = reopened(path.with_suffix(".copy"))
    assert (snapshot(copy), copy.game.log, copy.game.notices) == (snapshot(umpire), umpire.game.log, [])
    assert copy.game.position.history == umpire.game.position.history


@pytest.mark.parametrize("verb", CASES)
def test_a_save_reads_back_after_every_command_and_at_every_question(path, verb):
    umpire = CASES[verb].umpire(save=path)
    with umpire.game:
        umpire.do(CASES[verb].line)
        check_round_trip(umpire, path)
        while umpire.question:
            umpire.do("=")
            check_round_trip(umpire, path)
        umpire.do("undo")
        check_round_trip(umpire, path, unchecked)


def test_a_whole_game_reads_back_at_every_step(path):
    umpire = Umpire("vip-hunt", seed=3, save=path)
    with umpire.game:
        for _ in range(400):
            umpire.do("=" if umpire.question else "next")
            check_round_trip(umpire, path)
            if umpire.game.view.result:
                break
    assert umpire.state["over"]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_whole_book_of_rules_reads_back(ruleset):
    book = printed_book(ruleset)
    assert type(book).model_validate(book.model_dump(mode="json")) == book


def test_a_waiting_chain_goes_on_after_reopening(path):
    write(path, *AMBUSH, "= d; move e 2n")
    umpire = reopened(path, "= kill")
    assert ("w1.1" in umpire.models, umpire.at("e.1")) == (False, (5, 42))


@pytest.mark.parametrize("lines", [("fire a w1", "= 13 v 12"), ("roll 3d6", "= 6 5 2")])
def test_why_explains_the_last_ruling_after_reopening(path, lines):
    explained = write(path, *DUEL, *lines).do("why").text
    assert "13" in explained
    assert reopened(path).do("why").text == explained


def test_finished_commands_are_never_run_again(path, monkeypatch):
    write(path, *DUEL, "fire a w1", "= kill")
    monkeypatch.setattr(Play, "ask", lambda *_: pytest.fail("a rule ran"))
    assert set(reopened(path, "undo", "redo").models) == {"a.1"}


def test_a_save_outlives_its_scenario_file(path, tmp_path):
    scenario = tmp_path / "mine.toml"
    scenario.write_bytes(b"\xef\xbb\xbf" + scenario_files()["vip-hunt"].read_bytes())
    write(path, "next", game=scenario)
    scenario.unlink()
    assert reopened(path, "=").state["turn"] == 1


def test_a_save_cut_at_any_byte_opens_at_its_last_whole_step_and_carries_on(path, monkeypatch):
    write(path, "roll d6", "= 4", "award mi 1")
    # The first line never changes here, and reading its rules is most of the work of opening.
    rules = saving._opening(json.loads(path.read_bytes().partition(b"\n")[0]))
    monkeypatch.setattr(saving, "_opening", lambda header: rules)
    whole = path.read_bytes()
    ends = [at for at, byte in enumerate(whole) if byte == ord("\n")]
    # The lines are alike in form, so the last is cut at every byte, and the others near their ends.
    near_an_end = {size for end in ends for size in range(max(end - 25, ends[0]), min(end + 25, len(whole)))}
    for size in sorted({*near_an_end, *range(ends[-2], len(whole) + 1)}):
        path.write_bytes(whole[:size])
        steps, torn = sum(end <= size for end in ends[1:]), size not in ends and size - 1 not in ends
        umpire = reopened(path)
        assert (bool(umpire.question), umpire.game.view.score["mi"]) == (steps == 1, int(steps == 3))
        assert path.read_bytes() == whole[: ends[steps] + 1]
        assert ["1 line at its end" in notice for notice in umpire.game.notices] == [True] * torn
        if torn:
            backup = path.with_name("game.referee.damaged-1")
            assert backup.read_bytes() == whole[:size]
            backup.unlink()


def test_play_goes_on_from_a_cut_save(path):
    write(path, *DUEL)
    path.write_bytes(path.read_bytes()[:-20])
    reopened(path, "add b trooper 5,5")
    assert set(reopened(path).models) == {"a.1", "b.1"}


@pytest.mark.parametrize("size", [0, 1, 15, 2000])
def test_a_save_cut_in_its_first_line_is_refused_untouched(path, size):
    write(path, *DUEL)
    path.write_bytes(cut := path.read_bytes()[:size])
    with pytest.raises(Unusable, match=path.name):
        reopened(path)
    assert path.read_bytes() == cut


def test_a_step_that_holds_nonsense_is_dropped_with_those_after_it(path):
    write(path, *DUEL, "note Later")
    path.write_bytes(unchecked(path.read_bytes()).replace(b"[18.0,10.0]", b"[18.0,null]"))
    umpire = reopened(path)
    assert set(umpire.models) == {"a.1"}
    assert "2 lines" in umpire.game.notices[0]


WALK = ("add a trooper 10,10", "place a 10,11", "place a 10,12", "place a 10,13", "place a 10,14")


@pytest.mark.parametrize(
    ("spoil", "y", "lost"),
    [
        pytest.param(lambda line: line.replace(b'"new":[10.0,13.0]', b'"new":[10.0,18.0]'), 12, 2, id="new value"),
        pytest.param(lambda line: line.replace(b"Placed a at 10,13", b"Placed a at 10,18"), 12, 2, id="log"),
        pytest.param(lambda line: b"", 12, 1, id="line deleted"),
        pytest.param(lambda line: line * 2, 13, 2, id="line repeated"),
        pytest.param(lambda line: line[:40] + bytes(60) + line[100:], 12, 2, id="zeroed"),
    ],
)
def test_damage_in_the_middle_is_found_at_its_own_line_and_play_goes_on_in_the_same_file(path, spoil, y, lost):
    write(path, *WALK)
    *start, line, last = path.read_bytes().splitlines(keepends=True)
    path.write_bytes(spoilt := b"".join([*start, spoil(line), last]))
    (notice,) = reopened(path, "add b trooper 5,5").game.notices
    assert f"damaged, and {lost} line" in notice
    assert f"step, 'place a 10,{y}'" in notice
    assert path.with_name("game.referee.damaged-1").read_bytes() == spoilt
    umpire = reopened(path)
    assert (umpire.at("a.1"), umpire.at("b.1"), umpire.game.notices) == ((10, y), (5, 5), [])


@pytest.mark.parametrize(("times", "y"), [(0, 12), (2, 13)])
def test_a_line_with_no_check_must_follow_from_the_one_before(path, times, y):
    write(path, *WALK)
    *start, line, last = unchecked(path.read_bytes()).splitlines(keepends=True)
    path.write_bytes(b"".join([*start, line * times, last]))
    umpire = reopened(path)
    assert (umpire.at("a.1"), len(umpire.game.notices)) == ((10, y), 1)


def test_a_changed_digit_in_the_first_line_draws_a_warning_and_costs_no_step(path):
    write(path, *DUEL)
    path.write_bytes(path.read_bytes().replace(b'"seed":1,', b'"seed":7,'))
    umpire = reopened(path)
    assert set(umpire.models) == {"a.1", "w1.1"}
    assert ["edited or damaged" in notice for notice in umpire.game.notices] == [True]


def test_a_first_line_damaged_past_use_is_refused_untouched(path):
    write(path, "note Start", game="vip-hunt")
    path.write_bytes(spoilt := path.read_bytes().replace(b'"profile":"trooper"', b'"profile":"troopeb"'))
    with pytest.raises(Unusable, match=r"first line of .* is damaged"):
        reopened(path)
    assert path.read_bytes() == spoilt


def test_nonsense_deep_in_a_long_save_is_found_in_a_few_passes(path, monkeypatch):
    write(path, "award mi 1")
    header, _ = unchecked(path.read_bytes()).splitlines(keepends=True)
    turns = [*range(1, 700), *["soon"] * 300]
    changes = ({"path": ["turn"], "old": old, "new": new} for old, new in pairwise(turns))
    steps = ({"events": [{"event": "do", "command": "next", "changes": [change]}], "log": []} for change in changes)
    path.write_bytes(header + "".join(json.dumps(step) + "\n" for step in steps).encode())
    read = []
    monkeypatch.setattr(loading, "parsed", lambda line: read.append(line) or json.loads(line))
    assert reopened(path).state["turn"] == 699
    assert len(read) < 5 * len(turns)


@pytest.mark.parametrize("name", ["shock-force-blank", "dirtside-blank", "ogre-blank"])
def test_a_save_with_any_byte_changed_opens_at_a_step_that_was_played_or_says_why_not(path, name):
    case = next(case for case in CASES.values() if (case.scenario or "shock-force-blank") == name)
    umpire = case.umpire(save=path)
    umpire.game.close()
    whole, chance = path.read_bytes(), random.Random(1)
    for _ in range(8):
        at = chance.randrange(whole.index(b"\n") + 1, len(whole))
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 1 << chance.randrange(7)]) + whole[at + 1 :])
        opened = reopened(path)
        if opened.game.notices:
            assert path.read_bytes() == whole[: whole.rindex(b"\n", 0, at) + 1]
        else:
            assert (snapshot(opened), opened.game.log) == (snapshot(umpire), umpire.game.log)


RESAVED = {
    "byte-order mark and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-be"),
    "blank last line": lambda text: f"{text}\n".encode(),
    "blank first line": lambda text: f"\n{text}".encode(),
    "blank lines between": lambda text: text.replace("\n", "\n \t\n").encode(),
    "end-of-file mark": lambda text: f"{text}\x1a".encode(),
}


@pytest.mark.parametrize("how", RESAVED)
def test_a_save_that_an_editor_has_saved_again_is_listed_and_goes_on_undamaged(home, how):
    game = write(None, "next", "next", game="tutorial", dice="auto", autosave=True).game
    path, turn = game.journal.path, game.view.turn
    path.write_bytes(RESAVED[how](path.read_text(encoding="ascii")))
    assert [save.turn for save in saves()] == [turn] != [0]
    assert reopened(path, "note Later").game.notices == []
    umpire = reopened(path)
    assert ("Later" in umpire.game.log[-1].text, umpire.game.notices) == (True, [])
    assert list(path.parent.iterdir()) == [path]


def test_a_save_that_has_been_spread_over_many_lines_says_so(path):
    write(path, "state")
    path.write_text(json.dumps(json.loads(path.read_bytes()), indent=2), encoding="utf-8")
    with pytest.raises(Unusable, match="reformatted"):
        reopened(path)


def test_a_save_with_a_note_typed_above_it_says_so(path):
    write(path, "state")
    path.write_bytes(b"Club night\n" + path.read_bytes())
    with pytest.raises(Unusable, match="text above"):
        reopened(path)


class FullDisk:
    """A file with room for ten more bytes."""

    def __init__(self, file, can_truncate):
        self.file, self.can_truncate, self.room = file, can_truncate, 10

    def __getattr__(self, name):
        return getattr(self.file, name)

    def write(self, data):
        if not self.room:
            raise OSError(errno.ENOSPC, "No space left on device")
        room, self.room = self.room, 0
        return self.file.write(data[:room])

    def truncate(self, size):
        if not self.can_truncate:
            raise OSError(errno.EIO, "Input/output error")
        return self.file.truncate(size)


@pytest.mark.parametrize("can_truncate", [True, False])
def test_a_write_that_fails_halfway_is_reported_and_loses_nothing(path, monkeypatch, can_truncate):
    umpire = Umpire(save=path)
    with umpire.game:
        umpire.do(*DUEL)
        with monkeypatch.context() as patch:
            patch.setattr(umpire.game.journal, "_file", FullDisk(umpire.game.journal._file, can_truncate))
            assert "no space left" in umpire.refused("move a 5n")
        umpire.do("move a 2n")
        check_round_trip(umpire, path)


def no_space(_):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_a_damaged_save_is_not_cut_until_its_backup_is_on_disk(path, monkeypatch):
    write(path, *DUEL)
    path.write_bytes(cut := path.read_bytes()[:-30])
    monkeypatch.setattr(os, "fsync", no_space)
    with pytest.raises(Unusable, match=r"cannot be backed up: no space left.*Free some space"):
        reopened(path)
    assert {file: file.read_bytes() for file in path.parent.iterdir()} == {path: cut}


def test_a_save_that_needs_its_last_newline_on_a_full_disk_says_so(path, monkeypatch):
    write(path, *DUEL)
    path.write_bytes(cut := path.read_bytes()[:-1])
    monkeypatch.setattr(os, "fsync", no_space)
    with pytest.raises(Unusable, match="no space left"):
        reopened(path)
    assert path.read_bytes() == cut


def test_a_save_that_cannot_be_started_leaves_no_file(path, monkeypatch):
    monkeypatch.setattr(os, "fsync", no_space)
    with pytest.raises(Unusable, match="no space left"):
        Umpire(save=path)
    assert not path.exists()


def test_a_newer_format_is_refused_without_touching_the_file(path):
    path.write_bytes(newer := b'{"referee-save":999}\n{"half a line')
    with pytest.raises(Unusable, match=r"newer Referee.*Upgrade"):
        reopened(path)
    assert path.read_bytes() == newer


def test_a_whole_save_with_rules_of_a_later_release_is_not_called_damaged(path):
    write(path, "state")
    header = json.loads(unchecked(path.read_bytes()))
    header["state"]["weather"] = "rain"
    path.write_bytes(newer := encoded(header, 0))
    with pytest.raises(Unusable, match=r"newer Referee.*Upgrade"):
        reopened(path)
    assert path.read_bytes() == newer


def test_a_waiting_command_whose_question_has_changed_is_dropped_with_a_message(path):
    write(path, *DUEL, "fire a w1")
    first, _, rest = path.read_bytes().partition(b"\n")
    header = json.loads(first)
    header["state"]["options"]["stand-still"] = "unkept"
    path.write_bytes(json.dumps(header).encode() + b"\n" + rest)
    umpire = reopened(path)
    assert (umpire.question, set(umpire.models)) == (None, {"a.1", "w1.1"})
    assert "'fire a w1'" in umpire.game.notices[0]
    assert reopened(path).game.notices == []


def test_a_waiting_command_that_now_crashes_does_not_lock_the_save(path, monkeypatch):
    write(path, *DUEL, "fire a w1")
    monkeypatch.setattr(Play, "ask", lambda *_: 1 / 0)
    umpire = reopened(path, "move a 1n")
    assert umpire.at("a.1") == (10, 11)
    assert "'fire a w1'" in umpire.game.notices[0]


def test_opening_with_the_program_s_dice_reports_the_roll_that_was_waiting(path):
    write(path, "roll 3d6")
    umpire = reopened(path, dice="auto")
    assert umpire.question is None
    assert "3d6: " in umpire.game.notices[0]


def test_saving_a_save_under_a_new_name_leaves_the_first_alone(path, tmp_path):
    write(path, *DUEL)
    before, copy = path.read_bytes(), tmp_path / "copy"
    with pytest.raises(Unusable, match="no view"):
        reopened(path, save=copy, view="nobody")
    reopened(path, "remove a", save=copy)
    assert (path.read_bytes(), set(reopened(copy).models)) == (before, {"w1.1"})


def test_autosaves_never_share_a_file_and_open_by_name(home):
    for number in (1, 2):
        with Umpire(autosave=True).game as game:
            game.send(f"award mi {number}")
    (home / "saves" / "junk.referee").write_bytes(b"junk")
    assert sorted(reopened(save.path.stem).state["score"]["mi"] for save in saves()) == [1, 2]


def test_a_save_from_before_a_rule_or_an_option_existed_opens_with_todays(path):
    write(path, *DUEL)
    first, *rest = path.read_bytes().splitlines(keepends=True)
    header = json.loads(first)
    del (
        header["book"]["rules"]["rout"],
        header["book"]["options"]["rout-tests"],
        header["state"]["options"]["rout-tests"],
    )
    header["book"]["weapons"]["smart-rifle"]["range"] = 5
    path.write_bytes(b"".join([json.dumps(header).encode() + b"\n", *rest]))

    umpire = reopened(path, "next")
    assert umpire.state["options"]["rout-tests"] == "on"
    assert umpire.ask("odds a w1")["kill"] == 0


def test_a_step_whose_table_cannot_be_shown_is_dropped(tmp_path, monkeypatch):
    umpire = Umpire(save=tmp_path / "game")
    known_to = umpire.game.ruleset.known_to
    monkeypatch.setattr(umpire.game.ruleset, "known_to", lambda s, v: 1 / 0 if s.units else known_to(s, v))
    with umpire.game:
        assert not umpire.game.send("add a trooper 5,5").ok
        assert umpire.models == {}
