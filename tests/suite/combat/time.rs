//! The two clocks, hit-stop, shake, phases and timers.

use fwc_runtime::Rng;
use fwc_runtime::combat::{FrameClock, Timers};
use fwc_tests::get;

use super::{assert_near, game, patch};

fn clock(fields: &str) -> FrameClock {
    FrameClock::new(&get(&game(&[&patch("feel_profiles", "feel", fields)]), "feel"))
}

fn set_scale(clock: &mut FrameClock, name: &str, strength: f64) {
    clock.set_scale(clock.profile().time_scale(name).unwrap(), strength).unwrap();
}

#[test]
fn a_frame_is_capped_and_then_scaled_by_the_product() {
    let mut clock = clock("");
    assert_eq!([5.0, -1.0, f64::NAN].map(|wall| clock.tick(wall).raw), [0.1, 0.0, 0.0]);
    set_scale(&mut clock, "wheel", 1.0);
    set_scale(&mut clock, "haste", 0.5);
    let frame = clock.tick(0.05);
    assert_eq!((frame.raw, frame.world), (0.05, 0.015));
    clock.set_paused(true);
    assert_eq!((clock.tick(0.05).world, clock.elapsed().raw, clock.elapsed().world), (0.0, 0.2, 0.115));
    assert!(clock.set_scale(self::clock("max_frame: 1").profile().time_scale("wheel").unwrap(), 1.0).is_err());
}

#[test]
fn hit_stop_takes_the_longest_and_drains_in_real_time() {
    let mut clock = clock("");
    [0.06, 0.1, 0.02].into_iter().for_each(|seconds| clock.hit_stop(seconds));
    assert_eq!(clock.hit_stop_left(), 0.1);
    assert_eq!([(); 3].map(|()| clock.tick(0.05).world), [0.006, 0.006, 0.05]);
}

#[test]
fn shake_takes_the_greatest_and_fades_in_real_time() {
    let (mut clock, mut rng, mut twin) = (clock(""), Rng::from_seed(1), Rng::from_seed(1));
    [0.5, 1.0, 0.2, f64::NAN].into_iter().for_each(|amount| clock.shake(amount));
    clock.set_paused(true);
    clock.tick(0.1);
    assert_near(clock.shake_left(), 0.82);
    clock.shake_offset(&mut rng).into_iter().for_each(|offset| assert_near(offset, (twin.unit() - 0.5) * 0.82 * 0.75));
    (0..5).for_each(|_| _ = clock.tick(0.1));
    assert_eq!((clock.shake_offset(&mut rng), rng), ([0.0; 2], twin));
}

#[test]
fn content_tunes_the_feel() {
    let mut clock = clock("max_frame: 0.5, hit_stop_scale: 0.5, shake_decay: 1");
    clock.hit_stop(1.0);
    clock.shake(2.0);
    assert_eq!((clock.tick(9.0).world, clock.shake_left()), (0.25, 1.5));
}

#[test]
fn a_scale_set_early_in_a_frame_counts_in_that_frame() {
    let (mut clock, mut seen) = (clock(""), Vec::new());
    let [input, world] = ["input", "world"].map(|name| clock.profile().phase(name).unwrap());
    clock.run_frame(0.05, |phase, dt, clock| {
        seen.push((phase.index(), dt));
        if phase == input {
            set_scale(clock, "wheel", 1.0);
        } else if phase == world {
            clock.hit_stop(0.04);
        }
    });
    assert_eq!(seen, [(0, 0.05), (1, 0.05), (2, 0.01), (3, 0.05)]);
    assert_eq!(clock.hit_stop_left(), 0.04, "one that a hit asks for is whole at the next frame");
}

#[test]
fn a_clock_is_restored_and_retuned_by_name() {
    let mut clock = clock("");
    set_scale(&mut clock, "haste", 1.0);
    clock.hit_stop(0.07);
    clock.shake(1.0);
    clock.tick(0.05);
    let rebuilt = game(&[r#"feel_profiles: { "calm": (), "feel": (patch: true, time_scales: { "wheel": None }) }"#]);
    let mut restored = FrameClock::restore(&rebuilt, &clock.snapshot()).unwrap();
    assert_eq!([(); 3].map(|()| restored.tick(0.01)), [(); 3].map(|()| clock.tick(0.01)));
    assert_eq!(restored.snapshot(), clock.snapshot());

    set_scale(&mut clock, "wheel", 1.0);
    clock.retune(&rebuilt).unwrap();
    assert_eq!((&clock, clock.adjustments().len()), (&restored, 1));
}

fn due(timers: &mut Timers, dt: f64) -> Vec<u64> {
    let mut tags = Vec::new();
    timers.tick(dt, |tag| tags.push(tag));
    tags
}

#[test]
fn timers_fire_by_deadline_and_freeze_in_a_pause() {
    let (mut timers, mut clock) = (Timers::new(8), clock(""));
    let ids =
        [(0.3, 1), (0.1, 2), (0.3, 3), (0.2, 4), (0.0, 5), (9.0, 6)].map(|(seconds, tag)| timers.after(seconds, tag));
    assert!(timers.cancel(ids[3]) && !timers.cancel(ids[3]));
    clock.set_paused(true);
    assert_eq!(due(&mut timers, clock.tick(0.1).world), [0; 0]);
    let mut restored = Timers::restore(&timers.snapshot()).unwrap();
    for timers in [&mut timers, &mut restored] {
        assert_eq!(due(timers, 1.0), [5, 2, 1, 3]);
        assert_eq!((timers.remaining(ids[0]), timers.remaining(ids[5])), (None, Some(8.0)));
    }
    assert_eq!(due(&mut timers, 1e300), [6]);
    timers.after(1.0, 7);
    assert_eq!([0.5, 0.5].map(|dt| due(&mut timers, dt)), [vec![], vec![7]], "time goes on after a vast step");
}
