"""`referee replay`. It only reads the save, so its game can go on meanwhile."""

import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import click

from referee.cli.paper import saved_game
from referee.cli.terminal import require_terminal
from referee.common.errors import Unusable
from referee.common.wording import counted, printable
from referee.saves.branching import write_branch
from referee.saves.scenes import Scene, scenes_of


def replay(save: str, *, view: str, step: int | None, branch: Path | None, as_json: bool) -> None:
    timeline, viewer = saved_game(save, view)
    scenes = scenes_of(timeline, viewer)
    if step is not None and step >= len(scenes):
        raise Unusable(f"This view saw {counted(len(scenes) - 1, 'step')}. Give --step from 0 to {len(scenes) - 1}.")
    if branch:
        write_branch(timeline, len(timeline.steps) if step is None else scenes[step].steps_done, branch)
        told = printable(f'Wrote {branch}. Play on with: referee play "{branch}"')
        click.echo(json.dumps({"path": str(branch)}) if as_json else told)
    elif as_json:
        _print(scenes, range(1, len(scenes)) if step is None else [step])
    else:
        require_terminal("For the steps as text, add --json.")
        from referee.tui.app import run_app
        from referee.tui.replay_screen import ReplayScreen

        branches: list[Path] = []
        run_app(screen=partial(ReplayScreen, timeline, scenes, step or 0, branches))
        for path in branches:
            click.echo(printable(f'Play on from the branch with: referee play "{path}"'))


def _print(scenes: Sequence[Scene], numbers: Sequence[int]) -> None:
    for number in numbers:
        scene = scenes[number]
        view = scene.view
        told = {"step": number, "turn": view.turn, "order": scene.order, "text": scene.text, "why": scene.why}
        click.echo(json.dumps({**told, "state": view.as_data()}))
