//! Derives how long particles can live and how far they can get, by running their programs on ranges.

use super::front::Parameters;
use super::ir::{
    Attribute, Builder, EmitterPrograms, Float, Input, Interval, Op, Output, Program, RenderPrograms, Space,
};

/// A life is followed at a short and at the longest step, each for at most so many steps.
const STEPS: [(f32, usize); 2] = [(1.0 / 60.0, 240), (0.1, 60)];
/// Covers the step lengths that were not tried.
const MARGIN: f32 = 1.1;
/// Metres. A range that has grown past this says nothing.
const MAX_METRES: f32 = 1e9;

/// How far an emitter's particles can get, in metres, at a scale of 1 and any rotation.
///
/// The emitter's own velocity is taken as zero, and a particle that starts inside a collider may be
/// pushed farther.
#[derive(Clone, Debug)]
pub struct Reach {
    /// From the emitter's origin at the particle's birth to the particle.
    pub travel: f32,
    /// One for each look.
    pub extents: Vec<Extent>,
    /// The range of each attribute's floats over a life, for the emitters that inherit them.
    attributes: Vec<(String, Vec<Interval>)>,
}

/// The ranges of a particle's state at some time in its life.
#[derive(Clone)]
struct Moment<'a> {
    parameters: &'a Parameters,
    position: Interval,
    age: Interval,
    lifetime: Interval,
    dt: f32,
    attributes: Vec<Interval>,
}

impl<'a> Moment<'a> {
    fn any(parameters: &'a Parameters, lifetime: Interval) -> Self {
        Moment {
            parameters,
            position: Interval::ANY,
            age: Interval::new(0.0, lifetime.hi),
            lifetime,
            dt: 0.0,
            attributes: Vec::new(),
        }
    }

    fn input(&self, input: Input) -> Interval {
        use Input::*;
        match input {
            Position(_) => self.position,
            Age => self.age,
            Lifetime => self.lifetime,
            Dt => Interval::point(self.dt),
            Attribute(float) => self.attributes[usize::from(float)],
            Parameter(float) => self.parameters.range(float),
            Id => Interval::new(0.0, 16_777_216.0),
            Time => Interval::new(0.0, 3601.0),
            EmitterScale => Interval::point(1.0),
            EmitterVelocity(_) | EmitterSpin(_) => Interval::point(0.0),
            Uv(_) | Along | VertexColor(_) | Inherits(_) => Interval::new(0.0, 1.0),
            EmitterMatrix(0..9) | View(0..9) | InverseView(0..9) | VertexPosition(_) | VertexNormal(_) => {
                Interval::around_zero(1.0)
            }
            _ => Interval::ANY,
        }
    }
}

/// The greatest length of the vector made of the outputs that `pick` accepts.
fn length(ranges: &[(Output, Interval)], pick: impl Fn(Output) -> bool) -> f32 {
    ranges.iter().filter(|(output, _)| pick(*output)).map(|(_, range)| range.magnitude().powi(2)).sum::<f32>().sqrt()
}

fn largest(ranges: &[(Output, Interval)], pick: impl Fn(Output) -> bool) -> Option<f32> {
    ranges.iter().filter(|(output, _)| pick(*output)).map(|(_, range)| range.magnitude()).reduce(f32::max)
}

fn write_attributes(ranges: &[(Output, Interval)], attributes: &mut [Interval]) {
    for &(output, range) in ranges {
        if let Output::Attribute(float) = output {
            attributes[usize::from(float)] = range;
        }
    }
}

impl EmitterPrograms {
    /// The range of lifetimes in seconds, over the parameters' declared ranges. Its end is infinite
    /// when it cannot be derived. `parents` are the emitters whose reactions spawn this one.
    pub fn lifetime(&self, parameters: &Parameters, parents: &[&Reach]) -> Interval {
        let born = self.birth(parameters, parents);
        born.iter().find(|(output, _)| *output == Output::Lifetime).map_or(Interval::ANY, |&(_, range)| range)
    }

    /// The spawn program's ranges for an emitter at the origin.
    fn birth(&self, parameters: &Parameters, parents: &[&Reach]) -> Vec<(Output, Interval)> {
        let moment = Moment::any(parameters, Interval::ANY);
        let passed = |inherit: &Attribute, index: usize| {
            let ranges = parents.iter().flat_map(|parent| &parent.attributes).filter(|(name, _)| *name == inherit.name);
            ranges.filter_map(|(_, ranges)| ranges.get(index).copied()).reduce(Interval::union)
        };
        self.spawn.ranges(|input| match input {
            Input::EmitterMatrix(cell) => Interval::point(f32::from(cell % 4 == 0)),
            Input::BurstIndex => Interval::new(0.0, self.max_burst as f32 - 1.0),
            Input::BurstCount => Interval::new(1.0, self.max_burst as f32),
            Input::Inherits(index) => {
                Interval::new(0.0, passed(&self.inherits[usize::from(index)], 0).is_some().into())
            }
            Input::Inherited(float) => {
                let inherit = self.inherits.iter().find(|inherit| inherit.floats().contains(&float));
                inherit
                    .and_then(|inherit| passed(inherit, usize::from(float - inherit.offset)))
                    .unwrap_or(Interval::ANY)
            }
            _ => moment.input(input),
        })
    }

    /// Follows the ranges through a whole life. `travel` or an extent is infinite when it cannot be
    /// derived. `parents` are the emitters whose reactions spawn this one.
    pub fn reach(&self, parameters: &Parameters, parents: &[&Reach]) -> Reach {
        let born = self.birth(parameters, parents);
        let mut start = Moment::any(parameters, self.lifetime(parameters, parents));
        start.attributes = vec![Interval::ANY; self.attribute_floats];
        write_attributes(&born, &mut start.attributes);
        // The emitter may point any way, and a bounce may turn a particle any way.
        for velocity in self.attributes.iter().filter(|attribute| attribute.name == Attribute::VELOCITY) {
            let speed = length(
                &born,
                |output| matches!(output, Output::Attribute(float) if velocity.floats().contains(&float)),
            );
            for float in velocity.floats() {
                start.attributes[usize::from(float)] = Interval::around_zero(speed);
            }
        }

        let (flight, radius) = (self.flight(), length(&born, |output| matches!(output, Output::Position(_))));
        let mut life = start.clone();
        let travels = STEPS
            .map(|(dt, most)| self.follow(&flight, Moment { dt, ..start.clone() }, radius, most, &mut life.attributes));
        let travel = bounded(travels[0].max(travels[1]) * MARGIN);
        life.position = self.position_within(travel);
        let ranges =
            |attribute: &Attribute| attribute.floats().map(|float| life.attributes[usize::from(float)]).collect();
        Reach {
            travel,
            extents: self.renders.iter().map(|render| render.extent(&life)).collect(),
            attributes: self.attributes.iter().map(|attribute| (attribute.name.clone(), ranges(attribute))).collect(),
        }
    }

    fn position_within(&self, travel: f32) -> Interval {
        if self.space == Space::Local { Interval::around_zero(travel) } else { Interval::ANY }
    }

    /// The update without its collisions. On each axis it gives either how far the particle moves, as
    /// `Position`, or, where it is put somewhere outright, its offset from the emitter, as `Center`.
    fn flight(&self) -> Program {
        let ir = Builder::default();
        let outputs = ir.import(&self.update.folded(), |_, op| match op {
            Op::Deflected { free, .. } => Some(free),
            _ => None,
        });
        ir.finish(outputs.into_iter().map(|(output, id)| {
            let (Output::Position(axis), value) = (output, Float::new(&ir, id)) else { return (output, id) };
            let origin =
                if self.space == Space::Local { ir.float(0.0) } else { ir.input(Input::EmitterMatrix(9 + axis)) };
            match value.offset_from(ir.input(Input::Position(axis))) {
                Some(moved) => (output, moved.id()),
                None => (Output::Center(axis), value.offset_from(origin).unwrap_or(value - origin).id()),
            }
        }))
    }

    /// Returns how far a particle gets, and widens `over_life` to every attribute range on the way.
    fn follow(&self, flight: &Program, mut now: Moment, radius: f32, most: usize, over_life: &mut [Interval]) -> f32 {
        let steps = (now.lifetime.hi / now.dt).ceil();
        let is_followed_to_end = steps <= most as f32;
        let (mut moved, mut placed, mut stride, mut last_stride) = (radius, 0.0f32, 0.0, 0.0);
        let mut before = now.attributes.clone();
        for step in 0..most.min(steps as usize) {
            if is_followed_to_end {
                now.age = Interval::new(step as f32 * now.dt, (step + 1) as f32 * now.dt);
            }
            now.position = self.position_within(moved + placed);
            let ranges = flight.ranges(|input| now.input(input));
            before.clone_from(&now.attributes);
            write_attributes(&ranges, &mut now.attributes);
            for (all, now) in over_life.iter_mut().zip(&now.attributes) {
                *all = all.union(*now);
            }
            last_stride = stride;
            stride = length(&ranges, |output| matches!(output, Output::Position(_)));
            moved += stride;
            placed = placed.max(length(&ranges, |output| matches!(output, Output::Center(_))));
        }
        if is_followed_to_end {
            return moved + placed;
        }
        // The rest of a long life goes on changing as its last followed step did.
        let left = steps - most as f32;
        let onward = |change: f32| if change == 0.0 { 0.0 } else { change * left };
        for ((all, now), before) in over_life.iter_mut().zip(&now.attributes).zip(&before) {
            *all = all.union(Interval::new(now.lo + onward(now.lo - before.lo), now.hi + onward(now.hi - before.hi)));
        }
        moved + placed + onward(stride + onward((stride - last_stride).max(0.0)) / 2.0)
    }
}

fn bounded(metres: f32) -> f32 {
    if metres < MAX_METRES { metres } else { f32::INFINITY }
}

/// What is known of a look's shape over a particle's life.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    /// From the particle to the farthest point of a shape of radius 1. Infinite when it cannot be derived.
    pub metres: f32,
    /// What could not be derived, in words that follow "the compiler cannot tell".
    pub(crate) unknown: Option<&'static str>,
    /// Whether a negative scale may turn the shape inside out.
    pub(crate) may_mirror: bool,
}

impl RenderPrograms {
    /// The extent of a standalone mesh, from its origin.
    pub fn reach(&self, parameters: &Parameters, lifetime: Interval) -> Extent {
        self.extent(&Moment::any(parameters, lifetime))
    }

    fn extent(&self, life: &Moment) -> Extent {
        const POSITION: &str = "where its render graph's `position` or `end` puts it";
        let Some(outline) = &self.outline else {
            return Extent { metres: f32::INFINITY, unknown: Some(POSITION), may_mirror: true };
        };
        let ranges = outline.ranges(|input| life.input(input));
        let offset = length(&ranges, |output| matches!(output, Output::Center(_)));
        let size = largest(&ranges, |output| matches!(output, Output::Size(_))).unwrap_or(1.0);
        // A column's length is at most the root of three times its largest part.
        let stretch =
            largest(&ranges, |output| matches!(output, Output::Basis(_))).map_or(1.0, |part| part * 3f32.sqrt());
        let radius = if outline.writes(Output::Vertex(0)) {
            length(&ranges, |output| matches!(output, Output::Vertex(_)))
        } else {
            1.0
        };
        let metres = bounded(offset + size * stretch * radius);

        let causes = [
            (offset, POSITION),
            (radius, "where its render graph's `vertex` puts it"),
            (stretch, "how much its `orientation` stretches it"),
            (metres, "how large it is drawn"),
        ];
        // A size in pixels has no bound in metres, and there is nothing for the author to mend.
        let is_in_pixels = outline.reads(Input::PixelScale(0));
        let unknown = causes.iter().find(|(metres, _)| !bounded(*metres).is_finite()).map(|&(_, cause)| cause);
        let can_be_negative =
            |&(output, range): &(Output, Interval)| matches!(output, Output::Size(_)) && range.lo < -1e-6;
        Extent {
            metres,
            unknown: unknown.filter(|_| !metres.is_finite() && !is_in_pixels),
            may_mirror: self.orientation_may_mirror || ranges.iter().any(can_be_negative),
        }
    }
}
