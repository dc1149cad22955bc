//! The live figures in a hover. They come from the runtime, as those of `fwc query` do.

use fwc_compiler::analysis::{DefinitionName, code_span};
use fwc_runtime::combat::{DamageTable, Duel, Target, Weapon};
use fwc_runtime::effects::Effect;
use fwc_runtime::loot::{self, Item, LootTable, Looter, Odds, Outcome as Dropped};
use fwc_runtime::{Bundle, Kind};

use crate::figures::number;
use crate::query::{drop_label, percent};
use crate::terminal;

const MAX_ROWS: usize = 8;

/// In Markdown. `None` for a kind that has no figures.
pub fn of(bundle: &Bundle, name: &DefinitionName) -> Option<String> {
    let looter = Looter::at_level(1);
    if let Some(weapon) = named::<Weapon>(bundle, name) {
        fights(bundle, "against", bundle.all::<Target>().map(|target| (target.id().into(), weapon.clone(), target)))
    } else if let Some(target) = named::<Target>(bundle, name) {
        fights(bundle, "with", bundle.all::<Weapon>().map(|weapon| (weapon.id().into(), weapon, target.clone())))
    } else if let Some(table) = named::<LootTable>(bundle, name) {
        let odds = table.odds(&looter);
        chances("drop", odds.iter().filter_map(|(dropped, odds)| Some((drop_label(bundle, dropped).ok()?, odds))))
    } else if let Some(item) = named::<Item>(bundle, name) {
        let sources = loot::sources(bundle, Dropped::Item(item.handle()), &looter);
        chances("from", sources.into_iter().filter_map(|(table, odds)| Some((bundle.id(table).ok()?.into(), odds))))
    } else {
        let effect = named::<Effect>(bundle, name)?;
        let lasts = effect.duration().map_or("It loops".into(), |seconds| format!("It lasts {} s", number(seconds)));
        Some(format!("**Capacity**: {} particles at once. {lasts}.", effect.capacity()))
    }
}

fn named<K: Kind>(bundle: &Bundle, name: &DefinitionName) -> Option<K> {
    if name.kind == K::NAME { bundle.lookup(&name.id).ok() } else { None }
}

fn fights(bundle: &Bundle, heading: &str, pairs: impl Iterator<Item = (String, Weapon, Target)>) -> Option<String> {
    let damage = bundle.all::<DamageTable>().next()?;
    let row = |(name, weapon, target): (String, Weapon, Target)| {
        let played = Duel::new(&weapon, &target, &damage).ok()?.simulate();
        let shots = played.shots.map_or("never".into(), |shots| shots.to_string());
        Some([name, shots, played.seconds.map_or("-".into(), |seconds| format!("{seconds:.2}"))])
    };
    let title = format!("**Time to kill** at point-blank range, by the damage table {}", code_span(damage.id()));
    table(&title, [heading, "shots", "seconds"], pairs.filter_map(row))
}

fn chances(heading: &str, rows: impl Iterator<Item = (String, Odds)>) -> Option<String> {
    let mut rows: Vec<_> = rows.collect();
    rows.sort_by(|(_, a), (_, b)| b.at_least_one.total_cmp(&a.at_least_one));
    let rows = rows.into_iter().map(|(name, odds)| [name, percent(odds.at_least_one), number(odds.expected)]);
    table("**Odds** per roll, at level 1 with no flags set", [heading, "at least one", "expected"], rows)
}

/// As indented code, since editors in a terminal do not lay out Markdown's tables.
fn table(title: &str, header: [&str; 3], mut rows: impl Iterator<Item = [String; 3]>) -> Option<String> {
    let shown: Vec<_> = rows.by_ref().take(MAX_ROWS).collect();
    if shown.is_empty() {
        return None;
    }
    let lines = terminal::table(header, 1, shown).replace('\n', "\n    ");
    let more = if rows.next().is_some() { "\n\n`fwc query` lists the rest." } else { "" };
    Some(format!("{title}\n\n    {lines}{more}"))
}
