//! Births that other particles cause.

use fwc_runtime::effects::{Pose, WorldEvent};
use fwc_tests::gpu::Stage;
use glam::vec3;

use super::*;

/// "parent" has these fields, and "child" is written first and has this spawn graph.
fn family(parent: &str, child: &str) -> Stage {
    let mut stage =
        Stage::of(&format!(r#""fx": (emitters: {{ "child": (spawn: ({child}), {DOT}), "parent": ({parent}) }})"#));
    stage.play("fx", [0.0; 3]);
    stage
}

#[test]
fn children_are_deaths_times_the_count_at_any_step() {
    let mut stage = Stage::of(&format!(
        r#""fx": (
            emitters: {{
                "parent": (spawn: (lifetime: Random(0.01, 0.3)), reactions: [(on: Death, emitter: "child", burst: 3)]),
                "child": (spawn: (lifetime: 0.05), reactions: [(on: Death, emitter: "grandchild", burst: 2)]),
                "grandchild": (spawn: (lifetime: 9, position: Sphere(1)), {DOT}),
            }},
            timeline: (events: [Play(emitter: "parent", rate: 200, duration: 0.5)]),
        )"#
    ));
    let instance = stage.spawn("fx", [0.0; 3]);
    let outcomes = [1, 10, 60, 240].map(|rate| {
        stage.world.set_seed(instance, 3).unwrap();
        stage.world.play(instance).unwrap();
        let before = stage.renderer.stats().total_born;
        let stats = stage.run(1.0, rate);
        assert_eq!(
            (stats.total_born - before, stats.live_particles, stats.total_overflow),
            (100 + 300 + 600, 600, 0),
            "at {rate}"
        );
        let particles = stage.particles("fx", "grandchild");
        (sorted(&particles, |it| it.position.x), sorted(&particles, |it| it.age))
    });
    // They are the same children, born at the same moments.
    for (places, ages) in &outcomes[1..] {
        assert_eq!(*places, outcomes[0].0);
        ages.iter().zip(&outcomes[0].1).for_each(|(&age, &first)| assert_near(age, first.into(), 2e-4));
    }
}

#[test]
fn a_child_starts_where_its_parent_died_and_inherits_from_it() {
    let mut stage = family(
        r#"burst: 1, spawn: (lifetime: 0.25, velocity: [4, 0, 0], attributes: { "tag": 7 }), reactions: [(on: Death, emitter: "child", burst: 1)]"#,
        r#"lifetime: 9, position: [0, Inherited("tag", 0), 0], velocity: Multiply(Inherited("velocity", [0, 0, 0]), -1)"#,
    );
    stage.run(0.3, 10);
    let child = &stage.particles("fx", "child")[0];
    assert_near(child.age, 0.05, 1e-5);
    assert!(child.position.abs_diff_eq(vec3(1.0 - 0.2, 7.0, 0.0), 1e-4), "{child:?}");
}

#[test]
fn a_local_parents_children_are_born_in_the_world() {
    let mut stage = family(
        r#"burst: 1, space: Local, position: (5, 0, 0), rotation: (0, 0, 90), spawn: (lifetime: 0.5, velocity: [2, 0, 0]),
        reactions: [(on: Death, emitter: "child", burst: 1)]"#,
        r#"lifetime: 9, velocity: Inherited("velocity", [0, 0, 0])"#,
    );
    stage.run(1.0, 10);
    assert!(stage.particles("fx", "child")[0].position.abs_diff_eq(vec3(5.0, 2.0, 0.0), 1e-4));
}

#[test]
fn a_birth_starts_a_finite_play_at_the_birthplace() {
    let mut stage = family(
        r#"burst: 1, spawn: (lifetime: 1, position: [1, 0, 0], velocity: [90, 0, 0]), reactions: [(on: Birth, emitter: "child", rate: 20, duration: 0.5)]"#,
        "lifetime: 9",
    );
    stage.run(0.22, 50);
    assert_eq!(stage.particles("fx", "child").len(), 5);
    stage.run(0.78, 50);
    let children = stage.particles("fx", "child");
    assert_eq!(sorted(&children, |it| it.position.x), [1.0; 10]);
    assert_even(&sorted(&children, |it| it.age), 0.05, 1e-5);
}

#[test]
fn a_life_leaves_children_evenly_along_the_path() {
    let mut stage = family(
        r#"burst: 1, spawn: (lifetime: 0.51, velocity: [10, 0, 0]), reactions: [(on: Life, emitter: "child", rate: 40)]"#,
        "lifetime: 9",
    );
    stage.run(1.0, 12);
    let places = sorted(&stage.particles("fx", "child"), |it| it.position.x);
    assert_eq!(places.len(), 20);
    assert_even(&places, 0.25, 1e-4);
}

#[test]
fn only_the_first_collisions_react_and_only_by_chance() {
    let mut stage = Stage::of(&format!(
        r#""fx": (emitters: {{
            "ball": (
                burst: 400, spawn: (lifetime: 3, position: [0, 1, 0]), update: (forces: [Gravity], colliders: [CollidePlane(restitution: 0.7)]),
                reactions: [(on: Collision, emitter: "dust", burst: 2, times: 3), (on: Collision, emitter: "chip", burst: 1, chance: 0.25)],
            ),
            "dust": (spawn: (lifetime: 9), {DOT}),
            "chip": (spawn: (lifetime: 9), {DOT}),
        }})"#
    ));
    stage.play("fx", [0.0; 3]);
    assert_eq!(stage.run(3.0, 30).total_overflow, 0);
    let dust = stage.particles("fx", "dust");
    assert_eq!(dust.len(), 400 * 2 * 3);
    assert!(dust.iter().all(|it| (0.0..0.11).contains(&it.position.y)));
    assert!(stage.particles("fx", "chip").len().abs_diff(100) < 30);
}

#[test]
fn reactions_and_the_timeline_share_a_ring_and_its_overflow_is_counted() {
    let mut stage = Stage::of(&format!(
        r#""fx": (emitters: {{
            "parent": (burst: 10, spawn: (lifetime: 0.25), reactions: [(on: Death, emitter: "child", burst: 4)]),
            "child": (rate: 10, capacity: 30, overflow: DropNew, spawn: (lifetime: 9), {DOT}),
        }})"#
    ));
    (0..3).for_each(|_| _ = stage.play("fx", [0.0; 3]));
    let stats = stage.run(0.5, 10);
    assert_eq!((stats.live_particles, stats.total_overflow), (3 * 30, 3 * 15));
    assert_eq!(stage.particles("fx", "child").iter().filter(|it| it.ring == 1).count(), 30);
}

#[test]
fn an_effect_drains_only_after_its_last_child() {
    let mut stage = family(
        r#"burst: 2, spawn: (lifetime: 0.3), reactions: [(on: Death, emitter: "child", burst: 1)]"#,
        "lifetime: 0.6",
    );
    assert_near(stage.effect("fx").duration().unwrap(), 0.9, 1e-5);
    let fired = stage.world.fire(stage.effect("fx").handle(), Pose::IDENTITY).unwrap();
    assert_eq!(stage.run(0.88, 50).live_particles, 4);
    let drained = (0..25)
        .filter(|_| stage.step(0.02).live_particles == 0 && stage.world.events().contains(&WorldEvent::Drained(fired)));
    assert_eq!(drained.count(), 1);
}
