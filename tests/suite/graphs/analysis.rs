//! Derived lifetimes and bounds hold every particle, and are not absurdly large.

use fwc_compiler::workbench::{Interval, Output};
use glam::{Affine3A, Quat, Vec3};

use super::rig::{Rig, pick3};

#[test]
fn lifetimes_follow_declared_ranges() {
    let lifetime = |value: &str| {
        let rig = Rig::new(&format!(
            r#"parameters: {{"held": (default: 1, min: 0.5, max: 3), "free": (default: 1)}}, spawn: (lifetime: {value})"#
        ));
        let Interval { lo, hi } = rig.programs.lifetime(&rig.parameters, &[]);
        [lo, hi].map(|end| (end * 1e3).round() / 1e3)
    };
    assert_eq!(lifetime("Random(1, 2)"), [1.0, 2.0]);
    assert_eq!(lifetime(r#"Random(Parameter("held"), 4)"#), [0.5, 4.0]);
    assert_eq!(lifetime(r#"Divide(3, Parameter("held"))"#), [1.0, 6.0]);
    assert_eq!(lifetime("NormalRandom(5, 0.5)"), [3.0, 7.0]);
    assert_eq!(lifetime(r#"Add(2, Sin(Parameter("free")))"#), [1.0, 3.0]);
    assert_eq!(lifetime(r#"Ramp(keys: [(0, 1), (1, 4), (2, 2)], t: Parameter("free"))"#), [1.0, 4.0]);
    assert_eq!(lifetime(r#"Parameter("free")"#)[1], f32::INFINITY);
}

#[test]
fn reach_holds_every_particle_at_any_rotation_and_step() {
    let launch = "lifetime: Random(1, 2), position: Sphere(0.5), velocity: ConeBurst(speed: Random(2, 6), angle: 25)";
    for (emitter, slack) in [
        (format!("spawn: ({launch})"), 4.0),
        (format!("spawn: ({launch}), update: (forces: [Gravity, Drag(0.5)])"), 6.0),
        (format!("spawn: ({launch}), update: (forces: [Gravity, Drag(12)])"), 6.0),
        (
            format!(
                "spawn: ({launch}), update: (forces: [Gravity], colliders: [CollidePlane(point: [0, -1, 0], restitution: 1, friction: 0)])"
            ),
            8.0,
        ),
        (
            format!(
                "spawn: ({launch}), update: (forces: [Turbulence(5), Vortex(strength: 3, inward: 2), Wind(gust: 1)])"
            ),
            10.0,
        ),
        (format!("spawn: ({launch}), update: (forces: [PointForce(6), LimitSpeed(4)])"), 12.0),
        (format!("spawn: ({launch}), update: (velocity: CurlNoise)"), 12.0),
        (format!("local: true, spawn: ({launch}), update: (position: [Sin(Age), Age, Cos(Age)])"), 2.0),
        (format!("spawn: ({launch}), update: (position: Add(EmitterPosition, [Sin(Age), Age, Cos(Age)]))"), 2.0),
        ("spawn: (lifetime: 20), update: (forces: [Gravity])".to_owned(), 1.5),
    ] {
        let mut rig = Rig::new(&emitter);
        let travel = rig.programs.reach(&rig.parameters, &[]).travel;
        let mut farthest: f32 = 0.0;
        for seed in 0..24 {
            rig.pose = Affine3A::from_quat(Quat::from_rotation_x(seed as f32));
            let mut particle = rig.spawn(seed);
            while particle.age < particle.lifetime {
                rig.step(&mut particle, [0.1, 1.0 / 30.0, 1.0 / 144.0][seed as usize % 3]);
                farthest = farthest.max(particle.position.length());
            }
        }
        assert!(farthest <= travel && travel <= farthest * slack, "{emitter}: derived {travel}, seen {farthest}");
    }
}

#[test]
fn reach_is_infinite_when_it_cannot_be_known() {
    for emitter in [
        r#"parameters: {"speed": (default: 1)}, spawn: (lifetime: 1, velocity: Directed(Parameter("speed")))"#,
        "spawn: (lifetime: 1), update: (position: [Age, 0, 0])",
    ] {
        let rig = Rig::new(emitter);
        assert_eq!(rig.programs.reach(&rig.parameters, &[]).travel, f32::INFINITY, "{emitter}");
    }
}

#[test]
fn a_child_is_bounded_by_what_its_parent_can_hand_down() {
    let parent = Rig::new("spawn: (lifetime: 1, velocity: [0, 10, 0])");
    let child = Rig::new(r#"spawn: (lifetime: 1, velocity: Inherited("velocity", 0))"#);
    let travel = child.programs.reach(&child.parameters, &[&parent.programs.reach(&parent.parameters, &[])]).travel;
    assert!((10.0..40.0).contains(&travel), "{travel}");
    assert_eq!(child.programs.reach(&child.parameters, &[]).travel, 0.0);
}

#[test]
fn an_extent_holds_the_drawn_shape() {
    let rig = Rig::new(
        r#"spawn: (lifetime: 2, velocity: [3, 0, 0], attributes: {"size": Random(1, 2)}), update: (attributes: {"size": Integrate(Attribute("size"), 1)}),
           render: (color: 1, size: Attribute("size"), position: Add(Position, [0, 1, 0]), orientation: AlignToVelocity(0.5))"#,
    );
    let extent = rig.programs.reach(&rig.parameters, &[]).extents[0].metres;
    let mut particle = rig.spawn(0);
    (0..20).for_each(|_| rig.step(&mut particle, 0.1));
    let drawn = rig.draw(&particle);
    let tip = pick3(&drawn, Output::Center, 0) + pick3(&drawn, Output::Basis, 3) - particle.position;
    assert!(tip.distance(Vec3::ZERO) <= extent && extent < 4.0 * tip.length(), "derived {extent}, seen {tip}");
}

#[test]
fn a_shape_of_no_size_has_no_extent_whatever_its_orientation_reads() {
    let rig = Rig::new("spawn: (lifetime: 1, velocity: 1), render: (color: 1, size: 0, orientation: AlignToVelocity)");
    assert_eq!(rig.programs.reach(&rig.parameters, &[]).extents[0].metres, 0.0);
}
