"""The dice of a volley, as the umpire reads them out."""

from collections.abc import Sequence
from itertools import groupby

from referee.chance.odds import percent
from referee.common.wording import listed
from referee.engine.parties import side_title
from referee.engine.speech import kind_named, pointed_out
from referee.rules.shockforce.combat.attacks import Aim
from referee.rules.shockforce.state import ShockPlay


def dice_call(play: ShockPlay, aims: Sequence[Aim], *, with_odds: bool = False) -> str:
    """A sentence for each run of attacks that are alike, in the order in which their dice are given."""
    models, weapon = play.state.models, play.book.weapons[aims[0].attacker.weapon]
    one_firer = len({aim.attacker.name for aim in aims}) == 1
    # A squad shoots at a unit. In an assault or under a template, it matters who is struck.
    names_targets = len({aim.target.name for aim in aims}) > 1 and (one_firer or weapon.range is None)
    defences = list(dict.fromkeys(map(_defence, aims)))

    def likeness(aim: Aim) -> tuple[object, ...]:
        firer = aim.attacker.figure
        return firer and firer.profile, aim.attacker.pool, _defence(aim)

    sentences = []
    for _, alike in groupby(aims, likeness):
        first, *rest = run = list(alike)
        who = [] if one_firer else [_firers(play, run)]
        who += [f"at {_targets(play, run)}"] if names_targets else []
        who += [f"{len(run)} attacks"] if rest and len({aim.attacker.name for aim in run}) < len(run) else []
        dice = f"{'each roll' if rest else 'roll'} {first.attacker.pool.in_words}"
        dice += f", against {_defence(first)}" if defences[1:] else ""
        dice += f" ({percent(first.chance)})" if with_odds else ""
        sentence = f"{', '.join(who)}: {dice}." if who else f"{dice}."
        sentences.append(sentence[0].upper() + sentence[1:])
    if not defences[1:]:
        sides = {play.side(models[aim.target.name]) for aim in aims}
        sentences.append(f"{'All' if len(sides) > 1 else side_title(play, *sides)} defend with {defences[0]}.")
    return " ".join(sentences)


def _targets(play: ShockPlay, run: Sequence[Aim]) -> str:
    targets = (play.state.models[aim.target.name] for aim in run)
    return listed(pointed_out(play, alike) for _, alike in groupby(targets, lambda target: target.profile))


def _firers(play: ShockPlay, run: Sequence[Aim]) -> str:
    figures = {aim.attacker.name: aim.attacker.figure.profile for aim in run if aim.attacker.figure}
    kind = kind_named(play, next(iter(figures.values())), len(figures))
    return f"{len(figures)} {kind}" if len(figures) > 1 else kind


def _defence(aim: Aim) -> str:
    return aim.defence.in_words + (", for cover" if aim.cover else "")
