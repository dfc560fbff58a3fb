"""A new save that holds a game up to one of its steps, so that another line of play can be tried."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path

from referee.common.errors import Unusable
from referee.common.wording import reason
from referee.files.folders import check_file_name
from referee.saves.disk import write_new
from referee.saves.header import SAVE_SUFFIX
from referee.saves.lines import encoded
from referee.saves.timeline import Data, Step, Timeline


def _lines(steps: Sequence[Step]) -> Iterator[Data]:
    """One for each step, with any change of settings that came before it."""
    settings: Mapping[str, Data] = {}
    for step in steps:
        record = step.record
        changed = [event for kind, event in record.settings.items() if settings.get(kind) is not event]
        settings, order = record.settings, record.order
        yield {
            "turn": step.state.turn,
            "events": [{**event, "said": 0} for event in (*changed, record.event)],
            "log": [order, *record.log] if order else record.log,
        }


def write_branch(timeline: Timeline, steps_done: int, path: Path) -> None:
    """It never replaces a file."""
    check_file_name(path, Unusable)
    lines = (encoded(line, number) for number, line in enumerate(_lines(timeline.steps[:steps_done]), start=1))
    try:
        write_new(path, timeline.header + b"".join(lines))
    except FileExistsError:
        raise Unusable(f"{path} already exists. Choose another name.") from None
    except OSError as error:
        raise Unusable(f"Cannot write {path}: {reason(error)}. Choose a folder that can be written to.") from None


def free_branch_path(timeline: Timeline) -> Path:
    """Beside the save, so that it is listed wherever that is."""
    paths = (timeline.path.with_name(f"{timeline.path.stem}-branch-{number}{SAVE_SUFFIX}") for number in count(1))
    return next(path for path in paths if not path.exists())
