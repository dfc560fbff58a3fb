"""Dirtside II, as the engine sees it."""

from collections.abc import Mapping, Sequence

from referee.common.faults import Faults
from referee.common.wording import slug
from referee.engine.activations import initiative
from referee.engine.parties import enemy_of
from referee.engine.ruleset import Kit, Ruleset, Situation, UnitStatus
from referee.engine.views import Owed, ScoreLine
from referee.rules.dirtside import (
    aids,
    brains,
    carrying,
    casualties,
    corrections,
    deployment,
    digging,
    drops,
    engineers,
    manoeuvres,
    muster,
    orders,
    ortillery,
    previews,
    rallying,
    scoring,
    status,
    strikes,
    turns,
    upkeep,
    warren,
    words,
)
from referee.rules.dirtside.book import BUGS, MI, DirtBook
from referee.rules.dirtside.damage import Harm
from referee.rules.dirtside.elements import leader_of, profile
from referee.rules.dirtside.knowledge import Knowledge
from referee.rules.dirtside.scenario import BugHole, DirtScenario, ForcePlan
from referee.rules.dirtside.state import WITHDRAWN, Battle, DirtState, Element, Force
from referee.table.geometry import Point
from referee.table.paths import Walker


class Dirtside(Ruleset[DirtState, DirtBook, DirtScenario]):
    book_type = DirtBook
    scenario_type = DirtScenario
    state_type = DirtState
    model_type = Element
    unit_type = Force
    hole_type = BugHole
    examples = words.EXAMPLES
    foresight = aids.FORESIGHT
    survivals = (WITHDRAWN,)
    badges = status.BADGE_KEY
    signs = status.SIGN_KEY
    keeper = BUGS
    secrecy_hint = "If it is hidden, start the line with /."
    commands = (
        turns.next_step,
        *manoeuvres.COMMANDS,
        *orders.COMMANDS,
        *strikes.COMMANDS,
        *digging.COMMANDS,
        *engineers.COMMANDS,
        *carrying.COMMANDS,
        *rallying.COMMANDS,
        drops.drop,
        scoring.end,
        *previews.COMMANDS,
        muster.forces,
        *brains.COMMANDS,
        *corrections.COMMANDS,
        warren.network_,
        initiative,
        ortillery.scatter,
    )

    def __init__(self, book: DirtBook, scenario: DirtScenario, seed: int) -> None:
        super().__init__(book, scenario, seed)
        self._knowledge = Knowledge(book)

    def known_to(self, state: DirtState, viewer: str) -> DirtState:
        return self._knowledge.of(state, viewer)

    def is_secret(self, verb: str, words: str) -> bool:
        """A hole's place, or a bug's type. As it is typed, the first letters of a type are enough."""
        if verb not in ("add", "change"):
            return verb == "hole"
        typed = slug("-".join(word for word in words.split()[1:3] if word[0].isalpha()))
        secret = [name for name, kind in self.book.profiles.items() if kind.side == BUGS]
        secret += [name for name, squad in self.book.squads.items() if squad.models[0] in secret]
        return bool(typed) and any(
            typed.startswith(name) or (len(typed) > 1 and name.startswith(typed)) for name in secret
        )

    def order_of_arrival(self, play: Battle, profiles: Sequence[str]) -> Sequence[str]:
        disguised = any(self.book.profiles[name].looks_like for name in profiles)
        return play.streams.shuffled(profiles, "types") if disguised else profiles

    def deploy(self, play: Battle, plan: ForcePlan) -> None:
        deployment.deploy(play, plan)

    def prepare(self, play: Battle, faults: Faults) -> None:
        deployment.prepare(play, faults)

    def as_scenario(self, play: Battle, scenario: DirtScenario) -> DirtScenario:
        return deployment.as_scenario(play, scenario)

    def force_totals(self, play: Battle) -> dict[str, int]:
        return muster.totals(play)

    def set_up_faults(self, play: Battle) -> Faults:
        return Faults([*muster.faults_of(play, MI), *muster.faults_of(play, BUGS)])

    def settle(self, play: Battle, before: DirtState) -> None:
        seen_before = self.known_to(before, "public")
        upkeep.keep_up(play, before)
        if not play.state.result:
            upkeep.flag_disorder(play, seen_before)

    def kill(self, play: Battle, model: Element) -> None:
        casualties.suffer(play, [(model, Harm(kill=True, boom=True))], enemy_of(play, play.side(model)))

    def roles(self, play: Battle, model: Element) -> set[str]:
        kind = profile(play, model)
        if kind.side == BUGS or model.fate:
            return {kind.role, *(["nuke"] if model.nuke else [])} - {"troops"}
        return {kind.role, *(["leader"] if leader_of(play, play.state.on_table(model.unit)).name == model.name else [])}

    def status(self, play: Battle, models: Sequence[Element]) -> UnitStatus:
        return status.unit_status(play, models)

    def sees(self, play: Battle, model: Element, spots: Sequence[Point]) -> list[bool]:
        return aids.sees(play, model, spots)

    def walker(self, play: Battle, model: Element) -> Walker | None:
        return aids.walker(play, model)

    def kit(self, play: Battle) -> Kit:
        return aids.kit(play)

    def circumstances(self, play: Battle) -> object:
        return [hole.at for hole in play.state.holes if hole.open]

    def situation(self, play: Battle) -> Situation:
        return status.situation(play)

    def owed(self, play: Battle) -> list[Owed]:
        return status.owed(play)

    def score(self, play: Battle) -> list[ScoreLine]:
        return scoring.score(play)

    def winner(self, play: Battle, totals: Mapping[str, int]) -> str:
        return MI if play.state.result == scoring.ALL_CLOSED else super().winner(play, totals)
