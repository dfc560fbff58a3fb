"""The state of the turn and of each unit, in words for the screen."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, compress

from referee.common.wording import counted
from referee.engine.audience import UMPIRE
from referee.engine.rulings import mark
from referee.engine.views import Badge, BadgeTone, Owed, Situation, UnitStatus
from referee.rules.shockforce.book import BUGS
from referee.rules.shockforce.combat.attacks import is_spared
from referee.rules.shockforce.combat.casualties import aboard, brain_is_dead
from referee.rules.shockforce.display.prompt import prompt
from referee.rules.shockforce.events.deck import card_face, card_title
from referee.rules.shockforce.events.markers import MARKERS
from referee.rules.shockforce.events.psychic import carriers, deadline
from referee.rules.shockforce.events.relief import put_off
from referee.rules.shockforce.scoring import is_last_turn, last_turn
from referee.rules.shockforce.state import Figure, ShockPlay
from referee.rules.shockforce.turn.agenda import at_end_of_turn, during_activations
from referee.rules.shockforce.units.cohesion import leader_of, stragglers
from referee.rules.shockforce.units.figures import profile, weapons_of
from referee.rules.shockforce.vocabulary import weapon_names

BADGE_KEY = ("R4 four on reserve", "R+4 with the stand-still die", "out:2 two out of cohesion", "mad:1 one maddened")


def unit_status(play: ShockPlay, squad: Sequence[Figure]) -> UnitStatus:
    leader, out = leader_of(play, squad), {figure.name for figure in stragglers(play, squad)}
    brainless = play.side(leader) == BUGS and brain_is_dead(play)
    words = {}
    for figure in squad:
        flags = {
            "leader": figure is leader and len(squad) > 1,
            "moved": figure.moved,
            "stopped": figure.stopped,
            "attacked": figure.attacks > figure.reserve,
            "reserve": figure.reserve,
            "still": figure.reserve and figure.steady,
            "out of cohesion": figure.name in out,
            "inside": play.base(figure).shelter,
            "confused": brainless or figure.maddened,
            "carrying": figure.captive,
            "spared": is_spared(play, figure),
        }
        words[figure.name] = (*compress(flags, flags.values()), *figure.items)
    return UnitStatus(_badges(play, squad, list(words.values())), words)


def _badges(play: ShockPlay, squad: Sequence[Figure], words: list[tuple[str, ...]]) -> list[Badge]:
    count = Counter(chain(*words))
    # Most of a squad are alike, so the weapons of only one model of each kind are looked up.
    kinds = {(f.profile, f.items, f.spent): f for f in squad}.values()
    badges: list[tuple[object, str, BadgeTone]] = [
        (count["still"], f"R+{count['still']}", "good"),
        (moved := count["reserve"] - count["still"], f"R{moved}", "caution"),
        (out := count["out of cohesion"], f"out:{out}", "bad"),
        (mad := count["confused"], "confused" if mad == len(squad) else f"mad:{mad}", "bad"),
        (count["carrying"], "captive", "bad"),
        (count["inside"], "inside", "good"),
        (any(play.book.weapons[w].one_shot for f in kinds for w in weapons_of(play, f)), "nuke", "good"),
    ]
    if profile(play, squad[0]).seats:
        badges.append((True, f"{len(aboard(play))} aboard", "good"))
    return [Badge(text, tone) for shown, text, tone in badges if shown]


def owed(play: ShockPlay) -> list[Owed]:
    state, scenario = play.state, play.scenario
    items = [Owed(task.text, task.audience) for task in (*during_activations(play), *at_end_of_turn(play))]
    for carrier in carriers(play):
        if state.turn < deadline(play, carrier) and not state.result:
            items.append(Owed(f"Later: psychic wakes on {carrier.name}, turn {deadline(play, carrier)}"))
    if put_off(play) and not state.result:
        items.append(Owed("Later: the psychic may arrive"))
    if (last := last_turn(play)) and not (state.result or is_last_turn(play)):
        items.append(
            Owed(f"Missile: end of turn {last}", UMPIRE) if scenario.missile else Owed(f"Later: last turn is {last}")
        )
    if state.events.left and not state.result:
        items.append(Owed(f"Deck: {counted(len(state.events.left), 'card')} left", UMPIRE))
    return items


def situation(play: ShockPlay) -> Situation:
    state = play.state
    waiting = [due for due in state.due if due.at and due.effect not in state.settled]
    return Situation(
        prompt=prompt(play),
        drawn=[card_title(play, card) for card in state.events.drawn],
        card=card_face(play, state.card) if state.card else "",
        markers=[mark("cross", due.at, label=MARKERS[due.effect]) for due in waiting if due.at and state.tracked],
        words={"item": list(play.book.items), "weapon": weapon_names(play), "template": ["nuke", "flame", "air"]},
    )
