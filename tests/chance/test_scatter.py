from collections import Counter

from referee.chance.dice import Pool
from referee.chance.scatter import roll_scatter
from referee.chance.streams import Streams


def test_two_faces_in_six_hit_and_arrows_point_every_way():
    streams = Streams(1, {})
    drifts = [roll_scatter(streams, hit_faces=2, distance=Pool(2)) for _ in range(3000)]
    arrows = [drift for drift in drifts if drift.distance]
    assert 1900 < len(arrows) < 2100
    assert {arrow.distance for arrow in arrows} == set(range(2, 13))
    quarters = Counter(arrow.bearing // 90 for arrow in arrows)
    assert all(420 < quarters[quarter] < 580 for quarter in range(4))
