//! The examples of `docs/loot.md`.

use std::error::Error;

use fwc_compiler::Build;
use fwc_runtime::Rng;
use fwc_runtime::combat::WeaponState;
use fwc_runtime::loot::{Drops, Gear, GearCatalog, GearSnapshot, Loot, LootInput, LootTable, Looter, Pity};
use fwc_runtime::missions::Flag;
use fwc_tests::{built, compile_files, rendered};

const PAGE: &str = include_str!("../../../docs/loot.md");

fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    page.split("```").skip(1).step_by(2).filter_map(|block| block.strip_prefix(language)).map(str::trim).collect()
}

/// Compiles a page's RON blocks as one folder, numbered from 1.
pub fn compile_page(page: &str) -> Build {
    let files: Vec<_> = (1..).map(|number| format!("content/{number}.ron")).zip(blocks(page, "ron")).collect();
    compile_files(&files.iter().map(|(path, text)| (path.as_str(), text)).collect::<Vec<_>>())
}

/// Checks that each of a page's Rust blocks is in `tests`, and so is compiled and run.
#[track_caller]
pub fn assert_rust_is_tested(page: &str, tests: &str) {
    let bare = |code: &str| code.split_whitespace().collect::<String>();
    let examples = blocks(page, "rust");
    assert!(!examples.is_empty());
    examples.iter().for_each(|example| assert!(bare(tests).contains(&bare(example)), "{example}"));
}

#[test]
fn the_examples_build_and_are_those_run_here() {
    assert_eq!(rendered(&compile_page(PAGE)), "");
    assert_rust_is_tested(PAGE, include_str!("manual.rs"));
}

#[test]
fn the_error_shown_is_the_one_given() {
    let error = rendered(&compile_page(&PAGE.replace("add: -0.6", "add: -1.2")));
    assert!(error.contains("invalid-roll") && blocks(PAGE, "text").contains(&&*error), "{error}");
}

#[test]
fn rolling() -> Result<(), Box<dyn Error>> {
    let (bundle, mut rng) = (built(&compile_page(PAGE)), Rng::from_seed(1));
    // While loading.
    let chest: LootTable = bundle.lookup("chest")?;
    let night = bundle.find::<Flag>("night")?;
    let luck = bundle.find::<LootInput>("luck")?;
    let (mut drops, mut pity) = (Drops::for_bundle(&bundle), Pity::new(&bundle));

    // When a chest opens. Rolling allocates nothing.
    let is_set = |flag| flag == night;
    let inputs = [(luck, 2.0)];
    chest.roll_for(Looter::at_level(12).flags(&is_set).inputs(&inputs).pity(&mut pity), &mut rng, &mut drops)?;
    for loot in &drops {
        match loot {
            Loot::Item { item, count, .. } => println!("{count} x {}", bundle.get(item)?.name()),
            Loot::Currency { currency, amount, .. } => println!("{amount} {}", bundle.get(currency)?.name()),
            Loot::Gear(gear) => println!("{}, level {}", gear.name(), gear.level()),
            _ => {}
        }
    }
    assert!(drops.len() >= 2);
    assert_eq!(pity.misses(bundle.find("relic")?)?, 1);
    Ok(())
}

#[test]
fn using_gear() -> Result<(), Box<dyn Error>> {
    let (bundle, mut rng) = (built(&compile_page(PAGE)), Rng::from_seed(1));
    let guns: GearCatalog = bundle.lookup("guns")?;
    let epics = guns.pin().rarity("epic")?;
    let (held, found) = (guns.roll(12, &mut rng), epics.roll(12, &mut rng));

    if held.compare(&found).verdict.is_gt() {
        for change in held.deltas(&found) {
            println!("{}: {:+.2}", bundle.id(change.stat)?, change.delta);
        }
    }
    let gun: Option<WeaponState> = found.weapon_state();

    let save: GearSnapshot = found.snapshot();
    assert_eq!(Gear::check(&bundle, &save), []);
    assert_eq!(Gear::restore(&bundle, &save)?, found);
    assert_eq!(gun.and_then(|gun| gun.loaded()), Some(30));
    Ok(())
}
