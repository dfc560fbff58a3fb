"""Small scenarios, and a simple player, for the tests of the three articles."""

from tests.umpire import Umpire


def distance(one, other):
    """On a map whose odd columns sit lower."""
    (x1, z1), (x2, z2) = ((int(hex[:2]), int(hex[2:]) - int(hex[:2]) // 2) for hex in (one, other))
    return max(abs(x1 - x2), abs(z1 - z2), abs(x1 + z1 - x2 - z2))


def asked(umpire):
    """What the open question is about, by the key under which a save knows it."""
    return umpire.game.position.paused.question.key.removeprefix("roll ")


class Table(Umpire):
    def __init__(self, game, *lines, dice="table", **arguments):
        super().__init__(game, dice=dice, **arguments)
        if lines:
            self.do(*lines)

    def said(self, *lines):
        """All the replies, as one text."""
        return "\n".join(self.do(line).text for line in lines)

    def answer(self, *answers):
        return self.said(*(f"= {answer}" for answer in answers))

    def hexes(self, unit):
        """One for each of its pieces that is in play."""
        return [model["hex"] for model in self.models.values() if model["unit"] == unit]

    def units(self, side):
        """Each unit's profile."""
        return {model["unit"]: model["profile"] for model in self.models.values() if model["side"] == side}

    def record(self, unit):
        return next(each["record"] for each in self.state["units"] if each["name"] == unit)

    @property
    def now(self):
        state = self.game.position.table
        return state.turn, state.up

    @property
    def result(self):
        return self.game.position.table.result

    @property
    def score(self):
        return self.state["score"]

    def until(self, turn, side):
        """Stops as that side's turn begins, with its first question open."""
        while self.now != (turn, side):
            assert self.now[0] <= turn, f"{side} had no turn {turn}"
            self.do("=" if self.question else "next")
        return self

    def finish(self):
        for _ in range(2000):
            if self.result:
                return self
            self.do("=" if self.question else "next")
        raise AssertionError("The game does not end.")


def scenario(folder, text, name="trial"):
    path = folder / f"{name}.toml"
    path.write_text(f'format = 1\nruleset = "ogre"\ntitle = "Trial"\n{text}', encoding="utf-8")
    return path


def side(name, units, keys=""):
    """`units` is like `i1: 3 inf @0808, w1: hwz in b1, i2: 3 inf >0909`, where > is the aim of a drop."""
    placings = []
    for unit in filter(None, units.split(", ")):
        called, _, rest = unit.partition(": ")
        for sign, key in ((" @", "at"), (" >", "aim"), (" in ", "aboard")):
            rest = rest.replace(sign, f'", {key} = "')
        placings.append(f'{{ name = "{called}", of = "{rest}" }}')
    return f"[sides.{name}]\n{keys}\nunits = [{', '.join(placings)}]\n"


def classic(folder, *sections):
    return scenario(folder, 'map = "classic"\n' + "".join(sections))


# A player who goes for the nearest enemy, and shoots at whatever he can


def _nearest(piece, foes):
    return min(foes, key=lambda foe: distance(piece.hex or foe.hex, foe.hex))


def _attempt(table, line):
    reply = table.game.send(line)
    assert "fault of its own" not in reply.text, line
    table.defaults()
    return reply.ok


def _parties(table, side):
    """The first piece of each of the side's units, and all the enemies on the map."""
    state = table.game.position.table
    own = [pieces[0] for unit, pieces in state.by_unit().items() if state.units[unit].side == side]
    return own, [piece for piece in state.on_surface() if state.units[piece.unit].side != side]


def _advance(table, side, most):
    own, foes = _parties(table, side)
    movers = [piece for piece in own if foes and not piece.carrier and piece.profile not in ("cp", "hwz", "boat")]
    return sum(_attempt(table, f"move {piece.unit} to {_nearest(piece, foes).hex}") for piece in movers[:most])


def _shoot(table, side):
    shots = 0
    for piece in _parties(table, side)[0]:
        foes = _parties(table, side)[1]
        if piece.hex and foes and not table.result:
            foe, reach = _nearest(piece, foes), table.game.ruleset.book.profiles[piece.profile].range or 5
            shots += distance(piece.hex, foe.hex) <= reach and _attempt(table, f"fire {piece.unit} {foe.name}")
    return shots


def play_out(table, most=2):
    """Plays to a result, moving only so many units a turn. Returns how many moves and shots were accepted."""
    moves = shots = 0
    table.do("next")
    table.defaults()
    while not table.result:
        now = table.now
        moves += _advance(table, now[1], most)
        shots += _shoot(table, now[1])
        while table.now == now and not table.result:
            table.do("next")
            table.defaults()
    return moves, shots
