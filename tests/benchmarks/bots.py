"""Many games played by bots: how fast, how well, how even the scenarios are, and whether anything breaks."""

import json
import multiprocessing
import resource
import subprocess
import sys
import time

from referee.bots.balance import Balance
from referee.bots.evidence import difference_in_mean
from referee.bots.simulation import play_all
from referee.bots.variations import trials_of
from referee.rules.registry import SCENARIOS
from tests.bots.soundness import play_soundly

GAMES, BALANCE_GAMES, YARDSTICK_GAMES, CORES = 200, 100, 50, 2
PLAYED = [name for name in SCENARIOS if not name.endswith("blank") and name != "tutorial"]
YARDSTICKS = {"vip-hunt": {}, "meeting-engagement": {}, "ogre-mk3": {"turns": "10"}}
"""Random players seldom finish a game that has no turn limit."""
SOAK = {
    "vip-hunt": 250,
    "retake-compound": 100,
    "tutorial": 700,
    "bug-hunt": 50,
    "counterattack": 50,
    "meeting-engagement": 100,
    "attack-defence": 50,
    "diversion": 500,
    "return-to-tarantulos": 140,
    "exercise-t": 20,
    "ogre-mk3": 10,
    "ogre-mk5": 10,
    "repurposed": 10,
    "badlands": 10,
}
SOAK_TURNS = "15"


def simulation():
    command = [sys.executable, "-m", "referee", "simulate", "vip-hunt", f"--games={GAMES}", f"--jobs={CORES}", "--json"]
    start = time.perf_counter()
    data = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    yield f"{data['games']} games of VIP Hunt on {CORES} cores", f"{time.perf_counter() - start:.0f} s"
    yield "The largest process so far", f"{resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024:.0f} MB"
    yield "Games in which a VIP was flown out", f"{data['items']['mi']['VIP flown out']['share']:.0%}"


def _played(name, options, at_random=(), games=YARDSTICK_GAMES):
    (trial,) = trials_of(name, options=options, at_random=at_random)
    outcomes = [outcome for (outcome,) in play_all([trial], range(1, games + 1), CORES)]
    faults = [(outcome.seed, outcome.fault) for outcome in outcomes if outcome.fault]
    assert not faults, (name, at_random, faults)
    return Balance(name, trial.sides, outcomes)


def balance():
    for name in PLAYED:
        games = _played(name, {}, games=BALANCE_GAMES)
        wins = "; ".join(f"{title} {games.rate(side)}" for side, title in games.sides.items())
        yield name, f"{wins}; draws {games.rate('').share:.0%}; {games.turns.mean:.1f} turns"


def yardstick():
    for name, options in YARDSTICKS.items():
        chance = _played(name, options, ["all"])
        for side, title in chance.sides.items():
            bot = _played(name, options, [other for other in chance.sides if other != side])
            pairs = zip(bot.outcomes, chance.outcomes, strict=True)
            gain = difference_in_mean([ours.scores[side] - theirs.scores[side] for ours, theirs in pairs])
            means = f"{chance.scores(side).mean:.1f} at random, {bot.scores(side).mean:.1f} by the bot"
            yield f"{name}, {title}", f"{means}: {gain.mean:+.1f} ± {gain.high - gain.mean:.1f}"


def _soak_one(game):
    """Returns what went wrong, if anything did."""
    name, seed = game
    (trial,) = trials_of(name, options={}, at_random=["all"])
    if trial.scenario.SURFACE.counters and not trial.scenario.turns:
        (trial,) = trials_of(name, options={"turns": SOAK_TURNS}, at_random=["all"])
    try:
        with trial.opened(seed) as played:
            play_soundly(played)
            assert played.position.state.result, "it never ended"
    except AssertionError as fault:
        return f"{name}, seed {seed}: {fault!r}"
    return ""


def soak():
    with multiprocessing.Pool(CORES) as pool:
        for name, count in SOAK.items():
            faults = list(filter(None, pool.imap_unordered(_soak_one, [(name, seed + 1) for seed in range(count)])))
            yield f"{name}, {count} random games checked at each step", "; ".join(faults) or "no faults"
