"""How much of a fresh set of lines the reader understands, and how long it takes."""

import time
from collections import Counter
from contextlib import suppress
from statistics import median, quantiles

from referee.common.errors import Refusal
from referee.game.rereading.readers import reader_for
from tests.reading.tables import fresh, outcome, said_lines


def verdict(table, before, said, plain):
    one, other = (fresh(table, *before, dice="table" if before else "auto") for _ in range(2))
    wanted, reply = outcome(other, plain), one.send(said)
    if (reply.ok, reply.text, reply.question, one.position.table) == wanted:
        return "Do what their plain forms do"
    if reply.ok:
        return "Do something else"
    return "Get a choice of readings" if reply.data.get("choices") else "Are refused"


def seconds_to_read(table, said):
    game = fresh(table)
    executor, part = game.executor(), game.vocabulary.parse(said)
    assert game.view, "the screen has always made one"
    start = time.process_time()
    with suppress(Refusal):
        reader_for(executor, game.vocabulary, part).commands(said)
    return time.process_time() - start


def measure():
    lines = said_lines("fresh.tsv")
    verdicts = Counter(verdict(*line) for line in lines)
    for name, count in verdicts.most_common():
        yield name, f"{count} of {len(lines)}, {count / len(lines):.1%}"
    times = [1000 * seconds_to_read(table, said) for table, before, said, _ in lines if not before]
    yield "Time to read one", f"median {median(times):.1f} ms, 95th percentile {quantiles(times, n=20)[-1]:.1f} ms"
