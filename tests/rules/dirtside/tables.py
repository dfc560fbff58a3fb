"""Small tables to test on."""

from tests.umpire import Umpire


class Table(Umpire):
    """The blank table under table dice. Opportunity fire is off unless it is asked for."""

    def __init__(self, *lines, game="dirtside-blank", options=None, **arguments):
        super().__init__(game, options={"opportunity-fire": "off", **(options or {})}, **arguments)
        if lines:
            self.do(*lines)

    def status(self, element):
        return self.models[element]["status"]

    def unit(self, name):
        return {model["name"]: (model["x"], model["y"]) for model in self.state["models"] if model["unit"] == name}

    def confidence(self, unit):
        return self.state["confidence"][unit]

    @property
    def holes(self):
        return {hole["name"]: hole for hole in self.state["holes"]}

    def seen_by(self, viewer):
        """The reply to `state` in another view."""
        self.do(f"view {viewer}")
        state = self.state
        self.do("view umpire")
        return state
