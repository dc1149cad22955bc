use fwc_runtime::loot::{Gear, GearFault};
use fwc_runtime::{Error, Rng};
use serde_json::{Value, json};

use super::gear::{FORGE, forge, stat};
use super::{armed, assert_close, edited};

/// It has all three affixes.
fn epic_gun() -> Gear {
    let pinned = forge().pin().maker("acme").unwrap().base("gun").unwrap().rarity("epic").unwrap();
    pinned.roll(12, &mut Rng::from_seed(8))
}

/// Saves that are on players' disks must go on loading, so this spelling is kept.
#[test]
fn a_save_holds_ids_and_gives_the_same_gear_back() {
    let gear = epic_gun();
    insta::assert_snapshot!(serde_json::to_string(&gear.snapshot()).unwrap());
    assert_eq!(Gear::restore(gear.catalog().bundle(), &edited(&gear.snapshot(), |_| {})), Ok(gear));
}

#[test]
fn each_sort_of_tampering_is_caught_and_refused() {
    use GearFault::*;
    let gear = epic_gun();
    let bundle = gear.catalog().bundle();
    let faults = |changes: Value| {
        let save = edited(&gear.snapshot(), |save| {
            changes.as_object().unwrap().iter().for_each(|(field, value)| save[field] = value.clone());
        });
        assert!(Gear::restore(bundle, &save).is_err(), "{changes}");
        Gear::check(bundle, &save)
    };
    let id = String::from;
    assert_eq!(faults(json!({ "level": 0 })), [InvalidLevel(0)]);
    assert_eq!(
        faults(json!({ "level": 41, "maker": "x", "base": "y", "rarity": "z" })),
        [InvalidLevel(41), UnknownBase(id("y")), UnknownMaker(id("x")), UnknownRarity(id("z"))]
    );
    assert_eq!(faults(json!({ "maker": null })), [UnknownMaker(id(""))]);
    assert_eq!(faults(json!({ "base": "vest", "parts": [], "affixes": [["padded", 0.5]] })), [MakerBase]);
    assert_eq!(
        faults(json!({ "parts": [["barrel", "wrap"], ["barrel", "x"], ["scope", "long"]] })),
        [
            PartCategory(id("wrap")),
            DuplicateSlot(id("barrel")),
            UnknownPart(id("x")),
            UnknownSlot(id("scope")),
            MissingPart(id("grip"))
        ]
    );
    assert_eq!(
        faults(json!({ "affixes": [["hot", 1.01], ["hot", 0.5], ["x", 0.5]] })),
        [InvalidAffix(id("hot")), DuplicateAffix(id("hot")), UnknownAffix(id("x"))]
    );
    assert_eq!(faults(json!({ "affixes": [["hot", 0.5]] })), [AffixCount(1)]);
    assert_eq!(faults(json!({ "rarity": "rare" })), [UnknownAffix(id("padded")), AffixCount(3)]);
    assert_eq!(faults(json!({ "affixes": vec![json!(["hot", 0.5]); 40] })).last(), Some(&AffixCount(40)));
    assert!(matches!(faults(json!({ "version": 2 }))[..], [Unreadable(Error::BadSnapshot { .. })]));
    assert!(matches!(faults(json!({ "catalog": "x" }))[..], [Unreadable(Error::UnknownId { .. })]));
}

#[test]
fn edited_stats_are_caught_and_count_for_nothing() {
    let gear = epic_gun();
    let bundle = gear.catalog().bundle();
    let save = edited(&gear.snapshot(), |save| {
        save["stats"][0] = json!(["luck", 1]);
        save["stats"][1][1] = 9000.into();
    });
    assert_eq!(Gear::check(bundle, &save), ["luck", "damage", "armor"].map(|id| GearFault::WrongStat(id.into())));
    assert_eq!(Gear::restore(bundle, &save).as_ref(), Ok(&gear));
    let raised = edited(&gear.snapshot(), |save| save["level"] = 30.into());
    assert_eq!(Gear::check(bundle, &raised), ["armor", "damage"].map(|id| GearFault::WrongStat(id.into())));
}

#[test]
fn a_rebalance_reaches_saved_gear_whatever_the_new_order() {
    let (old, mut gear) = (epic_gun(), epic_gun());
    let rebuilt = FORGE
        .replace(r#""reload": 2"#, r#""reload": 1.5"#)
        .replace("parts: {", r#"parts: { "new": (category: "barrel"),"#)
        .replace("rarities: {", r#"rarities: { "junk": (weight: 1),"#);
    gear.retune(&armed(&rebuilt)).unwrap();
    assert_eq!((gear.name().to_string(), stat(&gear, "reload")), (old.name().to_string(), Some(1.5)));
    assert_close(stat(&gear, "damage").unwrap(), stat(&old, "damage").unwrap());
}

#[test]
fn every_member_can_be_renamed() {
    for id in ["forge", "gun", "epic", "acme", "wrap", "hot"] {
        let (mut gear, renamed) = (epic_gun(), FORGE.replace(&format!("{id:?}"), "\"new\""));
        assert!(gear.retune(&armed(&renamed)).is_err());
        assert_eq!(gear, epic_gun());
        gear.retune(&armed(&renamed.replace("\"new\": (", &format!("\"new\": (was: [{id:?}], ")))).unwrap();
        assert_eq!(stat(&gear, "damage"), stat(&epic_gun(), "damage"));
        assert!(serde_json::to_string(&gear.snapshot()).unwrap().contains("\"new\""));
    }
}
