"""The buttons for a question."""

import re
from contextlib import suppress

from referee.common.errors import Refusal
from referee.engine.questions import Question
from referee.engine.rulings import mark
from referee.game.game import Game
from referee.geometry.hexes import HEX
from referee.geometry.notation import POINT
from referee.geometry.points import Point
from referee.web.gestures.gesture import Button, Draft, Panel, keypad
from referee.web.gestures.pointing import place_at, things_at

_PLACE = rf"{POINT}|{HEX}"
_NUMBER = r"(?<![\w.-])[0-9]{1,3}(?![\w.])"
"""A count or a die, as against a hex or part of a name."""
_MOST_SHOWN = 12


def _wants_a_place(question: Question[object]) -> bool:
    return any(re.fullmatch(_PLACE, example) for example in question.examples)


def tapped(game: Game, question: Question[object], draft: Draft, point: Point, finger: float) -> Draft:
    """A place replaces the last one, and a name is added to the rest."""
    things, said = things_at(game.view, point, finger), draft.line.lstrip("= ")
    offered = {*question.words, *question.examples}
    if things and not (_wants_a_place(question) and things[0].unit):
        word = next(
            (name for thing in things for name in (thing.whole, thing.name) if name in offered), things[0].whole
        )
        # A result names the very model.
        word = things[0].name if question.rolled is None else word
    else:
        word = place_at(game.view, point)
    kept = [each for each in said.split() if each != word and not re.fullmatch(_PLACE, each)]
    return draft.but(line=" ".join(["=", *kept, word]))


def question_panel(game: Game, question: Question[object], draft: Draft) -> Panel:
    title, _, detail = question.text.partition("\n")
    panel = Panel(draft, title, detail.splitlines(), is_ready=bool(draft.line))
    is_dice, words = question.rolled is None, list(question.words)
    # An example of dice, or of a place, shows how to answer. It is not itself a choice.
    choices = [each for each in question.examples if not re.fullmatch(_PLACE, each) and "..." not in each]
    choices = [each for each in choices if each in words or not re.search("[0-9]" if is_dice else _NUMBER, each)]
    counted = [
        word for word in words if is_dice and any(re.match(rf"(.* )?{word} [0-9]", e) for e in question.examples)
    ]
    choices = [*(f"{word} {count}" for word in counted[:1] for count in (1, 2, 3)), *choices]
    if question.passing and question.passing not in choices:
        choices.append(question.passing)
    default = "Pass" if question.passes_by_default else "Roll for me" if is_dice else "Let the program choose"
    buttons = [Button(each, draft.but(line=f"= {each}")) for each in choices]
    if not (question.passes_by_default and question.passing):
        buttons.append(Button(default, draft.but(line="=")))
    panel.offer("", buttons)
    more = {word: Button(word, Draft(line=f" {word} "), "type") for word in words if word not in choices}
    # Models are many, and can be tapped on the map.
    shown = [word for word in more if "." not in word][:_MOST_SHOWN]
    panel.offer("", [more.pop(word) for word in shown])
    if numbered := [each for each in question.examples if each not in choices and not re.fullmatch(_PLACE, each)]:
        panel.text.append(f"Or answer like {' or '.join(numbered[-2:])}")
        panel.offer("", keypad("v," if any(" v " in each or ", " in each for each in numbered) else ""), "keys")
    panel.offer("More words", list(more.values()), "folded")
    if _wants_a_place(question):
        panel.text.append("Tap the map for a place.")
    for place in (word for word in draft.line.split() if re.fullmatch(_PLACE, word)):
        with suppress(Refusal):
            panel.marks += [mark(kind, game.view.surface.read(place)[1]) for kind in ("cross", "ghost")]
    return panel
