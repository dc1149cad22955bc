"""What stands on the shooting range. Each is pale, for the game to tint, and faces +Z."""

from collections.abc import Callable

from models import BRASS, IRON, SLAG, STEEL, WOOD
from shapes import Mesh, Model, Node

SACK, STRAW, RED, WHITE = "#cfc2a4", "#e0c060", "#c22e22", "#f4efe4"


def dummy() -> Model:
    """A stuffed sack on a post, 1.8 m tall."""
    mesh = Mesh()
    mesh.post((0, 0, 0), (0.36, 0.3), 0.1, IRON, top=STEEL)
    mesh.post((0, 0.1, 0), (0.055, 0.055), 1.45, WOOD)
    mesh.post((0, 0.52, 0), (0.29, 0.2), 0.2, STRAW)
    mesh.post((0, 0.72, 0), (0.22, 0.22), 0.05, WOOD)
    mesh.post((0, 0.77, 0), (0.22, 0.3), 0.53, SACK)
    mesh.post((0, 1.3, 0), (0.3, 0.1), 0.15, SACK)
    mesh.post((0, 1.48, 0), (0.1, 0.17), 0.1, SACK)
    mesh.post((0, 1.58, 0), (0.17, 0.16), 0.14, SACK)
    mesh.post((0, 1.72, 0), (0.16, 0.06), 0.08, STRAW)
    mesh.box((0, 1.29, 0), (1.08, 0.05, 0.05), WOOD)
    for side in (-1, 1):
        mesh.box((0.35 * side, 1.29, 0), (0.2, 0.15, 0.15), SACK)
        mesh.box((0.475 * side, 1.29, 0), (0.05, 0.11, 0.11), STRAW)
        mesh.box((0.04 * side, 1.65, 0.15), (0.035, 0.035, 0.02), IRON)
    for ring, color in enumerate((RED, WHITE, RED, WHITE)):
        mesh.tube((0, 1.06, 0.2), 0.2 - 0.052 * ring, 0.085 + 0.004 * ring, color, sides=16)
    return Model([Node("dummy", mesh)])


def drone() -> Model:
    """A hull under four rotors, 0.6 m tall."""
    mesh = Mesh()
    mesh.post((0, 0, 0), (0.1, 0.3), 0.18, STEEL)
    mesh.post((0, 0.18, 0), (0.3, 0.3), 0.18, WHITE)
    mesh.post((0, 0.36, 0), (0.3, 0.14), 0.14, BRASS)
    mesh.post((0, 0.5, 0), (0.015, 0.015), 0.1, IRON)
    mesh.tube((0, 0.27, 0.25), 0.11, 0.06, IRON, sides=12)
    mesh.tube((0, 0.27, 0.25), 0.07, 0.08, SLAG, sides=12)
    arm = Mesh()
    arm.box((0, 0.38, 0.42), (0.05, 0.04, 0.36), IRON)
    arm.post((0, 0.34, 0.58), (0.05, 0.05), 0.14, BRASS)
    arm.post((0, 0.48, 0.58), (0.22, 0.22), 0.012, STEEL)
    for yaw in range(45, 360, 90):
        mesh.add(arm, yaw=yaw)
    return Model([Node("drone", mesh)])


ALL: list[Callable[[], Model]] = [dummy, drone]
