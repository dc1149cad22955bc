"""Images painted by a function of position, and the PNG file that holds them."""

import math
import random
import struct
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field

Rgba = tuple[float, float, float, float]
Brush = Callable[[float, float], Rgba]


@dataclass
class Image:
    width: int
    height: int
    pixels: dict[tuple[int, int], Rgba] = field(default_factory=dict)

    def paint(self, left: int, top: int, width: int, height: int, brush: Brush) -> "Image":
        """The brush is given x and y from -1 to 1, with y up."""
        for row in range(height):
            for column in range(width):
                self.pixels[left + column, top + row] = brush((2 * column + 1) / width - 1, 1 - (2 * row + 1) / height)
        return self

    def png(self) -> bytes:
        def chunk(kind: bytes, data: bytes) -> bytes:
            return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

        rows = bytearray()
        for y in range(self.height):
            row = [round(255 * clamp(value)) for x in range(self.width) for value in self.pixels.get((x, y), (0,) * 4)]
            # Filter 1 stores each byte's difference from the pixel to its left.
            rows += bytes([1, *((value - left) % 256 for value, left in zip(row, [0] * 4 + row))])
        header = struct.pack(">II5B", self.width, self.height, 8, 6, 0, 0, 0)
        return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows, 9)) + chunk(b"IEND", b"")


def clamp(value: float) -> float:
    return min(max(value, 0.0), 1.0)


def smoothstep(low: float, high: float, value: float) -> float:
    t = clamp((value - low) / (high - low))
    return t * t * (3 - 2 * t)


def mix(a: float, b: float, t: float) -> float:
    return a + (b - a) * t


class Noise:
    """Gradient noise from about -1 to 1 that repeats every 1 in x and y."""

    def __init__(self, seed: int) -> None:
        chance = random.Random(seed)
        self.angles = [math.tau * chance.random() for _ in range(64 * 64)]

    def at(self, x: float, y: float, cells: int) -> float:
        (column, u), (row, v) = divmod(x * cells, 1), divmod(y * cells, 1)

        def corner(right: int, up: int) -> float:
            angle = self.angles[(int(column + right) % cells + 64 * (int(row + up) % cells) + 7 * cells) % 4096]
            return math.cos(angle) * (u - right) + math.sin(angle) * (v - up)

        across = smoothstep(0, 1, u)
        low, high = (mix(corner(0, up), corner(1, up), across) for up in (0, 1))
        return 1.5 * mix(low, high, smoothstep(0, 1, v))

    def layered(self, x: float, y: float, cells: int, octaves: int) -> float:
        return sum(self.at(x, y, cells << octave) / 2**octave for octave in range(octaves)) / 1.4
