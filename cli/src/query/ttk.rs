use std::collections::BTreeSet;
use std::io::Write;
use std::path::PathBuf;

use fwc_compiler::measure::{Contender, Figure, GearFilter, Setup};
use fwc_runtime::combat::{Crit, DamageTable, Target, Weapon};
use fwc_runtime::loot::GearCatalog;
use fwc_runtime::{Bundle, Kind};
use serde_json::json;

use super::damage::amount;
use super::fight::{Fight, HEADER};
use crate::bundle_file;
use crate::failure::{Failure, Outcome};
use crate::figures::{best_and_worst, every_weapon, map_in_batches};
use crate::terminal::{stream, write_each, write_pages};

/// Shots and seconds to kill, from playing the fight
///
/// The target stands still on level ground. The shooter aims perfectly and fires as soon as the weapon
/// allows, but pellets spread as they do in the game, and can miss. Where chance has a part, each figure
/// is the mean of many fights.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  fwc query ttk build/content.fwb rifle\n  \
    fwc query ttk build/content.fwb --target warden --table pve --distance 10,40 --zone head\n  \
    fwc query ttk build/content.fwb --gear guns --rarity masterwork --level 20")]
pub struct Args {
    /// The bundle
    file: PathBuf,
    /// The weapons [default: all, and the best and worst rolls of generated gear]
    #[arg(value_name = "WEAPON")]
    weapons: Vec<String>,
    #[command(flatten)]
    gear: GearArgs,
    /// A target; may be repeated [default: all]
    #[arg(long = "target", value_name = "ID")]
    targets: Vec<String>,
    /// A damage table; may be repeated [default: all]
    #[arg(long = "table", value_name = "ID")]
    tables: Vec<String>,
    /// The distances to fight at
    #[arg(long, value_delimiter = ',', value_parser = amount, default_value = "0", value_name = "METRES,..")]
    distance: Vec<f64>,
    /// Where to aim, on the targets that have this zone [default: each one's default zone]
    #[arg(long, value_name = "NAME")]
    zone: Option<String>,
    /// Which hits are critical
    #[arg(long, value_enum, value_name = "WHEN", default_value_t = Crits::Never)]
    crits: Crits,
    /// Keep the sights down
    #[arg(long)]
    from_hip: bool,
    /// Play only the one fight that has this seed, in place of the mean of many
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
struct GearArgs {
    /// The best and the worst roll of each base of this catalog
    #[arg(long, value_name = "CATALOG")]
    gear: Option<String>,
    /// With --gear: only gear of this base
    #[arg(long, value_name = "ID", requires = "gear")]
    base: Option<String>,
    /// With --gear: only gear of this rarity
    #[arg(long, value_name = "ID", requires = "gear")]
    rarity: Option<String>,
    /// With --gear: only this unique
    #[arg(long, value_name = "ID", requires = "gear")]
    unique: Option<String>,
    /// The level of generated gear [default: every level]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    level: Option<u32>,
    /// Leave generated gear out
    #[arg(long, conflicts_with_all = ["gear", "level"])]
    without_gear: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Crits {
    /// None of them
    Never,
    /// All of them
    Always,
    /// By each zone's chance
    Rolled,
}

pub fn run(args: &Args) -> Outcome {
    let bundle = bundle_file::open(&args.file)?;
    let (contenders, targets) = (contenders(&bundle, args)?, chosen::<Target>(&bundle, &args.targets)?);
    let mut tables = chosen::<DamageTable>(&bundle, &args.tables)?;
    let mut seen = BTreeSet::new();
    tables.retain(|table| seen.insert(table.handle()));
    if let Some(zone) = &args.zone {
        check_zone(zone, &targets)?;
    }
    let crits = match args.crits {
        Crits::Never => Crit::Never,
        Crits::Always => Crit::Always,
        Crits::Rolled => Crit::Rolled,
    };
    let setup =
        Setup { zone: args.zone.as_deref(), crits, from_hip: args.from_hip, seed: args.seed, ..Setup::default() };
    let fights = |table: DamageTable| {
        let pairs = contenders.iter().flat_map(|contender| targets.iter().map(move |target| (contender, target)));
        let cases = pairs.flat_map(|pair| args.distance.iter().map(move |distance| (pair, *distance)));
        map_in_batches(cases, move |((contender, target), distance)| {
            let fought = contender.fight(target, &table, Setup { distance, ..setup }, Figure::Seconds);
            Fight { contender, target, fought }
        })
    };
    stream(|out: &mut dyn Write| {
        if !args.json {
            return write_each(out, "\n", tables, |out, table| {
                writeln!(out, "Damage table {:?}", table.id())?;
                write_pages(out, &HEADER.map(String::from), 3, fights(table).map(|fight| fight.row()))
            });
        }
        write!(out, r#"{{"tables":{{"#)?;
        write_each(out, ",", tables, |out, table| {
            write!(out, "{}:[", json!(table.id()))?;
            write_each(out, ",", fights(table), |out, fight| out.write_all(fight.json().to_string().as_bytes()))?;
            write!(out, "]")
        })?;
        writeln!(out, "}}}}")
    })
}

fn contenders(bundle: &Bundle, args: &Args) -> Outcome<Vec<Contender>> {
    let GearArgs { gear, base, rarity, unique, level, without_gear } = &args.gear;
    let authored = || Ok(chosen::<Weapon>(bundle, &args.weapons)?.into_iter().map(Contender::from).collect());
    let Some(id) = gear else {
        let weapons: Outcome<Vec<_>> = authored();
        if args.weapons.is_empty() && !without_gear {
            return weapons.map(|_| every_weapon(bundle, *level));
        }
        if level.is_some() {
            return Err(Failure::call(
                "--level is for generated gear, and only authored weapons are named; add --gear",
            ));
        }
        return weapons;
    };

    let catalog: GearCatalog = bundle_file::find(bundle, id)?;
    let [base, rarity, unique] = [base, rarity, unique].map(Option::as_deref);
    let filter = GearFilter { base, rarity, unique, level: *level };
    if let Some((noun, name, known)) = filter.unknown_name(&catalog) {
        return Err(bundle_file::unknown(format!("{id:?} has no {noun} named {name:?}"), name, known));
    }
    if *level > Some(catalog.max_level()) {
        return Err(Failure::call(format!("the gear of {id:?} goes up to level {}", catalog.max_level())));
    }
    let rolls = best_and_worst(&catalog, filter);
    if rolls.is_empty() {
        return Err(Failure::call(format!("{id:?} rolls no such gear that is a weapon")));
    }
    let mut contenders = if args.weapons.is_empty() { Vec::new() } else { authored()? };
    contenders.extend(rolls);
    Ok(contenders)
}

/// The definitions that `ids` name, or all of them.
fn chosen<K: Kind>(bundle: &Bundle, ids: &[String]) -> Outcome<Vec<K>> {
    if !ids.is_empty() {
        return ids.iter().map(|id| bundle_file::find(bundle, id)).collect();
    }
    let all: Vec<K> = bundle.all().collect();
    if all.is_empty() {
        Err(Failure::content(format!("this needs `{}`, and the bundle has none", K::NAME)))
    } else {
        Ok(all)
    }
}

fn check_zone(name: &str, targets: &[Target]) -> Outcome {
    let sets: Vec<_> = targets.iter().filter_map(Target::hit_zones).collect();
    let known: BTreeSet<_> = sets.iter().flat_map(|set| set.zones().map(|(_, name, _)| name)).collect();
    if known.contains(name) {
        Ok(())
    } else {
        Err(bundle_file::unknown(format!("no target has a zone named {name:?}"), name, known))
    }
}
