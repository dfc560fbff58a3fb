"""The Brains' command of their units."""

from collections import Counter

from referee.common.errors import Refusal
from referee.common.wording import agreeing, counted, listed
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.rulings import Ruling
from referee.engine.state import REMOVED
from referee.mechanics.turns import require_game_on
from referee.rules.dirtside.book import BUGS
from referee.rules.dirtside.state import DirtPlay
from referee.rules.dirtside.underground.knowledge import announce
from referee.rules.dirtside.units.elements import change_unit, is_bug, role, with_role
from referee.rules.dirtside.vocabulary import Who


def brain_units(play: DirtPlay) -> list[str]:
    return list(dict.fromkeys(brain.unit for brain in with_role(play, play.state.on_table(), "brain")))


def swarms(play: DirtPlay) -> list[str]:
    """The Bug units that need a Brain."""
    units = play.state.by_unit().items()
    return [name for name, unit in units if is_bug(play, unit[0]) and role(play, unit[0]) != "brain"]


def commands_of(play: DirtPlay) -> Counter[str]:
    """How many units each Brain has."""
    counts = Counter(play.state.units[name].brain for name in swarms(play))
    return Counter({brain: counts[brain] for brain in brain_units(play)})


def share_command(play: DirtPlay) -> None:
    """New units go to whichever Brain has fewest. So do all of a lost Brain's, together."""
    brains, units, state = brain_units(play), swarms(play), play.state
    orphans: dict[str, list[str]] = {}
    for name in units:
        if (former := state.units[name].brain) not in brains:
            orphans.setdefault(former if former and state.turn else name, []).append(name)
    for former, some in orphans.items() if brains else ():
        heir = min(brains, key=commands_of(play).__getitem__)
        for name in some:
            change_unit(play, name, brain=heir)
        if former not in some:
            verdict = f"{heir} takes command of {listed(some)}. To choose another Brain, use assign."
            play.rule(Ruling(verdict=verdict, rules=("brains",)), audience=BUGS)
    counts, most = commands_of(play), play.book.rules.brains.most
    for name in units:
        change_unit(play, name, overloaded=counts[play.state.units[name].brain] > most)
    lost = any(brain.fate and brain.fate.how != REMOVED for brain in with_role(play, state.models.values(), "brain"))
    if (leaderless := lost and not brains) != state.leaderless:
        play.update(leaderless=leaderless)
        if leaderless:
            verdict = "The Bugs have no Brain left. All now act as if damaged, with Basic fire control."
            announce(play, Ruling(verdict=verdict, rules=("no-brains",)), tone="warning")


@command(Kind.CORRECTION, "assign WHO brain:WHO", examples=["assign w1,w2 b2"], secret=True, by=BUGS)
def assign(play: DirtPlay, who: Who, brain: Who) -> None:
    """Put Bug units under a Brain. By default they are shared out evenly."""
    units, heir = list(dict.fromkeys(element.unit for element in who.models)), brain.models[0].unit
    if heir not in brain_units(play) or not set(units) <= set(swarms(play)):
        raise Refusal("Name Bug units, with commas between them, and then a Brain.")
    for name in units:
        change_unit(play, name, brain=heir)
    count = counted(commands_of(play)[heir], "unit")
    play.say(f"{agreeing(listed(units), 'is', 'are')} under {heir}, which now commands {count}.")


def direct_fire(play: DirtPlay, name: str) -> None:
    """The words name no Brain, since the players may be listening."""
    units = play.state.units
    if name not in swarms(play):
        raise Refusal(f"A Brain directs only its own bugs, and {name} is not a unit of them. Name one.")
    if units[name].directed:
        return
    if (brain := units[name].brain) not in brain_units(play):
        play.breach(f"{name} has no Brain to direct it.", "directed-fire", cure="Fire without it")
    elif units[brain].directed:
        play.breach(f"{name}'s Brain has already directed a unit this turn.", "directed-fire", cure="Fire without it")
    for unit in {name, brain} & units.keys():
        change_unit(play, unit, directed=True)
    verdict = f"A Brain directs {name}'s fire this turn."
    announce(play, Ruling(verdict=verdict, rules=("directed-fire",)), play.state.on_table(name)[:1])


@command(Kind.CORRECTION, "direct WHO [unit:WHO]", examples=["direct w1", "/direct b1 w1"], by=BUGS)
def direct(play: DirtPlay, who: Who, unit: Who | None = None) -> None:
    """Have its Brain give a Bug unit Superior fire control for this turn. Each Brain directs one unit a turn.

    The Brain may be named too.
    """
    require_game_on(play)
    brain, bugs = (who, unit) if unit and role(play, who.models[0]) == "brain" else (unit, who)
    for name in dict.fromkeys(element.unit for element in bugs.models):
        if brain and (brain.models[0].unit not in brain_units(play) or name not in swarms(play)):
            raise Refusal("Name the Brain, and then one of its units.")
        if brain and play.insider and play.state.units[name].brain != brain.models[0].unit:
            raise Refusal(f"{name} is not under {brain.name}. Leave the Brain out, or use assign first.")
        direct_fire(play, name)


COMMANDS = [direct, assign]
