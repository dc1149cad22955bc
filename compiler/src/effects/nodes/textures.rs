//! Textures, their coordinates and flipbooks.

use std::f32::consts::TAU;

use super::definition::{Draft, Socket, UV, float, node, socket};
use super::{Argument, Call, Fallback, Family, Kind, Stage};
use crate::effects::ir::{Float, Vector};

const TEXTURE: [Socket; 3] = [
    socket("id", Kind::Texture, "The texture."),
    socket("region", Kind::Name, "One of its named atlas regions, to use in place of the whole.").optional(),
    UV,
];
const PIVOT: Socket = socket("center", Kind::Vec2, "The point to turn about.").or(&[0.5, 0.5]);
const FLIPBOOK: [Socket; 4] = [
    socket("columns", Kind::Whole(1, 256), "Cells across."),
    socket("rows", Kind::Whole(1, 256), "Cells down. They are read like text, from the top left."),
    float("progress", "0 to 1 plays every cell once.").or_node("LifeRatio"),
    socket(
        "looping",
        Kind::Flag,
        "Whether the last cell blends into the first and play goes round. Otherwise it is held.",
    )
    .falling_back(Fallback::Flag(true)),
];

fn drawn(name: &'static str, about: &'static str) -> Draft {
    node(name, about).only(Stage::Render)
}

pub(super) fn family() -> Family {
    let nodes = vec![
        drawn("Texture", "A texture's linear colour.")
            .takes(&TEXTURE)
            .vector(Kind::Color, |c| sample(c, c.vector("uv"))),
        drawn("AnimatedTexture", "Plays a flipbook texture, fading each cell into the next.")
            .takes(&TEXTURE[..1])
            .takes(&FLIPBOOK)
            .takes(&TEXTURE[1..])
            .vector(Kind::Color, |c| {
                let (uv, next_uv, blend) = flipbook(c);
                sample(c, uv).mix(sample(c, next_uv), blend)
            }),
        node(
            "Flipbook",
            "The coordinates in a sheet of the current cell and the next, and how far to blend between them.",
        )
        .takes(&FLIPBOOK)
        .takes(&[UV])
        .outputs([("uv", Kind::Vec2), ("next_uv", Kind::Vec2), ("blend", Kind::Float)], |c| {
            let (uv, next_uv, blend) = flipbook(c);
            [uv.into(), next_uv.into(), blend.into()]
        }),
        node("RotateUv", "Turns the picture anticlockwise.").takes(&[float("angle", "Degrees."), PIVOT, UV]).vector(
            Kind::Vec2,
            |c| {
                let (offset, angle) = (c.vector("uv") - c.vector("center"), c.float("angle").radians());
                offset * angle.cos() + Vector::of(&[-offset[1], offset[0]]) * angle.sin() + c.vector("center")
            },
        ),
        node("TileUv", "Repeats and shifts the picture. The texture's own wrap mode says what lies past its edges.")
            .takes(&[
                socket("tiles", Kind::Vec2, "Repeats across and down.").or(&[1.0, 1.0]),
                socket("offset", Kind::Vec2, "Added afterwards.").or(&[0.0, 0.0]),
                UV,
            ])
            .vector(Kind::Vec2, |c| c.vector("uv") * c.vector("tiles") + c.vector("offset")),
        node("PanUv", "Scrolls the picture.")
            .takes(&[socket("speed", Kind::Vec2, "Added each second."), float("time", "Seconds.").or_node("Time"), UV])
            .vector(Kind::Vec2, |c| c.vector("uv") + c.vector("speed") * c.float("time")),
        node("PolarUv", "The share of a turn round the centre, and the distance from it: 1 at the middle of an edge.")
            .takes(&[PIVOT, UV])
            .vector(Kind::Vec2, |c| {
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
