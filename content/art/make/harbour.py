"""What turns the foundry yard into a shooting range. The lanes run along -Z, and are kept clear."""

import random
from collections.abc import Callable

from figures import RED, SACK, STRAW, WHITE
from models import BRASS, BRICK, IRON, SLAG, STONE, WOOD
from shapes import Mesh, Model, Node, Point

PLANK, TEAL, SLATE = "#96683c", "#2f7a80", "#3a3c4a"


def put(scene: Mesh, thing: Mesh, at: Point, yaw: float = 0, scale: float = 1) -> None:
    turned = Mesh()
    turned.add(thing, scale=scale, yaw=yaw)
    scene.add(turned, at=at)


def crate() -> Mesh:
    mesh = Mesh()
    mesh.box((0, 0.5, 0), (0.94, 0.98, 0.94), PLANK)
    for y in (0.07, 0.93):
        mesh.box((0, y, 0), (1, 0.14, 1), WOOD)
    return mesh


def barrel(color: str) -> Mesh:
    mesh = Mesh()
    mesh.post((0, 0, 0), (0.36, 0.45), 0.5, color)
    mesh.post((0, 0.5, 0), (0.45, 0.36), 0.5, color, top=IRON)
    return mesh


def range_cover() -> Model:
    """What stops a bullet."""
    chance, mesh = random.Random(3), Mesh()
    for side in (-1, 1):
        for course in range(3):
            for bale in range(4 - course):
                centre = (side * (3.4 + 1.5 * bale + 0.75 * course), 0.33 + 0.66 * course, -9.5 + 0.2 * chance.random())
                mesh.box(centre, (1.42, 0.64, 0.9), chance.choice(["#b89848", "#a88a40", "#c4a654"]))
    for x, y, z, scale in ((-9, 0, -2, 1.3), (-9.2, 1.3, -2.1, 0.9), (-8.6, 0, -0.6, 0.9), (-11.5, 0, -8, 1.6),
                           (9.4, 0, -4, 1.4), (9.5, 1.4, -4, 1), (11.5, 0, -9, 1.6)):
        put(mesh, crate(), (x, y, z), yaw=chance.uniform(-25, 25), scale=scale)
    for x, z, color in ((8.3, -2.2, RED), (9.1, -1.5, TEAL), (-9.3, -4, TEAL)):
        put(mesh, barrel(color), (x, 0, z))
    return Model([Node("cover", mesh)])


def barricade() -> Mesh:
    """Planks between three posts, as high as someone who is crouching."""
    mesh = Mesh()
    for course, color in enumerate((PLANK, TEAL, PLANK)):
        mesh.box((0, 0.2 + 0.39 * course, 0), (3.1, 0.39, 0.3), color, top=WOOD)
    for x in (-1.5, 0, 1.5):
        mesh.box((x, 0.61, 0), (0.2, 1.22, 0.42), WOOD, top=IRON)
    return mesh


def range_barricades() -> Model:
    """What the sparring crew hides behind. The build finds each by its name."""
    places = ((-4.6, -5.6, 14), (0, -6.6, 0), (4.6, -5.6, -14), (-5.4, 1.2, 25), (5.4, 1.2, -25))
    return Model([Node(f"barricade_{n}", barricade(), (x, 0, z), yaw) for n, (x, z, yaw) in enumerate(places, 1)])


def bunting(mesh: Mesh, z: float) -> None:
    """Flags on a line between two poles."""
    for x in (-7.6, 7.6):
        mesh.post((x, 0, z), (0.12, 0.08), 5.6, WOOD)
    knots = [(x, 4.7 + 0.8 * (x / 7.6) ** 2) for x in (0.475 * n - 7.6 for n in range(33))]
    for n, ((x0, y0), (x1, y1)) in enumerate(zip(knots, knots[1:])):
        mesh.face([(x0, y0, z), (x1, y1, z), (x1, y1 + 0.025, z), (x0, y0 + 0.025, z)], IRON)
        flag = [(x0 + 0.06, y0, z), ((x0 + x1) / 2, y0 - 0.42, z), (x1 - 0.06, y1, z)]
        mesh.face(flag, (RED, WHITE, TEAL, STRAW)[n % 4])


def range_fittings() -> Model:
    """What only casts a shadow."""
    mesh = Mesh()
    bunting(mesh, -8.4)
    for x, z in ((x, z) for x in (-7.4, 7.4) for z in (-3.5, 3.5)):
        mesh.post((x, 0, z), (0.09, 0.05), 1.9, IRON)
        mesh.post((x, 1.9, z), (0.06, 0.17), 0.16, BRASS, top=SLAG)
    # A grate over the kiln's mouth.
    for n in range(7):
        mesh.box((0.32 * n - 0.96, 1.1, -11.16), (0.2, 2.2, 0.06), IRON)
    for y in (0.1, 1.1, 2.1):
        mesh.box((0, y, -11.12), (2.2, 0.24, 0.06), IRON)
    for x in (-5.65, 5.65):
        mesh.post((x, 1.9, -9.5), (0.05, 0.05), 0.6, WOOD)
        for ring, color in enumerate((RED, WHITE, RED, WHITE)):
            mesh.tube((x, 2.85, -9.5), 0.7 - 0.18 * ring, 0.08 + 0.01 * ring, color, sides=16)
    return Model([Node("fittings", mesh)])


def warehouse(chance: random.Random) -> Mesh:
    """Its gable faces +Z."""
    mesh, half, eaves = Mesh(), chance.uniform(3.2, 4.6), chance.uniform(6.5, 11)
    gable = [(-half, 0), (half, 0), (half, eaves), (0, eaves + 0.8 * half), (-half, eaves)]
    mesh.loft(*([(x, y, z) for x, y in gable] for z in (-5, 5)), SLATE, cap=chance.choice([BRICK, STONE, "#5c4a40"]))
    mesh.box((0.5 * half, eaves + 2, 3), (0.8, 3.6, 0.8), IRON)
    for x, y in ((x, y) for x in (-0.55 * half, 0, 0.55 * half) for y in (eaves - 0.9, eaves - 3.1)):
        pane = [(x - 0.3, y - 0.5, 5.05), (x + 0.3, y - 0.5, 5.05), (x + 0.3, y + 0.5, 5.05), (x - 0.3, y + 0.5, 5.05)]
        mesh.face(pane, SLAG if chance.random() < 0.35 else IRON)
    return mesh


def range_backdrop() -> Model:
    """Paint on the ground, and the town beyond the walls."""
    chance, mesh = random.Random(5), Mesh()

    def paint(x: float, z: float, width: float, depth: float, color: str) -> None:
        mesh.face([(x + a * width / 2, 0.002, z + b * depth / 2) for a, b in ((-1, 1), (1, 1), (1, -1), (-1, -1))], color)

    for n in range(28):
        paint(0.5 * n - 6.75, 2, 0.5, 0.22, IRON if n % 2 else STRAW)
    for x, z in ((x, z) for x in (-6, -3, 0, 3, 6) for z in range(-7, 2)):
        paint(x, z, 0.07, 0.55, SACK)
    mesh.box((0, -0.6, 0), (120, 1, 120), SLATE)
    for yaw in range(0, 360, 90):
        street = Mesh()
        for x in range(-36, 37, 9):
            if (yaw, x) != (0, 0):
                street.add(warehouse(chance), at=(x, 0, chance.uniform(-52, -44)))
        mesh.add(street, yaw=yaw)
    return Model([Node("backdrop", mesh)])


ALL: list[Callable[[], Model]] = [range_cover, range_barricades, range_fittings, range_backdrop]
