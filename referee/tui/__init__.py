"""The terminal screens, in Textual."""

import os

# Textual repaints on a timer. At its usual 60 a second, a reply can wait 16 ms to be shown.
os.environ.setdefault("TEXTUAL_FPS", "240")
