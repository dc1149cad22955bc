//! Textures, their coordinates and flipbooks.

use std::f32::consts::TAU;

use fwc_runtime::assets::format::WrapRecord;

use super::definition::{Socket, UV, float, node, socket};
use super::{Argument, Call, Fallback, Family, SocketType, Stage, Value};
use crate::diagnostics::codes::OUT_OF_RANGE;
use crate::effects::ir::Query;
use crate::effects::ir::{Float, Vector};

const TEXTURE: [Socket; 3] = [
    socket("id", SocketType::Texture, "The texture."),
    socket("region", SocketType::Name, "One of its named atlas regions, to use in place of the whole.").optional(),
    UV,
];
const PIVOT: Socket = socket("center", SocketType::Vec2, "The point to turn about.").or(&[0.5, 0.5]);
const FLIPBOOK: [Socket; 4] = [
    socket("columns", SocketType::Whole(1, 256), "Cells across."),
    socket("rows", SocketType::Whole(1, 256), "Cells down. Cells play row by row, from the top left."),
    float("progress", "0 to 1 plays every cell once.").or_node("LifeRatio"),
    socket(
        "looping",
        SocketType::Flag,
        "Whether to loop, blending the last cell into the first. Otherwise it stops on the last cell.",
    )
    .falling_back(Fallback::Flag(true)),
];

const DIGITS: [Socket; 3] = [
    float("value", "It is rounded to a whole number, of at most seven digits. Halves go up."),
    socket("columns", SocketType::Whole(1, 256), "Cells across.").or(&[10.0]),
    socket("rows", SocketType::Whole(1, 256), "Cells down.").or(&[1.0]),
];

pub(super) fn family() -> Family {
    let nodes = vec![
        node("Texture", "A texture's linear colour. A spawn or update graph reads the full-size image, and must give a `uv`.")
            .takes(&TEXTURE)
            .vector(SocketType::Color, |c| sample(c, c.vector("uv"))),
        node("AnimatedTexture", "Plays a flipbook texture, fading each cell into the next.")
            .takes(&TEXTURE[..1])
            .takes(&FLIPBOOK)
            .takes(&TEXTURE[1..])
            .vector(SocketType::Color, |c| {
                let (uv, next_uv, blend) = flipbook(c);
                sample(c, uv).mix(sample(c, next_uv), blend)
            }),
        node(
            "Flipbook",
            "The coordinates in a sheet of the current cell and the next, and how far to blend between them.",
        )
        .takes(&FLIPBOOK)
        .takes(&[UV])
        .outputs([("uv", SocketType::Vec2), ("next_uv", SocketType::Vec2), ("blend", SocketType::Float)], |c| {
            let (uv, next_uv, blend) = flipbook(c);
            [uv.into(), next_uv.into(), blend.into()]
        }),
        node("Glyph", "One cell of a sheet, such as a letter or an icon.")
            .takes(&TEXTURE[..1])
            .takes(&FLIPBOOK[..2])
            .takes(&[float("index", "The cell, from 0.")])
            .takes(&TEXTURE[1..])
            .vector(SocketType::Color, glyph),
        node("Number", "A whole number, written across the shape from a sheet whose cells are 0 to 9 and then, optionally, a minus sign. Multiply the shape's width by `count`, the number of characters.")
            .only(Stage::Render)
            .takes(&TEXTURE[..1])
            .takes(&DIGITS)
            .takes(&TEXTURE[1..])
            .outputs([("color", SocketType::Color), ("count", SocketType::Float)], number),
        node("SceneColor", "The scene behind the pixel, for heat haze and shockwaves. It is transparent if the game gives no `View::scene_color`.")
            .only(Stage::Render)
            .takes(&[socket("offset", SocketType::Vec2, "How far right and up to look, in metres at the particle.").or(&[0.0, 0.0])])
            .vector(SocketType::Color, |c| c.ir.query(Query::SceneColor, c.vector("offset").extend(0.0))),
        node("RotateUv", "Turns the picture anticlockwise.").takes(&[float("angle", "Degrees."), PIVOT, UV]).vector(
            SocketType::Vec2,
            |c| {
                let (offset, angle) = (c.vector("uv") - c.vector("center"), c.float("angle").radians());
                offset * angle.cos() + Vector::of(&[-offset[1], offset[0]]) * angle.sin() + c.vector("center")
            },
        ),
        node("TileUv", "Repeats and shifts the picture. The texture's wrap mode says what lies past its edges, or its region's.")
            .takes(&[
                socket("tiles", SocketType::Vec2, "Repeats across and down.").or(&[1.0, 1.0]),
                socket("offset", SocketType::Vec2, "Added afterwards.").or(&[0.0, 0.0]),
                UV,
            ])
            .vector(SocketType::Vec2, |c| c.vector("uv") * c.vector("tiles") + c.vector("offset")),
        node("PanUv", "Scrolls the picture.")
            .takes(&[socket("speed", SocketType::Vec2, "Added each second."), float("time", "Seconds.").or_node("Time"), UV])
            .vector(SocketType::Vec2, |c| c.vector("uv") + c.vector("speed") * c.float("time")),
        node("PolarUv", "Polar coordinates. u is the angle around the centre, from 0 to 1. v is the distance from the centre, and is 1 at the middle of an edge.")
            .takes(&[PIVOT, UV])
            .vector(SocketType::Vec2, |c| {
                let offset = c.vector("uv") - c.vector("center");
                Vector::of(&[offset[1].atan2(offset[0]) * TAU.recip() + 0.5, offset.length() * 2.0])
            }),
    ];
    Family {
        title: "Textures",
        about: "A render graph may sample up to 8 textures, and an emitter's spawn and update graphs 4 between them.",
        nodes,
    }
}

/// Past the edges of a region, the texture's wrap mode applies to the region.
fn sample<'a>(c: &Call<'_, 'a>, uv: Vector<'a>) -> Vector<'a> {
    let Some(Argument::Texture(texture)) = c.all("id").next() else {
        return c.ir.vector(&[1.0; 4]);
    };
    let info = &c.context.textures[usize::from(texture.slot)];
    let (mut uv, mut bounds) = (uv, c.context.cells.get(&[uv[0].id(), uv[1].id()]).copied());
    if let Some(region) = texture.region {
        let wrapped = match (bounds, info.wrap) {
            (None, WrapRecord::Repeat) => uv.map(Float::fract),
            (None, WrapRecord::Mirror) => uv.map(|part| 1.0 - ((part * 0.5).fract() * 2.0 - 1.0).abs()),
            _ => uv,
        };
        let scale = Vector::of(&[region[2], region[3], region[2], region[3]]);
        let offset = region.to_width(2).extend(0.0).extend(0.0);
        uv = wrapped * scale.to_width(2) + offset.to_width(2);
        bounds = Some(bounds.unwrap_or(c.ir.vector(&[0.0, 0.0, 1.0, 1.0])) * scale + offset);
    }
    if info.blur != [0.0; 2] {
        let [u, v] = info.blur;
        bounds = bounds.map(|bounds| bounds + c.ir.numbers(&[u, v, -2.0 * u, -2.0 * v]));
    }
    let [least, most] = info.range;
    let color = c.ir.sample(texture.slot, uv, bounds).map(|channel| channel.within(least, most));
    match info.channels {
        1 => Vector::from(color[0]).to_width(3).extend(1.0),
        // A compressed normal map has no Z.
        2 => {
            let [x, y] = [color[0], color[1]].map(|channel| channel * 2.0 - 1.0);
            color.to_width(2).extend((1.0 - x * x - y * y).max(0.0).sqrt() * 0.5 + 0.5).extend(1.0)
        }
        _ => color,
    }
}

/// The coordinates in the sheet of a point in one cell. A sample there reads nothing of the other cells.
fn in_cell<'a>(c: &mut Call<'_, 'a>, cell: Float<'a>, uv: Vector<'a>) -> Vector<'a> {
    let size = Vector::of(&[c.float("columns"), c.float("rows")]).map(|count| c.ir.float(1.0) / count);
    let row = ((cell + 0.5) * size[0]).floor();
    let place = Vector::of(&[cell - row * c.float("columns"), row]);
    let in_sheet = (uv + place) * size;
    if cell_count(c).known() != Some(1.0) {
        c.context.cells.insert([in_sheet[0].id(), in_sheet[1].id()], (place * size).extend(size[0]).extend(size[1]));
    }
    in_sheet
}

fn cell_count<'a>(c: &Call<'_, 'a>) -> Float<'a> {
    c.float("columns") * c.float("rows")
}

fn flipbook<'a>(c: &mut Call<'_, 'a>) -> (Vector<'a>, Vector<'a>, Float<'a>) {
    let (cells, looping, uv) = (cell_count(c), c.flag("looping"), c.vector("uv"));
    let frame = if looping { c.float("progress").fract() } else { c.float("progress").saturate() } * cells;
    let cell = frame.floor().min(cells - 1.0);
    let next = cell.less(cells - 1.0).select(cell + 1.0, if looping { c.ir.float(0.0) } else { cells - 1.0 });
    (in_cell(c, cell, uv), in_cell(c, next, uv), (frame - cell).within(0.0, 1.0))
}

fn glyph<'a>(c: &mut Call<'_, 'a>) -> Vector<'a> {
    let cell = (c.float("index") + 0.5).floor().clamp(0.0, cell_count(c) - 1.0);
    let uv = in_cell(c, cell, c.vector("uv"));
    sample(c, uv)
}

/// Halves go up. Adding a half first would itself round, where floats are 1 apart.
fn rounded(value: Float<'_>) -> Float<'_> {
    let below = value.floor();
    below + (value - below).less(0.5).select(0.0, 1.0)
}

fn number<'a>(c: &mut Call<'_, 'a>) -> [Value<'a>; 2] {
    const POWERS: [f32; 7] = [1e6, 1e5, 1e4, 1e3, 100.0, 10.0, 1.0];
    const MINUS: f32 = 10.0;
    if let Some(cells) = cell_count(c).known().filter(|&cells| cells < 10.0) {
        c.reject(OUT_OF_RANGE, "columns", format!("the digits need 10 cells, but this sheet has {cells}"));
    }
    let (value, uv) = (c.float("value"), c.vector("uv"));
    let whole = rounded(value.clamp(-9_999_999.0, 9_999_999.0)).abs();
    let has_minus = value.less(0.0) & whole.greater(0.0) & cell_count(c).greater(MINUS);
    let digits = POWERS[..6].iter().fold(c.ir.float(1.0), |digits, &power| digits + whole.less(power).select(0.0, 1.0));
    let count = digits + has_minus.select(1.0, 0.0);

    let across = uv[0] * count;
    let place = across.floor().clamp(0.0, count - 1.0);
    let from_right = count - 1.0 - place;
    let (mut rest, mut cell) = (whole, c.ir.float(0.0));
    for (exponent, power) in (0..POWERS.len()).rev().zip(POWERS) {
        // The quotient may be a hair off a whole number, but the remainder is exact.
        let guess = (rest * power.recip()).floor();
        let left = rest - guess * power;
        let digit = guess + left.less(0.0).select(-1.0, left.less(power).select(0.0, 1.0));
        rest = rest - digit * power;
        cell = from_right.less(exponent as f32 + 0.5).select(digit, cell);
    }
    let cell = from_right.less(digits - 0.5).select(cell, MINUS);
    let uv = in_cell(c, cell, Vector::of(&[across - place, uv[1]]));
    [sample(c, uv).into(), count.into()]
}
