"""Names for whoever is pointed out: `the nearest hole`, `the tank in 0910`, `the northernmost bug of w6`."""

from referee.engine.commands.grammar import Sort
from referee.geometry.notation import read_direction
from referee.geometry.points import Point
from referee.reading.chart import Chart, Thing
from referee.reading.known import Names
from referee.reading.language import language


def add_by_position(chart: Chart, names: Names) -> None:
    _add_nearest(chart, names)
    _add_next_to_it(chart, names)
    _add_by_hex(chart, names)
    _add_furthest(chart, names)


def _add_nearest(chart: Chart, names: Names) -> None:
    """`the nearest hole`, `the closest enemy`."""
    for place in (place for place, word in enumerate(chart.words) if word in language().nearest):
        nouns = [(noun.end, names.of_kind(noun.plain)) for noun in chart.at(place + 1, Sort.KIND)]
        if chart.word(place + 1) in ("enemy", "target", "one"):
            nouns.append((place + 2, [name for name, models in names.units.items() if models[0].layer == "surface"]))
        for end, rivals in nouns:
            for name in rivals:
                chart.add(Thing(place, end, Sort.NAME, name, nearest_of=tuple(rivals)))


def _add_next_to_it(chart: Chart, names: Names) -> None:
    """`the swarm next to it` is the nearest."""
    for noun in chart.all(Sort.KIND):
        for small in (small for small in chart.at(noun.end, Sort.SMALL) if small.plain in language().beside):
            for name in (rivals := tuple(names.of_kind(noun.plain))):
                chart.add(Thing(noun.start, small.end, Sort.NAME, name, nearest_of=rivals))


def _add_by_hex(chart: Chart, names: Names) -> None:
    """`the tank in 0910`, and `0910` for whatever is there."""
    for place, word in enumerate(chart.words if names.view.surface.counters else ()):
        there = [model for model in names.view.models if word.isdigit() and model.hex == word.zfill(4)]
        units, hex = list(dict.fromkeys(model.unit for model in there)), Thing(place, place + 1, Sort.POINT, word)
        chart.join_names(hex, hex, units, cost=4)
        for kind in chart.all(Sort.KIND) if units else ():
            if set(chart.words[kind.end : place]) <= {"in", "at", "on", "hex"} and kind.end < place:
                chart.join_names(kind, hex, [unit for unit in units if unit in names.of_kind(kind.plain)])


def _add_furthest(chart: Chart, names: Names) -> None:
    """`the northernmost bug of w6`, `w6's second most southerly`."""
    ordinals = language().ordinals
    for furthest in chart.all(Sort.FURTHEST):
        before = chart.word(furthest.start - 1)
        ranked = furthest._replace(start=furthest.start - 1) if before in ordinals else furthest
        rank = ordinals.index(before) % (len(ordinals) // 2) if before in ordinals else 0
        nouns = [
            noun
            for noun in chart.after(furthest, Sort.KIND, Sort.SMALL)
            if _is_noun(noun) and not is_only_loosely_a_side(chart, names, noun)
        ]
        for noun in [furthest, *nouns]:
            owners = [(ranked, unit, unit) for unit in after_of(chart, noun)]
            units = (unit for unit in chart.all(Sort.NAME) if chart.word(unit.end) == "'s")
            owners += [(unit, noun, unit) for unit in units if unit.end + 1 == ranked.start]
            for first, last, unit in owners:
                models = names.units.get(unit.plain, [])
                some = [model for model in models if model.profile in names.profiles(noun.plain)] or models
                way = Point(0, 0).step(read_direction(furthest.plain), 1)
                along = {model.name: round(model.at.x * way.x + model.at.y * way.y, 2) for model in some}
                wanted = sorted(along.values(), reverse=True)[rank : rank + 1]
                for name in (name for name in along if along[name] in wanted):
                    chart.join(first, last, Sort.NAME, name)


def _is_noun(thing: Thing) -> bool:
    return thing.sort is Sort.KIND or thing.plain in language().classifiers | {"one"}


def add_described(chart: Chart, names: Names) -> None:
    """`2 warriors of w1, the northernmost (w1.1-2)`, as replies put it. The name in brackets settles who is meant."""
    for name in (thing for thing in chart.all(Sort.NAME) if chart.typed[thing.start].startswith("(")):
        start, unit = name.start, name.plain.partition(".")[0]
        while start and _could_describe(chart, start - 1, unit, names):
            start -= 1
            chart.add(name._replace(start=start))


def _could_describe(chart: Chart, place: int, unit: str, names: Names) -> bool:
    english, word = language(), chart.word(place)
    things = [
        thing
        for thing in chart.all(Sort.NAME, Sort.KIND, Sort.FURTHEST, Sort.DIRECTION, Sort.NUMBER)
        if thing.start <= place < thing.end
    ]
    if any(
        thing.sort is Sort.NAME and thing.cost == 1 and thing.plain in names.units.keys() - {unit} for thing in things
    ):
        return False
    return bool(things) or word in {*english.ordinals, *english.belonging, "the", "'s", ",", "and"}


def after_of(chart: Chart, thing: Thing) -> list[Thing]:
    english = language()
    return list(chart.after(thing, Sort.NAME, over=english.belonging | english.classifiers | {"the"}))


def is_only_loosely_a_side(chart: Chart, names: Names, word: Thing) -> bool:
    """`troopers` can mean the M.I., but within a unit it means the profile."""
    others = (other.plain for other in chart.at(word.start, Sort.KIND) if other.plain not in names.view.sides)
    return word.plain in names.view.sides and any(map(names.profiles, others))
