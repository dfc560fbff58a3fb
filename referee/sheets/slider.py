"""The battle report's replay: a picture and the words for every step, packed small enough for one page."""

import re
from base64 import b64encode
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any

from markupsafe import Markup

from referee.saves.scenes import Scene
from referee.sheets.maps import map_svg
from referee.sheets.themes import PAPER

_SCRIPT = Path(__file__).with_name("templates") / "slider.js"


@dataclass(frozen=True)
class Slider:
    data: dict[str, Any]
    script: Markup

    @property
    def script_hash(self) -> str:
        """The page's policy lets this one script run, and no other."""
        return "sha256-" + b64encode(sha256(self.script.encode()).digest()).decode()


class _Pieces:
    """Most of a map is the same from one step to the next, so each piece of text is stored once."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}

    def packed(self, pieces: Iterable[str]) -> list[int]:
        """Runs of their numbers, each as its first and its length."""
        runs: list[int] = []
        for piece in pieces:
            number = self.numbers.setdefault(piece, len(self.numbers))
            if runs and runs[-2] + runs[-1] == number:
                runs[-1] += 1
            else:
                runs += [number, 1]
        return runs


def slider_of(scenes: Sequence[Scene]) -> Slider:
    pieces, steps = _Pieces(), []
    for scene in scenes:
        view = scene.view
        steps.append(
            {
                "turn": view.turn,
                "score": ", ".join(f"{title} {view.score[side]}" for side, title in view.sides.items()),
                "order": scene.order,
                "text": scene.text,
                "why": pieces.packed(scene.why.splitlines(keepends=True)),
                "map": pieces.packed(re.split("(?=<[^/])", str(map_svg(view, scene.marks, PAPER)))),
            }
        )
    return Slider({"pieces": list(pieces.numbers), "steps": steps}, Markup(_SCRIPT.read_text(encoding="utf-8")))
