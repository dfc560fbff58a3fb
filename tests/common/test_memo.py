"""Remembering answers for the very objects that were asked about."""

from referee.common.memo import each_by_identity


def test_only_the_new_objects_of_a_collection_are_worked_out():
    asked = []
    total = each_by_identity(lambda pair: asked.append(pair) or sum(pair))
    first, second, equal = (1, 2), (3, 4), tuple(range(3, 5))
    assert total([first, second]) == [3, 7]
    assert total([equal, first]) == [7, 3]
    assert list(map(id, asked)) == list(map(id, (first, second, equal)))


def test_an_object_that_takes_the_place_of_a_lost_one_gets_its_own_answer():
    total = each_by_identity(sum)
    assert [total([(number, 1)])[0] for number in range(3000)] == list(range(1, 3001))
