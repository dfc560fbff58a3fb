from itertools import product

import pytest

from referee.chance.dice import Pool, Throw, read_pool, read_throw
from referee.common.errors import Malformed

POOLS = {
    Pool(3): ["3d6", "3D6", " 3 d6 "],
    Pool(4, drop_lowest=1): ["4d6kh3", "4k3", "4d6k3", "4d6dl1", "4d6 dL", "4d6-lowest", "4D6 - lowest die"],
    Pool(4, drop_highest=1): ["4d6kl3", "4d6dh1", "4d6-highest"],
    Pool(5, drop_lowest=1, drop_highest=1): ["5d6dl1dh1"],
    Pool(1, bonus=1): ["d6+1", "1d6 + 1"],
    Pool(1, 3, bonus=-1): ["D3-1"],
}


@pytest.mark.parametrize(("text", "pool"), [(text, pool) for pool, texts in POOLS.items() for text in texts])
def test_a_pool_is_read_as_people_write_it_and_written_so_as_to_read_back(text, pool):
    assert read_pool(text) == pool
    assert read_pool(str(pool)) == pool


@pytest.mark.parametrize(
    "text",
    ["", "d", "3", "k3", "0d6", "3d1", "41d6", "9d100", "3d6kh4", "3d6kh0", "3d6dl3", "3d6 2", "1 2d6"],
)
def test_what_is_not_a_usable_pool_is_refused(text):
    with pytest.raises(Malformed):
        read_pool(text)


@pytest.mark.parametrize(("pool", "total"), [("4d6", 14), ("4d6kh3", 13), ("4d6kh2", 11), ("4d6kl2+1", 4)])
def test_dropped_dice_are_left_out_of_the_total(pool, total):
    assert read_throw("2 6 1 5", read_pool(pool)) == Throw(total, (2, 6, 1, 5))


@pytest.mark.parametrize("text", ["6 5 2", "6,5,2", "6, 5, 2", "6+5+2"])
def test_faces_may_be_set_apart_in_any_usual_way(text):
    assert read_throw(text, Pool(3)) == Throw(13, (6, 5, 2))


@pytest.mark.parametrize("sides", [3, 4, 6, 8, 10, 12, 20])
def test_every_face_of_every_die_is_accepted(sides):
    for faces in product(range(1, sides + 1), repeat=2):
        assert read_throw(f"{faces[0]} {faces[1]}", Pool(2, sides)).total == sum(faces)


def test_every_possible_total_is_accepted_without_faces():
    assert [read_throw(str(n), read_pool("4d6kh3")) for n in range(3, 19)] == [Throw(n) for n in range(3, 19)]


def test_one_number_for_one_die_is_its_face():
    assert read_throw("3", read_pool("d3-1")) == Throw(2, (3,))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("7 1 1", "no 7 on a d6"),
        ("0 1 1", "no 0 on a d6"),
        ("1 1", "3 faces, not 2"),
        ("1 1 1 1", "3 faces, not 4"),
        ("2", "3 to 18"),
        ("19", "3 to 18"),
        ("six", "each face, or the total"),
        ("", "each face, or the total"),
    ],
)
def test_an_impossible_roll_is_refused_with_the_reason(text, reason):
    with pytest.raises(Malformed, match=reason):
        read_throw(text, Pool(3))
