//! The examples of `docs/progression.md`.

use std::error::Error;

use fwc_runtime::Rng;
use fwc_runtime::combat::StatSheet;
use fwc_runtime::loot::Item;
use fwc_runtime::progression::{Belonging, Draft, DraftRun, Experience, Inventory, Mobility, Offer, SkillTree, Skills};
use fwc_tests::{built, rendered};

use crate::loot::manual::{assert_rust_is_tested, compile_page};

const PAGE: &str = include_str!("../../../docs/progression.md");

#[test]
fn the_examples_build_and_are_those_run_here() {
    assert_eq!(rendered(&compile_page(PAGE)), "");
    assert_rust_is_tested(PAGE, include_str!("manual.rs"));
}

#[test]
fn levelling_up() -> Result<(), Box<dyn Error>> {
    let bundle = built(&compile_page(PAGE));
    // While loading.
    let tree: SkillTree = bundle.lookup("warrior")?;
    let might = tree.skill("might")?;
    let (mut xp, mut skills) = (Experience::new(&bundle.lookup("hero")?), Skills::new(&tree));
    let mut stats = StatSheet::new(&bundle, 16);

    // In play.
    for _level in xp.grant(500) {
        skills.grant_points(1);
    }
    skills.buy(&might)?;

    const SKILLS: u64 = 1;
    stats.remove(SKILLS);
    for (stat, modifier) in skills.modifiers() {
        stats.set(SKILLS, stat, modifier, None)?;
    }
    assert_eq!((xp.level(), skills.points(), stats.value(bundle.find("power")?)?), (3, 2, 12.0));
    Ok(())
}

#[test]
fn carrying() -> Result<(), Box<dyn Error>> {
    let bundle = built(&compile_page(PAGE));
    let mut inventory = Inventory::new(&bundle.lookup("hero")?);
    let greatsword = Belonging::from(bundle.lookup::<Item>("greatsword")?);
    inventory.pick_up(&greatsword, 1)?;
    inventory.auto_equip(&greatsword)?;
    assert_eq!((inventory.load().mass, inventory.load().mobility), (2.0, Mobility::Free));

    let patched = built(&compile_page(&PAGE.replace(r#"["main_hand"], blocks: ["off_hand"]"#, r#"["off_hand"]"#)));
    let save = inventory.snapshot();
    let inventory = Inventory::restore(&patched, &save)?;
    for adjustment in inventory.adjustments() {
        println!("{adjustment}"); // item "greatsword": taken off (1)
    }
    assert_eq!(inventory.adjustments()[0].to_string(), r#"item "greatsword": taken off (1)"#);
    Ok(())
}

#[test]
fn drafting() -> Result<(), Box<dyn Error>> {
    let (bundle, mut rng) = (built(&compile_page(PAGE)), Rng::from_seed(1));
    let boons: Draft = bundle.lookup("boons")?;
    let mut run = DraftRun::new(&boons);
    let offers: Vec<Offer> = run.present(boons.choices(), &mut rng).collect();
    run.choose(&offers[0])?;
    assert_eq!((offers.len(), run.stacks(&offers[0])), (2, 1));
    Ok(())
}
