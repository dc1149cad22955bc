//! The body test, and the line from the muzzle to the crosshair.

use fwc_runtime::combat::{Bodies, Contact, FeelProfile, Look, Ray, Scene, Standing, Target};
use fwc_tests::{get, seeded};
use proptest::prelude::*;

use super::{Fight, assert_near, impacts};

const AHEAD: [f64; 3] = [0.0, 0.0, 1.0];

fn standing(fight: &Fight, feet: [f64; 3]) -> Standing {
    Standing::new(fight.target, get::<Target>(&fight.bundle, "dummy").body(), feet)
}

fn feel(fight: &Fight) -> FeelProfile {
    get(&fight.bundle, "feel")
}

#[test]
fn a_body_is_a_cylinder_with_a_head() {
    let body = standing(&Fight::new(&[]), [0.0, 0.0, 10.0]);
    let is_head = |x, y| body.cast(&Ray::new([x, y, 0.0], AHEAD, 99.0), 0.0).map(|contact| contact.zone.is_some());
    assert_eq!(
        [0.24, 0.26, 1.5, 1.51, 1.81].map(|y| is_head(0.0, y)),
        [None, Some(false), Some(false), Some(true), None]
    );
    assert_eq!([0.41, 0.43].map(|x| is_head(x, 1.0)), [Some(false), None]);
    let front = body.cast(&Ray::new([0.0, 1.0, 0.0], AHEAD, 99.0), 0.0).unwrap();
    assert_near(front.distance, 9.58);
    assert_eq!(front.normal, Some([0.0, 0.0, -1.0]));
    let from = |z, length| body.cast(&Ray::new([0.0, 1.0, z], AHEAD, length), 0.0).map(|contact| contact.distance);
    assert_eq!([from(0.0, 9.5), from(10.0, 9.0), from(11.0, 9.0), from(f64::NAN, 9.0)], [None, Some(0.0), None, None]);
}

#[test]
fn vertical_rays_hit_the_ends() {
    let body = standing(&Fight::new(&[]), [0.0; 3]);
    let cast = |x, y: f64| body.cast(&Ray::new([x, y, 0.0], [0.0, -y.signum(), 0.0], 99.0), 0.0);
    let (down, up) = (cast(0.4, 5.0).unwrap(), cast(0.4, -5.0).unwrap());
    assert_eq!((down.distance, down.zone.is_some(), down.normal), (3.2, true, Some([0.0, 1.0, 0.0])));
    assert_eq!((up.distance, up.zone, cast(0.43, 5.0)), (5.25, None, None));
}

#[test]
fn the_crosshair_takes_the_nearest_thing_in_reach_or_else_the_open_distance() {
    let fight = Fight::new(&[]);
    let (feel, camera) = (feel(&fight), Look::new([0.0, 1.0, 0.0], 0.0, 0.0));
    let aim = |depths: &[f64], wall: Option<f64>| {
        let all: Vec<_> = depths.iter().map(|z| standing(&fight, [0.0, 0.0, z + 0.42])).collect();
        let wall = |ray: &Ray| wall.map(|z| Contact::surface(z - ray.origin[2]));
        let aim = feel.aim(camera, [0.5, 0.8, 3.0], &mut (Bodies::new(&feel, &all), wall));
        (aim.point[2].round(), aim.contact.is_some_and(|contact| contact.target.is_some()))
    };
    assert_eq!(aim(&[599.0, 20.0, 50.0], None), (20.0, true));
    assert_eq!([aim(&[599.0], None), aim(&[601.0], None)], [(599.0, true), (140.0, false)]);
    assert_eq!([aim(&[20.0], Some(9.0)), aim(&[20.0], Some(f64::NAN))], [(9.0, false), (20.0, true)]);
    assert_eq!(aim(&[1.0], None), (140.0, false), "what is behind the muzzle is passed over");
}

#[test]
fn a_shot_lands_on_the_point_under_a_lit_reticle() {
    let fresh = Fight::new(&[]);
    let (feel, all, lit) = (feel(&fresh), [standing(&fresh, [0.0, 0.0, 12.0])], std::cell::Cell::new(0));
    proptest!(seeded(300), |(yaw in -0.06..0.06, pitch in -0.15..0.05, side in -0.5..0.5)| {
        let (mut fight, mut scene) = (fresh.clone(), Bodies::new(&feel, &all));
        let camera = Look::new([0.0, 1.6, 0.0], yaw, pitch);
        let mut fire = |muzzle| {
            let aim = feel.aim(camera, muzzle, &mut scene);
            fight.tick(1.0);
            fight.tap();
            (aim.contact.map(|_| aim.point), impacts(&fight.tick_in(0.0, aim.look, &mut scene)).pop())
        };
        let (reticle, impact) = fire(camera.origin);
        prop_assert_eq!(reticle.is_some(), impact.is_some());
        if let (Some(point), impact) = fire([side, 1.3, 0.5]) {
            // From the side, a point on the body's very edge may be hidden by its front.
            prop_assert!(glam::DVec3::from(point).distance(impact.unwrap().point.into()) < 0.2);
            lit.set(lit.get() + 1);
        }
    });
    assert!((60..240).contains(&lit.get()));
}

#[test]
fn a_projectile_s_step_reaches_a_little_past_both_its_ends() {
    let lands = |delivery: &str, front: f64| {
        let mut fight =
            Fight::with_gun(&format!("delivery: Projectile(speed: 10, lifetime: 0.1, step: 0.1, {delivery})"));
        let (feel, all) = (feel(&fight), [standing(&fight, [0.0, -1.0, front + 0.42])]);
        let mut scene = (Bodies::new(&feel, &all), |_: &Ray| None);
        fight.tap();
        fight.tick_in(0.0, Look::default(), &mut scene);
        impacts(&fight.tick_in(0.11, Look::default(), &mut scene)).pop().map(|impact| (impact.distance * 100.0).round())
    };
    assert_eq!([1.14, 1.16, -0.98, -1.0].map(|front| lands("", front)), [Some(114.0), None, Some(0.0), None]);
    assert_eq!((lands("max_range: 1.1", 1.14), lands("radius: 0.5", 1.6)), (None, Some(110.0)));
}

#[test]
fn content_shapes_a_body_and_names_its_head() {
    let fight = Fight::with_target(r#"body: (radius: 1, top: 0.5, head_above: 0.3, head_zone: "body")"#);
    let (feel, all) = (feel(&fight), [standing(&fight, [0.0, 0.0, 5.0])]);
    let contact = Bodies::new(&feel, &all).ray(&Ray::new([0.0, 0.4, 0.0], AHEAD, 9.0)).unwrap();
    let zones = get::<Target>(&fight.bundle, "dummy").hit_zones().unwrap();
    assert_eq!((contact.distance, contact.zone), (4.0, zones.zone("body").ok()));
}
