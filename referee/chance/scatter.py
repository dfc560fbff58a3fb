"""The scatter die: some faces are hits, and the rest are arrows."""

from dataclasses import dataclass

from referee.chance.dice import Pool
from referee.chance.streams import Streams


@dataclass(frozen=True, slots=True)
class Deviation:
    """A hit has no distance. The bearing is in degrees clockwise from north."""

    bearing: float = 0
    distance: int = 0


def roll_scatter(streams: Streams, *, hit_faces: int, distance: Pool, stream: str = "dice") -> Deviation:
    if streams.below(6, stream) < hit_faces:
        return Deviation()
    return Deviation(streams.below(360, stream), streams.roll(distance, stream).total)
