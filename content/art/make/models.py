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


def boulder(chance: random.Random, shades: list[str]) -> Mesh:
    """A dented icosahedron about a metre across."""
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
            mesh.face([dented[a], dented[b], dented[c]], chance.choice(shades))
    return mesh


def rock() -> Model:
    return Model([Node("rock", boulder(random.Random(4), ["#ffffff", "#e6e6e6", "#d0d0d0"]))])


def fire_pit() -> Model:
    chance, pit = random.Random(2), Mesh()
    pit.post((0, 0, 0), (0.42, 0.3), 0.03, "#241c1a")
    for n in range(11):
        stone = boulder(chance, ["#8a8582", "#7a7674"])
        pit.add(stone, at=(0, 0.05, 0.47), scale=0.26 + 0.1 * chance.random(), yaw=n * 360 / 11)
    for n in range(5):
        log = Mesh()
        outline = circle(6)
        near = [(0.045 * c, 0.24 + 0.045 * s, 0.03) for c, s in outline]
        far = [(0.055 * c + 0.05, 0.09 + 0.055 * s, 0.39) for c, s in outline]
        log.loft(near, far, WOOD, cap="#b08a58")
        pit.add(log, yaw=n * 72 + 50)
    return Model([Node("fire_pit", pit)])


def spike() -> Model:
    """A metre wide and a metre tall, standing on its origin."""
    mesh = Mesh()
    mesh.post((0, 0, 0), (0.5, 0.42), 0.1, IRON, top=STEEL)
    for low, high, color in ((0.1, 0.4, "#5c5e66"), (0.4, 0.7, "#8c909a"), (0.7, 0.99, "#d8dce4")):
        near, far = ([(0.4 * (1 - y) * c, y, -0.4 * (1 - y) * s) for c, s in circle(4)] for y in (low, high))
        mesh.loft(near, far, color)
    return Model([Node("spike", mesh)])


def cellar_kit() -> Model:
    """One mesh for each kind of the cellar's legend, made for a cell a metre square."""
    floor, wall, sconce, crate, stairs, hound = (Mesh() for _ in range(6))
    floor.box((0, -0.11, 0), (1, 0.18, 1), "#232229")
    for n, (x, z) in enumerate((x, z) for x in (-0.25, 0.25) for z in (-0.25, 0.25)):
        floor.box((x, -0.02, z), (0.47, 0.04, 0.47), ("#55535c", "#5c5a63", "#5f5c64", "#514f58")[n])
    for course in range(3):
        for n, offset in enumerate((-0.25, 0.25)):
            (x, z), (width, depth) = ((offset, 0), (0.48, 0.98)) if course % 2 else ((0, offset), (0.98, 0.48))
            wall.box((x, 0.15 + 0.3 * course, z), (width, 0.28, depth), (BRICK, "#6c392e")[(n + course) % 2], "#584a48")
    wall.box((0, 0.33, 0), (0.95, 1.06, 0.95), "#2a2224")
    sconce.box((0, 0.42, 0.55), (0.05, 0.3, 0.05), IRON, lean=0.1)
    sconce.post((0, 0.55, 0.65), (0.04, 0.1), 0.1, IRON, top=SLAG)
    crate.box((0, 0.2, 0), (0.64, 0.4, 0.44), WOOD, top="#8a5a34")
    for x in (-0.2, 0.2):
        crate.box((x, 0.21, 0), (0.07, 0.42, 0.47), BRASS)
    crate.box((0, 0.28, 0.22), (0.09, 0.12, 0.04), BRASS)
    # They climb towards the wall that they face.
    for step in range(4):
        stairs.box((0, 0.08 * (step + 1), 0.22 * step - 0.27), (0.8, 0.16 * (step + 1), 0.22), STONE, top="#9a97a2")
    hound.box((0, 0.36, -0.05), (0.28, 0.24, 0.55), "#3a3034", top="#a8431c")
    hound.box((0, 0.5, 0.3), (0.22, 0.2, 0.26), "#463a3e", lean=-0.04)
    hound.box((0, 0.53, 0.41), (0.18, 0.04, 0.03), "#ffc040")
    for x, z in ((x, z) for x in (-0.1, 0.1) for z in (-0.25, 0.15)):
        hound.box((x, 0.12, z), (0.08, 0.24, 0.08), "#2c2528")
    pieces = {"floor": floor, "wall": wall, "sconce": sconce, "crate": crate, "stairs": stairs, "hound": hound}
    return Model([Node(name, mesh, (1.5 * n, 0, 0)) for n, (name, mesh) in enumerate(pieces.items())])


ALL: list[Callable[[], Model]] = [rifle, foundry_yard, rock, fire_pit, spike, cellar_kit]
