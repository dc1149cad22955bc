//! A fight allocates nothing.

use fwc_runtime::Rng;
use fwc_runtime::combat::{
    Angles, Arena, Bodies, FrameClock, Hit, Look, Modifier, Standing, StatSheet, Target, Timers, WeaponEvent,
    WeaponState,
};
use fwc_tests::allocations::{Allocated, during};
use fwc_tests::get;

use super::saves::BUSY;
use super::{FRAME, game};

#[test]
fn a_fight_allocates_nothing_even_after_a_restore() {
    let bundle =
        game(&[BUSY, r#"weapons: { "ray": (extends: "gun", delivery: Hitscan(max_range: 50), damage: (base: 90)) }"#]);
    let (feel, dummy) = (get(&bundle, "feel"), get::<Target>(&bundle, "dummy"));
    let (speed, fire) = (bundle.find("speed").unwrap(), bundle.find("fire").unwrap());
    let mut arena = Arena::restore(&bundle, &Arena::new(&get(&bundle, "pve"), 8).snapshot()).unwrap();
    let restored = |id| WeaponState::restore(&bundle, &WeaponState::new(&get(&bundle, id)).snapshot()).unwrap();
    let (mut guns, mut clock) = (["gun", "ray"].map(restored), FrameClock::new(&feel));
    let mut timers = Timers::restore(&Timers::new(64).snapshot()).unwrap();
    let mut sheet = StatSheet::restore(&bundle, &StatSheet::new(&bundle, 1).snapshot()).unwrap();
    let (mut rng, mut spawns) = (Rng::from_seed(1), 0);
    let allocated = during(|| {
        let mut all =
            [0.0, 1.0, 2.0].map(|x| Standing::new(arena.add(dummy.handle()).unwrap(), dummy.body(), [x, -1.0, 4.0]));
        for frame in 0..3000 {
            clock.run_frame(FRAME, |phase, dt, clock| {
                if !phase.uses_world_time() {
                    return;
                }
                let mut scene = Bodies::new(&feel, &all);
                let aim = feel.aim(Look::default(), [0.1, 0.0, 0.0], &mut scene);
                for gun in &mut guns {
                    gun.add_reserve(1);
                    gun.set_trigger(frame % 2 == 0);
                    let feel_it = |event| {
                        if let WeaponEvent::Impact(impact) = event {
                            clock.hit_stop(impact.hit_stop);
                        }
                    };
                    let Angles { pitch, yaw } = gun.aim_offset();
                    let against_recoil = aim.look.turned(Angles { pitch: -pitch, yaw: -yaw });
                    gun.tick(dt, against_recoil, &mut scene, &mut arena, &mut rng, feel_it).unwrap();
                }
                arena.hit(all[1].target, &Hit::new(fire, 2.0), &mut rng, |_| {}).unwrap();
                arena.tick(dt, |_| {});
                timers.after(0.5, 1);
                timers.tick(dt, |source| sheet.set(source, speed, Modifier::new(1.0, 1.0), Some(0.1)).unwrap());
                sheet.tick(dt);
            });
            for one in &mut all {
                if arena.health(one.target) == Some(0.0) {
                    arena.remove(one.target);
                    (one.target, spawns) = (arena.add(dummy.handle()).unwrap(), spawns + 1);
                }
            }
        }
    });
    assert_eq!(allocated, Allocated::default());
    let counters = guns.map(|gun| gun.counters());
    assert!(spawns > 10 && counters.iter().all(|count| count.hits > 50 && count.reloads > 5), "{spawns} {counters:?}");
}
