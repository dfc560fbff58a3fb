"""The work of laying out a scenario grows in step with its models."""

import pytest

from referee import open_game
from referee.engine.geometry_cache import GeometryCache


def scenario(folder, *units):
    path = folder / "large.toml"
    start = 'format = 1\ntitle = "Large"\nruleset = "shock-force"\n[table]\nwidth = 120\ndepth = 120\n'
    plans = "".join(f'[[units]]\nname = "u{number}"\n{unit}\n' for number, unit in enumerate(units))
    path.write_text(start + plans, encoding="utf-8")
    return path


def test_a_squad_is_set_down_without_measuring_every_earlier_model(tmp_path, monkeypatch):
    measured, base = [], GeometryCache.base
    monkeypatch.setattr(GeometryCache, "base", lambda *given: measured.append(1) or base(*given))
    squads = (f"mix = {{ warrior = 5 }}\nat = [{10 + n % 10 * 10},{10 + n // 10 * 10}]" for n in range(100))
    assert len(open_game(scenario(tmp_path, *squads)).position.state.models) == 500
    assert len(measured) < 10 * 500


@pytest.mark.parametrize(
    "first", ["mix = { warrior = 1 }\nat = [20,20]", 'models = [{ profile = "warrior", at = [20,20] }]']
)
def test_a_squad_stands_clear_of_an_earlier_unit(tmp_path, first):
    game = open_game(scenario(tmp_path, first, "mix = { warrior = 1 }\nat = [20,20]"))
    one, other = game.position.state.models.values()
    assert one.at.distance(other.at) >= game.ruleset.book.profiles["warrior"].base - 0.01
