import pytest

from referee.chance.decks import Deck
from referee.chance.streams import Streams
from referee.common.errors import Refusal

DECK = Deck(sections=(("vips", "air", "air", "calm"), ("ship", "air", "calm")))


def dealt(seed, may_be_last=None):
    deck, streams = DECK, Streams(seed, {})
    while deck.left:
        deck = deck.without(deck.top_card(streams, "events", may_be_last))
        yield deck


@pytest.mark.parametrize("seed", range(10))
def test_sections_never_mix_and_every_card_is_always_in_one_place(seed):
    for deck in dealt(seed):
        assert sorted(deck.drawn + deck.left) == sorted(DECK.left)
    assert (sorted(deck.drawn[:4]), sorted(deck.drawn[4:])) == tuple(map(sorted, DECK.sections))


def test_the_top_card_varies_with_the_seed():
    assert {next(dealt(seed)).drawn for seed in range(40)} == {("vips",), ("air",), ("calm",)}


def test_a_card_barred_from_last_place_takes_any_other():
    places = {list(dealt(seed, lambda card: card != "ship"))[-1].drawn.index("ship") for seed in range(40)}
    assert places == {4, 5}


def test_a_named_card_comes_from_the_first_section_that_holds_it():
    assert DECK.without("air").sections == (("vips", "air", "calm"), ("ship", "air", "calm"))


def test_drawing_what_is_not_there_says_so():
    with pytest.raises(Refusal, match="The deck is empty"):
        Deck(sections=((), ())).top_card(Streams(1, {}), "events")
    with pytest.raises(Refusal, match="No vips card is left"):
        DECK.without("vips").without("vips")
