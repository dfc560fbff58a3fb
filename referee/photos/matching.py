"""Which tap is which model."""

from collections.abc import Sequence

import numpy as np

from referee.geometry.points import Point


def match(taps: Sequence[Point], places: Sequence[Point]) -> list[int]:
    """For each tap, the number of a different place. There must be enough places.

    It makes the sum of the squared distances least, by the Hungarian method. With squares, a unit that has kept its
    formation is matched rightly however far it has gone.
    """
    costs = ((np.array(taps)[:, None] - np.array(places)) ** 2).sum(axis=2)
    prices = np.zeros(len(places))
    owners: dict[int, int] = {}
    """By place, the tap that has it so far."""
    for tap in range(len(taps)):
        # Dijkstra's search for the cheapest chain of exchanges that ends at a free place.
        totals, before = costs[tap] + prices, np.full(len(places), -1)
        settled = np.zeros(len(places), dtype=bool)
        while (place := int(np.where(settled, np.inf, totals).argmin())) in owners:
            settled[place] = True
            exchanges = costs[owners[place]] + prices
            onward = totals[place] + exchanges - exchanges[place]
            cheaper = ~settled & (onward < totals)
            totals[cheaper], before[cheaper] = onward[cheaper], place
        prices[settled] += totals[place] - totals[settled]
        while before[place] >= 0:
            owners[place] = owners[int(before[place])]
            place = int(before[place])
        owners[place] = tap
    return sorted(owners, key=owners.__getitem__)
