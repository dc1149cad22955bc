//! Outlines and handles for the selected part: where it stands, its shapes, its forces and its bounds.

mod pen;

use eframe::egui::{Color32, Id};
use fwc_runtime::effects::format::{EffectRecord, KeyRecord};
use glam::{Affine3A, EulerRot, Quat, Vec3};

pub use self::pen::Pen;
use self::pen::{sides, vector};
use crate::edit::Edit;
use crate::graph::{self, Call, Port, Scope, Slot};
use crate::parts;
use crate::tree::{Literal, Step, Tree, field, joined, key, number, numbers, tuple};

const SHAPE: Color32 = Color32::from_rgba_premultiplied(70, 160, 200, 200);
const LAUNCH: Color32 = Color32::from_rgba_premultiplied(190, 170, 80, 200);
const FORCE: Color32 = Color32::from_rgba_premultiplied(160, 110, 200, 200);
const SOLID: Color32 = Color32::from_rgba_premultiplied(80, 170, 110, 200);
const BOUNDS: Color32 = Color32::from_rgba_premultiplied(110, 110, 110, 110);

/// What the preview knows of the effect.
pub struct Played<'a> {
    pub record: &'a EffectRecord,
    /// Seconds into its timeline.
    pub time: f64,
    pub shows_bounds: bool,
}

/// `pen` is at the effect's root.
pub fn show(pen: Pen, world: Pen, edit: &mut Edit, played: Option<Played>) {
    let (effect, selection) = (&edit.definition.value, edit.selection.clone());
    // A key of a position track is moved as a part is.
    if let [.., Step::Variant(track), _, _] = &selection[..]
        && track == "Position"
        && let Some(moved) = triple(effect.at(&selection).and_then(|key| key.get("value")))
            .and_then(|at| pen.axes(Id::unique("key"), "key", at))
    {
        edit.value.put(&joined(&selection, [field("value")]), tuple(&moved));
    }
    let Some((group, name)) = parts::at(&selection) else { return };
    let path = [field(group), key(name)];
    let Some(part) = effect.at(&path) else { return };
    let index = played.as_ref().and_then(|played| played.record.parts.iter().position(|part| part.name == name));

    let position = triple(part.get("position")).unwrap_or_default();
    let [x, y, z] = vector(triple(part.get("rotation")).unwrap_or_default()).to_array().map(f32::to_radians);
    let scale = Vec3::splat(part.number("scale").unwrap_or(1.0) as f32);
    let mut frame =
        Affine3A::from_scale_rotation_translation(scale, Quat::from_euler(EulerRot::YXZ, y, x, z), vector(position));
    let mut is_tracked = false;
    if let (Some(Played { record, time, .. }), Some(index)) = (&played, index) {
        // Only the build knows where a track or a model's node puts it.
        let built = &record.parts[index];
        is_tracked = built.position.len() > 1;
        if is_tracked
            || built.rotation.len() > 1
            || built.scale.len() > 1
            || part.get("attachment").or(effect.get("attachment")).is_some()
        {
            let [position, rotation, scale] =
                [&built.position, &built.rotation, &built.scale].map(|keys| key_at(keys, *time));
            let rotation = Quat::from_vec4(rotation).normalize();
            frame = Affine3A::from_scale_rotation_translation(Vec3::splat(scale.x), rotation, position.truncate());
        }
    }
    let local = pen.within(frame);
    if let (Some(Played { record, shows_bounds: true, .. }), Some(index)) = (&played, index) {
        let of_emitter = record.emitters.get(index).into_iter().flat_map(|emitter| &emitter.looks);
        let of_mesh =
            index.checked_sub(record.emitters.len()).and_then(|mesh| record.meshes.get(mesh)).map(|mesh| &mesh.look);
        if let Some(radius) = of_emitter.chain(of_mesh).filter_map(|look| look.radius).reduce(f32::max) {
            pen.colored(BOUNDS).sphere(Vec3::ZERO, radius);
        }
    }
    if let (Some(range), "lights") = (part.number("range"), group) {
        let pen = local.colored(LAUNCH);
        pen.colored(LAUNCH.gamma_multiply(0.5)).sphere(Vec3::ZERO, range as f32);
        if let Some(range) = pen.slide(Id::unique("range"), "range", Vec3::X * range as f32, Vec3::X, range, 4.0) {
            edit.value.put(&joined(&path, [field("range")]), number(range.max(0.01)));
        }
    }
    for stage in ["spawn", "update"].into_iter().filter(|stage| part.get(stage).is_some()) {
        let graph_path = joined(&path, [field(stage)]);
        let Some(scope) = Scope::new(edit.library, effect, &graph_path) else { continue };
        let space = if stage == "spawn" || part.word("space") == Some("Local") { local } else { world };
        let emitter = space.frame.inverse().transform_point3(local.frame.translation.into());
        scope.walk(&mut |address, input| {
            let Some(call) = input.value.as_ref().filter(|_| input.port.takes_wires()).and_then(|it| scope.call(it))
            else {
                return;
            };
            let mut node = NodeGizmo { call, pen: space, id: Id::unique((stage, address)), emitter, change: None };
            node.draw();
            if let (Some((socket, value)), Some(graph)) = (node.change, edit.value.at_mut(&graph_path)) {
                graph::set(graph, &[address, &[Slot::Socket(socket)]].concat(), Some(value));
            }
        });
    }
    let origin = pen.within(Affine3A::from_translation(Vec3::from(frame.translation) - vector(position)));
    if !is_tracked && let Some(moved) = origin.axes(Id::unique("part"), name, position) {
        edit.value.put(&joined(&path, [field("position")]), tuple(&moved));
    }
}

fn triple(value: Option<&Literal>) -> Option<[f64; 3]> {
    match value?.as_numbers()?[..] {
        [all] => Some([all; 3]),
        [x, y, z] => Some([x, y, z]),
        _ => None,
    }
}

/// Between keys it goes straight, whatever their ease, which is near enough for an outline.
fn key_at(keys: &[KeyRecord], time: f64) -> glam::Vec4 {
    let time = (time * 1e6) as u64;
    let next = keys.partition_point(|key| key.time < time).min(keys.len() - 1);
    let (from, to) = (keys[next.saturating_sub(1)], keys[next]);
    let share = time.saturating_sub(from.time) as f32 / (to.time - from.time).max(1) as f32;
    glam::Vec4::from(from.value).lerp(to.value.into(), share.min(1.0))
}

/// One node's outline. An input that is a plain value gets a handle.
struct NodeGizmo<'a> {
    call: Call,
    pen: Pen<'a>,
    id: Id,
    /// Where the emitter is, in the pen's space.
    emitter: Vec3,
    /// The socket that was dragged, and its new value.
    change: Option<(usize, Literal)>,
}

impl NodeGizmo<'_> {
    fn draw(&mut self) -> Option<()> {
        let name = self.call.node.name;
        self.pen.color = match name {
            "ConeBurst" | "Directed" => LAUNCH,
            "Gravity" | "Wind" | "PointForce" | "Vortex" | "PullToSphere" => FORCE,
            _ if name.starts_with("Collide") || name.starts_with("In") || name == "BehindPlane" => SOLID,
            _ => SHAPE,
        };
        let (pen, reach) = (self.pen, 110.0 * self.pen.point_size());
        let axis = ["axis", "normal", "direction"]
            .iter()
            .find_map(|it| self.vector(it))
            .unwrap_or(Vec3::Y)
            .normalize_or(Vec3::Y);
        // Handles go on the side away from the arrow that moves the part.
        let (across, along) = sides(-axis);
        match name {
            "Sphere" | "CollideSphere" | "InSphere" | "PullToSphere" => {
                let centre = self.centre("center")?;
                pen.sphere(centre, self.length("radius", centre, Vec3::NEG_X)?);
            }
            "Box" | "CollideBox" | "InBox" => {
                let (centre, (socket, share)) =
                    (self.centre("center")?, if name == "Box" { ("size", 0.5) } else { ("half_extents", 1.0) });
                pen.cuboid(centre, self.extents(socket, centre, share)? * share);
            }
            "Disc" => {
                let centre = self.centre("center")?;
                pen.circle(centre, axis, self.length("outer", centre, across)?);
                if self.call.input("inner").is_some() {
                    pen.circle(centre, axis, self.length("inner", centre, -across)?);
                }
            }
            "Cylinder" => {
                let centre = self.centre("center")?;
                let (radius, half) =
                    (self.length("radius", centre, across)?, axis * self.length("length", centre, axis / 2.0)? / 2.0);
                pen.tube(axis, [(centre - half, radius), (centre + half, radius)]);
            }
            "Cone" => {
                let centre = self.centre("center")?;
                let (radius, height) = (self.length("radius", centre, across)?, self.length("height", centre, axis)?);
                pen.tube(axis, [(centre, radius), (centre + axis * height, 0.0)]);
            }
            "Torus" => {
                let centre = self.centre("center")?;
                let major = self.length("major", centre, across)?;
                let minor = self.length("minor", centre - across * major, -across)?;
                [major - minor, major + minor].into_iter().for_each(|radius| pen.circle(centre, axis, radius));
                for side in [across, along, -across, -along] {
                    pen.circle(centre + side * major, side.cross(axis), minor);
                }
            }
            "Line" => pen.path([self.place("a")?, self.place("b")?]),
            "ConeBurst" => {
                let angle = self.vector("angle")?.x;
                let (sin, cos) = angle.to_radians().sin_cos();
                pen.tube(axis, [(Vec3::ZERO, 0.0), (axis * cos * reach, sin * reach)]);
                self.slide(
                    "angle",
                    (axis * cos + across * sin) * reach,
                    (across * cos - axis * sin) * reach * 1f32.to_radians(),
                );
            }
            "Directed" => pen.arrow(Vec3::ZERO, axis * reach),
            "Gravity" => self.arrow("acceleration", reach / 9.81)?,
            "Wind" => self.arrow("air", reach / 2.0)?,
            "PointForce" => {
                let (centre, is_pulling) =
                    (self.place("center")?, self.vector("strength").is_none_or(|it| it.x >= 0.0));
                for way in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
                    let [from, to] =
                        if is_pulling { [0.4, 0.12] } else { [0.12, 0.4] }.map(|share| centre + way * reach * share);
                    pen.arrow(from, to);
                }
            }
            "Vortex" => {
                let (centre, turn) = (self.centre("center")?, self.vector("strength").map_or(1.0, |it| it.x.signum()));
                pen.path([centre - axis * reach / 2.0, centre + axis * reach]);
                pen.circle(centre, axis, reach * 0.7);
                for side in [across, -across] {
                    let at = centre + side * reach * 0.7;
                    pen.arrow(at, at + axis.cross(side) * turn * reach * 0.3);
                }
            }
            "CollidePlane" | "BehindPlane" => {
                let point = self.centre("point")?;
                let corners = [across + along, across - along, -across - along, along - across, across + along];
                pen.path(corners.map(|corner| point + corner * reach * 1.5));
            }
            _ => {}
        }
        Some(())
    }

    /// An input's socket, its port and its value or default.
    fn input(&self, name: &str) -> Option<(usize, Port, Literal)> {
        let index = self.call.node.socket(name)?;
        let port = Port::of_socket(self.call.socket(index));
        let value = self.call.inputs[index].clone().or(port.default.clone())?;
        Some((index, port, value))
    }

    /// A plain input, or the most that a random one can be.
    fn vector(&self, name: &str) -> Option<Vec3> {
        let (.., value) = self.input(name)?;
        match Call::read(&value) {
            Some(call) if call.node.name == "EmitterPosition" => Some(self.emitter),
            Some(call) if call.node.name == "Random" => triple(call.input("max")).map(vector),
            _ => triple(Some(&value)).map(vector),
        }
    }

    fn slide(&mut self, name: &str, at: Vec3, per_unit: Vec3) -> Option<()> {
        let (socket, port, value) = self.input(name)?;
        let label = format!("{} {name}", self.call.node.name);
        let moved = self.pen.slide(self.id.with(name), &label, at, per_unit, value.as_number()?, 4.0)?;
        self.change = Some((socket, number(moved.clamp(port.range[0], port.range[1]))));
        Some(())
    }

    fn length(&mut self, name: &str, origin: Vec3, per_unit: Vec3) -> Option<f32> {
        let length = self.vector(name)?.x;
        self.slide(name, origin + per_unit * length, per_unit);
        Some(length)
    }

    fn extents(&mut self, name: &str, centre: Vec3, share: f32) -> Option<Vec3> {
        let (socket, _, value) = self.input(name)?;
        for (index, mut sides) in triple(Some(&value)).into_iter().flat_map(|sides| [sides; 3]).enumerate() {
            let (per_unit, label) =
                (Vec3::AXES[index] * share, format!("{} {name} {}", self.call.node.name, ["x", "y", "z"][index]));
            if let Some(moved) = self.pen.slide(
                self.id.with(index),
                &label,
                centre + per_unit * sides[index] as f32,
                per_unit,
                sides[index],
                4.0,
            ) {
                sides[index] = moved.max(0.0);
                self.change = Some((socket, numbers(&sides)));
            }
        }
        self.vector(name)
    }

    fn drag(&mut self, name: &str, origin: Vec3, scale: f32) -> Option<()> {
        let (socket, _, value) = self.input(name)?;
        let label = format!("{} {name}", self.call.node.name);
        let moved = self.pen.point(self.id.with(name), &label, origin, scale, triple(Some(&value))?)?;
        self.change = Some((socket, numbers(&moved)));
        Some(())
    }

    fn place(&mut self, name: &str) -> Option<Vec3> {
        self.drag(name, Vec3::ZERO, 1.0);
        self.vector(name)
    }

    /// One that is left at the origin has no handle, which would only be in the way of the part's own.
    fn centre(&mut self, name: &str) -> Option<Vec3> {
        if self.call.input(name).is_some() { self.place(name) } else { self.vector(name) }
    }

    fn arrow(&mut self, name: &str, scale: f32) -> Option<()> {
        self.pen.arrow(self.emitter, self.emitter + self.vector(name)? * scale);
        self.drag(name, self.emitter, scale)
    }
}
