//! Textures, their coordinates and flipbooks.

use std::f32::consts::TAU;

use super::definition::{NodeBuilder, Socket, UV, float, node, socket};
use super::{Argument, Call, Fallback, Family, SocketType, Stage};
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

fn drawn(name: &'static str, about: &'static str) -> NodeBuilder {
    node(name, about).only(Stage::Render)
}

pub(super) fn family() -> Family {
    let nodes = vec![
        drawn("Texture", "A texture's linear colour.")
            .takes(&TEXTURE)
            .vector(SocketType::Color, |c| sample(c, c.vector("uv"))),
        drawn("AnimatedTexture", "Plays a flipbook texture, fading each cell into the next.")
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
        node("RotateUv", "Turns the picture anticlockwise.").takes(&[float("angle", "Degrees."), PIVOT, UV]).vector(
            SocketType::Vec2,
            |c| {
                let (offset, angle) = (c.vector("uv") - c.vector("center"), c.float("angle").radians());
                offset * angle.cos() + Vector::of(&[-offset[1], offset[0]]) * angle.sin() + c.vector("center")
            },
        ),
        node("TileUv", "Repeats and shifts the picture. The texture's own wrap mode says what lies past its edges.")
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
    Family { title: "Textures", about: "A render graph may sample up to 8 textures.", nodes }
}

fn sample<'a>(c: &Call<'_, 'a>, uv: Vector<'a>) -> Vector<'a> {
    let Some(Argument::Texture(texture)) = c.all("id").next() else {
        return c.ir.vector(&[1.0; 4]);
    };
    let Some(rectangle) = texture.region else {
        return c.ir.sample(texture.slot, uv);
    };
    // Held inside the region, so that a turned or tiled picture never shows its neighbours.
    c.ir.sample(texture.slot, uv.map(Float::saturate) * c.ir.vector(&rectangle[2..]) + c.ir.vector(&rectangle[..2]))
}

fn flipbook<'a>(c: &Call<'_, 'a>) -> (Vector<'a>, Vector<'a>, Float<'a>) {
    let (columns, rows) = (c.whole("columns") as f32, c.whole("rows") as f32);
    let (cells, looping) = (columns * rows, c.flag("looping"));
    let frame = if looping { c.float("progress").fract() } else { c.float("progress").saturate() } * cells;
    let cell = frame.floor().min(cells - 1.0);
    let next = cell.less(cells - 1.0).select(cell + 1.0, if looping { 0.0 } else { cells - 1.0 });
    let in_sheet = |cell: Float<'a>| {
        let row = ((cell + 0.5) * columns.recip()).floor();
        (c.vector("uv") + Vector::of(&[cell - row * columns, row])) * c.ir.vector(&[columns.recip(), rows.recip()])
    };
    (in_sheet(cell), in_sheet(next), (frame - cell).within(0.0, 1.0))
}
