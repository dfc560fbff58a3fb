"""What things are worth to a side, in marker points, and what it costs to wait for them."""

import math
from functools import cached_property
from statistics import fmean

from referee.mechanics.turns import turn_limit
from referee.rules.dirtside.book import BUGS, MI
from referee.rules.dirtside.scenario import BugHole, Objective
from referee.rules.dirtside.state import DirtPlay, Element
from referee.rules.dirtside.units.elements import battle, with_role

PATIENCE = 0.8
"""A gain that is one turn further off counts as this share of itself."""
TOO_LATE = 0.5
"""Journeys are only estimated, so a gain counts for something until it looks this many turns too late."""
FORCE = 1.0
"""With the whole game to play, a side's force is worth this share of all the markers."""
LAST_STAND = 0.15
"""However little of the game is left, the force keeps this share of its worth."""
CHANGES_HANDS = 0.5
"""The chance that a marker which can still be reached will change hands again."""
OUTNUMBERED = 1.7
"""The Bug units that the M.I. expect for each of their own."""
ENGINEER = 0.25
"""While there are holes to close, each team is worth this share of a marker, over and above its points."""


class Values:
    def __init__(self, play: DirtPlay, side: str) -> None:
        self._play, self._side, self._state = play, side, play.state
        self.usual_marker = fmean(play.book.rules.objectives.values)
        """The mean worth of a marker that is face down."""
        self.last_turn = turn_limit(play, play.scenario.turns)
        self.turns_left = max(self.last_turn - play.state.turn, 0) + 1 if self.last_turn else math.inf
        """Including this one."""

    # Time

    def share_after(self, turns: float, available: float) -> float:
        """The share of a gain that is left if it takes so many turns. It fades out just beyond those available."""
        late = max(turns - available, 0)
        return math.pow(PATIENCE, turns) * max(1 - late / TOO_LATE, 0)

    # Markers

    def swing(self, marker: Objective | BugHole) -> float:
        """How much the lead changes when it changes hands."""
        return (marker.worth or self.usual_marker) * (2 if marker.holder else 1)

    def closing(self, holder: str) -> float:
        """To the M.I., of closing a starting hole: its marker stays where it is, and sudden victory comes nearer."""
        option = self._state.options["sudden-victory"]
        can_win = option == "on" or (option == "scenario" and self._play.scenario.sudden_victory)
        holes = self.hidden_holes + sum(hole.open and not hole.dug for hole in self._state.holes)
        marker_kept = CHANGES_HANDS * 2 * self.usual_marker
        toward_victory = self.all_markers / max(holes, 1) if can_win else 0
        return toward_victory + (marker_kept if holder == MI else -marker_kept)

    @cached_property
    def all_markers(self) -> float:
        """The worth of them all, seen or not."""
        brains = len(with_role(self._play, self._state.models.values(), "brain"))
        return self.usual_marker * max(len(self._state.markers()) + brains + self.hidden_holes + self.hidden_brains, 1)

    # What the M.I. must guess

    @cached_property
    def bug_units(self) -> float:
        sides = [unit.side for unit in self._state.units.values()]
        return max(sides.count(BUGS), OUTNUMBERED * sides.count(MI))

    @cached_property
    def hidden_holes(self) -> float:
        """A nest needs a tunnel for every so many units, and has about as many holes as tunnels."""
        play, found = self._play, sum(not hole.dug for hole in self._state.holes)
        if self._side == BUGS or battle(play).zone == "baseline":
            return 0
        return max(self.bug_units / play.book.rules.tunnels.at_start - found, 0)

    @cached_property
    def hidden_brains(self) -> float:
        """Those that are on the table, and so are markers."""
        play = self._play
        if self._side == BUGS or self._state.leaderless:
            return 0
        brains = math.ceil(self.bug_units / max(play.book.rules.brains.most, 1))
        unseen = max(brains - len(with_role(play, self._state.models.values(), "brain")), 0)
        return unseen / 2 if play.scenario.brains == "anywhere" else unseen

    # Elements

    @cached_property
    def _point(self) -> float:
        """Of one point of a force. It falls as the game runs out, since a survivor scores nothing."""
        own = (element for element in self._state.models.values() if self._play.side(element) == self._side)
        share_left = max(self.turns_left / self.last_turn, LAST_STAND) if self.last_turn else 1
        return FORCE * self.all_markers * share_left / max(sum(self._points[element.profile] for element in own), 1)

    @cached_property
    def _points(self) -> dict[str, int]:
        """A profile that has been given no points counts as the cheapest."""
        profiles = self._play.book.profiles
        cheapest = min((kind.points for kind in profiles.values() if kind.points), default=1)
        return {name: kind.points or cheapest for name, kind in profiles.items()}

    def of_profile(self, name: str) -> float:
        is_wanted = self._play.book.profiles[name].role == "engineer" and bool(self._state.holes or self.hidden_holes)
        return self._points[name] * self._point + (ENGINEER * self.usual_marker if is_wanted else 0)

    def of_brain(self, brain: Element) -> float:
        """The Bugs lose its marker, and the M.I. gain it."""
        return 2 * (brain.worth or self.usual_marker)
