//! Modifiers, and the sheet that holds them.

use fwc_runtime::combat::{Modifier, StatSheet};

use super::{game, patch};

#[test]
fn adds_come_before_multipliers_in_any_order() {
    let (add, double) = (Modifier::new(10.0, 1.0), Modifier::new(0.0, 2.0));
    assert_eq!([add.and(double).apply(10.0), double.and(add).apply(10.0)], [40.0; 2]);
    assert_eq!(Modifier::new(2.0, 1.5).stacked(3), Modifier::new(6.0, 3.375));
    assert_eq!(double.stacked(0), Modifier::NONE);
    assert_eq!(double.stacked(u32::MAX).apply(5.0), f64::MAX);
}

#[test]
fn sources_replace_themselves_expire_and_keep_within_the_limits() {
    let bundle = game(&[]);
    let (mut sheet, speed) = (StatSheet::new(&bundle, 4), bundle.find("speed").unwrap());
    assert_eq!(sheet.value(speed), Ok(5.0));
    sheet.set(1, speed, Modifier::new(0.0, 1.5), Some(2.0)).unwrap();
    sheet.set(2, speed, Modifier::new(9.0, 1.0), None).unwrap();
    assert_eq!(sheet.value(speed), Ok(12.0));
    sheet.set(2, speed, Modifier::new(1.0, 1.0), None).unwrap();
    sheet.tick(1.999);
    assert_eq!(sheet.value(speed), Ok(9.0));
    sheet.tick(0.001);
    assert_eq!(sheet.value(speed), Ok(6.0));
    sheet.set_base(speed, 0.5).unwrap();
    assert_eq!(sheet.value(speed), Ok(1.5));
    sheet.remove(2);
    assert_eq!(sheet.value(speed), Ok(1.0));

    let before = sheet.snapshot();
    assert!(sheet.set_base(speed, f64::NAN).is_err());
    assert!(sheet.set(1, speed, Modifier::new(f64::INFINITY, 1.0), None).is_err());
    assert!(sheet.set(1, speed, Modifier::NONE, Some(f64::INFINITY)).is_err());
    assert_eq!(sheet.snapshot(), before);
}

#[test]
fn a_sheet_follows_its_stats_into_a_rebuilt_bundle() {
    let old = game(&[r#"stats: { "luck": () }"#]);
    let new = game(&[r#"stats: { "agility": (), "aim": () }"#, &patch("stats", "speed", "base: 3")]);
    let (mut sheet, speed) = (StatSheet::new(&old, 4), new.find("speed").unwrap());
    sheet.set(1, old.find("speed").unwrap(), Modifier::new(0.0, 2.0), Some(1.0)).unwrap();
    let mut restored = StatSheet::restore(&new, &sheet.snapshot()).unwrap();
    assert_eq!(restored.value(speed), Ok(6.0));
    restored.tick(1.0);
    assert_eq!(restored.value(speed), Ok(3.0));

    sheet.set_base(old.find("luck").unwrap(), 1.0).unwrap();
    assert!(sheet.value(speed).is_err());
    sheet.retune(&new).unwrap();
    assert_eq!((sheet.value(speed), sheet.value(new.find("aim").unwrap())), (Ok(6.0), Ok(0.0)));
}

#[test]
fn a_source_has_one_modifier_on_two_stats_that_were_merged() {
    let old = game(&[r#"stats: { "luck": (), "fortune": () }"#]);
    let new = game(&[r#"stats: { "luck": (was: ["fortune"]) }"#]);
    let (mut sheet, luck) = (StatSheet::new(&old, 4), new.find("luck").unwrap());
    for id in ["luck", "fortune"] {
        sheet.set(1, old.find(id).unwrap(), Modifier::new(2.0, 1.0), None).unwrap();
    }
    sheet.retune(&new).unwrap();
    sheet.set(1, luck, Modifier::new(3.0, 1.0), None).unwrap();
    assert_eq!(sheet.value(luck), Ok(3.0));
}
