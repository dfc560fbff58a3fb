"""Reading what happened at the table: a declared result, or the dice of opposed rolls."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from referee.chance.dice import Pool, Throw, read_throw
from referee.common.errors import Malformed
from referee.common.wording import counted
from referee.engine.grammar import Slot
from referee.engine.names import find_party
from referee.engine.questions import read_throws
from referee.rules.shockforce.state import Battle

_MODEL = r"[^\W\d_][\w-]*\.[\w-]+"
_PART = rf"(?:(?:kill(?:s|ed)?|stop(?:s|ped)?)(?:\s*[0-9]{{1,3}}|(?:[\s,]+{_MODEL})+)?|[ks]\s*[0-9]{{1,3}})"
RESULT_WORDS = rf"miss(?:ed)?|{_PART}(?:[\s,]*{_PART})?"

Opposed = tuple[Throw, Throw]


@dataclass(frozen=True, slots=True)
class Declared:
    """How many were killed and stopped, and any of them that were named."""

    kills: int = 0
    stops: int = 0
    killed: tuple[str, ...] = ()
    stopped: tuple[str, ...] = ()


def read_declared(battle: Battle, text: str) -> Declared:
    parts: dict[str, tuple[int, tuple[str, ...]]] = {}
    for part in [] if text.startswith("miss") else re.findall(_PART, text):
        if part[0] in parts:
            raise Malformed("Give kill once and stop once: kill 2 stop 1.")
        models = [find_party(battle, name).models[0].name for name in re.findall(_MODEL, part)]
        named, number = tuple(dict.fromkeys(models)), re.search(r"[0-9]+$", part)
        parts[part[0]] = (len(named) or (int(number[0]) if number else 1), named)
    (kills, killed), (stops, stopped) = parts.get("k", (0, ())), parts.get("s", (0, ()))
    if set(killed) & set(stopped):
        raise Malformed("A model is killed or stopped, not both. Name it once.")
    return Declared(kills, stops, killed, stopped)


RESULT = Slot("a result (kill 2 stop 1, miss)", RESULT_WORDS, read_declared, lambda view: ["kill", "stop", "miss"])


def read_opposed(answer: str, pools: Sequence[tuple[Pool, Pool]]) -> list[Opposed]:
    """`13 v 12, 9 v 10` shot by shot, or `13 9 v 12 10` side by side; totals or faces."""
    chunks = re.split(r"vs?\.?", answer)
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
        rolls += _parted(chunk, defence, attack)
    rolls.append(chunks[-1])
    return [(read_throw(rolls[2 * i], a), read_throw(rolls[2 * i + 1], d)) for i, (a, d) in enumerate(pools)]


def _parted(chunk: str, defence: Pool, attack: Pool) -> list[str]:
    """Between two v's stand one shot's defence and the next shot's attack."""
    if len(halves := re.split("[,/]", chunk)) == 2:
        return halves
    numbers = re.split(r"[\s,/]+", chunk.strip())
    if len(numbers) not in (2, defence.count + attack.count):
        raise Malformed(f"Put a comma between the shots in '{chunk.strip()}'.")
    split = 1 if len(numbers) == 2 else defence.count
    return [" ".join(numbers[:split]), " ".join(numbers[split:])]
