"""Dirtside II, as the engine sees it."""

from collections.abc import Mapping, Sequence

from referee.common.faults import Faults
from referee.common.wording import slug
from referee.engine.bot import Bot
from referee.engine.parties import enemy_of
from referee.mechanics.activations import initiative
from referee.mechanics.holes import RulesetWithHoles
from referee.mechanics.losses import instead
from referee.rules.dirtside import scoring, vocabulary
from referee.rules.dirtside.book import BUGS, MI, DirtBook
from referee.rules.dirtside.bot.bugs.hive import Hive
from referee.rules.dirtside.bot.mi.infantry import Infantry
from referee.rules.dirtside.combat import (
    assault,
    casualties,
    nukes,
    opportunity_fire,
    orders,
    ortillery,
    scatter,
    sighting,
    strikes,
)
from referee.rules.dirtside.combat.damage import Harm, hit_odds
from referee.rules.dirtside.display import kit as display_kit
from referee.rules.dirtside.display import looks, status
from referee.rules.dirtside.morale import rallying
from referee.rules.dirtside.movement import carrying, drops, routes
from referee.rules.dirtside.movement.orders import close, face, move_unit, withdraw
from referee.rules.dirtside.scenario import BugHole, DirtScenario
from referee.rules.dirtside.scenery import fires, razing
from referee.rules.dirtside.setup import battle, corrections, deployment, limits, markers, records
from referee.rules.dirtside.state import WITHDRAWN, DirtPlay, DirtState, Element, Force
from referee.rules.dirtside.turn import activation, sequence, upkeep
from referee.rules.dirtside.underground import digging, holes, knowledge, random_tunnels
from referee.rules.dirtside.units import brains, engineers, integrity, taking_cover
from referee.rules.dirtside.units.elements import leader_of, profile


class Dirtside(RulesetWithHoles[DirtPlay]):
    book: DirtBook
    scenario: DirtScenario
    book_type = DirtBook
    scenario_type = DirtScenario
    state_type = DirtState
    model_type = Element
    unit_type = Force
    hole_type = BugHole
    examples = vocabulary.EXAMPLES
    previews = vocabulary.PREVIEWS
    survivals = (WITHDRAWN,)
    badges = status.BADGE_KEY
    signs = status.SIGN_KEY
    keeper = BUGS
    acts_unseen = True
    secrecy_hint = "If it is hidden, start the line with /."
    commands = (
        sequence.next_step,
        move_unit,
        close,
        face,
        holes.enter,
        holes.exit_,
        withdraw,
        orders.fire,
        orders.charge,
        assault.assault,
        opportunity_fire.reserve,
        activation.hold,
        activation.pass_,
        nukes.nuke,
        ortillery.ortillery,
        nukes.detonate,
        strikes.strike,
        *digging.COMMANDS,
        *engineers.COMMANDS,
        razing.raze,
        *taking_cover.COMMANDS,
        fires.wind,
        *carrying.COMMANDS,
        *rallying.COMMANDS,
        drops.drop,
        scoring.end,
        looks.sight,
        looks.odds,
        looks.blast,
        integrity.cohesion,
        limits.forces,
        *brains.COMMANDS,
        *markers.COMMANDS,
        *records.COMMANDS,
        *battle.COMMANDS,
        *corrections.COMMANDS,
        random_tunnels.network_,
        initiative,
        instead,
        scatter.scatter,
    )

    deploy = staticmethod(deployment.deploy)
    prepare = staticmethod(deployment.prepare)
    as_scenario = staticmethod(deployment.as_scenario)
    force_totals = staticmethod(limits.totals)
    sees = staticmethod(sighting.sees)
    walker = staticmethod(routes.walker)
    kit = staticmethod(display_kit.kit)
    situation = staticmethod(status.situation)
    owed = staticmethod(status.owed)
    score = staticmethod(scoring.score)
    status = staticmethod(status.unit_status)
    quick_odds = staticmethod(hit_odds)

    def bot(self, play: DirtPlay, side: str) -> Bot[DirtPlay]:
        return Hive(play, side) if side == BUGS else Infantry(play, side)

    def has_more_to_do(self, element: Element, /) -> bool:
        return not (element.moved and element.acted)

    def hide_secrets(self, state: DirtState, viewer: str) -> DirtState:
        return knowledge.known_to(self.book, state, viewer)

    def is_secret(self, verb: str, words: str) -> bool:
        """A hole's place and a bug's type are secret. A type's first letters count, as it is seen being typed."""
        if verb not in ("add", "change"):
            return verb == "hole"
        typed = slug("-".join(word for word in words.split()[1:3] if word[0].isalpha()))
        secret = [name for name, kind in self.book.profiles.items() if kind.side == BUGS]
        secret += [name for name, squad in self.book.squads.items() if squad.models[0] in secret]
        return bool(typed) and any(
            typed.startswith(name) or (len(typed) > 1 and name.startswith(typed)) for name in secret
        )

    def order_of_arrival(self, play: DirtPlay, profiles: Sequence[str]) -> Sequence[str]:
        disguised = any(self.book.profiles[name].looks_like for name in profiles)
        return play.streams.shuffled(profiles, "types") if disguised else profiles

    def set_up_faults(self, play: DirtPlay) -> Faults:
        return Faults([*limits.faults_of(play, MI), *limits.faults_of(play, BUGS)])

    def settle(self, play: DirtPlay, before: DirtState) -> None:
        seen_before = self.known_to(before, "public")
        upkeep.follow_changes(play, before)
        if not play.state.result:
            upkeep.warn_of_disorder(play, seen_before)

    def kill(self, play: DirtPlay, model: Element) -> None:
        casualties.apply_harms(play, [(model, Harm(kill=True, boom=True))], enemy_of(play, play.side(model)))

    def roles(self, play: DirtPlay, model: Element) -> set[str]:
        kind = profile(play, model)
        if kind.side == BUGS or model.fate:
            return {kind.role, *(["nuke"] if model.nuke else [])} - {"troops"}
        return {kind.role, *(["leader"] if leader_of(play, play.state.on_table(model.unit)).name == model.name else [])}

    def winner(self, play: DirtPlay, totals: Mapping[str, int]) -> str:
        return MI if play.state.result == scoring.ALL_CLOSED else super().winner(play, totals)
