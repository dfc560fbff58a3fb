"""Impossible results draw a warning, and a name that the rules lack is a fault."""

import pytest

from referee import Unusable
from tests.rules.ogre.ground import Ground
from tests.rules.ogre.players import Table, scenario


@pytest.mark.parametrize(
    ("line", "warned"),
    [
        ("fire i.1 h x", True),  # 1 against 3 is below 1-2.
        ("fire h i.1 ne", False),  # 4 against 3 is 1-1.
        ("fire h g d", False),
        ("fire h c ne", True),  # Any attack destroys a post.
        ("fire i o.treads d", True),
        ("ram g o x", True),
    ],
)
def test_a_result_that_no_roll_gives_stands_with_a_warning(line, warned):
    umpire = Ground(
        "add h hvy 0815 for ogre", "add o mk3 0913", "add i platoon 0814", "add g gev 0816", "add c cp 0715"
    )
    assert any(entry.tone == "warning" for entry in umpire.do(line).entries) == warned


SIDE = '[sides.one]\nunits = [{ name = "h", of = "hvy", at = "0808" }]\n'


@pytest.mark.parametrize(
    "text",
    [
        '[house-rules.profiles.car]\nlike = "hvy"\nmobility = "zeppelin"',
        '[house-rules.profiles.car]\nlike = "hvy"\nparts = { zeppelin = 1 }',
        '[house-rules.profiles.car]\nlike = "hvy"\nside = "zeppelin"',
        '[house-rules.terrain.town]\nstops = ["zeppelin"]',
        "[house-rules.terrain.town]\ncost = { zeppelin = 2 }",
        '[house-rules.terrain.road]\nspeeds = ["zeppelin"]',
        '[house-rules.weapons.rack]\nfeeds-on = "zeppelin"',
        '[house-rules.maps.classic.terrain]\nzeppelin = "0101"',
        '[house-rules.rules.fire]\naudience = "zeppelin"',
        '[briefings]\nzeppelin = "Hello."',
        '[options]\nzeppelin = "on"',
        "[sides.two]\nallowance = { ogres = { zeppelin = 3 } }",
        '[sides.two]\nscores = "zeppelin"',
        '[victory.win]\ntitle = "Win"\nwinner = "zeppelin"',
        '[victory.win]\ntitle = "Win"\nat-least = { zeppelin = 1 }',
        "[variants.zeppelin]\nturns = 3",
    ],
)
def test_a_name_that_the_rules_lack_is_a_fault(tmp_path, text):
    with pytest.raises(Unusable, match="zeppelin"):
        Table(scenario(tmp_path, f'map = "classic"\n{SIDE}{text}\n'))


def test_a_new_mobility_is_made_by_naming_it_in_a_terrain(tmp_path):
    rules = '[house-rules.profiles.hvy]\nmobility = "wheeled"\n[house-rules.terrain.forest]\nbarred = ["wheeled"]\n'
    table = Table(scenario(tmp_path, f'map = "classic"\n{SIDE}{rules}'), "terrain forest 0809", "next")
    assert "the forest is in the way" in table.refused("move h 0809")


def test_an_emergence_table_needs_its_craters_on_the_map(tmp_path):
    plan = '[emergence]\nside = "one"\ncup = "swarm"\nlater = [1, 1, 1, 1, 1, 1]\n'
    with pytest.raises(Unusable, match="Emergence Table"):
        Table(scenario(tmp_path, f'map = "mesas"\n{SIDE}{plan}'))
