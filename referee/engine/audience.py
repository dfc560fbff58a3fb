"""Who may know what. A viewer or an audience is the umpire, the public, or the name of a side."""

UMPIRE = "umpire"
PUBLIC = "public"
SECRETLY = "/"
"""Starts a command that the players must not see."""


def may_see(viewer: str, audience: str) -> bool:
    return audience in (PUBLIC, viewer) or viewer == UMPIRE
