"""The sample game's models. Lengths are metres, +Y is up, and a weapon fires along -Z."""

import math
import random
from collections.abc import Callable

from shapes import Mesh, Model, Node, Point, circle

IRON, STEEL, BRASS, WOOD = "#33363d", "#6b727d", "#b58a3c", "#6b4226"
BRICK, STONE, SLAB, WATER, SLAG = "#7a4032", "#55525a", "#6d6a70", "#1f4b57", "#ff7a1c"


def rifle() -> Model:
    body = Mesh()
    body.box((0, 0.05, -0.08), (0.05, 0.08, 0.34), IRON, top=STEEL)
    body.box((0, 0.03, 0.22), (0.04, 0.11, 0.26), WOOD)
    body.box((0, -0.04, 0.04), (0.035, 0.11, 0.045), WOOD, lean=-0.03)
    body.box((0, 0.045, -0.35), (0.055, 0.06, 0.2), WOOD)
    body.box((0, 0.1, -0.02), (0.015, 0.025, 0.05), BRASS)
    body.box((0, 0.09, -0.56), (0.008, 0.035, 0.015), BRASS)
    body.tube((0, 0.06, -0.6), 0.012, 0.36, STEEL)
    body.tube((0, 0.06, -0.66), 0.019, 0.06, IRON)
    magazine = Mesh()
    magazine.box((0, -0.07, -0.02), (0.03, 0.14, 0.06), BRASS, lean=0.02)
    return Model([
        Node("rifle", body),
        Node("magazine", magazine, (0, 0.01, -0.14)),
        Node("muzzle", position=(0, 0.06, -0.66)),
        Node("ejector", position=(0.03, 0.07, -0.08), yaw=-90),
    ])


def waterwheel() -> Mesh:
    wheel = Mesh()
    wheel.tube((0, 0, -1.2), 0.5, 2.4, IRON)
    rim = circle(12)
    for (c0, s0), (c1, s1) in zip(rim, rim[1:] + rim[:1]):
        band = [(3.6 * c0, 3.6 * s0), (4 * c0, 4 * s0), (4 * c1, 4 * s1), (3.6 * c1, 3.6 * s1)]
        spoke = [(r * c0 - side * s0, r * s0 + side * c0) for r, side in ((0, -0.1), (4.5, -0.1), (4.5, 0.1), (0, 0.1))]
        wheel.loft([(x, y, -0.8) for x, y in band], [(x, y, 0.8) for x, y in band], WOOD)
        wheel.loft([(x, y, -0.7) for x, y in spoke], [(x, y, 0.7) for x, y in spoke], IRON)
    return wheel


def foundry_yard() -> Model:
    yard = Mesh()
    yard.box((0, -0.25, 0), (40, 0.5, 40), STONE, top=SLAB)
    yard.box((-14, 0.02, -16), (12, 0.04, 5), WATER)
    yard.box((0, 2, -19.5), (40, 4, 1), BRICK)
    # The other three walls each have a gate in the middle.
    for side in (-11, 11):
        yard.box((side, 2, 19.5), (18, 4, 1), BRICK)
        yard.box((-19.5, 2, side), (1, 4, 18), BRICK)
        yard.box((19.5, 2, side), (1, 4, 18), BRICK)
    kiln = Mesh()
    kiln.post((0, 0, 0), (4, 3), 5, BRICK)
    kiln.post((0, 5, 0), (1.4, 1), 6, IRON, top=SLAG)
    kiln.box((0, 1.1, 3.3), (2, 2.2, 1), SLAG, top=IRON)
    return Model([
        Node("yard", yard),
        Node("kiln", kiln, (0, 0, -15)),
        Node("waterwheel", waterwheel(), (-14, 3.5, -16)),
        Node("spawn_gate_1", position=(-18, 0, 0), yaw=-90),
        Node("spawn_gate_2", position=(0, 0, 18)),
        Node("spawn_gate_3", position=(18, 0, 0), yaw=90),
        Node("spawn_boss", position=(0, 0, -9), yaw=180),
    ])


def rock() -> Model:
    """A dented icosahedron about a metre across."""
    chance = random.Random(4)
    golden = (1 + math.sqrt(5)) / 2
    seeds = [(0.0, a, b * golden) for a in (-1.0, 1.0) for b in (-1, 1)]
    corners: list[Point] = [turned for x, y, z in seeds for turned in ((x, y, z), (y, z, x), (z, x, y))]
    dented: dict[Point, Point] = {}
    for x, y, z in corners:
        reach = 0.17 + 0.13 * chance.random()
        dented[x, y, z] = (x * reach, y * reach * 0.75, z * reach)
    mesh = Mesh()
    for a, b, c in ((a, b, c) for a in corners for b in corners for c in corners if a < b and a < c):
        volume = sum(a[n] * (b[n - 2] * c[n - 1] - b[n - 1] * c[n - 2]) for n in range(3))
        if volume > 0 and all(math.isclose(math.dist(p, q), 2) for p, q in ((a, b), (b, c), (c, a))):
            mesh.face([dented[a], dented[b], dented[c]], chance.choice(["#ffffff", "#e6e6e6", "#d0d0d0"]))
    return Model([Node("rock", mesh)])


ALL: dict[str, Callable[[], Model]] = {"rifle": rifle, "foundry_yard": foundry_yard, "rock": rock}
