use fwc_runtime::combat::WeaponNumber;
use fwc_runtime::loot::{Gear, GearFault};
use fwc_runtime::{Error, Rng};
use serde_json::{Value, json};

use super::gear::{FORGE, forge, stat};
use super::{adjustments, armed, assert_close, edited, replaced};

/// It has all three affixes.
fn epic_gun() -> Gear {
    let pinned = forge().pin().maker("acme").unwrap().base("gun").unwrap().rarity("epic").unwrap();
    pinned.roll(12, &mut Rng::from_seed(8))
}

#[test]
fn a_save_holds_ids_and_gives_the_same_gear_back() {
    let gear = epic_gun();
    insta::assert_snapshot!(serde_json::to_string(&gear.snapshot()).unwrap());
    assert_eq!(Gear::restore(gear.catalog().bundle(), &edited(&gear.snapshot(), |_| {})), Ok(gear));
}

#[test]
fn each_sort_of_tampering_is_caught() {
    use GearFault::*;
    let gear = epic_gun();
    let bundle = gear.catalog().bundle();
    let faults = |changes: Value| {
        let save = edited(&gear.snapshot(), |save| {
            changes.as_object().unwrap().iter().for_each(|(field, value)| save[field] = value.clone());
        });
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
        let without = Gear::restore(&armed(&renamed), &gear.snapshot()).unwrap();
        assert!(without.adjustments().iter().any(|it| it.id == id && it.change.is_loss()));
        gear.retune(&armed(&renamed.replace("\"new\": (", &format!("\"new\": (was: [{id:?}], ")))).unwrap();
        assert_eq!(gear.adjustments(), []);
        assert_eq!(stat(&gear, "damage"), stat(&epic_gun(), "damage"));
        assert!(serde_json::to_string(&gear.snapshot()).unwrap().contains("\"new\""));
    }
}

#[test]
fn gear_whose_base_or_catalog_is_gone_restores_empty_and_comes_back_whole() {
    for (id, listed) in [("gun", r#"base "gun": removed (1)"#), ("forge", r#"gear catalog "forge": removed (1)"#)] {
        let (old, without) = (epic_gun(), armed(&FORGE.replace(&format!("{id:?}"), "\"new\"")));
        let mut gear = Gear::restore(&without, &old.snapshot()).unwrap();
        assert_eq!((gear.is_removed(), adjustments(gear.adjustments())), (true, listed.into()));
        assert_eq!((gear.name().to_string(), gear.rarity(), gear.level()), ("gun".into(), "epic", old.level()));
        assert_eq!((gear.stats().count(), gear.parts().len(), gear.weapon_state().is_none()), (0, 0, true));
        gear.retune(old.catalog().bundle()).unwrap();
        assert_eq!((gear.is_removed(), &gear), (false, &old));
    }
}

#[test]
fn only_gear_that_no_catalog_could_roll_is_refused() {
    let gear = epic_gun();
    let many: Vec<_> = (0..17).map(|affix| json!([affix.to_string(), 0.5])).collect();
    for (field, value) in [("level", json!(0)), ("affixes", json!([["hot", 1.01]])), ("affixes", many.into())] {
        let save = edited(&gear.snapshot(), |save| save[field] = value);
        assert!(matches!(Gear::restore(gear.catalog().bundle(), &save), Err(Error::BadSnapshot { .. })), "{field}");
    }
}

/// The epic gun after a patch, and its adjustments.
fn patched(edits: &[(&str, &str)]) -> (Gear, String) {
    let mut gear = epic_gun();
    let bundle = armed(&replaced(FORGE, edits));
    gear.retune(&bundle).unwrap();
    assert_eq!(Gear::restore(&bundle, &edited(&gear.snapshot(), |_| {})).as_ref(), Ok(&gear));
    let adjustments = adjustments(gear.adjustments());
    (gear, adjustments)
}

#[test]
fn gear_that_its_catalog_can_no_longer_roll_stays_whole_and_fails_the_check() {
    let edits: [&[_]; 6] = [
        &[(r#""grip": ["grip"]"#, r#""grip": ["grip"], "spare": ["grip"]"#)],
        &[(r#""grip": ["grip"]"#, r#""grip": ["barrel"]"#)],
        &[(r#"pools: ["power", "care"]"#, r#"pools: ["care"]"#)],
        &[("min: 3, max: 3", "min: 1, max: 1")],
        &[(r#"bases: ["gun"]"#, r#"bases: ["vest"]"#)],
        &[(r#"prefix: "Hot""#, r#"prefix: "Hot", min_level: 30"#)],
    ];
    for edits in edits {
        let (gear, adjustments) = patched(edits);
        assert_eq!((gear.snapshot(), &*adjustments), (epic_gun().snapshot(), ""), "{edits:?}");
        assert_ne!(Gear::check(gear.catalog().bundle(), &gear.snapshot()), []);
        assert!(gear.weapon_state().is_some());
    }
}

#[test]
fn gear_loses_only_the_member_that_was_removed() {
    let (gear, lost) = patched(&[(r#""acme""#, r#""other""#)]);
    assert_eq!((gear.maker(), gear.affix_ids().len(), &*lost), (None, 3, r#"maker "acme": removed (1)"#));
    let (gear, lost) = patched(&[(r#""epic""#, r#""other""#)]);
    assert_eq!((gear.rarity(), gear.affix_ids().len(), &*lost), ("plain", 3, r#"rarity "epic": removed (1)"#));
    let (gear, lost) = patched(&[(r#", "grip": ["grip"]"#, "")]);
    assert_eq!((gear.parts().len(), &*lost), (1, r#"part "wrap": removed (1)"#));
    let (gear, moved) = patched(&[(r#""grip": ["grip"]"#, r#""handle": ["grip"]"#)]);
    assert_eq!((gear.parts().last(), &*moved), (Some(("handle", "wrap")), r#"part "wrap": moved (1)"#));
}

#[test]
fn a_kept_gun_is_a_valid_weapon_although_the_proof_no_longer_covers_it() {
    let (gear, _) = patched(&[
        (r#"pools: ["power", "care"]"#, r#"pools: ["care"]"#),
        (r#"stat: "damage", roll: Add(min: 2, max: 6)"#, r#"stat: "pellets", roll: Add(min: 200, max: 600)"#),
    ]);
    assert_eq!(gear.weapon_state().unwrap().numbers().get(WeaponNumber::Pellets), Some(64.0));
}
