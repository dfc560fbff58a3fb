"""A cruise missile's blast: on units, and on the ground."""

import re
from collections.abc import Mapping, Sequence

from referee.common.errors import Refusal
from referee.common.wording import listed
from referee.engine.builtin.hex_layout import CLEAR, repaint
from referee.engine.merged import ask_together
from referee.engine.questions import Question
from referee.engine.rulings import Ruling
from referee.engine.speech import announce
from referee.geometry.hexes import HEX, Hex
from referee.rules.ogre.asking import in_parts
from referee.rules.ogre.book import CRATER, RUBBLE
from referee.rules.ogre.combat.attacks import is_submerged
from referee.rules.ogre.combat.blows import Blow, Credit, apply_blows, blows_on_parts, blows_question
from referee.rules.ogre.combat.damage import Target, destroy, destroyed, loss_marks
from referee.rules.ogre.combat.results_table import NONE, AttackResult, X, at_column, attacks_question
from referee.rules.ogre.exercise_t.command_post import standing_post
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.units.labels import blast_mark, in_words
from referee.rules.ogre.units.pieces import is_in_a_boat, is_ogre, profile
from referee.rules.ogre.units.positions import apart, terrain_rule

_RULE, _BLAST, _ROAD = "cruise-missiles", "The blast", "road"
Ground = Mapping[tuple[str, Hex], str]
"""The column of odds on each town, forest and road, under its kind and its hex."""


def column_for(play: OgrePlay, piece: Piece, hex: Hex) -> str:
    """The odds of a blast there on this piece, or on each of its parts. Empty if it is out of reach."""
    rule, kind, terrain = play.book.rules.cruise_missiles, profile(play, piece), terrain_rule(play, piece.hex)
    on_foot = kind.kind == "infantry"
    cover = terrain.infantry_blast_cover if on_foot else 0
    if not cover and (not terrain.drowns or is_submerged(play, piece)):
        cover = terrain.blast_cover
    if on_foot or kind.kind == "ogre":
        row = rule.squads if on_foot else rule.parts
    elif not kind.defence or kind.mobility == "hover":
        row = rule.soft
    else:
        row = rule.armour[min(kind.defence, len(rule.armour)) - 1]
    return next(iter(row[apart(play, hex, piece.hex) + cover - 1 :]), "")


def _exposed(play: OgrePlay) -> list[Piece]:
    return [piece for piece in play.state.on_table() if piece.hex and not is_in_a_boat(play, piece)]


def in_the_blast(play: OgrePlay, hex: Hex) -> list[Piece]:
    """The nearest first."""
    near = (piece for piece in _exposed(play) if piece.hex == hex or column_for(play, piece, hex))
    return sorted(near, key=lambda piece: apart(play, hex, piece.hex))


def explode(play: OgrePlay, side: str, hex: Hex, credit: Credit, declared: str = "") -> None:
    """`side` throws the dice."""
    rule, doomed = play.book.rules.cruise_missiles, [piece for piece in _exposed(play) if piece.hex == hex]
    toll = in_words(play, destroyed(play, doomed))
    for piece in doomed:
        destroy(play, [piece], credit(piece))
    play.update(blasts=(*play.state.blasts, hex))
    marks = (blast_mark(play, hex, len(rule.soft)), *loss_marks(play, doomed))
    verdict = f"{toll} The missile explodes in {hex}.".strip()
    announce(play, Ruling(verdict=verdict, rules=(_RULE,), marks=marks), "loss")
    blows: list[Blow] = []
    for piece in in_the_blast(play, hex):
        odds = at_column(play.book, column_for(play, piece, hex))
        whole = [Blow(Target((piece,)), odds)]
        blows += blows_on_parts(play, piece, odds, rule.tread_group) if is_ogre(play, piece) else whole
    ground = _ground_in_reach(play, hex)
    questions = [blows_question(play, side, _BLAST, blows), _ground_question(play, side, ground)]
    on_units, on_ground = _roll_together(play, questions, declared)
    apply_blows(play, _BLAST, blows, on_units, credit, _RULE)
    _scorch(play, hex, [place for place, outcome in zip(ground, on_ground, strict=True) if outcome.result == X])


def _roll_together(
    play: OgrePlay, questions: Sequence[Question[list[AttackResult]]], declared: str
) -> list[list[AttackResult]]:
    live, given = [question for question in questions if not question.rolled], in_parts(declared) if declared else []
    if len(given) > len(live):
        raise Refusal("That is more results than the blast has rolls. Leave the last out.")
    answers = [question.read(text) for question, text in zip(live, given, strict=False)]
    answers += ask_together(play, "The blast strikes units, and then the ground.", live[len(given) :])
    return [question.default() if question.rolled else answers.pop(0) for question in questions]


def _paved(play: OgrePlay) -> set[Hex]:
    return {hex for side in play.board.routes for hex in side.split("/")}


def _ground_in_reach(play: OgrePlay, centre: Hex) -> Ground:
    """Exercise T's command post and its hex are never harmed."""
    board, rule, paved = play.board, play.book.rules.cruise_missiles, _paved(play)
    near = (hex for hex in board.grid.within(centre, len(rule.fires)) if hex not in (centre, standing_post(play)))
    rings = {hex: apart(play, centre, hex) for hex in near}
    fires = {(board.terrain[h], h): rule.fires[ring - 1] for h, ring in rings.items() if terrain_rule(play, h).burns}
    roads = {(_ROAD, h): rule.parts[ring - 1] for h, ring in rings.items() if h in paved and ring <= len(rule.parts)}
    return fires | roads


def _ground_question(play: OgrePlay, side: str, ground: Ground) -> Question[list[AttackResult]]:
    odds = {place: at_column(play.book, column) for place, column in ground.items()}
    live = [place for place, each in odds.items() if not each.is_certain]
    order = ", ".join(f"{kind} {hex} at {odds[kind, hex]}" for kind, hex in live)

    def called(answer: str) -> list[str]:
        """A hex alone means all that is in it."""
        hit = list[tuple[str, Hex]]()
        for kind, hex, stray in re.findall(rf"(?:([a-z-]+)\s+)?({HEX})|([^\s,]+)", answer.removeprefix("lost ")):
            named = [place for place in ground if place[1] == hex and kind in ("", "and", place[0])]
            if not named:
                choices = listed((" ".join(place) for place in live), "or")
                raise Refusal(f"There is no roll for {stray or hex}. Give the dice, or choose from {choices}.")
            hit += named
        return [X if place in hit else NONE if place in live else odds[place].on(1).result for place in ground]

    purpose = f"the ground: {order}. Or name the hexes that are hit"
    examples = [" ".join(place) for place in live[:1]]
    return attacks_question(
        play, side, f"{_BLAST} on {order}", list(odds.values()), purpose, outcome=called, examples=examples
    )


def _scorch(play: OgrePlay, centre: Hex, hit: Sequence[tuple[str, Hex]]) -> None:
    is_spared = centre == standing_post(play)
    burnt, cut = [hex for kind, hex in hit if kind != _ROAD], [hex for kind, hex in hit if kind == _ROAD]
    if centre in _paved(play) and not is_spared:
        cut.append(centre)
    craters = [] if is_spared or terrain_rule(play, centre).drowns else [centre]
    if burnt:
        repaint(play, "terrain", RUBBLE, burnt)
    if craters:
        repaint(play, "terrain", CRATER, craters)
    repaint(play, "routes", CLEAR, [side for side in play.board.routes if set(side.split("/")) & set(cut)])
    left = {"a crater": craters, "rubble": burnt, "roads cut": cut}
    if changes := [f"{what} in {' '.join(hexes)}" for what, hexes in left.items() if hexes]:
        announce(play, Ruling(verdict=f"It leaves {'; '.join(changes)}.", rules=(_RULE,)))
