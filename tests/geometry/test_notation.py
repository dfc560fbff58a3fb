import pytest

from referee.common.errors import Malformed
from referee.geometry.notation import (
    compass,
    exact_direction,
    inches,
    read_direction,
    read_length,
    read_point,
    read_vector,
)

LENGTHS = {
    9: ["9", '9"', "9in", "9 inches", "9″", "9”", "9''", "9.", " 9 IN "],
    23 / 2.54: ["23cm", "23 cm", "230mm"],
    72: ["6ft", "6'", "6 feet"],
    4.5: ["4.5", "4 1/2", "4½", "4 ½", '4 1/2"', "9/2"],
    0.5: [".5", "½", "1/2"],
    1: ["25.4mm"],
}


@pytest.mark.parametrize(("text", "length"), [(text, n) for n, texts in LENGTHS.items() for text in texts])
def test_a_length_is_read_as_people_write_it(text, length):
    assert read_length(text) == pytest.approx(length)


@pytest.mark.parametrize("text", ["", "nan", "inf", "1e3", "9 yards", "1/0", "1.2.3", "1001", "84ft", "٣"])
def test_what_is_not_a_usable_length_is_refused(text):
    with pytest.raises(Malformed):
        read_length(text)


@pytest.mark.parametrize("text", ["30,20", "30, 20", "(30,20)", "( 30 , 20 )", '30",20"', "76.2cm,50.8cm", "2.5ft,20"])
def test_a_point_is_read_as_people_write_it(text):
    assert read_point(text) == (30, 20)


@pytest.mark.parametrize("text", ["30", "30 20", "30,", "(30,20", "nan,1", "x,y"])
def test_what_is_not_a_point_is_refused_with_an_example(text):
    with pytest.raises(Malformed, match="like 30,20"):
        read_point(text)


@pytest.mark.parametrize("text", ["30,5,20", "30,5, 20,5", "30,20,5"])
def test_decimal_commas_in_a_point_are_named_as_ambiguous(text):
    with pytest.raises(Malformed, match=r"ambiguous.*dot"):
        read_point(text)


def test_a_decimal_comma_in_a_length_is_given_its_cure():
    with pytest.raises(Malformed, match=r"Write 4\.5"):
        read_length("4,5")


@pytest.mark.parametrize(
    ("text", "bearing"),
    [
        ("n", 0),
        ("NE", 45),
        ("south-west", 225),
        ("north west", 315),
        ("ese", 112.5),
        ("90deg", 90),
        ("1.5h", 45),
    ]
    + [(f"{hour}h", hour * 30 % 360) for hour in range(1, 13)],
)
def test_directions_run_clockwise_from_north(text, bearing):
    assert read_direction(text) == bearing


@pytest.mark.parametrize("text", ["13h", "ns", "up", "2", "361deg", ""])
def test_what_is_not_a_direction_is_refused(text):
    with pytest.raises(Malformed, match="compass point"):
        read_direction(text)


@pytest.mark.parametrize(
    ("text", "vector"),
    [
        ("9e", (9, 90)),
        ("4.5ne", (4.5, 45)),
        ("7@2h", (7, 60)),
        ("11 12h", (11, 0)),
        ("9inn", (9, 0)),
        ('4 1/2" south', (4.5, 180)),
        ("4½w", (4.5, 270)),
        ("25.4cm @ nw", (10, 315)),
    ],
)
def test_a_vector_is_a_distance_and_a_direction(text, vector):
    assert read_vector(text) == vector


def test_a_distance_run_into_a_clock_hour_is_not_guessed_at():
    with pytest.raises(Malformed, match="7@2h"):
        read_vector("112h")


def test_a_near_miss_is_never_shown_as_the_limit():
    assert [inches(12.04), inches(12.04, 12), inches(12.000000000000002, 12)] == ['12"', '12.04"', '12"']


def test_a_bearing_is_named_by_the_nearest_compass_point():
    assert [compass(bearing) for bearing in (350, 40, 200, 270)] == ["north", "north-east", "south", "west"]


def test_a_direction_to_measure_from_is_never_rounded_to_a_compass_point():
    assert [exact_direction(bearing) for bearing in (135, 120, 100)] == ["south-east", "at 4 o'clock", "at 100 degrees"]
