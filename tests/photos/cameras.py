"""A simulated phone, built forward from where it stands, and the pictures that it takes."""

import math
from dataclasses import dataclass
from io import BytesIO

import numpy as np
from PIL import Image, ImageDraw

CORNERS = [(0, 0), (72, 0), (72, 48), (0, 48)]


@dataclass(frozen=True)
class Phone:
    place: tuple[float, float, float]
    aim: tuple[float, float]
    focus: float = 3030
    """In pixels. This is a main lens, of 26 mm equivalent."""
    size: tuple[int, int] = (4032, 3024)
    distortion: float = 0
    """Barrel, as a share at the picture's corners."""

    def pixel(self, x, y, z=0):
        forward = np.subtract((*self.aim, 0), self.place)
        forward = forward / np.linalg.norm(forward)
        right = np.cross(forward, (0, 0, 1)) if self.aim != self.place[:2] else np.array([1, 0, 0])
        right = right / np.linalg.norm(right)
        ray = np.subtract((x, y, z), self.place)
        seen = self.focus * np.array([ray @ right, ray @ np.cross(forward, right)]) / (ray @ forward)
        seen *= 1 - self.distortion * (seen @ seen) / (math.hypot(*self.size) / 2) ** 2
        return float(seen[0] + self.size[0] / 2), float(seen[1] + self.size[1] / 2)

    def typed(self, *points, luck=None, slip=6):
        """The pixels of these points. With `luck`, each is out by `slip` each way, as a standard deviation."""
        pixels = (self.pixel(*point) for point in points)
        return " ".join(",".join(f"{part + (luck.gauss(0, slip) if luck else 0):.2f}" for part in p) for p in pixels)

    def pins(self, points=CORNERS, luck=None):
        return "; ".join(f"pin {self.typed(point, luck=luck)} {point[0]},{point[1]}" for point in points)


LONG_SIDE = Phone((36, -45, 36), (36, 18))
SHORT_END = Phone((-22, 24, 36), (22, 24))
WIDE_LENS = Phone((36, -4, 36), (36, 16), focus=1515)
CORNER = Phone((-22, -26, 36), (28, 18))
OVERHEAD = Phone((36, 24, 70), (36, 24))


def blank(size=(4032, 3024)):
    """A picture's file that is quick to make and to read."""
    file = BytesIO()
    Image.new("L", size, 128).save(file, "JPEG")
    return file.getvalue()


def rendered(phone, view, level_height=2):
    """The picture of a game's table: its terrain standing at its height, and a figure on each base."""
    image = Image.new("RGB", phone.size, "#39332d")
    draw, ground = ImageDraw.Draw(image), view.ground

    def face(points, colour):
        draw.polygon([phone.pixel(*point) for point in points], fill=colour, outline="#222")

    face([(0, 0), (ground.width, 0), (ground.width, ground.depth), (0, ground.depth)], "#b39a6b")
    for feature in sorted(ground.features, key=lambda feature: feature.level):
        top, tint = feature.level * level_height, view.paints[feature.piece.kind].tint
        if feature.kind.linear:
            for edge in feature.shape.edges:
                draw.line([phone.pixel(*end, top) for end in edge], fill=tint, width=phone.size[0] // 300)
            continue
        for one, other in feature.shape.edges if feature.kind.raised else ():
            face([(*one, 0), (*other, 0), (*other, top), (*one, top)], "#4a3a24")
        face([(*corner, top) for corner, _ in feature.shape.edges], tint)
    for model in sorted(view.models, key=lambda model: -model.at.distance(phone.place[:2])):
        z, colour = model.level * level_height, "#c22" if model.side == "bugs" else "#9cf"
        face([(*model.at.step(bearing, model.radius), z) for bearing in range(0, 360, 30)], "#151515")
        figure = [phone.pixel(*model.at, z + 0.1), phone.pixel(*model.at, z + 1.2)]
        draw.line(figure, fill=colour, width=phone.size[0] // 300)
    return image
