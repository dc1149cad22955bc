//! Runs an emitter's programs on the compiler's evaluator.

use fwc_compiler::workbench::{self, EmitterPrograms, Environment, Input, Output, Parameters, Program, Scalar};
use glam::{Affine3A, Vec3};

#[derive(Clone, Debug, Default)]
pub struct Particle {
    pub seed: u32,
    pub position: Vec3,
    pub age: f32,
    pub lifetime: f32,
    pub attributes: Vec<f32>,
    pub was_hit: bool,
    pub was_killed: bool,
}

pub struct Rig {
    pub programs: EmitterPrograms,
    pub parameters: Parameters,
    pub pose: Affine3A,
    pub camera: Affine3A,
    /// Inputs to use in place of the usual ones.
    pub overrides: Vec<(Input, f32)>,
}

struct Moment<'a> {
    rig: &'a Rig,
    particle: &'a Particle,
    dt: f32,
    varyings: &'a [(Output, Scalar)],
}

impl Environment for Moment<'_> {
    fn input(&self, input: Input) -> Scalar {
        let (rig, particle) = (self.rig, self.particle);
        let cell = |matrix: Affine3A, index: u8| matrix.to_cols_array()[usize::from(index)];
        let part = |vector: [f32; 3], index: u8| vector[usize::from(index)];
        if let Some(&(_, value)) = rig.overrides.iter().find(|(overridden, _)| *overridden == input) {
            return value.into();
        }
        Scalar::Float(match input {
            Input::Seed => return Scalar::Uint(particle.seed.wrapping_mul(0x9e37_79b9)),
            Input::Id => particle.seed as f32,
            Input::Position(axis) => part(particle.position.into(), axis),
            Input::Age | Input::Time => particle.age,
            Input::Lifetime => particle.lifetime,
            Input::Attribute(float) => particle.attributes[usize::from(float)],
            Input::Dt => self.dt,
            Input::Parameter(float) => *rig.parameters.list.iter().flat_map(|p| &p.default).nth(float.into()).unwrap(),
            Input::EmitterMatrix(index) => cell(rig.pose, index),
            Input::EmitterScale => rig.pose.x_axis.length(),
            Input::InverseView(index) => cell(rig.camera, index),
            Input::View(index) => cell(rig.camera.inverse(), index),
            Input::Varying(index) => pick(self.varyings, Output::Varying(index)),
            Input::Uv(axis) => part([0.25, 0.5, 0.0], axis),
            Input::Normal(axis) | Input::VertexNormal(axis) => part([0.0, 0.0, 1.0], axis),
            Input::Tangent(axis) => part([1.0, 0.0, 0.0], axis),
            Input::VertexPosition(axis) => part([-0.25, 0.0, 0.0], axis),
            Input::LightDirection(axis) => part([0.0, 0.6, 0.8], axis),
            Input::LightColor(_) | Input::VertexColor(_) | Input::Shadow => 1.0,
            Input::AmbientColor(_) => 0.1,
            Input::DepthGap | Input::Along => 0.125,
            _ => 0.0,
        })
    }

    fn table(&self, index: u32) -> f32 {
        self.rig.programs.table[index as usize]
    }

    /// Shows which texture was read, and where.
    fn sample(&self, slot: u16, [u, v]: [f32; 2]) -> [f32; 4] {
        [u, v, slot.into(), 1.0]
    }
}

pub fn pick(outputs: &[(Output, Scalar)], wanted: Output) -> f32 {
    outputs.iter().find(|(output, _)| *output == wanted).unwrap().1.to_f32()
}

pub fn pick3(outputs: &[(Output, Scalar)], output: fn(u8) -> Output, first: u8) -> Vec3 {
    [0, 1, 2].map(|index| pick(outputs, output(first + index))).into()
}

impl Rig {
    /// `fields` are those of an emitter, and `parameters`, `subgraphs`, `local` and `keep`.
    #[track_caller]
    pub fn new(fields: &str) -> Rig {
        let (programs, parameters) =
            workbench::compile(&format!("({fields})")).unwrap_or_else(|errors| panic!("{fields}\n{errors}"));
        Rig {
            programs,
            parameters,
            pose: Affine3A::IDENTITY,
            camera: Affine3A::from_translation(Vec3::Z * 10.0),
            overrides: Vec::new(),
        }
    }

    fn run(&self, program: &Program, particle: &mut Particle, dt: f32) {
        for (output, value) in program.evaluate(&Moment { rig: self, particle, dt, varyings: &[] }) {
            match output {
                Output::Position(axis) => particle.position[usize::from(axis)] = value.to_f32(),
                Output::Lifetime => particle.lifetime = value.to_f32(),
                Output::Attribute(float) => particle.attributes[usize::from(float)] = value.to_f32(),
                Output::Hit => particle.was_hit = value == Scalar::Bool(true),
                Output::Kill => particle.was_killed = value == Scalar::Bool(true),
                _ => panic!("a simulation wrote {output:?}"),
            }
        }
    }

    pub fn spawn(&self, seed: u32) -> Particle {
        let mut particle =
            Particle { seed, attributes: vec![0.0; self.programs.attribute_floats], ..Particle::default() };
        self.run(&self.programs.spawn, &mut particle, 0.0);
        particle
    }

    pub fn step(&self, particle: &mut Particle, dt: f32) {
        particle.age += dt;
        self.run(&self.programs.update, particle, dt);
    }

    /// The outputs of the vertex program, and then those of the fragment program.
    pub fn draw(&self, particle: &Particle) -> Vec<(Output, Scalar)> {
        let render = &self.programs.renders[0];
        let vertex = render.vertex.evaluate(&Moment { rig: self, particle, dt: 0.0, varyings: &[] });
        let fragment =
            render.fragment.evaluate(&Moment { rig: self, particle: &Particle::default(), dt: 0.0, varyings: &vertex });
        [vertex, fragment].concat()
    }

    pub fn attribute<'p>(&self, particle: &'p Particle, name: &str) -> &'p [f32] {
        let attribute = self.programs.attributes.iter().find(|attribute| attribute.name == name).unwrap();
        &particle.attributes[attribute.offset.into()..][..attribute.width.into()]
    }

    pub fn velocity(&self, particle: &Particle) -> Vec3 {
        Vec3::from_slice(self.attribute(particle, "velocity"))
    }
}

#[track_caller]
pub fn assert_near(found: &[f32], expected: &[f32], tolerance: f32, what: &str) {
    let is_near = |(a, b): (&f32, &f32)| (a - b).abs() <= tolerance * b.abs().max(1.0);
    assert!(
        found.len() == expected.len() && found.iter().zip(expected).all(is_near),
        "{what}: found {found:?}, expected {expected:?}"
    );
}
