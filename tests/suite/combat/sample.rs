//! The sample game's armoury, and the manual's examples.

use fwc_runtime::combat::{Duel, DuelEnd, Weapon};
use fwc_tests::{built, compile_files, get, rendered, repository, sample_game};

#[test]
fn every_weapon_kills_a_scavenger_or_heals() {
    let bundle = built(sample_game());
    assert!(bundle.all::<Weapon>().len() >= 10);
    // The sparring crew fires wax.
    for weapon in bundle.all::<Weapon>().filter(|weapon| weapon.id() != "wax_rifle") {
        let mut duel = Duel::new(&weapon, &get(&bundle, "scavenger"), &get(&bundle, "pve")).unwrap();
        duel.distance = weapon.range().min(10.0);
        let (result, heals) = (duel.simulate(), bundle.get(weapon.damage_type()).unwrap().heals());
        assert_eq!(result.end, if heals { DuelEnd::Unharmed } else { DuelEnd::Killed }, "{}", weapon.id());
        let is_seen = weapon.feedback().impact.is_some() || weapon.blasts().any(|blast| blast.effect().is_some());
        assert!(is_seen, "{}", weapon.id());
        assert!(result.seconds.is_none_or(|seconds| seconds < 2.0), "{}: {result:?}", weapon.id());
    }
}

#[test]
fn the_manual_s_examples_build_together_without_a_warning() {
    let page =
        ["docs/combat.md", "docs/weapons.md"].map(|page| std::fs::read_to_string(repository(page)).unwrap()).concat();
    let examples = page.split("```ron").skip(1).map(|rest| rest.split_once("```").unwrap().0);
    let files: Vec<_> = examples.enumerate().map(|(index, text)| (format!("content/{index}.ron"), text)).collect();
    let build = compile_files(&files.iter().map(|(path, text)| (path.as_str(), text)).collect::<Vec<_>>());
    assert_eq!(rendered(&build), "");
    assert_eq!(get::<Weapon>(&built(&build), "flare_gun").pellets(), 2);
}
