"""Which typed commands must be kept from the players."""

import re
from typing import Any, TypeVar

from referee.common.errors import Refusal
from referee.common.fields import NAME
from referee.common.wording import slug
from referee.engine.audience import UMPIRE
from referee.engine.commands.calls import Call, Response, Typed
from referee.engine.commands.parsing import Vocabulary
from referee.engine.play import AnyPlay
from referee.engine.state import State
from referee.reading.lexicon import lexicon_of
from referee.reading.scanning import first_verbs

T = TypeVar("T", bound=Typed)

REFUSED = "A secret command was refused. To read the cause, go to the umpire's view and type why."
TOO_SOON = "That depends on what comes before it. Answer any question first, and send one command at a time."


def judged(play: AnyPlay, vocabulary: Vocabulary, part: T, *, trusted: bool = False) -> T:
    """The part, marked if it is secret. A side with nothing to hide cannot send a secret, unless it is `trusted`."""
    if trusted or part.sender in (UMPIRE, play.ruleset.keeper):
        return part if part.secret or not _gives_something_away(play, vocabulary, part) else part.secretly()
    if part.secret:
        raise Refusal("Your side has no secret orders. Leave out the /.")
    return part


def _gives_something_away(play: AnyPlay, vocabulary: Vocabulary, part: Typed) -> bool:
    """In a player's view this depends on the words alone, so that it cannot itself give anything away."""
    if isinstance(part, Call):
        command = part.command
        if command.secret(play, part.words) or play.ruleset.is_secret(command.verb, part.words.lower()):
            return True
    is_in_other_words = not isinstance(part, Response) and not (isinstance(part, Call) and part.matches)
    if is_in_other_words and play.ruleset.keeper != UMPIRE:
        commands = map(vocabulary.find, first_verbs(lexicon_of(play.book, vocabulary), part.text))
        if any(command.secret(play, part.text) for command in commands):
            return True
    return play.insider and _names_a_secret(play.state, play.public, part.text.lower())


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
