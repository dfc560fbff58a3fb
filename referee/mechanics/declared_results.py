"""Reading what happened at the table: a declared result, or the dice of opposed rolls."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from referee.chance.dice import Pool, Throw, read_throw
from referee.common.errors import Malformed, Refusal
from referee.common.wording import counted, quoted, slug, suggestion
from referee.engine.commands.grammar import Slot, Sort
from referee.engine.commands.names import RESERVED, find_party
from referee.engine.play import AnyPlay
from referee.engine.questions import read_throws

_WORD = r"[^\W\d_][\w-]*"
_MODEL = rf"{_WORD}\.[\w-]+(?:,[0-9]+(?:-[0-9]+)?(?!\w))*"
_COUNT = "[0-9]{1,3}"
MODEL_OR_KIND = rf"(?:{_MODEL}|(?:{_COUNT}\s+)?{_WORD})"
_ORDER_WORDS = RESERVED | {"and", "nuke", "shots"}

Opposed = tuple[Throw, Throw]


@dataclass(frozen=True, slots=True)
class Group:
    """Some of a type, a unit or a side: `sniper`, `6 w1`."""

    word: str
    count: int | None
    members: frozenset[str]
    """Every model that the word fits."""
    is_several: bool
    """With no count, the word does not say how many: `w1`, `troopers`."""


@dataclass(frozen=True, slots=True)
class Tally:
    """How many had one outcome in all, and any of them that were named or described. `losses` picks the rest."""

    count: int = 0
    named: tuple[str, ...] = ()
    groups: tuple[Group, ...] = ()


Declared = Mapping[str, Tally]
"""A declared result: a tally for each of the game's outcomes."""


def any_hit(declared: Declared | None) -> bool:
    return any(tally.count for tally in (declared or {}).values())


def read_tally(play: AnyPlay, text: str) -> Tally:
    """`2`, `a.1 a.4`, `sniper trooper`, `6 w1, 1 a`, `c sniper`, `all w3`, or nothing, which is one."""
    named: list[str] = []
    groups: list[Group] = []
    bare = 0 if text.strip() else 1
    last_end = 0
    text = re.sub(r"\s+and\s+", ", ", text)
    for found in re.finditer(rf"({_MODEL})|(?:({_COUNT}|all)\s+)?({_WORD})|({_COUNT})", text):
        model, count, word, number = found.groups()
        count = str(len(_read_group(play, word, None).members)) if count == "all" else count
        follows_a_group = last_end and text[last_end : found.start()].isspace()
        last_end = found.end() if word and count != "0" else 0
        if model:
            # Replies shorten a list of models to a.1,3-5.
            unit, _, numbers = model.partition(".")
            named += [m.name for each in numbers.split(",") for m in find_party(play, f"{unit}.{each}").models]
        elif number:
            bare = int(number)
        elif not count or int(count):
            group = _read_group(play, word, int(count) if count else None)
            part = _part_of(play, groups[-1], group) if follows_a_group else None
            groups = [*groups[:-1], part] if part else [*groups, group]
    named = list(dict.fromkeys(named))
    return Tally(bare + len(named) + sum(group.count or 1 for group in groups), tuple(named), tuple(groups))


def _part_of(play: AnyPlay, unit: Group, kind: Group) -> Group | None:
    """`c sniper` and `2 c troopers`: a type that follows a unit says which of that unit."""
    units = play.known.units
    is_a_unit = any(slug(unit.word) in (name, slug(each.title)) for name, each in units.items())
    if not is_a_unit or kind.count or kind.word in units or not (members := unit.members & kind.members):
        return None
    return Group(f"{unit.word} {kind.word}", unit.count, members, kind.is_several)


def _read_group(play: AnyPlay, word: str, count: int | None) -> Group:
    known, name = play.known, slug(word)
    kinds: dict[str, set[str]] = {}
    forces: dict[str, set[str]] = {}
    for model in known.on_table():
        unit = known.units[model.unit]
        for kind in {model.profile, *play.book.profiles[model.profile].roles, *play.ruleset.roles(play, model)}:
            kinds.setdefault(kind, set()).add(model.name)
        for force in (model.unit, slug(unit.title), unit.side):
            forces.setdefault(force, set()).add(model.name)
    if not (members := kinds.get(name) or forces.get(name) or kinds.get(name.removesuffix("s"))):
        raise Refusal(f"No type or unit in sight is called {quoted(word)}. {suggestion(name, [*kinds, *known.units])}")
    return Group(word, count, frozenset(members), is_several=name not in kinds)


class Outcomes:
    """The words in which a game's results are declared, such as `kill 2 stop 1`, or `k2 s1` for short."""

    def __init__(self, spellings: Mapping[str, str], order_words: Sequence[str] = ()) -> None:
        """Each outcome has a pattern for its spellings. Its first letter is its short form.

        `order_words` may follow a result in the game's orders, so they are not read as types.
        """
        self.words = [*spellings, "miss"]
        self._spellings = spellings
        long, short = "|".join(spellings.values()), "".join(word[0] for word in spellings)
        others = "|".join([rf"(?:{long})[0-9]*", rf"[{short}]\s*[0-9]+", *sorted(_ORDER_WORDS), *order_words])
        one = rf"(?:{_MODEL}|(?:{_COUNT}\s+)?(?!(?:{others})(?![\w-])){_WORD}(?![\w.-]))"
        some = rf"{one}(?:[\s,]+{one})*"
        self._part = rf"(?:(?:{long})(?:[\s,]+{some}|\s*{_COUNT}(?:\s*,\s*{some})?)?|[{short}]\s*{_COUNT})"
        self.pattern = rf"miss(?:ed)?|{self._part}(?:[\s,]*{self._part}){{0,{len(spellings) - 1}}}"

    def read_answer(self, play: AnyPlay, answer: str) -> Declared | None:
        """None if the answer is something else, such as dice."""
        return self.read(play, answer) if re.fullmatch(self.pattern, answer) else None

    def read(self, play: AnyPlay, text: str) -> Declared:
        tallies: dict[str, Tally] = {}
        # In `kill 1 b, 2 w7 fled`, the last word is about those just before it.
        text = re.sub(rf",\s*({_COUNT}\s+{_WORD})\s+({'|'.join(self._spellings.values())})$", r" \2 \1", text)
        for part in [] if text.startswith("miss") else re.findall(self._part, text):
            spelt = (word for word, spelling in self._spellings.items() if re.match(spelling, part))
            outcome = next(spelt, None) or next(word for word in self._spellings if word[0] == part[0])
            if outcome in tallies:
                raise Malformed(f"Give {outcome} once, with the number in all: {outcome} 2.")
            tallies[outcome] = read_tally(play, re.sub(r"^[^\W\d]+", "", part))
        everyone = [name for tally in tallies.values() for name in tally.named]
        if len(set(everyone)) < len(everyone):
            raise Malformed("A model has one result, not two. Name it once.")
        return dict.fromkeys(self._spellings, Tally()) | tallies

    def slot(self) -> Slot:
        first, second = self.words[:2]
        return Slot(
            f"a result ({first} 2 {second} 1, miss)",
            self.pattern,
            self.read,
            lambda view: self.words,
            takes=(Sort.RESULT,),
        )


def models_named(play: AnyPlay, answer: str) -> list[str]:
    """The names of the models that a list of units and models stands for, each once."""
    words = answer.replace(",", " ").split()
    return list(dict.fromkeys(model.name for word in words for model in find_party(play, word).models))


def read_opposed(answer: str, pools: Sequence[tuple[Pool, Pool]]) -> list[Opposed]:
    """`13 v 12, 9 v 10` shot by shot, or `13 9 v 12 10` side by side; totals or faces."""
    chunks = re.split(r"vs?\.?", answer)
    if len(pools) == 1 and pools[0][0].count != 2 and re.fullmatch("[0-9]+ [0-9]+", answer):
        # Two numbers are the two totals, unless they could be the attacker's faces.
        chunks = answer.split()
    if len(chunks) == 2:
        if len(pools) > 1 and len(re.findall("[0-9]+", chunks[0])) in {1, pools[0][0].count} - {len(pools)}:
            raise Malformed(
                f"That is one roll, and there are {len(pools)} attacks. Give them all, like 13 v 12, 7 v 9, "
                "or just the result, like kill 1."
            )
        attacks, defences = (read_throws(chunks[i], [pair[i] for pair in pools]) for i in (0, 1))
        return list(zip(attacks, defences, strict=True))
    if len(chunks) != len(pools) + 1:
        raise Malformed(
            f"That is not {counted(len(pools), 'opposed roll')}. Give attack v defence for each, such as "
            "13 v 12, or just the result: kill 1, stop 1 or miss."
        )
    rolls = [chunks[0]]
    for chunk, (_, defence), (attack, _) in zip(chunks[1:], pools, pools[1:], strict=False):
        rolls += _split_between_shots(chunk, defence, attack)
    rolls.append(chunks[-1])
    return [(read_throw(rolls[2 * i], a), read_throw(rolls[2 * i + 1], d)) for i, (a, d) in enumerate(pools)]


def _split_between_shots(chunk: str, defence: Pool, attack: Pool) -> list[str]:
    """The text between two v's holds one shot's defence, and then the next shot's attack."""
    if len(halves := re.split("[,/]", chunk)) == 2:
        return halves
    numbers = re.split(r"[\s,/]+", chunk.strip())
    if len(numbers) not in (2, defence.count + attack.count):
        raise Malformed(f"Put a comma between the shots in '{chunk.strip()}'.")
    split = 1 if len(numbers) == 2 else defence.count
    return [" ".join(numbers[:split]), " ".join(numbers[split:])]
