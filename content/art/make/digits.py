"""A sheet for the `Number` node: 0 to 9 and a minus sign, white with a dark outline."""

import math

from paint import Brush, Image, Rgba, clamp, smoothstep

Point = tuple[float, float]


def arc(x: float, y: float, width: float, height: float, start: float, end: float) -> list[Point]:
    """Part of an ellipse, between two angles in degrees."""
    angles = (math.radians(start + (end - start) * step / 16) for step in range(17))
    return [(x + width * math.cos(angle), y + height * math.sin(angle)) for angle in angles]


SIX = [arc(0, -0.4, 0.55, 0.6, 0, 360), arc(0.35, -0.4, 0.9, 1.4, 180, 88)]
STROKES: list[list[list[Point]]] = [
    [arc(0, 0, 0.55, 1, 0, 360)],
    [[(-0.35, 0.65), (0.1, 1), (0.1, -1)]],
    [[*arc(0, 0.5, 0.52, 0.5, 165, -35), (-0.55, -1), (0.55, -1)]],
    [arc(0, 0.53, 0.48, 0.47, 155, -100), arc(0, -0.47, 0.55, 0.53, 100, -155)],
    [[(0.3, -1), (0.3, 1), (-0.6, -0.45), (0.6, -0.45)]],
    [[(0.48, 1), (-0.38, 1), *arc(-0.03, -0.38, 0.58, 0.62, 135, -145)]],
    SIX,
    [[(-0.55, 1), (0.55, 1), (-0.2, -1)]],
    [arc(0, 0.54, 0.46, 0.46, 0, 360), arc(0, -0.46, 0.55, 0.54, 0, 360)],
    [[(-x, -y) for x, y in stroke] for stroke in SIX],
    [[(-0.45, 0), (0.45, 0)]],
]


def distance_to(point: Point, start: Point, end: Point) -> float:
    (x, y), (dx, dy) = (point[0] - start[0], point[1] - start[1]), (end[0] - start[0], end[1] - start[1])
    share = clamp((x * dx + y * dy) / (dx * dx + dy * dy))
    return math.hypot(x - share * dx, y - share * dy)


def character(strokes: list[list[Point]]) -> Brush:
    def brush(x: float, y: float) -> Rgba:
        distance = min(distance_to((x, 1.5 * y), *line) for stroke in strokes for line in zip(stroke, stroke[1:]))
        ink = smoothstep(0.24, 0.17, distance)
        return (ink, ink, ink, smoothstep(0.4, 0.33, distance))

    return brush


def digits() -> Image:
    image = Image(32 * len(STROKES), 48)
    for index, strokes in enumerate(STROKES):
        image.paint(32 * index, 0, 32, 48, character(strokes))
    return image
