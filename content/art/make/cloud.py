"""Two maps for the `SixWay` node: how one puff of smoke looks when it is lit from each side."""

import math
import random
from collections.abc import Callable
from functools import cache
from itertools import product

from paint import Image, smoothstep

SIDE = 64
CELLS = range(SIDE)
Cell = tuple[int, ...]


@cache
def opacities() -> dict[Cell, float]:
    """Of each cell that holds smoke. x is right, y is down, and z is away from the viewer."""
    chance, density = random.Random(4), {}
    for _ in range(70):
        direction = [chance.gauss(0, 1) for _ in range(3)]
        out = chance.random() ** 0.4
        center = [SIDE * (0.5 + 0.29 * out * part / math.hypot(*direction)) for part in direction]
        radius = SIDE * (0.24 - 0.13 * out) * chance.uniform(0.8, 1.15)
        for cell in product(*(range(int(part - radius), int(part + radius) + 1) for part in center)):
            density[cell] = density.get(cell, 0) + smoothstep(radius, 0.4 * radius, math.dist(cell, center))
    return {cell: 1 - math.exp(-0.1 * min(amount, 1.5)) for cell, amount in density.items()}


def line(axis: int, others: Cell, is_reversed: bool) -> list[Cell]:
    return [(*others[:axis], step, *others[axis:]) for step in (CELLS[::-1] if is_reversed else CELLS)]


def lit_from(axis: int, is_reversed: bool) -> dict[Cell, tuple[float, float]]:
    """Each pixel's brightness and alpha, for light that travels along an axis."""
    smoke, light, pixels = opacities(), {}, {}
    for others in product(CELLS, CELLS):
        left = 1.0
        for cell in line(axis, others, is_reversed):
            # Scattering carries light deeper than it is seen.
            light[cell] = left
            left *= 1 - 0.55 * smoke.get(cell, 0)
    for pixel in product(CELLS, CELLS):
        seen, clear = 0.0, 1.0
        for cell in line(2, pixel, False):
            seen += clear * smoke.get(cell, 0) * light[cell]
            clear *= 1 - smoke.get(cell, 0)
        pixels[pixel] = (seen / (1 - clear) if clear < 1 else 1, 1 - clear)
    return pixels


def maps(reversals: tuple[bool, bool, bool]) -> Image:
    red, green, blue = (lit_from(axis, is_reversed) for axis, is_reversed in enumerate(reversals))
    return Image(SIDE, SIDE, {pixel: (red[pixel][0], green[pixel][0], *blue[pixel]) for pixel in red})


def cloud_right_top_back() -> Image:
    return maps((True, False, True))


def cloud_left_bottom_front() -> Image:
    return maps((False, True, False))


ALL: list[Callable[[], Image]] = [cloud_right_top_back, cloud_left_bottom_front]
