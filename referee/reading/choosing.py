"""Choosing between the readings of a clause, by trying them on the table as the sender knows it."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum
from itertools import groupby, product
from typing import NamedTuple

from referee.common.errors import Malformed
from referee.reading.fits import Fit
from referee.reading.language import language
from referee.reading.plain_forms import plain_forms
from referee.reading.scanning import Scene

MOST_CHOICES = 9
"""Each is picked with one digit."""
_REACH = 4
"""How much dearer than the cheapest a reading may be, and still be tried."""


class Legality(Enum):
    LEGAL = "legal"
    BREACH = "against the rules, though it could be meant"
    IMPOSSIBLE = "makes no sense"


class Trial(NamedTuple):
    """What a plain form would do, as far as its sender can know."""

    legality: Legality
    outcome: object
    has_a_warning: bool = False


class Chooser:
    def __init__(self, scene: Scene, attempt: Callable[[str], Trial]) -> None:
        self.scene, self.attempt = scene, attempt
        self.needs_confirming = False
        """The only unit that could act is not the one that is acting, which may have been meant."""
        self._troubles: list[Malformed] = []

    def choose(self, fits: Sequence[Fit]) -> list[str]:
        """The cheapest readings that make sense. Those that do the same count as one."""
        lacking = [fit for fit in fits if fit.form.acts and not fit.actor and not fit.form.group_of(0)]
        whole = [fit for fit in fits if fit not in lacking and fit.cost <= fits[0].cost + _REACH]
        if whole and whole[0].cost == fits[0].cost and _is_beyond_doubt(whole, lacking):
            return [self._written(whole[0])]
        refused: list[str] = []
        for _, equals in groupby(whole, key=lambda fit: fit.cost):
            tier = [fit for fit in equals if not refused or fit.command is not whole[0].command]
            trials = {text: self.attempt(text) for text in self._all_written(tier[: MOST_CHOICES + 4])}
            if found := best_of(trials):
                return found
            refused += trials
        if found := self._with_the_only_actor([fit for fit in lacking if fit.cost == lacking[0].cost]) or refused[:1]:
            return found
        if self._troubles:
            raise self._troubles[0]
        raise Malformed(f"Say who is to {fits[0].command.verb}. For example: {fits[0].command.examples[0]}")

    def _all_written(self, fits: Sequence[Fit]) -> list[str]:
        """Less any that cannot be worked out."""
        texts = []
        for fit in fits:
            try:
                texts.append(self._written(fit))
            except Malformed as trouble:
                self._troubles.append(trouble)
        return list(dict.fromkeys(texts))

    def _written(self, fit: Fit) -> str:
        """An order that units can only be given one at a time is given to each in turn."""
        text, apart = "; ".join(plain_forms(self.scene, fit)), plain_forms(self.scene, fit, apart=True)
        if fit.actor and fit.actor.thing.only_if_legal:
            return "; ".join([order for order in apart if self.attempt(order).legality is Legality.LEGAL] or apart[:1])
        if apart[1:] and self.attempt(text).legality is Legality.IMPOSSIBLE:
            return "; ".join(apart)
        return text

    def _with_the_only_actor(self, fits: Sequence[Fit]) -> list[str]:
        """The orders of those units that could legally give this one, if they are few enough to choose from."""
        legal: dict[str, Trial] = {}
        nearly: list[str] = []
        last = self.scene.last_actor()
        for fit, unit in product(fits, self.scene.view.units):
            if (unit.activation != "done" or unit.name == last) and len(legal) <= MOST_CHOICES:
                text = "; ".join(plain_forms(self.scene, fit, actor=unit.name))
                if (trial := self.attempt(text)).legality is Legality.LEGAL:
                    legal[text] = trial
                elif trial.legality is Legality.BREACH and unit.side == self.scene.names.state.up:
                    nearly.append(text)
        if not legal and len(nearly) == 1:
            # Its own refusal says best why it cannot.
            return nearly
        names = self.scene.names
        acting = {names.side(name) for name in names.state.active}
        self.needs_confirming |= any(names.side(text.split()[1]) in acting for text in legal)
        return distinct(legal) if len(legal) <= MOST_CHOICES else []


def _is_beyond_doubt(whole: Sequence[Fit], lacking: Sequence[Fit]) -> bool:
    """Most lines have one reading, which then need not be tried."""
    first, others = whole[0], whole[1:]
    if lacking and not first.form.acts:
        return False
    filled = [(each.term, each.thing.plain) for each in first.filled]
    is_the_same = [fit.form is first.form and [(f.term, f.thing.plain) for f in fit.filled] == filled for fit in others]
    is_dearer = [fit.cost > first.cost and fit.command is first.command for fit in others]
    return all(map(any, zip(is_the_same, is_dearer, strict=True))) and all(fit.hints == first.hints for fit in others)


def best_of(trials: Mapping[str, Trial]) -> list[str]:
    """Legality tells which of a kind was meant, but seldom which order: one that is out of range may well be."""
    possible = {text: trial for text, trial in trials.items() if trial.legality is not Legality.IMPOSSIBLE}
    legal = {text: trial for text, trial in possible.items() if trial.legality is Legality.LEGAL}
    legal = {text: trial for text, trial in legal.items() if not trial.has_a_warning} or legal
    verbs, others = ({text.partition(" ")[0] for text in texts} for texts in (legal, possible.keys() - legal.keys()))
    is_one_order = len(verbs | others) == 1
    # A unit that cannot move now is not being told to.
    cannot_move = all(possible[text].legality is Legality.BREACH for text in possible.keys() - legal.keys())
    can_only_attack = others == {"move"} and cannot_move and verbs <= language().hostile
    return distinct(legal if legal and (is_one_order or can_only_attack) else possible)


def distinct(trials: Mapping[str, object]) -> list[str]:
    """The first of each set of readings that would do the same."""
    texts = list(trials)
    return [text for number, text in enumerate(texts) if all(trials[text] != trials[other] for other in texts[:number])]
