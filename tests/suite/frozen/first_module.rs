//! The Rust that the first release generated, which a game may have committed.

use fwc_tests::gpu::{Gpu, Setup, assert_cpu_agrees_with_gpu};
use wgpu::{Backends, InstanceFlags, Limits};

use super::{Game, VERSIONS};

mod module {
    include!("../../frozen/1/generated/module.rs");
}

use module::{KERNELS, items, vehicles};

fn game() -> &'static Game {
    &VERSIONS[0][1]
}

#[test]
fn its_ids_and_accessors_read_the_old_bundle_and_the_rebuilt_one() {
    for bundle in [&game().bundle, &game().rebuilt] {
        let (table, extras) = (vehicles::Table::open(bundle).unwrap(), items::Custom::open(bundle).unwrap());
        let buggy = table.lookup(vehicles::BUGGY).unwrap();
        assert_eq!((buggy.name(), buggy.top_speed(), buggy.seats()), ("Buggy", 31.5, 2));
        assert_eq!((buggy.class(), buggy.tows().unwrap().id()), (vehicles::Weight::Light, "barge"));
        assert_eq!(buggy.spares().unwrap().get("axle").unwrap().power(), 3.0);
        assert_eq!(buggy.fuel(), bundle.find(items::DIESEL).ok());
        assert_eq!(extras.of(buggy.fuel().unwrap()).unwrap().icon(), "can.png");
    }
}

#[test]
fn its_kernels_move_the_old_bundle_s_particles_as_its_shaders_do() {
    assert_cpu_agrees_with_gpu(&game().bundle, KERNELS);
}

#[test]
fn its_kernels_draw_the_old_bundle_without_compute_shaders() {
    let gpu = Gpu::open(Backends::PRIMARY, InstanceFlags::VALIDATION, Limits::downlevel_webgl2_defaults());
    game().assert_draws_as_it_did(&Setup { kernels: Some(KERNELS), ..Setup::on(gpu) });
}
