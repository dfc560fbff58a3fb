"""Units, models and places, by their names, their kinds and their parts, alone or in lists."""

import re
from collections.abc import Sequence

from referee.common.wording import slug
from referee.engine.commands.grammar import Sort
from referee.reading.chart import Chart, Thing
from referee.reading.known import Names
from referee.reading.language import key, language, words_of
from referee.reading.things.pointing import add_by_position, add_described, after_of, is_only_loosely_a_side

_AND = frozenset([",", "and", "plus"])


_MOST_OF_A_KIND = 12
"""A kind with more members than this names none of them by itself."""


def add_names(chart: Chart, names: Names) -> None:
    for place, word in enumerate(chart.words):
        if _is_an_article(chart, names, place):
            continue
        for members in filter(None, (_spelt_out(each, names) for each in _without_titles(word, names))):
            # `g2` may be g.2, or a name for something new.
            cost = 3 if "." in members[0] and "." not in word else 1
            chart.add(
                Thing(place, place + 1, Sort.NAME, ",".join(members), cost, members=members if members[1:] else ())
            )
    for kind in chart.all(Sort.WORD):
        _add_kind(chart, names, kind)
    for name in chart.all(Sort.NAME):
        if name.plain in names.state.units and chart.word(name.start) not in language().every:
            _add_parts_of(chart, names, name)
    add_by_position(chart, names)
    _add_appositions(chart, names)
    add_described(chart, names)
    _add_lists(chart, names)


def _is_an_article(chart: Chart, names: Names, place: int) -> bool:
    """`kills a VIP` is not about unit a. `add a trooper` may be."""
    if not place or chart.word(place) != "a" or chart.word(place - 1) == "add":
        return False
    if place == 1 and any(verb.plain in ("sight", "odds", "fire") for verb in chart.at(0, Sort.VERB)):
        # `los a brain` is terse, and has no articles.
        return False
    if chart.word(place - 1) == "me" and chart.at(place + 1, Sort.VERB):
        return True
    nouns = (noun for noun in chart.at(place + 1, Sort.WORD) if names.profiles(noun.plain))
    return any(not _is_plural(chart, noun) for noun in nouns) or bool(chart.at(place + 1, Sort.NAME))


def _without_titles(word: str, names: Names) -> list[str]:
    """`alpha.2` as `a.2`, once for each unit of that title."""
    head, dot, rest = word.partition(".")
    titled = names.titles.get(key(head), []) if dot and slug(head) not in names.every else []
    return [f"{unit}.{rest}" for unit in titled] or [word]


def _spelt_out(word: str, names: Names) -> tuple[str, ...]:
    """`a`, `a.2`, `a2`, `s1-s16`, and `w1.1-4,7` as replies write it."""
    head, dot, rest = word.partition(".")
    head = slug(head) if slug(head) in names.every else ""
    if head and re.fullmatch(r"[0-9]+(-[0-9]+)?(,[0-9]+(-[0-9]+)?)+", rest):
        return tuple(f"{head}.{run}" for run in rest.split(","))
    if head:
        return (head + dot + rest,)
    if (run := re.fullmatch(r"(\D+)([0-9]{1,3})-\1?([0-9]{1,3})", word)) and run[1] + run[2] in names.every:
        every = (f"{run[1]}{number}" for number in range(int(run[2]), int(run[3]) + 1))
        return tuple(
            name for name in every if name in names.units or name not in names.state.units if name in names.every
        )
    # Where units are hidden, `b1` with its / forgotten must not be taken for b.1.
    if (
        not names.may_be_hidden
        and (model := re.fullmatch(r"(\D+)([0-9]+)", word))
        and f"{model[1]}.{model[2]}" in names.state.models
    ):
        return (f"{model[1]}.{model[2]}",)
    return ()


def _is_plural(chart: Chart, thing: Thing) -> bool:
    return chart.word(thing.end - 1).endswith("s") or chart.word(thing.end - 1) == "men"


def _add_everyone(chart: Chart, names: Names, word: Thing) -> None:
    """`all` is the units that are still to act."""
    is_beside_a_name = chart.at(word.end, Sort.NAME) or any(name.end == word.start for name in chart.all(Sort.NAME))
    if word.plain == "all" and chart.word(word.start) != "both" and word.cost == 1 and not is_beside_a_name:
        sides = [names.state.up] if names.ready(names.state.up) else names.view.sides
        for side in sides:
            gone = names.actors() if chart.word(word.end - 1) == "else" else ()
            if ready := tuple(unit for unit in names.ready(side) if unit not in gone):
                every = Thing(word.start, word.end, Sort.NAME, ",".join(ready), 3, ready if ready[1:] else ())
                chart.add(every._replace(only_if_legal=word.start == 0 and bool(ready[1:])))
        for verb, side in words_of(names.book.ruleset).all_means.items():
            if units := tuple(unit for unit in names.units if names.side(unit) == side):
                every = Thing(word.start, word.end, Sort.NAME, ",".join(units), 2, units, only_for=verb)
                chart.add(every._replace(only_if_legal=True))


def _add_kind(chart: Chart, names: Names, word: Thing) -> None:
    """`the brain`, `hole 4`, `all the GEVs`."""
    _add_everyone(chart, names, word)
    found = names.of_kind(word.plain)
    if found or names.profiles(word.plain):
        chart.add(word._replace(sort=Sort.KIND))
    # `the warriors` may be one unit of them, but `the heavies` are several tanks.
    are_single = all(len(names.units.get(name, ())) == 1 or name in names.spots for name in found)
    is_all_of_them = _is_plural(chart, word) and found[1:] and are_single
    # `the secondaries` are all of them, and o1.secondary is only one.
    # But `fire all main` names no unit, so all are the firers.
    is_the_target = word.start == 2 and len(chart.words) <= 4 and not chart.at(word.end, Sort.NAME)
    is_counted = chart.word(word.start - 1) == "all" and not is_the_target
    parts = [] if is_counted else names.parts(word.plain)
    for name in [*([] if is_all_of_them else found), *parts][: _MOST_OF_A_KIND + 1]:
        chart.join(word, word, Sort.NAME, name, 2)
    _add_by_rank(chart, word, [name for name in found if "." not in name])
    numbers = chart.after(word, Sort.NUMBER, over=language().numbering)
    # In `the tanks both fire`, both is no tank's number.
    for number in (number for number in numbers if chart.word(number.start) not in language().every):
        one_of_them = [model.name for model in names.units.get(found[0], ())] if len(found) == 1 else []
        for name in (
            name
            for name in (one_of_them if one_of_them[1:] else found)
            if re.fullmatch(rf"\D+{re.escape(number.plain)}", name)
        ):
            chart.join(word, number, Sort.NAME, name, 3)
    for every in (thing for thing in chart.all(Sort.WORD) if thing.plain == "all"):
        if word in chart.after(every, Sort.WORD, over=frozenset(["of", "the", "my", "our"])):
            chart.join_names(every, word, found)
    if _is_plural(chart, word) and found[1:]:
        chart.join_names(word, word, found, cost=2)
    _add_carriers(chart, names, word, found)


def _add_by_rank(chart: Chart, kind: Thing, found: Sequence[str]) -> None:
    """`the second heavy` is h2."""
    ordinals, before = language().ordinals, chart.word(kind.start - 1)
    if before in ordinals and chart.word(kind.start - 2) == "the":
        number = ordinals.index(before) % (len(ordinals) // 2) + 1
        for name in (name for name in found if re.fullmatch(rf"\D+{number}", name)):
            chart.add(Thing(kind.start - 1, kind.end, Sort.NAME, name))


def _add_carriers(chart: Chart, names: Names, word: Thing, found: Sequence[str]) -> None:
    """`the VIP with the nuke`, `the damaged suit`."""
    for marker in (each for each in chart.all(Sort.WORD) if each.end == word.start and each.plain.endswith("ed")):
        marked = [model for name in found for model in names.models(name) if names.carries(model, marker.plain)]
        for model in marked[:_MOST_OF_A_KIND]:
            chart.join(marker, word, Sort.NAME, model.name, 3)
    for thing in chart.after(word, Sort.WORD, over=frozenset(["with", "the", "a", "carrying"])) if found else ():
        carriers = [model for name in found for model in names.models(name) if names.carries(model, thing.plain)]
        for model in carriers[:_MOST_OF_A_KIND] if chart.word(word.end) in ("with", "carrying") else ():
            chart.join(word, thing, Sort.NAME, model.name, 5)


def _add_parts_of(chart: Chart, names: Names, unit: Thing) -> None:
    """`Alpha's sniper`, `the sniper in Alpha`, `trooper 3 of Alpha`, `o1 treads`."""
    english = language()
    # In `c fires a nuke`, a is no unit.
    is_an_article = chart.word(unit.start) in english.articles and unit.start > 0 and chart.word(unit.end) != "'s"
    for word in () if is_an_article else chart.after(unit, Sort.WORD, over=frozenset(["'s"])):
        _add_part(chart, names, unit, word, (unit, word), unit.cost)
    for number in chart.after(unit, Sort.NUMBER, over=english.numbering | {"'s"}):
        counted = list(chart.after(number, Sort.KIND))
        for kind in counted:
            some = [
                model.name for model in names.units.get(unit.plain, ()) if model.profile in names.profiles(kind.plain)
            ]
            if str(len(some)) == number.plain:
                chart.join_names(unit, kind, some)
        if number.start > unit.end and not counted and f"{unit.plain}.{number.plain}" in names.state.models:
            chart.join(unit, number, Sort.NAME, f"{unit.plain}.{number.plain}")
    _add_by_ordinal(chart, names, unit)
    _add_parts_to_hit(chart, names, unit)
    for thing in chart.all(Sort.WORD, Sort.NUMBER):
        if chart.word(thing.end) not in english.belonging or unit not in after_of(chart, thing):
            continue
        if thing.sort is Sort.WORD:
            _add_part(chart, names, unit, thing, (thing, unit), unit.cost)
        elif f"{unit.plain}.{thing.plain}" in names.state.models:
            for noun in (noun for noun in chart.all(Sort.KIND, Sort.SMALL) if noun.end == thing.start):
                if noun.sort is Sort.KIND or noun.plain in english.numbering:
                    chart.join(noun, unit, Sort.NAME, f"{unit.plain}.{thing.plain}")


def _add_by_ordinal(chart: Chart, names: Names, unit: Thing) -> None:
    """`Alpha's third suit` is a.3, if that is a suit."""
    ordinals, word = language().ordinals, chart.word(unit.end + 1)
    if chart.word(unit.end) == "'s" and word in ordinals:
        model = names.state.models.get(f"{unit.plain}.{ordinals.index(word) % 10 + 1}")
        for noun in chart.at(unit.end + 2, Sort.KIND, Sort.SMALL):
            if model and (noun.plain in language().numbering or model.profile in names.profiles(noun.plain)):
                chart.join(unit, noun, Sort.NAME, model.name)


def _add_part(chart: Chart, names: Names, unit: Thing, word: Thing, ends: tuple[Thing, Thing], cost: int) -> None:
    models, profiles = names.units.get(unit.plain, []), names.profiles(word.plain)
    some = [model.name for model in models if model.profile in profiles]
    # `heavy tanks` is not one heavy that is a tank.
    if is_only_loosely_a_side(chart, names, word) or (some and not models[1:] and _is_plural(chart, word)):
        return
    if some and len(some) == len(models):
        chart.join(*ends, Sort.NAME, unit.plain, cost)
    elif some[1:] and _is_plural(chart, word):
        chart.join_names(*ends, some, cost)
    elif names.has(unit.plain, word.plain):
        chart.join(*ends, Sort.NAME, f"{unit.plain}.{word.plain}", cost)


def _add_appositions(chart: Chart, names: Names) -> None:
    """`hole h4`, `GEV g1`: the same thing, named twice."""
    for first in chart.all(Sort.NAME):
        for second in chart.after(first, Sort.NAME, over=frozenset([","] if first.end > first.start + 1 else [])):
            # In `Charlie troopers`, the second word picks some of them out.
            if first.plain == second.plain and not (first.cost == 1 and _picks_some_out(chart, first, second)):
                chart.join(first, second, Sort.NAME, second.plain, min(first.cost, second.cost))
    for part in (name for name in chart.all(Sort.NAME) if chart.word(name.end) in {*language().belonging, "off"}):
        # `the sniper and the MG from Bravo`.
        for unit in chart.after(part, Sort.NAME, over=language().belonging | {"off"}):
            if "." in part.plain and part.plain.partition(".")[0] == unit.plain:
                chart.add(part._replace(end=unit.end, cost=part.cost + 1))
    for part in (name for name in chart.all(Sort.NAME) if name.plain in names.every_part):
        # `one of the Ogre's missiles`.
        start = part.start - (3 if chart.word(part.start - 1) == "the" else 2)
        if (chart.word(start), chart.word(start + 1)) == ("one", "of"):
            chart.add(part._replace(start=start))
    for kind in chart.all(Sort.KIND):
        for name in chart.after(kind, Sort.NAME, over=language().classifiers | _at_a_place(kind, names)):
            models = names.models(name.plain)
            is_one = models and all(model.profile in names.profiles(kind.plain) for model in models)
            if name.cost == 1 and (is_one or name.plain in names.of_kind(kind.plain)):
                chart.join(kind, name, Sort.NAME, name.plain)


def _at_a_place(kind: Thing, names: Names) -> set[str]:
    """`the hole at h2` is h2, but `the GEV at g2` is fire."""
    return set() if names.profiles(kind.plain) else {"at"}


def _picks_some_out(chart: Chart, unit: Thing, word: Thing) -> bool:
    return any(
        part.end == word.end and part.plain.startswith(f"{unit.plain}.") for part in chart.at(unit.start, Sort.NAME)
    )


def _add_lists(chart: Chart, names: Names) -> None:
    singles, over = chart.all(Sort.NAME), _AND | {"the"}
    lists = [thing for thing in singles if thing.cost < 3]
    while lists:
        longer = []
        for first in lists:
            for more in chart.after(first, Sort.NAME, over=over):
                members = (*(first.members or [first.plain]), *(more.members or [more.plain]))
                # In `c mg and sniper`, the sniper is c's.
                is_anothers = (
                    more.cost > 1
                    and "." in more.plain
                    and "." in members[0]
                    and members[0].partition(".")[0] != more.plain.partition(".")[0]
                )
                if more in singles and _are_apart(members) and not is_anothers:
                    # Names with nothing between them are a list only if they can be nothing else.
                    cost = first.cost + more.cost + (-1 if chart.word(first.end) in _AND else 3)
                    alike = len({names.side(member) for member in members}) == 1
                    longer.append(Thing(first.start, more.end, Sort.NAME, ",".join(members), cost, members, alike))
        lists = longer[: _MOST_OF_A_KIND * 4]
        for thing in lists:
            chart.add(thing)


def _are_apart(names: Sequence[str]) -> bool:
    """None is there twice, or is a part of another."""
    return len(set(names)) == len(names) and not any(name.partition(".")[0] in names for name in names if "." in name)


def _add_parts_to_hit(chart: Chart, names: Names, unit: Thing) -> None:
    """`o1 in the treads`, `a secondary on o1`."""
    english = language()
    for word in chart.after(unit, Sort.WORD, over=frozenset(["in", "on", "the", "its"])):
        if word.start > unit.end and f"{unit.plain}.{word.plain}" in names.parts(word.plain):
            chart.join(unit, word, Sort.NAME, f"{unit.plain}.{word.plain}", unit.cost + 2)
    for word in chart.all(Sort.WORD):
        is_on_it = chart.word(word.end) in ("on", "off") and unit in chart.after(
            word._replace(end=word.end + 1), Sort.NAME, over=english.articles
        )
        if is_on_it and f"{unit.plain}.{word.plain}" in names.parts(word.plain):
            # As dear as firing that weapon on it, which `main on o2` may also mean.
            chart.join(word, unit, Sort.NAME, f"{unit.plain}.{word.plain}", unit.cost + 4)
