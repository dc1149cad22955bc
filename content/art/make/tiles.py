"""Pixel art for the cellar's top-down pack: a row of tiles, 16 pixels square."""

from collections.abc import Callable

from paint import Image

PALETTE = {
    "k": "1c1a21", "g": "35333d", "h": "45434e", "i": "4f4d59", "j": "8b8896", "l": "b4b1be",
    "r": "5d2f28", "s": "7d4133", "t": "98563f", "w": "5a361e", "x": "8a5a30", "y": "d8a840",
    "o": "e0581c", "e": "ffd860", "d": "2c2428", "m": "5c4a4c", "_": "00000060", ".": "00000000",
}  # fmt: skip

SCONCE = """
................ ................ ................ ................
................ ................ ................ .....kkkkkk.....
.....kjjjjk..... ......khhk...... .......kk....... ......khik......
......khik...... .......kk....... ................ ................"""
CRATE = """
................ ................ ................ ..kkkkkkkkkkkk..
.kxxyxxxxxxyxxk. .kxxyxxxxxxyxxk. .kxxyxxxxxxyxxk. .kwwywwwwwwywwk.
.kkkkkkeekkkkkk. .kwwywwyywwywwk. .kxxyxxkkxxyxxk. .kwwywwwwwwywwk.
.kwwywwwwwwywwk. .kkkkkkkkkkkkkk_ ..______________ ................"""
HOUND = """
................ ................ ................ ..........k..k..
.k...o.o.okmkmk. kok.kokokokmmmmk kmkkmmmmmmmmemek .kmmmommommmmmmk
..kmmmoommmdkkk. ..kdmmmmmmmdk... ..kdddddddddk... """
LEGS = (
    "..kdkkdkkkdkdk.. ..kdk.kk.kdkkk.. ..kk______kk__.. ................ ................",
    "..kddkkkkkddk... ...kddk..kddk... ..__kk____kk__.. ................ ................",
)


def drawn(rows: str) -> Callable[[int, int], str]:
    lines = rows.split()
    return lambda x, y: lines[y][x]


def floor(x: int, y: int) -> str:
    if x % 8 == 7 or y % 8 == 7:
        return "g"
    return "i" if y % 8 == 0 or (5 * x + 11 * y + x * y) % 17 == 0 else "h"


def wall_top(x: int, y: int) -> str:
    return "k" if y % 8 == 7 or (x + 4 * (y // 8)) % 8 == 7 else "d"


def wall_face(x: int, y: int) -> str:
    if y < 4:
        return "dmmk"[y]
    if y % 4 == 3 or (x + 4 * (y // 4)) % 8 == 7:
        return "d"
    return "tsr"[y % 4] if y < 12 else "srr"[y % 4]


def stairs(x: int, y: int) -> str:
    if x in (0, 15) or y in (0, 15):
        return "k"
    return "j" if x in (1, 14) else "kkgkgikijgjljll"[y]


def cellar_tiles() -> Image:
    tiles = [floor, wall_top, wall_face, drawn(SCONCE), drawn(CRATE), stairs, *(drawn(HOUND + legs) for legs in LEGS)]
    image = Image(16 * len(tiles), 16)
    for x, y in ((x, y) for x in range(image.width) for y in range(16)):
        red, green, blue, alpha = bytes.fromhex(PALETTE[tiles[x // 16](x % 16, y)].ljust(8, "f"))
        image.pixels[x, y] = (red / 255, green / 255, blue / 255, alpha / 255)
    return image
