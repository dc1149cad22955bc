//! The outputs of a render graph that place its shape.

use fwc_runtime::effects::format::Facing;
use fwc_schemas::effects::graph::NodeInput;

use super::checker::Checker;
use super::codes::{CONFLICTING_INPUTS, MISSING_INPUT, WRONG_GRAPH};
use super::emitter::components;
use super::nodes::{GraphContext, SocketType, Value};
use super::{Geometry, RenderSource};
use crate::effects::ir::{Float, Id, Input, Matrix, Op, Output, Program, Rate, Space, Vector};

/// Everything is in the frame that the particle is simulated in.
pub(super) struct Placement<'a> {
    geometry: Geometry,
    /// The particle's own.
    position: Vector<'a>,
    center: Vector<'a>,
    /// From the particle to the far end of a beam, or to the far edge of a two-point band.
    span: Option<Vector<'a>>,
    orientation: Option<Matrix<'a>>,
    facing: Option<Vector<'a>>,
    roll: Float<'a>,
    size: Vector<'a>,
    vertex: Option<Vector<'a>>,
}

impl<'a> Placement<'a> {
    /// `stored_span` is there if the spawn graph has an `end`.
    pub(super) fn new<'s>(
        look: &RenderSource<'s>,
        position: Vector<'a>,
        stored_span: Option<Vector<'a>>,
        checker: &mut Checker<'_, 's, 'a>,
    ) -> Self {
        let (graph, geometry, ir) = (look.graph, look.geometry, checker.context.ir);
        checker.context.drawn_at = Some(position);
        let mut output = |name, input, kind| placing_output(name, input, kind, look, checker);
        let transform = output("transform", &graph.transform, SocketType::Mat4).matrix();
        let center = output("position", &graph.position, SocketType::Vec3).numbers();
        let end = output("end", &graph.end, SocketType::Vec3).numbers();

        let center = center.or(transform.as_ref().map(Matrix::translation)).unwrap_or(position);
        let stored_span = stored_span.filter(|_| matches!(geometry, Geometry::Ribbon | Geometry::Beam));
        let span_to = |end: Vector<'a>| end.zip(position, |end, start| end.offset_from(start).unwrap_or(end - start));
        let span = end.map(span_to).or(stored_span);
        checker.context.drawn_at = Some(span.map_or(center, |span| center + shift(geometry, span)));

        let mut output = |name, input, kind| placing_output(name, input, kind, look, checker);
        let orientation = output("orientation", &graph.orientation, SocketType::Mat3).matrix();
        let roll = output("roll", &graph.roll, SocketType::Float).numbers().map_or(ir.float(0.0), |roll| roll[0]);
        let size = output("size", &graph.size, SocketType::Size).numbers().unwrap_or(ir.numbers(&[1.0; 3]));
        let vertex = output("vertex", &graph.vertex, SocketType::Vec3).numbers();
        let facing = output("facing", &graph.facing, SocketType::Vec3).numbers();
        check_conflicts(look, stored_span.is_some(), checker);
        Self {
            geometry,
            position,
            center,
            span,
            orientation: orientation.or(transform.as_ref().map(Matrix::linear)),
            facing,
            roll,
            size,
            vertex,
        }
    }

    /// The width of a ribbon or trail that is stretched between two points.
    fn band(&self) -> Option<Vector<'a>> {
        self.span.filter(|_| self.geometry != Geometry::Beam)
    }

    /// From `center` to the shape's middle line.
    fn shift(&self) -> Vector<'a> {
        self.span.map_or(self.position.ir().vector(&[0.0; 3]), |span| shift(self.geometry, span))
    }

    pub(super) fn facing(&self) -> Facing {
        match self.facing {
            Some(_) => Facing::Direction,
            None if self.geometry.is_strip() && (self.orientation.is_some() || self.band().is_some()) => Facing::Fixed,
            None => Facing::Camera,
        }
    }

    /// Whether the shape is drawn anywhere but at its particle.
    pub(super) fn moves_center(&self) -> bool {
        self.span.is_some() || self.center.iter().zip(self.position.iter()).any(|(a, b)| a.id() != b.id())
    }

    pub(super) fn keeps_shape(&self) -> bool {
        self.vertex.is_none()
    }

    /// A beam's `StripDistance`. The shader measures other strips itself.
    pub(super) fn beam_distance(&self) -> Option<Float<'a>> {
        (self.geometry == Geometry::Beam)
            .then(|| self.span.map(|span| span.length() * span.ir().input(Input::Along)))?
    }

    pub(super) fn in_world(&self, context: &GraphContext<'a>) -> Vec<(Output, Id)> {
        let (ir, is_strip) = (context.ir, self.geometry.is_strip());
        let to_world = context.graph_to_world();
        let turn = match (self.band(), self.facing) {
            (Some(band), _) => Matrix::of(&[ir.vector(&[0.0; 3]), band, ir.vector(&[0.0; 3])]),
            (None, Some(facing)) => Matrix::of(&[ir.vector(&[0.0; 3]), ir.vector(&[0.0; 3]), facing.normalize()]),
            (None, None) => self.orientation.clone().unwrap_or_else(|| Matrix::identity(ir)),
        };
        let size = self.size * self.band().map_or(ir.input(Input::EmitterScale), |band| to_world.apply(band).length());
        // A strip rolls about its length, which only its shader knows.
        let roll = if is_strip { ir.float(0.0) } else { self.roll };
        let sized = |turn: &Matrix<'a>, size| turn.rolled(roll).times(&Matrix::diagonal(size));
        let basis = match context.space {
            _ if self.orientation.is_none() && self.geometry == Geometry::Quad => {
                sized(&context.camera().linear(), size)
            }
            Space::World if self.band().is_none() => sized(&turn, size),
            _ => to_world.linear().times(&sized(&turn, self.size)),
        };
        let mut outputs = components(Output::Center, to_world.apply_to_point(self.center + self.shift()));
        outputs.extend(basis_outputs(&basis));
        outputs.extend(components(Output::Size, size));
        outputs.extend(components(Output::Vertex, self.vertex.unwrap_or_else(|| ir.input3(Input::VertexPosition))));
        if is_strip && self.roll.constant() != Some(0.0) {
            outputs.push((Output::Roll, self.roll.radians().id()));
        }
        outputs
    }

    pub(super) fn outline(&self, space: Space) -> Option<Program> {
        let ir = self.position.ir();
        // With its numbers as constants, the position times 1 is seen to be the position.
        let as_constant = |id, op| match op {
            Op::Number(..) => Some(ir.float(Float::new(ir, id).known()?).id()),
            _ => None,
        };
        let center = ir.substitute(&[0, 1, 2].map(|axis| self.center[axis].id()), as_constant);
        let offset = |axis: usize| {
            let center = Float::new(ir, center[axis]);
            center.offset_from(self.position[axis]).or((space == Space::Local).then_some(center))
        };
        let mut outputs = components(Output::Center, Vector::of(&[offset(0)?, offset(1)?, offset(2)?]) + self.shift());
        outputs.extend(components(Output::Size, self.band().map_or(self.size, |band| self.size * band.length())));
        outputs.extend(self.orientation.iter().flat_map(basis_outputs));
        outputs.extend(self.vertex.into_iter().flat_map(|vertex| components(Output::Vertex, vertex)));
        Some(ir.finish(outputs).folded())
    }
}

/// The part of a span that leads to the strip's middle line.
fn shift(geometry: Geometry, span: Vector<'_>) -> Vector<'_> {
    span * if geometry == Geometry::Beam { span.ir().input(Input::Along) } else { span.ir().float(0.5) }
}

fn basis_outputs(basis: &Matrix<'_>) -> Vec<(Output, Id)> {
    (0..9).map(|cell| (Output::Basis(cell as u8), basis.columns[cell / 3][cell % 3].id())).collect()
}

fn placing_output<'s, 'a>(
    name: &'s str,
    input: &'s Option<NodeInput>,
    kind: SocketType,
    look: &RenderSource<'s>,
    checker: &mut Checker<'_, 's, 'a>,
) -> Value<'a> {
    let ir = checker.context.ir;
    let value = checker.output(name, input.as_ref(), kind).unwrap_or(Value::Unknown);
    let vectors = value.matrix().map_or_else(|| value.numbers().into_iter().collect(), |matrix| matrix.columns);
    if vectors.iter().any(|vector| vector.iter().any(|part| ir.rate(part.id()) == Rate::Fragment)) {
        checker
            .error(WRONG_GRAPH, look.at.field(name), format!("`{name}` places the shape, so it cannot depend on the pixel being drawn"))
            .help("light, normals, Fresnel, DepthFade, SceneColor and WorldPosition can feed only the colour and the thresholds");
    }
    value
}

fn check_conflicts<'s>(look: &RenderSource<'s>, has_stored_span: bool, checker: &mut Checker<'_, 's, '_>) {
    let (at, geometry) = (look.at, look.geometry);
    let is_written = |name: &str| at.field(name).is_written();
    for name in ["position", "orientation"].into_iter().filter(|name| is_written(name) && is_written("transform")) {
        checker
            .error(CONFLICTING_INPUTS, at.field(name).key(), format!("`transform` already gives the {name}"))
            .also(at.field("transform").key(), "the transform");
    }
    if !geometry.is_strip() {
        for name in ["end", "facing"].into_iter().filter(|name| is_written(name)) {
            checker.error(
                CONFLICTING_INPUTS,
                at.field(name).key(),
                format!("only a beam, a ribbon or a trail has `{name}`"),
            );
        }
        return;
    }

    let has_end = has_stored_span || is_written("end");
    if has_stored_span && is_written("end") {
        checker.error(CONFLICTING_INPUTS, at.field("end").key(), "the spawn graph already gives the `end`");
    } else if geometry == Geometry::Beam && !has_end {
        checker
            .error(MISSING_INPUT, at.key(), "a beam needs an `end`")
            .help("give one in the spawn graph to fix it at birth, or in the render graph to let it move");
    }
    let mut turning = (has_end && geometry != Geometry::Beam).then_some("end");
    for name in ["transform", "orientation", "facing"].into_iter().filter(|name| is_written(name)) {
        match turning {
            Some("transform") if name == "orientation" => {}
            Some(first) => {
                checker.error(
                    CONFLICTING_INPUTS,
                    at.field(name).key(),
                    format!("`{first}` already says which way this strip faces"),
                );
            }
            None => turning = Some(name),
        }
    }
}
