"""The order in which the bot does things. A side that the solitaire rules play is left to those."""

from collections.abc import Iterator, Sequence
from itertools import chain, groupby
from typing import Any

from referee.engine.bot import Bot, Choices
from referee.engine.parties import side_of
from referee.engine.questions import Question
from referee.geometry.hexes import Hex
from referee.rules.ogre.bot.aims import posts_shared_out
from referee.rules.ogre.bot.blasts import ambushes, detonations, launches
from referee.rules.ogre.bot.gunnery import Gunnery
from referee.rules.ogre.bot.landings import landings, unloadings
from referee.rules.ogre.bot.movement import Manoeuvre
from referee.rules.ogre.bot.outlook import Outlook
from referee.rules.ogre.setup.variants import army_of
from referee.rules.ogre.state import PHASES, SECOND_MOVE, OgrePlay, Piece
from referee.rules.ogre.turn import phases
from referee.rules.ogre.units.pieces import is_boat, is_ogre, profile, stacks
from referee.rules.ogre.units.record_sheets import speed


class Commander(Bot[OgrePlay]):
    QUITTING = ("leave", "surrender")
    WHOLE_PHASES = True

    def is_due(self) -> bool:
        state = self.play.state
        return state.up in (self.side, "") and not army_of(self.play, self.side).automatic

    def ready(self) -> list[str]:
        later = PHASES[PHASES.index(self.play.state.phase) :] if self.is_due() else ()
        return list(dict.fromkeys(piece.unit for phase in later for piece in phases.able(self.play, self.side, phase)))

    def phase(self) -> str:
        """Free play keeps no phases, so there it goes by what the side has done."""
        if not self.play.scenario.free_play:
            return self.play.state.phase
        own = side_of(self.play, self.side)
        return "second" if any(p.second for p in own) else "fire" if any(p.fired for p in own) else "move"

    def interrupt(self) -> Iterator[Choices]:
        if self.play.state.nukes:
            yield detonations(Outlook(self.play, self.side))

    def answer(self, question: Question[Any]) -> Choices:
        if question.key.startswith("nuke "):
            return ambushes(Outlook(self.play, self.side), question)
        return ["auto"] if "auto" in question.words else []

    def act(self) -> Iterator[Choices]:
        """One unit's move, or one attack: the first that the rules accept, of all that are worth making."""
        if not self.is_due():
            return
        before, outlook = self.play.state, Outlook(self.play, self.side)
        steps = (self._moves(outlook), self._attacks(outlook), self._second_moves(outlook))
        for choices in chain(*steps[PHASES.index(before.phase) :]):
            yield choices
            if self.play.state is not before:
                return

    def _moves(self, outlook: Outlook) -> Iterator[Choices]:
        play = self.play
        for gun in (p for p in outlook.own if p.hex and p.carrier and profile(play, p).airlifted):
            yield unloadings(outlook, gun)
        # An Ogre goes on after a ram. Any other unit makes its move in one order.
        able = (piece for piece in phases.able(play, self.side, "move") if not (piece.fired or piece.second))
        movers = [piece for piece in able if not piece.spent or is_ogre(play, piece)]
        posts = posts_shared_out(outlook) if movers else {}
        for stack in stacks(play, _from_the_last_mover(play, outlook.own, movers)):
            for post, party in _parties(stack, posts):
                yield Manoeuvre(outlook, party, post).choices()

    def _attacks(self, outlook: Outlook) -> Iterator[Choices]:
        for crawler in (piece for piece in outlook.own if phases.can_launch(self.play, piece)):
            yield launches(outlook, crawler)
        yield Gunnery(outlook).attacks()

    def _second_moves(self, outlook: Outlook) -> Iterator[Choices]:
        play = self.play
        able = [piece for piece in phases.able(play, self.side, "second") if not piece.spent]
        posts = posts_shared_out(outlook) if able else {}
        for piece in _from_the_last_mover(play, [p if p.second else p.but(**SECOND_MOVE) for p in outlook.own], able):
            if is_boat(play, piece):
                yield landings(outlook, piece)
            elif self._may_move_again(play.latest(piece)):
                yield Manoeuvre(outlook, [piece], posts.get(piece.name, "")).choices()

    def _may_move_again(self, gev: Piece) -> bool:
        """In free play, the second move comes only once it has fired or used up its first."""
        return not self.play.scenario.free_play or bool(gev.fired) or gev.spent >= speed(self.play, gev)


def _from_the_last_mover(play: OgrePlay, side: Sequence[Piece], movers: Sequence[Piece]) -> list[Piece]:
    """The shortest ranges go first, as they have the fewest hexes to fire from.

    Those that have chosen to stay are asked again only after all the rest, which saves most of the work.
    """
    side = sorted(side, key=lambda piece: profile(play, piece).range)
    places = {piece.name: place for place, piece in enumerate(side)}
    last = max((place for place, piece in enumerate(side) if piece.spent), default=0)
    return sorted(movers, key=lambda piece: (places[piece.name] < last, places[piece.name]))


def _parties(stack: Sequence[Piece], posts: dict[str, Hex]) -> Iterator[tuple[Hex, list[Piece]]]:
    """Squads that are bound for different posts part company."""

    def post_of(piece: Piece) -> Hex:
        return posts.get(piece.name, "")

    return ((post, list(party)) for post, party in groupby(sorted(stack, key=post_of), post_of))
