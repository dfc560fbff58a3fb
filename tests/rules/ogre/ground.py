"""A bare map to try rules on. Column 08 runs north from 0815, so 0814 is one hex on, and 0812 three."""

from pytest import approx  # noqa: PT013

from tests.umpire import Umpire


class Ground(Umpire):
    def __init__(self, *lines, game="ogre-blank", size="10 20", **arguments):
        super().__init__(game, **arguments)
        if game == "ogre-blank":
            self.do(f"map {size}")
        if lines:
            self.do(*lines)

    def says(self, *lines):
        return self.do(*lines).text

    def hex(self, name):
        return self.models[name if "." in name else f"{name}.1"]["hex"]

    def record(self, unit):
        return next(each["record"] for each in self.state["units"] if each["name"] == unit)

    def squads(self, unit):
        return sum(model["unit"] == unit for model in self.state["models"])

    def fate(self, unit):
        """X if it is gone, D if it is disabled, and otherwise a dash."""
        model = self.models.get(f"{unit}.1")
        return "X" if not model else "D" if "disabled" in model["status"] else "-"

    def by_face(self, line, look):
        """What `look` finds after the line, for each face of its die."""
        found = []
        for face in range(1, 7):
            self.do(line, f"= {face}")
            found.append(look())
            self.do("undo")
        return found

    def fates(self, line, unit):
        return "".join(self.by_face(line, lambda: self.fate(unit)))

    def column(self, attack):
        return self.ask(f"odds {attack}")["column"]


def sixths(count):
    return approx(count / 6)
