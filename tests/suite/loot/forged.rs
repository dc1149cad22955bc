//! Bundles that were altered and then given good checksums: each is refused, or plays without a panic.

use std::hint::black_box;

use fwc_runtime::format::{PackedSection, assemble};
use fwc_runtime::loot::{self, Drops, Gear, GearCatalog, Item, LootTable, Looter, Pity};
use fwc_runtime::progression::{
    Draft, DraftRun, Experience, GearScore, Inventory, InventoryRules, SkillTree, Skills, XpCurve,
};
use fwc_runtime::{Bundle, Rng};

use super::manual::compile_page;
use super::pick;

const PAGES: &str = concat!(include_str!("../../../docs/loot.md"), include_str!("../../../docs/progression.md"));
const FORGERIES: usize = 1500;

/// Each section's name and bytes, from the table that `docs/bundle-format.md` describes.
fn sections(bytes: &[u8]) -> Vec<(&str, &[u8])> {
    let section = |row: usize| {
        let row = &bytes[32 + 64 * row..][..64];
        let [offset, length] = [40, 48].map(|at| u64::from_le_bytes(row[at..at + 8].try_into().unwrap()) as usize);
        (str::from_utf8(row.split(|byte| *byte == 0).next().unwrap()).unwrap(), &bytes[offset..][..length])
    };
    (0..bytes[24].into()).map(section).collect()
}

fn forge(bytes: &mut [u8], rng: &mut Rng) {
    let at = rng.below(bytes.len() as u64 - 7) as usize;
    match rng.below(3) {
        0 => bytes[at] = pick(rng, &[0, 1, 2, 3, 8, 33, 64, 255]),
        1 => bytes[at & !3..][..4].copy_from_slice(&pick(rng, &[0, 1, 2, 1000, u32::MAX]).to_le_bytes()),
        _ => bytes[at & !7..][..8].copy_from_slice(&pick(rng, &[0.0, -1.0, 1e-300, 1e9, f64::NAN]).to_le_bytes()),
    }
}

fn play(bundle: &Bundle, rng: &mut Rng) {
    let (mut drops, mut pity) = (Drops::for_bundle(bundle), Pity::new(bundle));
    let mut inventories: Vec<_> = bundle.all::<InventoryRules>().map(|rules| Inventory::new(&rules)).collect();
    for table in bundle.all::<LootTable>() {
        table.roll_for(Looter::at_level(12).flags(&|_| true).pity(&mut pity), rng, &mut drops).unwrap();
        inventories.iter_mut().for_each(|inventory| drops.iter().for_each(|loot| _ = inventory.collect(loot)));
    }
    black_box(loot::every_table_odds(bundle, &Looter::at_level(12)));
    for catalog in bundle.all::<GearCatalog>() {
        black_box(catalog.pin().stat_ranges(20));
        for gear in [1, 20, u32::MAX].map(|level| catalog.roll(level, rng)) {
            black_box((gear.name().to_string(), gear.weapon_state(), Gear::check(bundle, &gear.snapshot())));
        }
    }
    for inventory in &mut inventories {
        for thing in bundle.all::<Item>().map(Into::into) {
            _ = inventory.pick_up(&thing, 2).and_then(|()| inventory.auto_equip(&thing));
        }
        bundle.all::<GearScore>().for_each(|score| _ = black_box(score.of_loadout(inventory.equipment())));
        _ = black_box((inventory.load(), inventory.retune(bundle)));
    }
    for tree in bundle.all::<SkillTree>() {
        let mut skills = Skills::new(&tree);
        skills.grant_points(99);
        tree.skills().cycle().take(20).for_each(|skill| _ = skills.buy(&skill));
        _ = black_box((skills.actives().count(), skills.retune(bundle), skills.respec()));
    }
    for draft in bundle.all::<Draft>() {
        let mut run = DraftRun::new(&draft);
        let offer = run.present(draft.choices(), rng).next();
        _ = black_box((offer.map(|offer| run.choose(&offer)), run.retune(bundle)));
    }
    bundle.all::<XpCurve>().for_each(|curve| _ = black_box(Experience::new(&curve).grant(u64::MAX)));
}

#[test]
fn a_forged_bundle_is_refused_or_plays() {
    let (build, mut rng) = (compile_page(PAGES), Rng::from_seed(1));
    let sections = sections(build.bytes().unwrap());
    let pack = |name, bytes: &[u8]| PackedSection::new(name, 1, Some([0, 1, 0]), bytes);
    let honest: Vec<_> = sections.iter().map(|(name, bytes)| pack(name, bytes)).collect();
    let mut opened = 0;
    for _ in 0..FORGERIES {
        let smaller = pick(&mut rng, &["items", "pity_counters", "drafts", "inventories", "gear_scores"]);
        let victim = pick(&mut rng, &["gear_catalogs", "gear_catalogs", "loot_tables", "skill_trees", smaller]);
        let position = sections.iter().position(|(name, _)| *name == victim).unwrap();
        let mut bytes = sections[position].1.to_vec();
        forge(&mut bytes, &mut rng);
        let (forged, mut all) = (pack(victim, &bytes), Vec::from_iter(&honest));
        all[position] = &forged;
        if let Ok(bundle) = Bundle::open(assemble(&all)) {
            play(&bundle, &mut rng);
            opened += 1;
        }
    }
    assert!((FORGERIES / 5..FORGERIES * 4 / 5).contains(&opened), "{opened} opened");
}
