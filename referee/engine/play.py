"""One command in progress: what a rule reads, changes, says and asks through."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Generic, TypeVar, cast

from referee.chance.dice import Pool, Throw
from referee.chance.streams import Streams
from referee.common.errors import Malformed, Refusal
from referee.engine.audience import PUBLIC, UMPIRE, may_see
from referee.engine.book import Book, Side
from referee.engine.drift import DRIFT, doubt_text, doubtful
from referee.engine.questions import Answer, Pause, Question, roll_question
from referee.engine.ruleset import AnyRuleset
from referee.engine.rulings import Breach, Entry, Measurement, Ruling, Tone
from referee.engine.scenario import Scenario
from referee.engine.state import Model, State
from referee.geometry.bases import Base, Crowd
from referee.geometry.hex_map import Board
from referee.geometry.terrain import Ground

# Covariant, so that a ruleset's own play can be handed to the shared code.
S = TypeVar("S", bound=State[Any], covariant=True)
B = TypeVar("B", bound=Book, covariant=True)
C = TypeVar("C", bound=Scenario, covariant=True)
M = TypeVar("M", bound=Model)
T = TypeVar("T")


class Play(Generic[S, B, C]):
    """Works on its own copy of the state, so a command that is refused or paused has changed nothing."""

    def __init__(
        self,
        ruleset: AnyRuleset,
        state: S,
        *,
        viewer: str = UMPIRE,
        table_dice: bool = False,
        forced: bool = False,
        audience: str = PUBLIC,
        insider: bool = True,
        answers: Sequence[Answer] = (),
        adviser: Callable[[Question[Any], S], Iterable[str]] | None = None,
    ) -> None:
        self.ruleset = ruleset
        self.book = cast(B, ruleset.book)
        self.scenario = cast(C, ruleset.scenario)
        self.state, self.viewer, self.forced = state, viewer, forced
        self.audience = audience
        """Who hears what the command says, unless a rule names another audience."""
        self.insider = insider
        """Whether the command, or the answer that it is carrying out, may name what the players cannot see."""
        self.settled = state
        """The state that the ruleset last settled."""
        self.streams = Streams(ruleset.seed, state.streams)
        self.entries: list[Entry] = []
        self.data: dict[str, Any] = {}
        self.requests: list[Any] = []
        """What a look wants of the screen that sent it."""
        self.errors: dict[str, float] = {}
        """For the models whose new places the command knows to be measured, or how far out."""
        self.answers: list[Answer] = []
        self.last_told = state
        """The game when the table last heard from the command: at its start, or at its last question for a person."""
        self.table_dice, self._recorded = table_dice, list(answers)
        self._bad_answer: Malformed | None = None
        """A rule may catch a refusal and try another way, but an answer that made no sense must still be refused."""
        self._adviser = adviser
        """Gives a bot's answers to a question, the best first, or none if it is for a person."""
        self.takes_default: Callable[[Question[Any]], bool] = lambda question: False
        """Whether a question that would pause the command has been left to the program."""
        self.advised: Answer | None = None
        """The last that a bot chose, other than a default."""

    # Reading the table

    @property
    def ground(self) -> Ground:
        return self.ruleset.geometry.ground(self.state)

    @property
    def board(self) -> Board:
        return self.ruleset.geometry.board(self.state)

    @property
    def sides(self) -> Mapping[str, Side]:
        return self.ruleset.sides(self.state)

    @property
    def crowd(self) -> Crowd:
        """The bases whose places are known. With tracking off, there are none."""
        return self.ruleset.geometry.crowd(self.state) if self.state.tracked else Crowd(())

    @property
    def public(self) -> S:
        """The game as anyone at the table knows it."""
        public: S = self.ruleset.known_to(self.state, PUBLIC)
        return public

    @property
    def known(self) -> S:
        """The game in which typed names are looked up."""
        return self.state if self.insider else self.public

    def base(self, model: Model) -> Base:
        """With tracking off, it is never on a hill or in a building."""
        geometry = self.ruleset.geometry
        base = geometry.base(geometry.ground(self.state), model)
        return base if self.state.tracked else Base(base.name, base.at, base.radius)

    def side(self, model: Model) -> str:
        return self.state.units[model.unit].side

    def latest(self, model: M) -> M:
        """The model as it is now, which may differ from a copy taken earlier in the command."""
        latest: M = self.state.models[model.name]
        return latest

    # Changing it

    def update(self, **changes: Any) -> None:
        self.state = self.state.but(**changes)

    def change(self, model: M, **changes: Any) -> M:
        changed = self.latest(model).but(**changes)
        self.update(models={**self.state.models, model.name: changed})
        return changed

    def change_all(self, models: Iterable[Model], **changes: Any) -> None:
        self.change_each({model.name: changes for model in models})

    def change_each(self, changes: Mapping[str, Mapping[str, Any]]) -> None:
        """By each model's name."""
        if changes:
            models = self.state.models
            self.update(models={**models, **{name: models[name].but(**own) for name, own in changes.items()}})

    def settle(self) -> None:
        """Has the ruleset follow up what has changed since it last did."""
        self.ruleset.settle(self, self.settled)
        self.settled = self.state

    def finished(self) -> S:
        if self._bad_answer:
            raise self._bad_answer
        counts = self.streams.counts
        return self.state if counts == self.state.streams else self.state.but(streams=counts)

    # Speaking

    def say(self, text: str, tone: Tone = "plain", audience: str = "") -> None:
        self.entries.append(Entry(text, tone, audience or self.audience))

    def rule(self, ruling: Ruling, tone: Tone = "plain", audience: str = "") -> None:
        self.entries.append(Entry(ruling.verdict, tone, audience or self.audience, ruling))

    def breach(self, verdict: str, *rules: str, cure: str = "", **working: Any) -> None:
        """Refuses the command, unless it ends in !; then the override is logged and the rule goes on."""
        ruling = Ruling(verdict=verdict, rules=rules, **working)
        if not self.forced:
            if doubt := doubtful(self.state, ruling.measurements):
                ruling = ruling.but(rules=(*rules, DRIFT), measurements=(doubt,))
            raise Breach(ruling, cure, f"But {doubt_text(doubt)} Or add ! to override." if doubt else "")
        self.rule(ruling.but(verdict=f"Overridden: {verdict}"), "warning")

    def check_the_tape(self, measurements: Iterable[Measurement]) -> None:
        """Says so if a verdict on these is too close to call from estimated positions."""
        if doubt := doubtful(self.state, measurements):
            self.rule(Ruling(verdict=doubt_text(doubt), rules=(DRIFT,), measurements=(doubt,)), "warning")

    # Asking

    def ask(self, question: Question[T]) -> T:
        """The answer on record, the program's roll, or a bot's choice. With none of those, the command pauses here."""
        if self._bad_answer:
            raise self._bad_answer
        if question.is_a_place and not self.state.tracked:
            return question.default()
        if question.rolled is False or (question.rolled is None and self.table_dice):
            self.last_told = self.state
        if self._recorded and self._recorded[0].key == question.key:
            return self._take_recorded(question)
        self._recorded.clear()
        if question.rolled or (question.rolled is None and not self.table_dice):
            return self._take(question, "")
        for text in self._adviser(question, self.state) if self._adviser and question.rolled is False else ():
            before = self.state, list(self.entries), list(self.answers), self.insider
            try:
                choice = self._take(question, text)
            except Refusal:
                if not text:
                    raise
                self.state, self.entries, self.answers, self.insider = before
            else:
                self.advised = Answer.of(question, text) if text else self.advised
                return choice
        if self.takes_default(question):
            return self._take(question, "")
        # The question outlives the command, and is put to people who have none of its rights.
        self.insider = False
        raise Pause(question)

    def _take_recorded(self, question: Question[T]) -> T:
        try:
            return self._take(question, self._recorded.pop(0).text)
        except Malformed as refusal:
            self._bad_answer = refusal
            raise

    def _take(self, question: Question[T], text: str) -> T:
        self.answers.append(answer := Answer.of(question, text))
        with self.answering(), self.forcing(answer.forced):
            return question.read(answer.words) if answer.words else question.default()

    @contextmanager
    def answering(self) -> Iterator[None]:
        """The latest answer may name secrets by its own / or its reader's view, and never by the command's.

        A refusal leaves `insider` as it then stood, which tells whether the players may read that refusal.
        """
        before, answer = self.insider, self.answers[-1]
        if answer.words:
            self.insider = answer.secret or may_see(self.viewer, self.ruleset.keeper)
        yield
        self.insider = before

    def roll(self, what: str, pool: Pool) -> Throw:
        return self.ask(roll_question(self.streams, what, pool))

    @contextmanager
    def forcing(self, forced: bool) -> Iterator[None]:
        """An answer has its own !, apart from the command's."""
        before, self.forced = self.forced, forced
        try:
            yield
        finally:
            self.forced = before


AnyPlay = Play[State[Any], Book, Scenario]
"""A game of any ruleset, as the shared commands see it."""
