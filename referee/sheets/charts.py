"""Small charts, as SVG."""

import math
from collections.abc import Mapping, Sequence

from markupsafe import Markup

from referee.sheets.svg import add, markup, number, root

INKS = ("#1f63b8", "#c0392b", "#2e7d32", "#8e44ad", "#a86400", "#00838f")
_WIDTH, _HEIGHT, _LEFT, _RIGHT, _TOP, _FOOT = 640, 220, 50, 160, 12, 40


def _round_step(span: float, most_ticks: int) -> int:
    """The least of 1, 2, 5, 10, 20... that needs no more ticks than this."""
    steps = (digit * 10**power for power in range(12) for digit in (1, 2, 5))
    return int(next(step for step in steps if span / step <= most_ticks))


def line_chart(title: str, along: str, xs: Sequence[int], series: Mapping[str, Sequence[float]]) -> Markup:
    """Each line is named at its end, and has its own dashes for those who print in black."""
    values = [0.0, *(value for line in series.values() for value in line)]
    step = _round_step(max(values) - min(values), 5)
    low, high = math.floor(min(values) / step) * step, max(math.ceil(max(values) / step) * step, step)
    svg = root((0, 0, _WIDTH, _HEIGHT), title, class_="chart", font_size=12, fill="#555555")

    def x_of(x: float) -> float:
        return _LEFT + (x - xs[0]) / max(xs[-1] - xs[0], 1) * (_WIDTH - _LEFT - _RIGHT)

    def y_of(value: float) -> float:
        return _TOP + (high - value) / (high - low) * (_HEIGHT - _TOP - _FOOT)

    for value in range(low, high + 1, step):
        add(svg, "path", d=f"M{_LEFT},{number(y_of(value))}H{_WIDTH - _RIGHT}", stroke="#dddddd")
        add(svg, "text", str(value), x=_LEFT - 8, y=y_of(value) + 4, text_anchor="end")
    for x in xs[:: _round_step(len(xs), 20)]:
        add(svg, "text", str(x), x=x_of(x), y=_HEIGHT - _FOOT + 18, text_anchor="middle")
    add(svg, "text", along, x=(_LEFT + _WIDTH - _RIGHT) / 2, y=_HEIGHT - 4, text_anchor="middle")
    last_label = -math.inf
    for index, (name, line) in sorted(enumerate(series.items()), key=lambda entry: -entry[1][1][-1]):
        ink, points = INKS[index % len(INKS)], [(x_of(x), y_of(value)) for x, value in zip(xs, line, strict=True)]
        path = "M" + "L".join(f"{number(x)},{number(y)}" for x, y in points)
        add(
            svg,
            "path",
            d=path,
            fill="none",
            stroke=ink,
            stroke_width=2.5,
            stroke_dasharray=f"{3 * index + 4} {3 * index}",
        )
        add(svg, "circle", cx=points[-1][0], cy=points[-1][1], r=4, fill=ink)
        last_label = max(points[-1][1] + 4, last_label + 17)
        add(svg, "text", f"{name} {line[-1]:g}", x=points[-1][0] + 9, y=last_label, fill=ink, font_weight="bold")
    return markup(svg)
