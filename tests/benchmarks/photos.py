"""How soon a picture is ready to pin, and how well places are read from a simulated phone's."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from PIL import ExifTags, Image

from referee import open_game
from tests.photos.accuracy import PHONES, accuracy
from tests.photos.cameras import LONG_SIDE, rendered

RUNS, PICTURES = 5, 300

# In a process of its own, so that the time includes importing Pillow and the memory is the program's alone.
_TAKE_UP = """
import sys, time
from referee import open_game
with open_game("vip-hunt", save=sys.argv[2]) as game:
    start = time.perf_counter()
    assert game.send(f"photo {sys.argv[1]}").ok
    print(time.perf_counter() - start)
"""
# A process starts with its parent's figure for memory, so a small one stands between.
_WITH_MEMORY = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024))
"""


def write_photograph(path, size):
    """It has a sensor's grain, so that it is as slow to read as a real one, and is stored on its side."""
    table, exif = rendered(LONG_SIDE, open_game("vip-hunt").view).resize(size), Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    grainy = Image.blend(table, Image.effect_noise(size, 40).convert("RGB"), 0.15)
    grainy.transpose(Image.Transpose.ROTATE_90).save(path, quality=92, exif=exif)


def take_up(picture, save):
    """Seconds, and the most megabytes in use."""
    command = [sys.executable, "-c", _WITH_MEMORY, sys.executable, "-c", _TAKE_UP, picture, save]
    return tuple(map(float, subprocess.run(command, capture_output=True, check=True, text=True).stdout.split()))


def measure():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["REFEREE_HOME"], picture = folder, Path(folder, "table.jpg")
        for megapixels, size in {12: (4032, 3024), 48: (8064, 6048)}.items():
            write_photograph(picture, size)
            runs = [take_up(picture, Path(folder, f"{megapixels}-{run}")) for run in range(RUNS)]
            seconds, megabytes = zip(*runs, strict=True)
            label = f"A picture of {megapixels} MP and {picture.stat().st_size / 1e6:.1f} MB, ready to pin"
            yield label, f"{median(seconds):.2f} s, {max(megabytes):.0f} MB"
        for name, phone in PHONES.items():
            for ground, on_hills in {"on the flat": False, "on hills": True}.items():
                found = accuracy(phone, on_hills=on_hills, pictures=PICTURES)
                misses = f'median {found.median:.2f}", 95th percentile {found.worst_twentieth:.2f}"'
                yield (
                    f"Simulated: {name}, {ground}",
                    f'{misses}; {found.covered:.0%} within the stated {found.stated:.1f}"',
                )
