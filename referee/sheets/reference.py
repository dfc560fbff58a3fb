"""The rules on paper: those that the game can call for, numbered, in the words of the rules in force."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from referee.engine.audience import may_see
from referee.engine.book import Rule
from referee.engine.kit import Kit, Panel, Row, title_of
from referee.engine.play import AnyPlay
from referee.sheets.outline import BRIEFINGS, Step, holds, outline_of

_SEE = re.compile(r"\b([Ss]ee) ([a-z-]+)(?=\.)")
"""How one rule's text refers to another."""


class Passage(NamedTuple):
    text: str
    basis: str


@dataclass(frozen=True)
class Paragraph:
    topic: str
    title: str
    chapter: str
    passages: Sequence[Passage]


def basis_of(rule: Rule) -> str:
    return f"{rule.basis}, with your changes" if rule.changed else rule.basis


class Reference:
    """All that one viewer's sheets say of the rules."""

    def __init__(self, play: AnyPlay) -> None:
        self.kit: Kit = play.ruleset.kit(play)
        self.outline = outline_of(play.book.ruleset)
        self.topics: Mapping[str, Rule] = play.book.topics()
        self._viewer, self._profiles = play.viewer, play.book.profiles
        self.facts = {
            *self.kit.facts,
            *(topic for topics in self.kit.things.values() for topic in topics),
            *(f"{name}={value}" for name, value in play.state.options.items()),
        }
        chapters = self._chapters()
        self.panels = [panel for panel in self.kit.panels if _is_called_for(panel, chapters)]
        needs = Panel("What you need", lines=[s for when, s in self.outline.needs.items() if holds(when, self.facts)])
        self.set_up = [panel for panel in (*self.kit.set_up, needs) if _is_called_for(panel, chapters)]
        self._tabled = {row.topic for panel in self.panels for row in panel.rows}
        paragraphs = (self._paragraph(topic, chapter) for topic, chapter in chapters.items())
        self.paragraphs = [paragraph for paragraph in paragraphs if paragraph.passages]
        self.steps = [
            step.but(text=self.topics[step.see[0]].worded(step.text))
            for step in self.outline.steps
            if step.see[0] in chapters and holds(step.when, self.facts)
        ]

    def briefing(self, text: str) -> str:
        return self.outline.trimmed(BRIEFINGS, text, self.facts)

    def terms(self) -> dict[str, str]:
        """Those that the tables and the rules use, with their meanings."""
        texts = [
            *(cell for panel in self.panels for row in panel.rows for cell in row.cells),
            *(text for panel in self.panels for text in (*panel.heads, *panel.lines)),
            *(passage.text for paragraph in self.paragraphs for passage in paragraph.passages),
        ]
        return self.outline.terms_in(" ".join(texts))

    def meanings(self) -> dict[str, str]:
        """For a map's legend: the title of each profile, and what each kind of mark means in this game."""
        kinds = self.outline.marks.items()
        marks = {kind: words for kind, some in kinds for when, words in some.items() if holds(when, self.facts)}
        return marks | {name: title_of(name, self._profiles) for name in self._profiles}

    def _chapters(self) -> dict[str, str]:
        """The heading of each topic that is needed, or is referred to by one that is."""
        everything = {topic: name for name, rules in self.outline.chapters.items() for topic in rules}
        everything |= dict.fromkeys(self.kit.topics, "Rules")
        everything |= {topic: name for name, topics in self.kit.things.items() for topic in topics}
        conditions = {topic: when for rules in self.outline.chapters.values() for topic, when in rules.items()}
        allowed = [topic for topic in everything if may_see(self._viewer, self.topics[topic].audience)]
        needed = [topic for topic in allowed if topic not in conditions or holds(conditions[topic], self.facts)]
        # The list grows as it is read, so that a rule which is brought in may bring in another.
        for topic in needed:
            named = (name for text in self._texts(topic) for _, name in _SEE.findall(text))
            needed += [name for name in dict.fromkeys(named) if name in allowed and name not in needed]
        return {topic: everything[topic] for topic in allowed if topic in needed}

    def _texts(self, topic: str) -> list[str]:
        """The rule's own text, and the house ruling on it."""
        rule = self.topics[topic]
        return [rule.worded(self.outline.trimmed(topic, text, self.facts)) for text in (rule.text, rule.house)]

    def _paragraph(self, topic: str, chapter: str) -> Paragraph:
        rule, (text, house) = self.topics[topic], self._texts(topic)
        has_a_table = topic in self._tabled or any(topic in panel.see[:1] for panel in self.panels)
        figures = "" if has_a_table else rule.figures()
        passages = [
            Passage(f"{figures} {text}".strip(), basis_of(rule)),
            Passage(house, "house"),
            *(
                Passage(rule.worded(words), f"option: {option.replace('=', ' ')}")
                for option, words in self.outline.options.get(topic, {}).items()
                if option in self.facts
            ),
        ]
        return Paragraph(topic, self._title(topic), chapter, [passage for passage in passages if passage.text])

    def _title(self, topic: str) -> str:
        title = self.outline.titles.get(topic) or title_of(topic, self.topics)
        return title[0].upper() + title[1:]


def _is_called_for(panel: Panel, printed: Mapping[str, str]) -> bool:
    return bool(panel.rows or panel.lines) and all(topic in printed for topic in panel.see[:1])


@dataclass(frozen=True)
class Part:
    """The public part of the sheets, or the secret one."""

    steps: Sequence[Step]
    panels: Sequence[Panel]
    set_up: Sequence[Panel]
    paragraphs: Sequence[Paragraph]

    def __bool__(self) -> bool:
        return any((self.steps, self.panels, self.set_up, self.paragraphs))

    @property
    def chapters(self) -> dict[str, list[Paragraph]]:
        chapters: dict[str, list[Paragraph]] = {}
        for paragraph in self.paragraphs:
            chapters.setdefault(paragraph.chapter, []).append(paragraph)
        return chapters


def public_part(public: Reference) -> Part:
    return Part(public.steps, _beyond(public.panels, ()), _beyond(public.set_up, ()), public.paragraphs)


def secret_part(own: Reference, public: Reference) -> Part:
    """Whatever this viewer has, and the public has not."""
    return Part(
        steps=[step for step in own.steps if step not in public.steps],
        panels=_beyond(own.panels, public.panels),
        set_up=_beyond(own.set_up, public.set_up),
        paragraphs=[paragraph for paragraph in own.paragraphs if paragraph not in public.paragraphs],
    )


def _beyond(panels: Iterable[Panel], known: Iterable[Panel]) -> list[Panel]:
    """The panels, less the rows and lines that are already known, and less any column that is then empty."""
    by_title, left = {panel.title: panel for panel in known}, []
    for panel in panels:
        shown = by_title.get(panel.title, Panel(""))
        rows = [row for row in panel.rows if row not in shown.rows]
        lines = [line for line in panel.lines if line not in shown.lines]
        used = [place for place, cells in enumerate(zip(*(row.cells for row in rows), strict=True)) if any(cells)]
        heads = [head for place, head in enumerate(panel.heads) if place in used]
        rows = [Row([row.cells[place] for place in used], row.topic) for row in rows]
        if rows or lines:
            left.append(replace(panel, heads=heads, rows=rows, lines=lines))
    return left


class Citation(NamedTuple):
    number: int
    title: str


class Index:
    """The number of every printed rule. The public ones come first, and so are the same on everyone's sheets."""

    def __init__(self, paragraphs: Iterable[Paragraph]) -> None:
        self._citations: dict[str, Citation] = {}
        for paragraph in paragraphs:
            self._citations.setdefault(paragraph.topic, Citation(len(self._citations) + 1, paragraph.title))

    def number(self, topic: str) -> int:
        return self._citations[topic].number

    def citations(self, topics: Iterable[str]) -> Iterator[Citation]:
        """Of those that are printed."""
        return (self._citations[topic] for topic in topics if topic in self._citations)

    def with_numbers(self, text: str) -> str:
        """`see vip-escape` becomes `see rule 27`."""
        return _SEE.sub(
            lambda match: f"{match[1]} rule {self.number(match[2])}" if match[2] in self._citations else match[0], text
        )
