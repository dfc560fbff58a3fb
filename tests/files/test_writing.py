"""A table built by commands survives `save` and reopening."""

import random

import pytest

from referee.files.scenarios import check_file
from referee.game.opening.catalogue import bundled_scenarios
from tests.files.writer import SAMPLES
from tests.umpire import Umpire

AWKWARD = ['Rico\'s "Roughnecks" II', "back\\slash \\n\\", "[b]old[/] {x} = 1", "Fünf 小隊 🐜", "''' and \"\"\" too"]


def rounded(value):
    if isinstance(value, dict):
        return {key: rounded(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [rounded(inner) for inner in value]
    return pytest.approx(value, abs=1e-6) if isinstance(value, float) else value


def table_of(umpire):
    state = umpire.game.position.state
    table = state.model_dump(mode="json", include={"width", "depth", "terrain", "hex_map", "options", *state.FIXTURES})
    units = {name: state.units[name] for name in state.by_unit()}
    # A buried unit is saved as a mix, so its types are dealt afresh.
    models = {m.name: [m.unit, m.layer == "below" or m.profile, *m.at, m.facing, m.climbed] for m in state.on_table()}
    mixes = {name: sorted(model.profile for model in unit) for name, unit in state.by_unit().items()}
    return {**table, "units": units, "models": models, "mixes": mixes, "book": umpire.game.ruleset.book}


def reopened(umpire):
    again = Umpire(umpire.ask("save kept!")["path"])
    assert table_of(again) == rounded(table_of(umpire))
    return again


@pytest.mark.parametrize("name", bundled_scenarios())
def test_a_bundled_scenario_survives(name):
    umpire = Umpire(name)
    # Variants that would replace the saved forces or map are left out.
    laid_out = {"title", "summary", "variants", "terrain", "units", "sides", *umpire.game.position.state.FIXTURES}
    before, after = (u.game.ruleset.scenario.model_dump(exclude=laid_out) for u in (umpire, reopened(umpire)))
    assert after == before


def test_a_table_built_with_every_command_survives():
    umpire = Umpire(rules=[SAMPLES / "house-rules.toml"])
    umpire.do(
        *("table 5x4ft", "terrain bunker rect 30,30 40,38 named keep", "rotate keep 20", "rename keep fort"),
        *("terrain hill circle 10,40 23cm level 2", "terrain fence line 45,5 45,29", "landmark lz 5,5 landing"),
        *("hole h1 55,40 facing 2h", "hole h2 50,45", "hole h2 sealed", "set rout-tests on", "set splash choice"),
        *("add a squad 20,10", "rotate a 33.3", "remove a.2", "change a.5 veteran", "rename a rico"),
        *("add b veterans 20,20", "colour b pink", "add v vip 3,20", "place v 35,34 roof"),
        *("add t tanker 50,15 facing w", "move t 8w"),
    )
    state = reopened(umpire).game.position.state
    assert list(state.by_unit()) == ["rico", "b", "v", "t"]
    assert "rico.2" not in state.models
    assert state.models["v.1"].climbed
    assert state.terrain[2].gaps


@pytest.mark.parametrize("title", AWKWARD)
def test_an_awkward_title_survives(umpire, title):
    umpire.do("add a squad 20,10", f"title a {title}")
    assert reopened(umpire).game.position.state.units["a"].title == title


def test_awkward_prose_survives(writer):
    prose = r'"one \"\"\" \\\n\ttwo\u001b\u007f ends \""'
    umpire = Umpire(writer.file(f"[briefings]\nmi = {prose}\n[house-rules.rules.cover]\ntext = {prose}"))
    assert reopened(umpire).game.ruleset.scenario.briefings == {"mi": 'one """ \\\n two   ends "'}


def test_models_numbered_out_of_order_keep_their_names(writer):
    models = "{ profile = 'mg', at = '3,3', number = 5 }, { profile = 'mg', at = '6,3', number = 2 }"
    umpire = Umpire(writer.file(f"units = [{{ name = 'a', models = [{models}] }}]"))
    assert list(reopened(umpire).models) == ["a.5", "a.2"]


def any_command(chance, state):
    def point():
        return f"{chance.uniform(0, 72):.2f},{chance.uniform(0, 48):.2f}"

    pick = chance.choice
    thing, fresh = pick([*state.names(), *state.models, "a"]), f"n{chance.randrange(30)}"
    kind = pick(["hill", "cliff", "woods", "rocks", "fence", "wall", "bunker"])
    return pick([
        f"add {fresh} {pick(['squad', 'warriors', 'veterans', 'tanker', 'vip'])} {point()} facing {pick('nesw')}",
        f"add {thing} trooper {point()}",
        f"terrain {kind} {pick(['rect', 'line'])} {point()} {point()}",
        f"terrain {kind} poly {point()} {point()} {point()} named {fresh}",
        f"terrain {kind} circle {point()} {chance.randint(1, 20)}cm",
        f"{pick(['hole', 'landmark'])} {fresh} {point()}",
        f"rotate {thing} {chance.uniform(-360, 360):.3f}",
        f"place {thing} {point()}{pick(['', ' roof', '!'])}",
        f"rename {thing} {fresh}",
        f"title {thing} {pick(AWKWARD)}",
        f"colour {thing} {pick(['pink', 'gray'])}",
        f"change {thing} {pick(['mech', 'brain', 'veteran'])}",
        f"remove {thing}",
        f"table {chance.randint(60, 90)} {chance.randint(110, 160)}cm",
    ])  # fmt: skip


@pytest.mark.parametrize("seed", range(8))
def test_any_table_survives(seed):
    umpire, chance = Umpire(rules=[SAMPLES / "house-rules.toml"]), random.Random(seed)
    for _ in range(60):
        line = any_command(chance, umpire.game.position.state)
        assert "fault of its own" not in umpire.game.send(line).text, line
    reopened(umpire)


def test_the_saved_file_is_readable_and_commented(umpire, home):
    umpire.do("add a squad 20,10 facing e", "terrain woods circle 30,30 4½", "save Club night")
    path = home / "scenarios" / "club-night.toml"
    lines = path.read_text(encoding="utf-8").split("\n")
    assert 'title = "Club night"' in lines
    assert '    {name = "a", colour = "blue", squad = "squad", at = "20,10", facing = "e"},' in lines
    assert '    {name = "woods", kind = "woods", circle = "30,30", radius = 4.5},' in lines
    assert all(lines[lines.index(start) - 1].startswith("# ") for start in ("terrain = [", "units = [", "[table]"))
    assert check_file(path) == []
