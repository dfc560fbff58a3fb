"""How Python's threads take turns."""

import sys

_SLICE = 0.0002
"""Seconds that a busy thread may keep another waiting. That happens dozens of times for each key or line."""


def switch_often() -> None:
    """For a program that must answer at once while another thread previews or draws."""
    sys.setswitchinterval(_SLICE)
