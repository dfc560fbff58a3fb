"""`referee list`."""

from typing import Any

from referee.common.wording import printable
from referee.game.opening.catalogue import saves, scenarios


def listing_data() -> dict[str, Any]:
    return {
        "scenarios": [
            {
                "name": name,
                "title": scenario.title,
                "ruleset": scenario.ruleset,
                "summary": scenario.summary,
                "path": str(scenario.path),
            }
            for name, scenario in scenarios().items()
        ],
        "saves": [
            {
                "name": save.path.stem,
                "path": str(save.path),
                "title": save.title,
                "turn": save.turn,
                "played": save.played.isoformat(timespec="seconds"),
            }
            for save in saves()
        ],
    }


def listing_text() -> str:
    found, saved = scenarios(), saves()
    width = max(map(len, [*found, *(save.path.stem for save in saved)]))
    lines = ["Scenarios", *(f"  {name:<{width}}  {scenario.title}" for name, scenario in found.items())]
    if saved:
        lines.append(f"Saved games, in {saved[0].path.parent}")
        lines += [f"  {s.path.stem:<{width}}  {s.title}, {s.progress}, {s.played:%d %b %H:%M}" for s in saved]
    return printable("\n".join([*lines, "Open one with: referee play NAME"]))
