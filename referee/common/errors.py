"""Bad input. Each message is for the user, and names the cause and the cure."""


class Refusal(ValueError):
    """Understood, but impossible. No override helps."""

    @property
    def cause(self) -> str:
        """The message, less any advice that applies only to a typed command."""
        return str(self)


class Malformed(Refusal):
    """Not understood."""


class Unusable(Exception):
    """A file or an argument with which no game can start."""
