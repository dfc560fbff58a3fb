"""From a line's text to the chart of all that its words could mean."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache, lru_cache

from referee.common.errors import Refusal
from referee.engine.book import Book
from referee.engine.commands.calls import Call
from referee.engine.commands.grammar import Slot, Sort
from referee.engine.commands.slots import read_target
from referee.engine.play import AnyPlay
from referee.engine.views import View
from referee.geometry import notation
from referee.reading.chart import Chart, Thing
from referee.reading.known import Names
from referee.reading.language import key, language
from referee.reading.lexicon import LIGHT_VERB, Lexicon, Meaning, Phrases
from referee.reading.things import asides, context, naming, portions, quantities, results
from referee.reading.things.quantities import TURNS

_LONGEST_PHRASE = 5
_ON_THE_SPOT = 0.6
"""Inches, which is less than from one hex to the next."""
_WORD = re.compile(
    r"""(?<!\S)["“][^"”]*["”]                       # Quoted text.
    |\(?-?[0-9.]*[0-9],-?[0-9.]*[0-9]\)?(?![\w,][0-9]|\w)   # A point.
    |\(?[^\W\d][\w-]*\.[0-9-]+(?:,[0-9]+(?:-[0-9]+)?(?![\w.]))+\)?    # Models, as in w1.1-4,7.
    |[0-9]*d[0-9][\w+-]*                            # Dice.
    |'s\b|[,+&]|->
    |(?:(?!'s\b|->)[^\s,+&=])+""",
    re.VERBOSE | re.IGNORECASE,
)
_GLUED = re.compile(r"([0-9.]+)([a-z']{3,}|[nsew]{1,2})", re.IGNORECASE)
_SIZE = re.compile("([0-9.]+)(x)([0-9.]+)")
_LOSS = re.compile("-[0-9]+")
"""After a name, as in `w1 -2`."""


def split_words(text: str) -> tuple[list[str], list[str]]:
    """The words in small letters and without their punctuation, and for each, the rest of the line as it was typed."""
    words: list[str] = []
    typed = []
    for match in _WORD.finditer(re.sub(r"(?<=[^\W\d])’|’(?=s\b)", "'", text)):
        found = match[0]
        quoted, bare = found[0] in '"“', found.strip("()[]").rstrip("?:.").rstrip("()[]").lower()
        bare = found if quoted else language().signs.get(bare, re.sub("(?<=s)'$", "", bare))
        glued = _GLUED.fullmatch(bare) or _SIZE.fullmatch(bare)
        parts = glued.groups() if glued and bare not in language().ordinals else [bare]
        if len(words) == 1 and _LOSS.fullmatch(bare):
            parts = ["loses", bare[1:]]
        for word in filter(None, parts):
            words.append(word)
            typed.append(text[match.start() :])
        if found.endswith((".", ":")) and not quoted and bare and "." not in bare.replace(".", "", bare[-1].isdigit()):
            words.append(",")
            typed.append(",")
    return words, typed


class Scene:
    """All that one sender's words can refer to."""

    def __init__(self, lexicon: Lexicon, play: AnyPlay, view: View, recent: Callable[[], Iterable[Call]]) -> None:
        self.lexicon, self.play, self.view = lexicon, play, view
        self.names = Names(play, view, recent)
        self._words = {id(slot): frozenset(slot.words(view)) for slot in lexicon.slots}
        self.compass = _compass().spellings
        self.outcomes = {word for slot in lexicon.slots if Sort.RESULT in slot.takes for word in self.words_of(slot)}
        self.phrases = _offered(frozenset().union(*self._words.values(), self.names.place_words()))

    def last_actor(self) -> str:
        actor = next(iter(self.names.actors()), "")
        return actor.partition(".")[0] if actor in self.names.every_part else actor

    def words_of(self, slot: Slot) -> frozenset[str]:
        return self._words.get(id(slot)) or frozenset(slot.words(self.view))

    def scan(self, text: str, more: Iterable[str] = ()) -> Chart:
        """`more` are words that only the open question knows."""
        chart = Chart(*split_words(text))
        titles = {title: [Meaning(Sort.NAME, name) for name in names] for title, names in self.names.titles.items()}
        sides = {key(title): [Meaning(Sort.WORD, side)] for side, title in self.view.sides.items()}
        tables = [self.lexicon.meanings, _compass().meanings, self.phrases.meanings, titles, sides]
        add_phrases(chart, [*tables, _offered(frozenset(more)).meanings])
        quantities.add_numbers(chart)
        naming.add_names(chart, self.names)
        portions.add_portions(chart, self.names)
        context.add_references(chart, self.names)
        context.add_the_others(chart, self.names)
        quantities.add_measures(chart, on_hexes=self.view.surface.counters)
        _add_places_by_position(chart, self)
        _add_points_by_name(chart, self.names)
        _add_relative_directions(chart, on_hexes=self.view.surface.counters)
        quantities.add_vectors(chart)
        if not self.view.surface.counters:
            quantities.add_legs(chart)
        quantities.add_counts(chart, {part.partition(".")[2] for part in self.names.every_part})
        results.add_results(chart, self.outcomes | {"fail"}.intersection(more), self.view.sides)
        asides.add_asides(chart, self.view.sides)
        _add_whole_squads(chart, self.play.book)
        _add_as_typed(chart, self.names.recruits)
        _add_free_text(chart)
        return chart


def first_verbs(lexicon: Lexicon, text: str) -> list[str]:
    """What the first verb of a line may be. It goes by the words alone, so it can be asked of a secret."""
    words, typed = split_words(text)
    chart = Chart(words[:12], typed[:12])
    add_phrases(chart, [lexicon.meanings])
    verbs = [verb for verb in chart.all(Sort.VERB) if chart.word(verb.start - 1) != "the" and not verb.particle]
    spans = {verb: (len(chart.word(verb.start)) < 2, verb.start, -verb.end) for verb in verbs}
    return [verb.plain.split()[0] for verb in verbs if spans[verb] == min(spans.values())]


def add_phrases(chart: Chart, tables: Sequence[Mapping[str, Sequence[Meaning]]]) -> None:
    keys = [key(word) or word for word in chart.words]
    for start in range(len(keys)):
        for end in range(start + 1, min(start + _LONGEST_PHRASE, len(keys)) + 1):
            phrase = "-".join(keys[start:end])
            meanings = [meaning for table in tables for meaning in table.get(phrase, ())]
            typed = "-".join(chart.words[start:end])
            is_a_plain_word = (Sort.WORD, typed, "") in meanings
            for sort, plain, particle in meanings:
                # A lone letter is more often a unit or a direction than a verb, except at the start.
                cost = 3 if sort is Sort.VERB and len(phrase) == 1 and start else 1
                if sort is Sort.WORD and is_a_plain_word and plain != typed:
                    # `warriors` is the squad of that name before it is several of `warrior`.
                    cost += 1
                if particle and particle.partition("-")[0] not in keys[end:]:
                    continue
                # Small words are few, and their stems would swallow others: `using` is not `us`.
                if (
                    sort is not Sort.SMALL
                    or (plain == LIGHT_VERB and typed not in language().using)
                    or plain == " ".join(chart.words[start:end]).replace(" 's", "'s")
                ):
                    chart.add(Thing(start, end, sort, plain, cost, particle=particle))


def _add_places_by_position(chart: Chart, scene: Scene) -> None:
    """`the mine at 36,40`."""
    for kind in chart.all(Sort.KIND):
        for point in chart.after(kind, Sort.POINT, over=frozenset(["at", "in", "on", "hex"])):
            with suppress(Refusal):
                at = read_target(scene.play, point.plain).at
                for name in scene.names.of_kind(kind.plain):
                    if name in scene.names.spots and scene.names.spots[name].distance(at) < _ON_THE_SPOT:
                        chart.join(kind, point, Sort.NAME, name, 4)


def _add_points_by_name(chart: Chart, names: Names) -> None:
    """`add w3 warriors at h1`, `put Alpha at the bunker`."""
    for name in (name for name in chart.all(Sort.NAME) if name.plain in names.spots and not names.side(name.plain)):
        point = name._replace(sort=Sort.POINT, plain=str(names.spots[name.plain]), cost=name.cost + 4)
        for verb in ("add", "place") if chart.words[0] != name.plain else ():
            chart.add(point._replace(only_for=verb))


def _add_relative_directions(chart: Chart, *, on_hexes: bool) -> None:
    """`forward`, `towards w1`. They become bearings once it is known who moves."""
    for name in (name for name in chart.all(Sort.NAME) if not (on_hexes or name.members)):
        before = name.start - (2 if chart.word(name.start - 1) == "the" else 1)
        if key(chart.word(before)) == "face":
            chart.add(name._replace(sort=Sort.DIRECTION, plain=f"<toward {name.plain}>", cost=name.cost + 2))
    for relative in (each for each in chart.all(Sort.RELATIVE) if each.plain == "away" or not on_hexes):
        if chart.words[relative.start : relative.end] == ["away"]:
            chart.add(relative._replace(sort=Sort.DIRECTION, plain="<away>", cost=3))
        if relative.plain not in TURNS:
            for name in chart.after(relative, Sort.NAME, Sort.POINT, over=frozenset(["the"])):
                chart.join(relative, name, Sort.DIRECTION, f"<{relative.plain} {name.plain}>", name.cost + 5)
            continue
        chart.add(relative._replace(sort=Sort.DIRECTION, plain=f"<{relative.plain}>"))
        # The verb gives the direction, as in `advance 5`.
        for length in chart.all(Sort.LENGTH) if chart.at(relative.start, Sort.VERB) else ():
            chart.add(length._replace(sort=Sort.VECTOR, plain=f"{length.plain}@<{relative.plain}>", cost=3))


def _add_whole_squads(chart: Chart, book: Book) -> None:
    """`add 4 warriors`, when a squad of warriors is four."""
    for count in chart.all(Sort.NUMBER):
        for squad in (word for word in chart.after(count, Sort.WORD, over=frozenset(["more"])) if word.cost == 1):
            if squad.plain in book.squads and count.plain == str(len(book.squads[squad.plain].models)):
                chart.add(squad._replace(start=count.start, cost=3, only_for="add"))


def _add_free_text(chart: Chart) -> None:
    """The rest of the line, if it has a word of the sender's own or follows a colon."""
    last_unknown = max(chart.unknown(), default=0)
    for place in range(1, len(chart.words)):
        after_a_colon = chart.word(place - 1) == "," and ":" in chart.typed[place - 2].partition(" ")[0]
        if after_a_colon or (place <= last_unknown and not chart.at(place, Sort.SMALL)):
            chart.add(Thing(place, len(chart.words), Sort.TEXT, chart.typed[place], 1 if after_a_colon else 5))


def _add_new_name(chart: Chart, place: int, recruits: Sequence[str]) -> None:
    """A word that already means something is a new name only if it is short, or is said to be one."""
    word, meanings = chart.word(place), chart.at(place)
    if word == "a":
        is_a_name = chart.word(place + 1) in recruits
    else:
        is_short = len(word) < 3 and not chart.at(place, Sort.SMALL, Sort.POINT)
        is_a_name = not meanings or is_short or chart.word(place - 1) in ("called", "named")
    if is_a_name:
        chart.add(Thing(place, place + 1, Sort.NEW, word, 2))


def _add_as_typed(chart: Chart, recruits: Sequence[str]) -> None:
    """Notation that only some slot understands, free text, and names for new things."""
    names = {thing.start for thing in chart.all(Sort.NAME, Sort.NUMBER, Sort.POINT) if thing.end == thing.start + 1}
    for place, word in enumerate(chart.words):
        if word[0] in '"“':
            chart.add(Thing(place, place + 1, Sort.TEXT, word))
        elif re.fullmatch(r"[^\W\d_][\w-]*", word):
            _add_new_name(chart, place, recruits)
            if re.fullmatch("[a-z]{1,2}[0-9]{1,2}([a-z][0-9]{1,2})*|d[0-9].*", word) and place not in names:
                chart.add(Thing(place, place + 1, Sort.RAW, word, 2))
        elif place not in names and re.search("[0-9]", word) and not re.fullmatch(notation.LENGTH, word):
            chart.add(Thing(place, place + 1, Sort.RAW, word))


@cache
def _compass() -> Phrases:
    english, phrases = language(), Phrases()
    for sort, table in (
        (Sort.DIRECTION, english.directions),
        (Sort.FURTHEST, english.furthest),
        (Sort.RELATIVE, english.relative),
    ):
        for plain, others in table.items():
            for phrase in (plain, *others) if sort is Sort.DIRECTION else others:
                phrases.add(phrase, sort, plain)
    return phrases


@lru_cache(maxsize=32)
def _offered(words: frozenset[str]) -> Phrases:
    phrases = Phrases()
    for word in sorted(words):
        phrases.add(word, Sort.WORD, word)
    return phrases
