//! The examples of `docs/routines.md`.

use std::error::Error;

use fwc_runtime::routines::{ResidentEvent, Residents, StationState};
use fwc_tests::{built, rendered};

use crate::loot::manual::{assert_rust_is_tested, compile_page};

const PAGE: &str = include_str!("../../../docs/routines.md");

#[test]
fn the_examples_build_and_are_those_run_here() {
    assert_eq!(rendered(&compile_page(PAGE)), "");
    assert_rust_is_tested(PAGE, include_str!("manual.rs"));
}

#[test]
fn living() -> Result<(), Box<dyn Error>> {
    let bundle = built(&compile_page(PAGE));
    let (dt, player, mut bodies) = (1.5 * 3600.0, [410.0, 0.0, 0.0], Vec::new());
    // While loading. The clock starts at seven in the morning.
    let mut town = Residents::new(&bundle.lookup("town")?, 1000, 7.0 * 3600.0);
    let smith = town.add(bundle.find("smith")?, 0.0)?;
    town.set_place(smith, bundle.find("home")?, [12.0, 0.0, 30.0])?;

    // In each frame.
    town.tick(dt, &[player], |event| match event {
        ResidentEvent::TurnedNear { resident, position, .. } => bodies.push((resident, position)),
        ResidentEvent::TurnedFar { resident, .. } => bodies.retain(|(owner, _)| *owner != resident),
        _ => {}
    });
    assert_eq!(bodies, [(smith, [400.0, 0.0, 0.0])]);
    Ok(())
}

#[test]
fn working() -> Result<(), Box<dyn Error>> {
    let bundle = built(&compile_page(PAGE));
    let mut forge = StationState::new(&bundle.lookup("forge")?);
    forge.set_workers([4.0, 6.0]);
    forge.supply(bundle.find("ore")?, 10);
    forge.tick(3600.0);
    assert_eq!(forge.take_output(bundle.find("bar")?, 99), 3);
    Ok(())
}
