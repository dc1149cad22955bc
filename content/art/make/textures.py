"""The textures of the sample game's effects. They are white or grey, and each effect tints them."""

import math
import random
from collections.abc import Callable

from paint import Brush, Image, Noise, Rgba, clamp, smoothstep


def noise() -> Image:
    """Tiles. Red and green are two soft clouds, blue has sharp veins, and alpha is a fine grain."""
    fields = [Noise(seed) for seed in range(4)]

    def brush(x: float, y: float) -> Rgba:
        red, green, veins, grain = (
            field.layered(x / 2, y / 2, cells, 3) for field, cells in zip(fields, (4, 3, 4, 8))
        )
        return (0.5 + 0.6 * red, 0.5 + 0.6 * green, (1 - clamp(1.6 * abs(veins))) ** 2, 0.5 + 0.6 * grain)

    return Image(128, 128).paint(0, 0, 128, 128, brush)


def puff(progress: float) -> Brush:
    """A heap of round billows, lit from above, that swells and frays as `progress` goes to 1."""
    chance, fray = random.Random(11), Noise(5)
    billows = [(0.0, 0.0, 0.05, 0.42)]
    for _ in range(26):
        angle, out = math.tau * chance.random(), math.sqrt(chance.random())
        angle += progress * (chance.random() - 0.5)
        reach = out * (0.44 + 0.14 * progress)
        billows.append((reach * math.cos(angle), reach * math.sin(angle), 0.4 * (1 - out * out), 0.3 - 0.1 * out))

    def height(x: float, y: float) -> float:
        x, y = (x + 0.07 * fray.layered(x / 2 + 0.1 * progress, y / 2, 5, 3), y + 0.07 * fray.layered(y / 2, x / 2, 5, 3))
        # A soft maximum, so that billows merge with rounded creases.
        domes = (z + r - 1.1 * ((x - bx) ** 2 + (y - by) ** 2) / r for bx, by, z, r in billows)
        return math.log(1e-9 + sum(math.exp(14 * dome) for dome in domes)) / 14

    def brush(x: float, y: float) -> Rgba:
        here = height(0.76 * x, 0.76 * y)
        slope = (here - height(0.76 * x - 0.02, 0.76 * y + 0.04)) / 0.045
        shade = 0.6 + 0.24 * math.tanh(0.8 * slope) + 0.2 * clamp(here)
        wisps = 0.5 + 0.5 * fray.layered(x / 2, y / 2 - 0.15 * progress, 4, 3)
        density = smoothstep(-0.1, 0.45 + 0.4 * progress, here - 0.75 * progress * wisps)
        return (shade, shade, shade, density * smoothstep(0.98, 0.82, math.hypot(x, y)))

    return brush


def smoke() -> Image:
    """A flipbook of 3 x 3 frames."""
    image = Image(288, 288)
    for frame in range(9):
        image.paint(96 * (frame % 3), 96 * (frame // 3), 96, 96, puff(frame / 8))
    return image


def glow(x: float, y: float) -> float:
    distance = math.hypot(x, y)
    return smoothstep(1, 0, distance) / (1 + 14 * distance**2)


def star(x: float, y: float) -> float:
    def ray(along: float, across: float, reach: float) -> float:
        left = clamp(1 - abs(along) / reach)
        return left * math.sqrt(left) * math.exp(-((across / (0.012 + 0.06 * left**3)) ** 2))

    diagonal = ray((x + y) / 1.41, (x - y) / 1.41, 0.4) + ray((x - y) / 1.41, (x + y) / 1.41, 0.4)
    return ray(x, y, 0.95) + ray(y, x, 0.95) + 0.4 * diagonal + 0.6 * glow(1.6 * x, 1.6 * y)


def runes() -> Callable[[float, float], float]:
    """Two rings with made-up letters between them, around an eight-pointed figure."""
    chance = random.Random(3)
    letters = [[(chance.choice((-1, 0, 1)), y) for y in (-1, chance.choice((-1, 0, 1)), 0, 1)] for _ in range(20)]

    def to_stroke(x: float, y: float, start: tuple[int, int], end: tuple[int, int]) -> float:
        (ax, ay), (bx, by) = start, end
        t = clamp(((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / max((bx - ax) ** 2 + (by - ay) ** 2, 1))
        return math.hypot(x - ax - t * (bx - ax), y - ay - t * (by - ay))

    def opacity(x: float, y: float) -> float:
        radius, turn = math.hypot(x, y), math.atan2(y, x) / math.tau % 1
        index, across = divmod(turn * len(letters), 1)
        points = letters[int(index)]
        u, v = (across - 0.5) * 5, (radius - 0.8) / 0.055
        strokes = [*zip(points, points[1:]), ((0, -1), (0, 1))]
        distances = [0.055 * min(to_stroke(u, v, *stroke) for stroke in strokes)]
        distances += [abs(radius - ring) for ring in (0.93, 0.67, 0.4)]
        if radius < 0.67:
            sides = (x * math.cos(n * math.tau / 8) + y * math.sin(n * math.tau / 8) for n in range(8))
            distances += [abs(side - 0.474) for side in sides]
        return smoothstep(0.016, 0.004, min(distances)) + 0.15 * smoothstep(0.06, 0, min(distances))

    return opacity


def sprites() -> Image:
    """An atlas of shapes, in the alpha. The glow and star are stored as square roots, or their faint rims would band."""

    def white(opacity: Callable[[float, float], float], power: float = 1) -> Brush:
        return lambda x, y: (1, 1, 1, opacity(x, y) ** power)

    image = Image(384, 256).paint(0, 0, 256, 256, white(runes()))
    return image.paint(256, 0, 128, 128, white(glow, 0.5)).paint(256, 128, 128, 128, white(star, 0.5))


ALL: list[Callable[[], Image]] = [noise, smoke, sprites]
