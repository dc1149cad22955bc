"""Flat-shaded, vertex-coloured shapes, and the glTF file that holds them."""

import json
import math
import struct
from collections.abc import Sequence
from dataclasses import dataclass, field

Point = tuple[float, float, float]


def linear(color: str) -> tuple[int, ...]:
    """The 16-bit linear RGBA of "#rrggbb"."""
    channels = [byte / 255 for byte in bytes.fromhex(color[1:])]
    light = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return (*(round(c * 65535) for c in light), 65535)


@dataclass
class Mesh:
    """Triangles that share no vertices, so the normals that fwc generates are flat."""

    corners: list[tuple[Point, str]] = field(default_factory=list)

    def face(self, points: Sequence[Point], color: str) -> None:
        for second, third in zip(points[1:], points[2:]):
            self.corners += [(point, color) for point in (points[0], second, third)]

    def add(self, other: "Mesh", at: Point = (0, 0, 0), scale: float = 1, yaw: float = 0) -> None:
        """Scales the other mesh, moves it, and then turns it about +Y by degrees."""
        c, s = math.cos(math.radians(yaw)), math.sin(math.radians(yaw))
        for point, color in other.corners:
            x, y, z = (scale * value + offset for value, offset in zip(point, at))
            self.corners.append(((x * c + z * s, y, z * c - x * s), color))

    def loft(self, near: Sequence[Point], far: Sequence[Point], color: str, cap: str = "") -> None:
        """Joins two outlines that run counter-clockwise when seen from beyond `far`."""
        for a in range(len(near)):
            b = (a + 1) % len(near)
            self.face([near[a], near[b], far[b], far[a]], color)
        self.face(near[::-1], color)
        self.face(far, cap or color)

    def box(self, centre: Point, size: Point, color: str, top: str = "", lean: float = 0) -> None:
        """`lean` moves the top along z."""
        (x, y, z), (w, h, d) = centre, (side / 2 for side in size)
        plan = [(-w, d), (w, d), (w, -d), (-w, -d)]
        self.loft([(x + a, y - h, z + b) for a, b in plan], [(x + a, y + h, z + b + lean) for a, b in plan], color, top)

    def post(self, base: Point, radii: tuple[float, float], height: float, color: str, top: str = "") -> None:
        """An upright eight-sided column."""
        x, y, z = base
        low, high = ([(x + r * c, y + up, z - r * s) for c, s in circle(8)] for r, up in zip(radii, (0, height)))
        self.loft(low, high, color, top)

    def tube(self, start: Point, radius: float, length: float, color: str, sides: int = 8) -> None:
        """A column that runs along +z."""
        x, y, z = start
        near, far = ([(x + radius * c, y + radius * s, z + on) for c, s in circle(sides)] for on in (0, length))
        self.loft(near, far, color)


def circle(sides: int) -> list[tuple[float, float]]:
    return [(math.cos(math.tau * (n + 0.5) / sides), math.sin(math.tau * (n + 0.5) / sides)) for n in range(sides)]


@dataclass
class Node:
    name: str
    mesh: Mesh | None = None
    position: Point = (0, 0, 0)
    yaw: float = 0


@dataclass
class Model:
    nodes: list[Node]

    def glb(self) -> bytes:
        blob = bytearray()
        parts: dict[str, list[object]] = {"nodes": [], "meshes": [], "accessors": [], "bufferViews": []}

        def add(kind: str, item: object) -> int:
            parts[kind].append(item)
            return len(parts[kind]) - 1

        def accessor(data: bytes, count: int, **layout: object) -> int:
            view = add("bufferViews", {"buffer": 0, "byteOffset": len(blob), "byteLength": len(data), "target": 34962})
            blob.extend(data)
            return add("accessors", {"bufferView": view, "count": count, **layout})

        def mesh(name: str, corners: list[tuple[Point, str]]) -> int:
            # Multiples of a power of two are exact in 32 bits, so the stated bounds are too.
            points = [[round(value * 4096) / 4096 for value in point] for point, _ in corners]
            bounds = {"min": [*map(min, *points)], "max": [*map(max, *points)]}
            positions = b"".join(struct.pack("<3f", *point) for point in points)
            colors = b"".join(struct.pack("<4H", *linear(color)) for _, color in corners)
            attributes = {
                "POSITION": accessor(positions, len(points), componentType=5126, type="VEC3", **bounds),
                "COLOR_0": accessor(colors, len(points), componentType=5123, type="VEC4", normalized=True),
            }
            return add("meshes", {"name": name, "primitives": [{"attributes": attributes}]})

        for node in self.nodes:
            half = math.radians(node.yaw) / 2
            rotation = [0, round(math.sin(half), 7), 0, round(math.cos(half), 7)]
            shown = {"mesh": mesh(node.name, node.mesh.corners)} if node.mesh else {}
            add("nodes", {"name": node.name, "translation": node.position, "rotation": rotation, **shown})

        scenes = {"scene": 0, "scenes": [{"nodes": list(range(len(self.nodes)))}]}
        root = {"asset": {"version": "2.0"}, **scenes, **parts, "buffers": [{"byteLength": len(blob)}]}
        text = json.dumps(root, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(blob), b"BIN\0") + blob
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
