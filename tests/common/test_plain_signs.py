import pytest

from referee.common.plain_signs import PLAIN_SIGNS


@pytest.mark.parametrize(
    ("text", "encoding", "shown"),
    [
        ("╭─╮ ✓ a → 9″", "ascii", '+-+ v a > 9"'),
        ("Köşe", "ascii", "Kose"),
        ("Köşe", "latin-1", "Köse"),
        ("小隊|⠓|e\u0301|\udce9", "cp1252", "????|.|e|?"),
    ],
)
def test_what_an_encoding_lacks_is_shown_by_a_likeness_of_the_same_width(text, encoding, shown):
    assert text.encode(encoding, PLAIN_SIGNS).decode(encoding) == shown
