"""Which typed commands must be kept from the players."""

import re
from typing import Any

from referee.common.fields import NAME
from referee.common.wording import slug
from referee.engine.audience import SECRETLY, may_see
from referee.engine.commands.parsing import Vocabulary
from referee.engine.play import AnyPlay
from referee.engine.state import State

REFUSED = "A secret command was refused. To read the cause, go to the umpire's view and type why."


def is_secret(play: AnyPlay, vocabulary: Vocabulary, text: str) -> bool:
    """In a player's view this depends on the words alone, so that it cannot itself give anything away."""
    if text.startswith(SECRETLY):
        return True
    verb, _, words = text.partition(" ")
    found = vocabulary.get(verb.rstrip("!"))
    if found and (found.secret(play, words) or play.ruleset.is_secret(found.verb, words.lower())):
        return True
    return may_see(play.viewer, play.ruleset.keeper) and _names_a_secret(play.state, play.public, text.lower())


def marked(play: AnyPlay, vocabulary: Vocabulary, text: str) -> str:
    """A secret command carries its mark, so that it stays secret whatever the view when it goes on."""
    return SECRETLY + text if not text.startswith(SECRETLY) and is_secret(play, vocabulary, text) else text


def _names_a_secret(whole: State[Any], public: State[Any], text: str) -> bool:
    if public is whole:
        return False
    hidden = set(whole.names()) - set(public.names())
    units = {slug(unit.title): name for name, unit in whole.units.items()}
    for typed, role in re.findall(rf"({NAME})(?:\.([\w-]+))?", text):
        name = slug(typed) if slug(typed) in whole.units else units.get(slug(typed), slug(typed))
        if name in hidden:
            return True
        for model in whole.models.values() if name in whole.units else ():
            if model.unit == name and (not role.isdigit() or model.name == f"{name}.{role}"):
                shown = public.models.get(model.name)
                if not shown or (role and not role.isdigit() and shown.profile != model.profile):
                    return True
    return False
