"""Small charts, as SVG."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

from markupsafe import Markup

from referee.sheets.svg import add, markup, number, root

INKS = ("#1f63b8", "#c0392b", "#2e7d32", "#8e44ad", "#a86400", "#00838f")
_WIDTH, _HEIGHT, _LEFT, _RIGHT, _TOP, _FOOT = 640, 220, 50, 160, 12, 40
_DIGIT = 9
"""The width of one at the size that a phone shows it."""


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


def interval_chart(title: str, rows: Sequence[tuple[str, int, tuple[float, float, float]]]) -> Markup:
    """Each row has its name, the number of its ink, and a share from 0 to 1 with the two ends of its interval."""
    left, pitch = 190, 24
    height, span = pitch * len(rows) + 26, _WIDTH - left - 60
    svg = root((0, 0, _WIDTH, height), title, class_="chart", font_size=12, fill="#555555")
    for percent in range(0, 101, 25):
        x = left + span * percent / 100
        add(svg, "path", d=f"M{number(x)},0V{height - 22}", stroke="#999999" if percent == 50 else "#dddddd")
        add(svg, "text", f"{percent}%", x=x, y=height - 6, text_anchor="middle")
    for row, (name, index, (share, low, high)) in enumerate(rows):
        y, ink = pitch * row + 14, INKS[index % len(INKS)]
        add(svg, "text", name, x=left - 10, y=y + 4, text_anchor="end")
        add(svg, "path", d=f"M{number(left + span * low)},{y}H{number(left + span * high)}", stroke=ink, stroke_width=3)
        add(svg, "circle", cx=left + span * share, cy=y, r=5.5, fill=ink)
        add(svg, "text", f"{share:.0%}", x=left + span * high + 10, y=y + 4, fill=ink, font_weight="bold")
    return markup(svg)


def histograms(title: str, series: Mapping[str, Sequence[int]]) -> Markup:
    """One above another, on one scale. A bar has its count above it, unless that would run into the last one."""
    values, left, pitch = [value for each in series.values() for value in each], 110, 76
    step = _round_step(max(values) - min(values) + 1, 28)
    first, last = min(values) // step, max(values) // step
    counts = {name: Counter(value // step for value in each) for name, each in series.items()}
    most, width = max(max(each.values()) for each in counts.values()), (_WIDTH - left - 20) / (last - first + 1)
    svg = root((0, 0, _WIDTH, pitch * len(series) + 22), title, class_="chart", font_size=12, fill="#555555")
    for row, (name, bars) in enumerate(counts.items()):
        foot, ink = pitch * (row + 1), INKS[row % len(INKS)]
        add(svg, "text", name, x=left - 10, y=foot - 4, text_anchor="end", fill=ink, font_weight="bold")
        add(svg, "path", d=f"M{left},{foot}H{_WIDTH - 20}", stroke="#999999")
        clear_from = 0.0
        for bar, count in sorted(bars.items()):
            x, tall, half = left + (bar - first) * width, (pitch - 22) * count / most, _DIGIT * len(str(count)) / 2
            add(add(svg, "rect", x=x, y=foot - tall, width=width * 0.9, height=tall, fill=ink), "title", str(count))
            if (middle := x + width * 0.45) - half >= clear_from:
                add(svg, "text", str(count), x=middle, y=foot - tall - 4, text_anchor="middle", class_="count")
                clear_from = middle + half + 2
    for bar in range(first, last + 1, _round_step(last - first + 1, 10)):
        add(svg, "text", str(bar * step), x=left + (bar - first) * width, y=pitch * len(series) + 16)
    return markup(svg)
