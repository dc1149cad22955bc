//! Random nodes, shapes and noise, judged over many samples.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::rig::{Rig, assert_near};

const SAMPLES: u32 = 3000;

fn samples(value: &str) -> Vec<Vec<f32>> {
    let models = "{\"steps\": [
        [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1], [0, 0, 1], [0, 0, 1]],
        [[9, 9, 9], [9, 9, 9], [9, 9, 9], [0, 0, 1], [0, 0, 1], [0, 0, 1]],
        [[0, 0, 1], [2, 0, 1], [0, 1, 1], [0, 0, 1], [0, 0, 1], [0, 0, 1]],
        [[0, 0, 2], [5, 0, 2], [0, 1, 2], [0, 0, -1], [0, 0, -1], [0, 0, -1]],
    ]}";
    let rig =
        Rig::new(&format!(r#"models: {models}, keep: ["x"], spawn: (lifetime: 1, attributes: {{"x": {value}}})"#));
    (0..SAMPLES).map(|seed| rig.spawn(seed).attributes).collect()
}

fn mean(values: impl Iterator<Item = f32>) -> f32 {
    values.sum::<f32>() / SAMPLES as f32
}

type Test = fn(Vec3) -> bool;

fn about(a: f32, b: f32) -> bool {
    (a - b).abs() < 1e-4
}

fn from_tube(p: Vec3) -> f32 {
    Vec2::new(p.xz().length() - 1.0, p.y).length()
}

/// What every point satisfies, and a region with the share of the shape's measure that it holds.
pub const SHAPES: &[(&str, Test, Test, f32)] = &[
    (
        "Box(size: [2, 4, 6], center: [1, 0, 0])",
        |p| (p - Vec3::X).abs().cmple(Vec3::new(1.0, 2.0, 3.0)).all(),
        |p| p.x < 0.5 && p.y > 0.0,
        0.125,
    ),
    (
        "Box(size: [1, 2, 3], surface: true)",
        |p| about((p.abs() / Vec3::new(1.0, 2.0, 3.0)).max_element(), 0.5),
        |p| p.x == 0.5,
        6.0 / 22.0,
    ),
    ("Sphere(2)", |p| p.length() <= 2.0001, |p| p.length() < 1.0, 0.125),
    ("Sphere(surface: true)", |p| about(p.length(), 1.0), |p| p.x > 0.5, 0.25),
    (
        "Cylinder(radius: 2, length: 4, axis: [1, 0, 0])",
        |p| p.yz().length() <= 2.0001 && p.x.abs() <= 2.0,
        |p| p.yz().length() < 1.0,
        0.25,
    ),
    ("Cylinder(surface: true)", |p| about(p.xz().length(), 1.0), |p| p.y > 0.25, 0.25),
    ("Cone(height: 2)", |p| p.xz().length() <= 1.0001 - p.y / 2.0 && p.y >= 0.0, |p| p.y > 1.0, 0.125),
    ("Cone(surface: true, axis: [0, -1, 0])", |p| about(p.xz().length(), 1.0 + p.y), |p| p.y < -0.5, 0.25),
    ("Torus(minor: 0.75)", |p| from_tube(p) <= 0.7501, |p| p.xz().length() > 1.0, 0.659),
    ("Torus(minor: 0.75, surface: true)", |p| about(from_tube(p), 0.75), |p| p.xz().length() > 1.0, 0.739),
    (
        "Disc(outer: 3, inner: 1, axis: [1, 1, 1])",
        |p| about(p.element_sum(), 0.0) && (0.9999..3.0001).contains(&p.length()),
        |p| p.length() < 2.0,
        0.375,
    ),
    ("Line([1, 0, 0], [1, 4, 4])", |p| p.x == 1.0 && p.y == p.z, |p| p.y < 1.0, 0.25),
    ("MeshPoint(\"steps\")", |p| about(p.z, p.z.round()) && p.z < 3.0 && p.y <= 1.0, |p| p.z > 0.5 && p.z < 1.5, 0.25),
    ("MeshPoint(model: \"steps\", scale: 2)", |p| p.min_element() >= 0.0, |p| p.y > 1.0, 0.25),
    ("Split(MeshPoint(\"steps\"), \"normal\")", |p| about(p.z.abs(), 1.0), |p| p.z < 0.0, 0.625),
    ("RandomDirection", |p| about(p.length(), 1.0), |p| p.z < -0.5, 0.25),
    (
        "ConeBurst(speed: 2, angle: 60, axis: [0, 0, 3])",
        |p| about(p.length(), 2.0) && p.z >= 0.9999,
        |p| p.z > 1.75,
        0.25,
    ),
    ("Directed(speed: 1, max_speed: 5)", |p| p.xz() == Vec2::ZERO && (1.0..5.0).contains(&p.y), |p| p.y < 2.0, 0.25),
    ("Radial", |p| about(p.length(), 1.0), |p| p.y > 0.5, 0.25),
    (
        "Random([0, 1, 2], 3)",
        |p| p.cmpge(Vec3::new(0.0, 1.0, 2.0)).all() && p.max_element() <= 3.0,
        |p| p.x < 1.5 && p.y < 2.0,
        0.25,
    ),
    ("[RandomLifetime(0, 4), 0, 0]", |p| p.x > 0.0 && p.x <= 4.0, |p| p.x > 3.0, 0.25),
    ("NormalRandom([5, 0, 0], 2)", |p| p.y.abs() <= 8.0, |p| (p.x - 5.0).abs() < 2.0 && p.y > 0.0, 0.341),
    ("Hash(seed: Id, width: 3)", |p| p.min_element() >= 0.0 && p.max_element() < 1.0, |p| p.x < 0.5 && p.z < 0.5, 0.25),
];

#[test]
fn points_lie_in_their_shape_and_cover_it_evenly() {
    for (value, holds, region, share) in SHAPES {
        let points: Vec<Vec3> = samples(value).iter().map(|floats| Vec3::from_slice(floats)).collect();
        assert_eq!(points.iter().find(|&&point| !holds(point)), None, "{value}");
        assert_near(&[mean(points.iter().map(|&point| region(point).into()))], &[*share], 0.025, value);
    }
}

#[test]
fn one_random_node_wired_twice_gives_one_value_and_two_nodes_give_two() {
    let rig = Rig::new(
        r#"subgraphs: {"draw": (output: Random)}, keep: ["x", "y"],
           spawn: (nodes: {"r": Random}, lifetime: 1, attributes: {"x": ["r", "r", Random, Random], "y": [Subgraph("draw"), Subgraph("draw")]})"#,
    );
    let mut floats = rig.spawn(1).attributes;
    assert_eq!(floats[0], floats[1]);
    floats.sort_by(f32::total_cmp);
    floats.dedup();
    assert_eq!(floats.len(), 5);
}

#[test]
fn a_random_value_survives_edits_elsewhere_in_its_graph() {
    let draw = |others: &str| {
        let rig = Rig::new(&format!(r#"keep: ["x"], spawn: (lifetime: 1, {others} "x": Random}})"#));
        rig.spawn(1).attributes
    };
    assert_eq!(draw("attributes: {"), draw(r#"position: Sphere, attributes: {"w": Random,"#));
}

#[test]
fn only_per_step_values_change_as_a_particle_ages() {
    let rig =
        Rig::new(r#"keep: ["x"], spawn: (lifetime: 1), update: (attributes: {"x": [Random, Random(per_step: true)]})"#);
    let mut particle = rig.spawn(1);
    let [first, second] = [(); 2].map(|()| {
        rig.step(&mut particle, 0.1);
        particle.attributes.clone()
    });
    assert_eq!(first[0], second[0]);
    assert_ne!(first[1], second[1]);
}

pub const NOISES: &[&str] = &["Noise(Random(-50, 50))", "Noise(Random([-50, -50], 50))", "Noise(Box(100))"];

#[test]
fn noise_is_centred_uses_its_range_and_seldom_meets_its_limits() {
    for value in NOISES {
        let values = samples(value).concat();
        let deviation = mean(values.iter().map(|value| value * value)).sqrt();
        assert!(mean(values.iter().copied()).abs() < 0.04, "{value}");
        assert!((0.27..0.47).contains(&deviation), "{value}: {deviation}");
        assert!(mean(values.iter().map(|value| (value.abs() >= 1.0).into())) < 0.01, "{value}");
    }
}

#[test]
fn noise_is_continuous_and_each_seed_gives_another_field() {
    let rig = Rig::new(
        r#"keep: ["x"], spawn: (nodes: {"p": Multiply(Subtract(Id, 300), [0.011, 0.007, -0.005])}, lifetime: 1,
           attributes: {"x": [Noise(p: "p", octaves: 2), Noise(p: "p", octaves: 2, seed: 1)]})"#,
    );
    let line: Vec<_> = (0..600).map(|id| rig.spawn(id).attributes).collect();
    assert!(line.windows(2).all(|pair| (pair[0][0] - pair[1][0]).abs() < 0.06));
    assert!(line.iter().filter(|both| (both[0] - both[1]).abs() > 0.1).count() > 300);
}

#[test]
fn curl_noise_has_unit_speed_and_no_divergence() {
    for (point, steps) in [
        ("Box(20)", &["[0.002, 0, 0]", "[0, 0.002, 0]", "[0, 0, 0.002]"][..]),
        ("Random([-9, -9], 9)", &["[0.002, 0]", "[0, 0.002]"]),
    ] {
        let change = |(axis, step): (char, &&str)| {
            format!(r#"Split(Subtract(CurlNoise(Add("p", {step})), CurlNoise(Subtract("p", {step}))), "{axis}")"#)
        };
        let changes: Vec<_> = "xyz".chars().zip(steps).map(change).collect();
        let rig = Rig::new(&format!(
            r#"keep: ["x"], spawn: (nodes: {{"p": {point}}}, lifetime: 1, attributes: {{"x": [Length(CurlNoise("p")), Add({}), {}]}})"#,
            changes.join(", "),
            changes[0]
        ));
        let average = |index: usize| (0..100).map(|seed| rig.spawn(seed).attributes[index].abs()).sum::<f32>() / 100.0;
        assert!((0.7..1.3).contains(&average(0)), "{point}: {}", average(0));
        assert!(average(1) < average(2) * 0.01, "{point}: {} beside {}", average(1), average(2));
    }
}

#[test]
fn turbulence_pushes_each_axis_by_a_field_of_its_own() {
    let rig = Rig::new("spawn: (lifetime: 1, position: Box(50)), update: (forces: [Turbulence(2)])");
    let push = |seed| {
        let mut particle = rig.spawn(seed);
        rig.step(&mut particle, 1.0);
        rig.velocity(&particle)
    };
    let pushes: Vec<Vec3> = (0..SAMPLES).map(push).collect();
    assert!(pushes.iter().all(|push| push.abs().max_element() <= 2.0));
    for axis in 0..3 {
        assert_near(&[mean(pushes.iter().map(|push| push[axis] * push[axis])).sqrt()], &[0.67], 0.15, "deviation");
        assert!(mean(pushes.iter().map(|push| push[axis] * push[(axis + 1) % 3])).abs() < 0.03);
    }
}
