//! What each node computes, against values worked out by hand.

use std::f32::consts::{E, FRAC_PI_2, FRAC_PI_3, FRAC_PI_4, FRAC_PI_6, PI};

use fwc_compiler::workbench::{Input, Output};
use glam::{Affine3A, Quat, Vec3};

use super::rig::{Rig, assert_near, pick, pick3};

type Cases = &'static [(&'static str, &'static [f32])];

/// Each runs twice: with `"two"` a constant, so that it folds, and with it a parameter, so that it does not.
pub const ANYWHERE: Cases = &[
    ("Constant([1, two])", &[1.0, 2.0]),
    ("Add(1, two, [3, 4])", &[6.0, 7.0]),
    ("Subtract(two, 5)", &[-3.0]),
    ("Multiply(two, 3, 4)", &[24.0]),
    ("Divide([1, 3], [two, Subtract(two, 2)])", &[0.5, 0.0]),
    ("Min(3, two, 4)", &[2.0]),
    ("Max([1, 3], two)", &[2.0, 3.0]),
    ("Power([3, -3, 0, 0.5], two)", &[9.0, 9.0, 0.0, 0.25]),
    ("Power([-2, 0, 4, 4], Add(two, [1, -2, -1.5, -3]))", &[-8.0, 1.0, 2.0, 0.25]),
    ("Modulo([5, -1, 6, 5], Multiply(two, [1, 1, 1.5, -1]))", &[1.0, 1.0, 0.0, -1.0]),
    ("Atan2(Multiply(two, [1, 1, -1, 0]), [2, -2, 0, 0])", &[FRAC_PI_4, 3.0 * FRAC_PI_4, -FRAC_PI_2, 0.0]),
    ("Step(two, [1, 2, 3])", &[0.0, 1.0, 1.0]),
    ("Cross([two, 0, 0], [0, 3, 0])", &[0.0, 0.0, 6.0]),
    ("Dot([1, two], [3, 4])", &[11.0]),
    ("Distance([two, 0], [5, 4])", &[5.0]),
    ("Negate(two)", &[-2.0]),
    ("Abs(Subtract([1, 5], two))", &[1.0, 3.0]),
    ("Sign(Subtract([1, 2, 5], two))", &[-1.0, 0.0, 1.0]),
    ("Floor(Divide([3, -3], two))", &[1.0, -2.0]),
    ("Ceil(Divide([3, -3], two))", &[2.0, -1.0]),
    ("Round(Divide([3, -3, 0.9], two))", &[2.0, -1.0, 0.0]),
    ("Fract(Divide([3.5, -0.5], two))", &[0.75, 0.75]),
    ("Sqrt(Multiply([8, -1], two))", &[4.0, 0.0]),
    ("Sin(Radians(Multiply(15, two)))", &[0.5]),
    ("Cos(Radians(Multiply(30, two)))", &[0.5]),
    ("Tan(Radians(Divide(90, two)))", &[1.0]),
    ("Asin(Divide([1, -9], two))", &[FRAC_PI_6, -FRAC_PI_2]),
    ("Acos(Divide([1, -9], two))", &[FRAC_PI_3, PI]),
    ("Degrees(Atan(Divide(2, two)))", &[45.0]),
    ("Exp(two)", &[E * E]),
    ("Log(Exp(two))", &[2.0]),
    ("OneMinus(two)", &[-1.0]),
    ("Saturate(Divide([-1, 1, 3], two))", &[0.0, 0.5, 1.0]),
    ("Normalize([1.5, two])", &[0.6, 0.8]),
    ("Normalize(Subtract([2, 2], two))", &[0.0, 0.0]),
    ("Length([1.5, two])", &[2.5]),
    ("Clamp([-1, 1, 5], 0, two)", &[0.0, 1.0, 2.0]),
    ("Mix(two, [4, 6], [0.5, 2])", &[3.0, 10.0]),
    ("Smoothstep(0, two, [-1, 0.5, 3])", &[0.0, 0.156_25, 1.0]),
    ("Smoothstep(two, 2, [1, 3])", &[0.0, 1.0]),
    ("Remap([1, 4], [0, two], [10, 20])", &[15.0, 30.0]),
    ("Remap(x: 4, from: [0, two], to: [20, 10], clamp: true)", &[10.0]),
    ("AddScaled(1, [1, 2], two)", &[3.0, 5.0]),
    ("Wave(frequency: two, min: 1, max: 3, time: 0.125)", &[3.0]),
    ("Split([1, two, 3], \"zyy\")", &[3.0, 2.0, 2.0]),
    ("Combine([1, two], 3)", &[1.0, 2.0, 3.0]),
    ("Select(And(Compare(1, two), Not(Compare(two, 2)), true), [1, 2], 0)", &[1.0, 2.0]),
    ("Select(Or(Compare(two, 2, Greater), Compare(two, 2, NotEqual)), 1, 0)", &[0.0]),
    (
        "Select(And(Compare(two, 2, LessOrEqual), Compare(two, 2, GreaterOrEqual), Compare(two, 2, Equal)), 1, 0)",
        &[1.0],
    ),
    ("Ramp(keys: [(1, 10), (5, 50), (6, 0)], t: two)", &[20.0]),
    ("Ramp(keys: [(3, 10), (5, 50)], t: two)", &[10.0]),
    ("Ramp(keys: [(0, 0), (2, 1), (2, 7), (3, 0)], t: two)", &[7.0]),
    ("Ramp(keys: [(0, 0), (8, [1, 2])], t: two, smooth: true)", &[0.156_25, 0.3125]),
    ("Ramp(keys: [(0, 0, Smooth), (4, 1)], t: two)", &[0.375]),
    ("Ramp(keys: [(0, 0), (4, 1, Smooth)], t: two)", &[0.625]),
    ("ColorRamp(stops: [(0, \"#ff000000\"), (4, [0, 0, two])], t: two)", &[0.5, 0.0, 1.0, 0.5]),
    ("\"#80ff0080\"", &[0.215_86, 1.0, 0.0, 0.501_96]),
    ("CombineColor(rgb: \"#ffffff\", alpha: two)", &[1.0, 1.0, 1.0, 2.0]),
    ("Split(SplitColor([1, 0, 0, two]), \"alpha\")", &[2.0]),
    ("Fade([1, 0, 0, 0.25], two)", &[1.0, 0.0, 0.0, 0.5]),
    ("HslAdjust(color: [1, 0, 0], hue: Multiply(60, two))", &[0.0, 1.0, 0.0, 1.0]),
    ("HslAdjust([0.3, two, 0.7])", &[0.3, 2.0, 0.7, 1.0]),
    ("HslAdjust(color: [0.2, 0.4, 0.8], saturation: 0, lightness: Divide(1, two))", &[0.25, 0.25, 0.25, 1.0]),
    ("Blend([1, 0, 0], [0, 1, 0, Divide(1, two)])", &[0.5, 0.5, 0.0, 1.0]),
    ("Blend([1, 0, 0, 0], [0, two, 0, 0.5])", &[0.0, 2.0, 0.0, 0.5]),
    ("Blend(0.5, Divide(1, two), Add)", &[1.0, 1.0, 1.0, 1.0]),
    ("Blend(0.5, Divide(1, two), Multiply)", &[0.25, 0.25, 0.25, 1.0]),
    ("Blend(0.5, Divide(1, two), Screen)", &[0.75, 0.75, 0.75, 1.0]),
    ("LightnessMask(color: 0.5, to: Divide(2, two))", &[0.5, 0.5, 0.5, 0.5]),
    ("RotateUv(angle: Multiply(45, two), uv: [1, 0.5])", &[0.5, 1.0]),
    ("TileUv(tiles: two, offset: [0, 1], uv: [0.25, 0.5])", &[0.5, 2.0]),
    ("PanUv(speed: [1, -1], time: two, uv: 0)", &[2.0, -2.0]),
    ("PolarUv(uv: [0.5, Divide(2, two)])", &[0.75, 1.0]),
    ("Flipbook(columns: 4, rows: 2, progress: Divide(1.3125, two), uv: 0.5)", &[0.375, 0.75]),
    ("Split(Flipbook(columns: 4, rows: 2, progress: Divide(1.9, two), uv: 0), \"next_uv\")", &[0.0, 0.0]),
    ("Split(Flipbook(columns: 4, rows: 2, progress: two, uv: 0, looping: false), \"next_uv\")", &[0.75, 0.5]),
    ("Split(Flipbook(columns: 4, rows: 2, progress: Divide(1.3125, two), uv: 0), \"blend\")", &[0.25]),
    ("TransformDirection(Rotation(Multiply(45, two)), [1, 0, 0])", &[0.0, 0.0, -1.0]),
    ("TransformDirection(Euler([90, Multiply(45, two), 90]), [1, 0, 0])", &[1.0, 0.0, 0.0]),
    ("TransformPoint(Compose(position: [1, 0, 0], rotation: Rotation(90), scale: two), [0, 0, 1])", &[3.0, 0.0, 0.0]),
    ("TransformPoint(MatrixMultiply(Translation([1, 0, 0]), Scale(two)), [1, 1, 1])", &[3.0, 2.0, 2.0]),
    (
        "TransformPoint(Inverse(Compose(position: [1, 0, 0], rotation: Rotation(90), scale: two)), [3, 0, 0])",
        &[0.0, 0.0, 1.0],
    ),
    ("TransformPoint(ToMat3(Translation(two)), [1, 2, 3])", &[1.0, 2.0, 3.0]),
    ("TransformDirection(NormalMatrix(Scale([two, 1, 1])), [1, 1, 0])", &[0.5, 1.0, 0.0]),
    ("Split(Transpose(CombineMatrix([1, two, 3], [4, 5, 6], [7, 8, 9])), \"y\")", &[2.0, 5.0, 8.0]),
    ("Determinant(CombineMatrix([two, 0, 0, 1], [0, 3, 0, 0], [0, 0, 4, 0], [1, 0, 0, 1]))", &[12.0]),
    ("PointVelocity(offset: [two, 0, 0], velocity: [1, 0, 0], spin: [0, 180, 0])", &[1.0, 0.0, -2.0 * PI]),
    ("Directed(speed: two, direction: [3, 0, 4])", &[1.2, 0.0, 1.6]),
    ("Radial(speed: two, center: [1, 0, 0], position: [1, 0, 5])", &[0.0, 0.0, 2.0]),
    ("Tangent(speed: two, position: [3, 1, 0])", &[0.0, 0.0, -2.0]),
    ("Select(InSphere(radius: two, position: [1, 1, 1]), 1, 0)", &[1.0]),
    ("Select(InSphere(radius: two, position: [1, 1, 1], outside: true), 1, 0)", &[0.0]),
    ("Select(InBox(half_extents: [two, 1, 1], position: [0, 0, 1.5]), 1, 0)", &[0.0]),
    ("Select(InBox(half_extents: [two, 1, 1], position: [0, 0, 1.5], rotation: Rotation(90)), 1, 0)", &[1.0]),
    ("Select(BehindPlane(point: [0, two, 0], position: [0, 1, 0]), 1, 0)", &[1.0]),
];

/// Half a second into a step of half a second, at (2, 0, 0) with a velocity of (0, 4, 0) and a life of 2.
pub const IN_UPDATE: Cases = &[
    ("[Age, Lifetime, LifeRatio, Dt]", &[0.5, 2.0, 0.25, 0.5]),
    ("[Position, Id]", &[2.0, 0.0, 0.0, 7.0]),
    ("[Velocity, Time]", &[0.0, 4.0, 0.0, 0.5]),
    ("[Heading, Attribute(\"mass\")]", &[0.0, 1.0, 0.0, 3.0]),
    ("Add(NextPosition, NextVelocity)", &[2.0, 6.0, 0.0]),
    ("Select(Collided, 1, 0)", &[0.0]),
    ("Gravity", &[0.0, -0.905, 0.0]),
    ("Drag(2)", &[0.0, 4.0 / E, 0.0]),
    ("PointForce(8)", &[-4.0, 4.0, 0.0]),
    ("PointForce(strength: 8, falloff: Inverse)", &[-2.0, 4.0, 0.0]),
    ("PointForce(strength: -8, falloff: InverseSquare)", &[1.0, 4.0, 0.0]),
    ("PointForce(center: Position, falloff: InverseSquare)", &[0.0, 4.0, 0.0]),
    ("Vortex(strength: 2, inward: 4)", &[-2.0, 4.0, -1.0]),
    ("Wind(air: [1, 0, 0], k: 2)", &[1.0 - 1.0 / E, 4.0 / E, 0.0]),
    ("[Split(LimitSpeed(1), \"y\"), Split(LimitSpeed(9), \"y\")]", &[1.0, 4.0]),
    ("IntegrateMotion", &[2.0, 2.0, 0.0]),
    ("IntegrateMotion(velocity: 0, from_velocity: Velocity)", &[2.0, 1.0, 0.0]),
    ("Integrate([1, 2], 4)", &[3.0, 4.0]),
];

/// The colour at uv (0.25, 0.5) of a quad at the origin, seen from 10 m along +Z. See the rig for the light.
pub const IN_RENDER: Cases = &[
    ("[Uv, Along, CameraDistance]", &[0.25, 0.5, 0.125, 10.0]),
    ("Add(VertexPosition, VertexNormal, WorldPosition, \"VertexColor.rgb\")", &[0.75, 1.0, 2.0, 1.0]),
    ("Add(TransformPoint(View, 0), Multiply(TransformPoint(InverseView, 0), 2))", &[0.0, 0.0, 10.0, 1.0]),
    ("Texture(\"sheet\")", &[0.25, 0.5, 0.0, 1.0]),
    ("Texture(id: \"sheet\", region: \"spark\")", &[0.5625, 0.25, 0.0, 1.0]),
    ("AnimatedTexture(id: \"sheet\", columns: 2, rows: 1, progress: 0.25)", &[0.375, 0.5, 0.0, 1.0]),
    ("RoundClip", &[1.0, 1.0, 1.0, 0.5]),
    ("RoundClip(inner: 0.6)", &[1.0, 1.0, 1.0, 1.0]),
    ("[Split(Dissolve(amount: 0), \"a\"), Split(Dissolve(amount: 1), \"a\"), 0]", &[1.0, 0.0, 0.0, 1.0]),
    ("[Fresnel, Fresnel(power: 2, normal: [0.6, 0, 0.8]), DepthFade]", &[0.0, 0.04, 0.25, 1.0]),
    ("SurfaceNormal", &[0.0, 0.0, 1.0, 1.0]),
    ("SphericalNormal(uv: [0.5, 0.2])", &[0.0, 0.6, 0.8, 1.0]),
    ("NormalMap([0.8, 0.5, 0.9])", &[0.6, 0.0, 0.8, 1.0]),
    ("Lambert(color: [1, 0.5, 0, 0.5], emission: [0, 0, 2])", &[0.9, 0.45, 2.0, 0.5]),
    ("HalfLit(normal: [1, 0, 0])", &[0.35, 0.35, 0.35, 1.0]),
    ("Ambient", &[0.1, 0.1, 0.1, 1.0]),
];

/// In the spawn graph of an emitter at (0, 5, 0), turned 90 degrees about Y, that moves along +X and spins about it.
pub const OF_THE_EMITTER: Cases = &[
    ("TransformPoint(WorldMatrix, [0, 0, 1])", &[1.0, 5.0, 0.0]),
    ("TransformPoint(InverseWorldMatrix, [1, 5, 0])", &[0.0, 0.0, 1.0]),
    ("EmitterPosition", &[0.0, 0.0, 0.0]),
    ("ObjectVelocity", &[0.0, 0.0, 3.0]),
    ("ObjectAngularVelocity", &[0.0, 0.0, 180.0]),
    ("Inherited(\"velocity\", 0)", &[0.0, 0.0, 4.0]),
    ("Add(Inherited(\"heat\", 1), Inherited(\"cold\", 10))", &[14.0]),
];

#[test]
fn pure_nodes_give_the_same_folded_or_run() {
    for (value, expected) in ANYWHERE {
        for two in ["2", "Parameter(\"two\")"] {
            let rig = Rig::new(&format!(
                r#"parameters: {{"two": (default: 2)}}, keep: ["x"], spawn: (nodes: {{"two": {two}}}, lifetime: 1, attributes: {{"x": {value}}})"#
            ));
            assert_near(rig.attribute(&rig.spawn(0), "x"), expected, 1e-4, value);
            assert!(two != "2" || rig.programs.spawn.folded().cost() == 0, "{value} does not fold");
        }
    }
}

#[test]
fn update_nodes() {
    for (value, expected) in IN_UPDATE {
        let rig = Rig::new(&format!(
            r#"keep: ["x"], spawn: (position: [2, 0, 0], velocity: [0, 4, 0], lifetime: 2, attributes: {{"mass": 3}}), update: (attributes: {{"x": {value}}})"#
        ));
        let mut particle = rig.spawn(7);
        rig.step(&mut particle, 0.5);
        assert_near(rig.attribute(&particle, "x"), expected, 1e-5, value);
    }
}

#[test]
fn render_nodes() {
    for (value, expected) in IN_RENDER {
        let rig = Rig::new(&format!(
            r#"textures: {{"other": {{}}, "sheet": {{"spark": [0.5, 0, 0.25, 0.5]}}}}, spawn: (lifetime: 1), render: (color: {value})"#
        ));
        let drawn = rig.draw(&rig.spawn(0));
        assert_near(&[0, 1, 2, 3].map(|channel| pick(&drawn, Output::Color(channel))), expected, 1e-5, value);
    }
}

fn turned_pose() -> Affine3A {
    Affine3A::from_rotation_translation(Quat::from_rotation_y(FRAC_PI_2), Vec3::Y * 5.0)
}

#[test]
fn emitter_nodes() {
    for (value, expected) in OF_THE_EMITTER {
        let mut rig = Rig::new(&format!(r#"keep: ["x"], spawn: (lifetime: 1, attributes: {{"x": {value}}})"#));
        rig.pose = turned_pose();
        rig.overrides = vec![
            (Input::EmitterVelocity(0), 3.0),
            (Input::EmitterSpin(0), PI),
            (Input::Inherited(0), 4.0),
            (Input::Inherits(0), 1.0),
        ];
        assert_near(rig.attribute(&rig.spawn(0), "x"), expected, 1e-4, value);
    }
}

fn basis(rig: &Rig, particle: &super::rig::Particle) -> [f32; 9] {
    let drawn = rig.draw(particle);
    std::array::from_fn(|cell| pick(&drawn, Output::Basis(cell as u8)))
}

/// For a particle that moves along +X, seen from +Z.
pub const ORIENTATIONS: Cases = &[
    ("LookAtCamera", &[1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0]),
    ("LookAtCamera(90)", &[0.0, 1.0, 0.0, -1.0, 0.0, 0.0, 0.0, 0.0, 1.0]),
    ("LookAtCamera(facing: Point, position: [7.5, 0, 0])", &[0.8, 0.0, 0.6, 0.0, 1.0, 0.0, -0.6, 0.0, 0.8]),
    ("LookAtCamera(axis: [0, 3, 4])", &[1.0, 0.0, 0.0, 0.0, 0.6, 0.8, 0.0, -0.8, 0.6]),
    ("AlignToVelocity", &[0.0, -1.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0]),
    ("AlignToVelocity(stretch: 0.5, axis: X)", &[2.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0]),
    ("AlignToVelocity(axis: Z, flip: true)", &[0.0, -1.0, 0.0, 0.0, 0.0, 1.0, -1.0, 0.0, 0.0]),
];

#[test]
fn orientations() {
    for (value, expected) in ORIENTATIONS {
        let rig =
            Rig::new(&format!("spawn: (lifetime: 1, velocity: [2, 0, 0]), render: (color: 1, orientation: {value})"));
        assert_near(&basis(&rig, &rig.spawn(0)), expected, 1e-5, value);
    }
}

#[test]
fn a_velocity_aligned_particle_that_stops_keeps_its_direction_and_size() {
    let rig = Rig::new(
        "spawn: (lifetime: 9, velocity: [0, 2, 0]), update: (velocity: Select(Compare(Age, 0.15), [2, 0, 0], 0)),
         render: (color: 1, size: [0.1, 0.5], orientation: AlignToVelocity)",
    );
    let mut particle = rig.spawn(0);
    (0..20).for_each(|_| rig.step(&mut particle, 0.1));
    assert_eq!(rig.velocity(&particle), Vec3::ZERO);
    assert_near(&basis(&rig, &particle)[3..6], &[0.5, 0.0, 0.0], 1e-6, "its long side");
}

#[test]
fn a_particle_that_flies_at_the_camera_still_has_a_shape() {
    let rig = Rig::new("spawn: (lifetime: 9, velocity: [0, 0, 2]), render: (color: 1, orientation: AlignToVelocity)");
    assert_near(&[glam::Mat3::from_cols_array(&basis(&rig, &rig.spawn(0))).determinant()], &[1.0], 1e-5, "its volume");
}

#[test]
fn world_and_local_particles_are_drawn_alike_while_the_emitter_stands_still() {
    for look in ["roll: 30", "orientation: AlignToVelocity", "orientation: LookAtCamera(facing: Point)"] {
        let [world, local] = [false, true].map(|local| {
            let mut rig = Rig::new(&format!("local: {local}, spawn: (lifetime: 9, position: [0, 0, 1], velocity: [0, 1, 1]), render: (color: 1, size: [1, 2], {look})"));
            rig.pose = turned_pose() * Affine3A::from_scale(Vec3::splat(3.0));
            let mut particle = rig.spawn(0);
            rig.step(&mut particle, 1.0);
            assert_near(pick3(&rig.draw(&particle), Output::Center, 0).as_ref(), &[6.0, 8.0, 0.0], 1e-5, look);
            basis(&rig, &particle)
        });
        assert_near(&world, &local, 1e-5, look);
        assert_near(&[Vec3::from_slice(&world[3..]).length()], &[6.0], 1e-5, look);
    }
}
