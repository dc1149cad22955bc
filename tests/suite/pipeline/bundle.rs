use std::num::NonZeroUsize;

use fwc_compiler::{Compiler, Memory};
use fwc_runtime::combat::Weapon;
use fwc_runtime::format::{Names, PackedSection, assemble, pack};
use fwc_runtime::progression::XpCurve;
use fwc_runtime::progression::format::XpCurveRecord;
use fwc_runtime::{Bundle, Error};
use fwc_tests::{allocations, built, bundle, compile, get, repository, sample_game};

const GAME: &str = r#"(
    items: { "gem": () },
    loot_tables: { "t": (drop: Chance(p: 0.5, drop: Item("gem"))) },
    xp_curves: { "hero": (max_level: 3, growth: Flat(step: 5)) },
)"#;

fn game_bytes() -> Vec<u8> {
    compile(GAME).bytes().unwrap().to_vec()
}

fn curves(totals: Vec<u64>) -> PackedSection {
    pack::<XpCurve>(
        Names::new(["hero"].into_iter(), std::iter::empty()),
        &[XpCurveRecord { start_level: 1, totals }],
        (),
    )
    .unwrap()
}

#[test]
fn every_truncation_says_so() {
    let bytes = game_bytes();
    for length in 0..bytes.len() {
        let error = Bundle::copy_from(&bytes[..length]).unwrap_err();
        assert!(error.to_string().contains("cut short"), "{length}: {error}");
    }
    assert!(Bundle::open([bytes, vec![0]].concat()).unwrap_err().to_string().contains("too long"));
}

#[test]
fn every_changed_bit_is_caught_and_placed() {
    let bytes = game_bytes();
    let mut parts = std::collections::BTreeSet::new();
    for (at, bit) in (0..bytes.len()).flat_map(|at| (0..8).map(move |bit| (at, bit))) {
        let mut altered = bytes.clone();
        altered[at] ^= 1 << bit;
        match Bundle::open(altered).unwrap_err() {
            Error::NotABundle => assert!(at < 8),
            Error::Damaged { part, .. } => _ = parts.insert(part),
            other => panic!("byte {at}: {other}"),
        }
    }
    assert_eq!(
        Vec::from_iter(parts),
        ["its header", "section \"items\"", "section \"loot_tables\"", "section \"xp_curves\""]
    );
}

#[test]
fn a_good_checksum_does_not_excuse_a_bad_record() {
    let error = Bundle::open(assemble(&[&curves(vec![0, 5, 5])])).unwrap_err();
    assert_eq!(error.to_string(), "the bundle is damaged in XP curve \"hero\": its totals do not rise");
    let noise = PackedSection::new("xp_curves", 1, Some([0, 1, 0]), &[0xff; 64]);
    assert!(Bundle::open(assemble(&[&noise])).unwrap_err().to_string().contains("malformed"));
    assert!(
        Bundle::open(assemble(&[&curves(vec![0, 5]), &curves(vec![0, 6])])).unwrap_err().to_string().contains("twice")
    );
}

#[test]
fn a_reference_to_a_missing_section_is_caught() {
    let bytes = game_bytes();
    let row = bytes[32..].chunks(64).find(|row| row.starts_with(b"loot_tables\0")).unwrap();
    let [offset, length] =
        [40, 48].map(|at| usize::try_from(u64::from_le_bytes(row[at..at + 8].try_into().unwrap())).unwrap());
    let alone = PackedSection::new("loot_tables", 2, Some([0, 2, 0]), &bytes[offset..offset + length]);
    let error = Bundle::open(assemble(&[&alone])).unwrap_err().to_string();
    assert!(error.contains("loot_tables") && error.contains("not in the bundle"), "{error}");
}

#[test]
fn an_unknown_section_is_skipped_unless_it_is_required() {
    let open = |name, version, needs| {
        Bundle::open(assemble(&[&PackedSection::new(name, version, needs, b"later"), &curves(vec![0, 5])]))
    };
    for (name, version) in [("weather", 1), ("xp_curves", 99)] {
        assert_eq!(get::<XpCurve>(&open(name, version, None).unwrap(), "hero").total(2), 5);
        let error = open(name, version, Some([3, 2, 0])).unwrap_err().to_string();
        assert!(
            error.starts_with(&format!("version {version} of section \"{name}\" needs fwc-runtime 3.2.0 or later")),
            "{error}"
        );
    }
}

#[test]
fn bytes_open_at_any_alignment() {
    let bytes = game_bytes();
    for shift in 0..16 {
        let shifted: &'static [u8] = &[&vec![0; shift], &bytes[..]].concat().leak()[shift..];
        assert_eq!(get::<XpCurve>(&Bundle::open(shifted).unwrap(), "hero").total(3), 10);
    }
}

#[test]
fn aligned_bytes_are_used_in_place() {
    let bytes =
        compile(r#"(xp_curves: { "long": (max_level: 100000, growth: Flat(step: 5)) })"#).bytes().unwrap().to_vec();
    let size = bytes.len();
    let allocated = allocations::during(|| drop(Bundle::open(bytes).unwrap()));
    assert!(allocated.bytes * 100 < size, "{allocated:?} for {size} bytes");
}

#[test]
fn a_trusted_bundle_plays_as_a_checked_one() {
    let bytes = sample_game().bytes().unwrap();
    // SAFETY: the compiler wrote these bytes.
    let trusted = unsafe { Bundle::open_trusted(bytes.to_vec()) }.unwrap();
    let checked = Bundle::copy_from(bytes).unwrap();
    assert_eq!(trusted, checked);
    for part in fwc_tests::playthrough::PARTS {
        let [trusted, checked] = [&trusted, &checked].map(|bundle| {
            let mut session = (part.start)(bundle);
            session.play(0..120);
            session.facts()
        });
        assert_eq!(trusted, checked, "{}", part.name);
    }
}

#[test]
fn a_trusted_open_checks_the_header_and_the_length_and_reads_no_record() {
    let bytes = assemble(&[&curves(vec![0, 5, 0x7777])]);
    // SAFETY: each of these has a wrong header or length, or differs only in a total, which is never used as an index.
    let open = |bytes: &[u8]| unsafe { Bundle::open_trusted(bytes.to_vec()) };
    let flipped = |at: usize| [&bytes[..at], &[bytes[at] ^ 1], &bytes[at + 1..]].concat();
    assert!((0..bytes.len()).all(|length| open(&bytes[..length]).is_err()));
    assert!((0..32 + 64).all(|at| open(&flipped(at)).is_err()));
    let total = bytes.windows(4).position(|it| it == [0x77, 0x77, 0, 0]).unwrap();
    assert_eq!(get::<XpCurve>(&open(&flipped(total)).unwrap(), "hero").total(3), 0x7776);
}

#[test]
fn equal_parts_are_stored_once_and_stay_each_definition_s_own() {
    let size = |count: usize| {
        let weapon = |nth: usize| {
            format!(
                r#""w{nth:03}": (fire_mode: Auto, delivery: Hitscan(max_range: 9), rounds_per_minute: {}, damage: (type: "fire", base: {}), magazine: (capacity: {}, reload: 1)),"#,
                60 + nth,
                1 + nth % 3,
                1 + nth % 5
            )
        };
        let weapons: String = (0..count).map(weapon).collect();
        let build = compile(&format!(r#"(damage_types: {{ "fire": () }}, weapons: {{ {weapons} }})"#));
        for (nth, weapon) in built(&build).all::<Weapon>().enumerate() {
            let numbers = (weapon.rounds_per_minute(), weapon.damage(), weapon.magazine().unwrap().capacity);
            assert_eq!(numbers, (60.0 + nth as f64, 1.0 + (nth % 3) as f64, 1 + nth as u32 % 5));
        }
        build.bytes().unwrap().len()
    };
    // Its id, where that ends, and its record.
    assert_eq!(size(200) - size(100), 100 * (4 + 4 + 24));
}

#[test]
fn a_handle_is_refused_by_another_bundle() {
    let (one, other) = (bundle(GAME), bundle(&GAME.replace("step: 5", "step: 6")));
    let hero = one.find::<XpCurve>("hero").unwrap();
    assert_eq!(other.get(hero).unwrap_err().to_string(), "this XP curve handle belongs to another bundle");
    assert_eq!(bundle(GAME).id(hero), Ok("hero"));
    assert_eq!(one.find::<XpCurve>("gem").unwrap_err().to_string(), "no XP curve is named \"gem\"");
}

#[test]
fn a_definition_outlives_its_bundle_on_another_thread() {
    let curve: XpCurve = get(&bundle(GAME), "hero");
    assert_eq!(std::thread::spawn(move || curve.total(3)).join().unwrap(), 10);
}

#[test]
fn the_order_of_files_and_keys_does_not_matter() {
    let split = [
        ("elsewhere/z.ron", r#"(xp_curves: { "hero": (growth: Flat(step: 5), max_level: 3) }, items: { "gem": () })"#),
        ("elsewhere/a/b.ron", r#"(loot_tables: { "t": (drop: Chance(drop: Item("gem"), p: 0.5)) })"#),
    ];
    assert_eq!(fwc_tests::compile_files(&split).bytes().unwrap(), game_bytes());
}

#[test]
fn the_sample_game_s_bytes_do_not_depend_on_path_threads_or_cache() {
    let memory = Memory::default();
    for path in sample_game().dependencies() {
        memory.insert(
            std::path::Path::new("moved").join(path.strip_prefix(repository("content")).unwrap()),
            std::fs::read(path).unwrap(),
        );
    }
    let cache = tempfile::tempdir().unwrap();
    for threads in [1, 5] {
        let build = Compiler::new(["moved"])
            .sources(memory.clone())
            .cache(cache.path())
            .threads(NonZeroUsize::new(threads).unwrap())
            .build();
        assert_eq!(built(&build), built(sample_game()));
    }
}
