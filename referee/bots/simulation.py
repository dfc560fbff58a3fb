"""Bots playing whole games, through the same door and the same rules as people."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from referee.bots.autoplay import Autoplay
from referee.bots.workers import TRIES, share_out
from referee.common.faults import Faults
from referee.engine.audience import UMPIRE
from referee.engine.book import Book
from referee.engine.initial_state import opening_state
from referee.engine.scenario import Scenario
from referee.engine.state import REMOVED
from referee.engine.viewing import score_lines, score_totals
from referee.game.game import Game
from referee.game.position import Position
from referee.geometry.points import Point
from referee.rules.registry import ruleset_named
from referee.saves.history import EVERY_SIDE, History, Style
from referee.saves.journal import Journal
from referee.saves.reading import header_for

LONGEST_GAME = 60
"""Turns. One that has no limit of its own is called off after these, as a draw."""
_MOST_LINES = 2000
"""In one turn. More than this is a game that is going nowhere."""


@dataclass(frozen=True)
class Trial:
    """A scenario as it is to be played, with its rules resolved."""

    book: Book
    scenario: Scenario
    options: Mapping[str, str] = field(default_factory=dict)
    styles: Mapping[str, Style] = field(default_factory=dict)
    """For the sides that are not played by their own bots."""
    label: str = ""
    set_up: Sequence[str] = ()
    """Lines that change the table before the game begins."""

    @property
    def sides(self) -> Mapping[str, str]:
        """Their titles, by name."""
        return self.opened(0).view.sides

    def opened(self, seed: int, save: Path | None = None) -> Game:
        ruleset = ruleset_named(self.book.ruleset)(self.book, self.scenario, seed)
        state = opening_state(ruleset, self.options, Faults())
        if self.set_up:
            table = Game(ruleset, Position(state, History()))
            # One may be refused, where this seed has laid something in its way. That thing then stays where it is.
            for line in self.set_up:
                table.send(line)
            state = table.position.state
        history = History(bots={EVERY_SIDE: "bot", **self.styles})
        journal = Journal.create(save, header_for(ruleset, state, history)) if save else None
        game = Game(ruleset, Position(state, history), journal)
        Autoplay(game)
        return game


@dataclass(frozen=True)
class GameResult:
    seed: int
    turns: int
    winner: str
    result: str
    scores: Mapping[str, int]
    items: Mapping[tuple[str, str], int]
    """How many each side scored of each line of the score."""
    fielded: Mapping[str, int]
    survivors: Mapping[str, int]
    deaths: Sequence[tuple[str, Point]]
    fault: str = ""
    """Why it could not be played to its end."""


def steps(game: Game) -> Iterator[str]:
    """Plays on, a line at a time. It yields nothing for each, or else what has stopped the game."""
    turn, lines = 0, 0
    while not (state := game.position.state).result and state.turn <= LONGEST_GAME:
        turn, lines = state.turn, lines + 1 if state.turn == turn else 1
        # A force that has been made bigger for the test may break the scenario's limits.
        reply = game.send("=" if game.position.paused else "next" if turn else "next!")
        endless = f"Turn {turn} never ends." if lines > _MOST_LINES else ""
        yield endless if reply.ok else reply.text


def play_game(trial: Trial, seed: int, save: Path | None = None) -> GameResult:
    with trial.opened(seed, save) as game:
        return _result_of(game, fault=next(filter(None, steps(game)), ""))


def _result_of(game: Game, fault: str) -> GameResult:
    play, ruleset = game.looking(UMPIRE), game.ruleset
    state, totals = play.state, score_totals(play)
    models = [model for model in state.models.values() if not (model.fate and model.fate.how == REMOVED)]
    lost = [model for model in models if model.fate and model.fate.how not in ruleset.survivals]
    items = Counter[tuple[str, str]]()
    for line in score_lines(play):
        items[line.side, line.what] += line.count
    fielded, fallen = (Counter(map(play.side, some)) for some in (models, lost))
    return GameResult(
        seed=ruleset.seed,
        turns=min(state.turn, LONGEST_GAME),
        winner=ruleset.winner(play, totals) if state.result else "",
        result=state.result,
        scores=totals,
        items=items,
        fielded={side: fielded[side] for side in totals},
        survivors={side: fielded[side] - fallen[side] for side in totals},
        deaths=[(play.side(model), model.at) for model in lost if model.layer != "away"],
        fault=fault,
    )


def _play_task(trials: Sequence[Trial], task: tuple[int, int]) -> GameResult:
    seed, trial = task
    return play_game(trials[trial], seed)


def _given_up(trial: Trial, seed: int) -> GameResult:
    with trial.opened(seed) as game:
        return _result_of(game, fault=f"The process that played it died, {TRIES} times over.")


def play_all(trials: Sequence[Trial], seeds: Sequence[int], jobs: int) -> Iterator[list[GameResult]]:
    """Each trial's game for each seed in turn. A game depends on its seed alone, wherever it is played."""
    if min(jobs, len(seeds)) == 1:
        yield from ([play_game(trial, seed) for trial in trials] for seed in seeds)
        return
    tasks = [(seed, trial) for seed in seeds for trial in range(len(trials))]
    due, played = deque(seeds), defaultdict[int, dict[int, GameResult]](dict)

    def is_finished(seed: int) -> bool:
        return len(played.get(seed, ())) == len(trials)

    def games_of(seed: int) -> list[GameResult]:
        return [played[seed][trial] for trial in range(len(trials))]

    try:
        with closing(share_out(partial(_play_task, trials), tasks, jobs)) as results:
            for (seed, trial), result in results:
                played[seed][trial] = result or _given_up(trials[trial], seed)
                while due and is_finished(due[0]):
                    yield games_of(due.popleft())
    except KeyboardInterrupt:
        # These were waiting for a slower game on an earlier seed.
        yield from map(games_of, filter(is_finished, due))
        raise
