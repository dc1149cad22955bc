use std::collections::BTreeSet;
use std::path::PathBuf;

use fwc_runtime::loot::{self, GearCatalog, Item, LootInput, LootTable, Looter, Odds, Outcome as Dropped, Reads};
use fwc_runtime::missions::Flag;
use fwc_runtime::{Bundle, Handle};
use serde_json::{Value as Json, json};

use crate::bundle_file;
use crate::failure::Outcome;
use crate::loot_input::{self, InputArg};
use crate::terminal::{printable, table};

const USAGE: &str = "fwc query odds [OPTIONS] <FILE> <TABLE>
       fwc query odds [OPTIONS] <FILE> <--item <ID>|--currency <ID>|--gear <CATALOG>>";

/// The most nodes that are read, over all players, to see whether any of them gets a drop.
const MAX_WORK: usize = 2_000_000;

/// The exact odds of what a loot table drops, or of where something drops
#[derive(clap::Args)]
#[command(override_usage = USAGE, after_help = "Examples:
  fwc query odds build/content.fwb chest --level 12 --flag kiln_lit
  fwc query odds build/content.fwb chest --input luck=2
  fwc query odds build/content.fwb --item ember_core
  fwc query odds build/content.fwb --gear guns --rarity masterwork")]
pub struct Args {
    /// The bundle
    file: PathBuf,
    #[command(flatten)]
    subject: Subject,
    /// With --gear: only gear of this rarity
    #[arg(long, value_name = "ID", requires = "gear", conflicts_with_all = ["id", "item", "currency"])]
    rarity: Option<String>,
    /// With --gear: only this unique
    #[arg(long, value_name = "ID", requires = "gear", conflicts_with_all = ["id", "item", "currency", "rarity"])]
    unique: Option<String>,
    /// The player's level
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    level: u32,
    /// A flag that is set, for gated entries; may be repeated
    #[arg(long = "flag", value_name = "ID")]
    flags: Vec<String>,
    /// The value of a loot input, as in luck=2; may be repeated
    #[arg(long = "input", value_name = "ID=VALUE")]
    inputs: Vec<InputArg>,
    /// Print JSON. For a table it holds the items alone, unless --full is given
    #[arg(long)]
    json: bool,
    /// With a table and --json: add currencies, gear, and what pity counters guarantee
    #[arg(long, requires = "json", conflicts_with_all = ["item", "currency", "gear"])]
    full: bool,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
struct Subject {
    /// The loot table
    #[arg(value_name = "TABLE")]
    id: Option<String>,
    /// List the tables that drop this item, and the rolls that it takes
    #[arg(long, value_name = "ID")]
    item: Option<String>,
    /// The same for a currency
    #[arg(long, value_name = "ID")]
    currency: Option<String>,
    /// The same for gear from a catalog
    #[arg(long, value_name = "CATALOG")]
    gear: Option<String>,
}

pub fn run(args: &Args) -> Outcome {
    let bundle = bundle_file::open(&args.file)?;
    let flags = args.flags.iter().map(|id| Ok(bundle_file::find::<Flag>(&bundle, id)?.handle()));
    let flags = flags.collect::<Outcome<Vec<_>>>()?;
    let is_set = |flag: Handle<Flag>| flags.contains(&flag);
    let inputs = loot_input::resolve(&bundle, &args.inputs)?;
    let looter = Looter::at_level(args.level).flags(&is_set).inputs(&inputs);
    let wanted = match &args.subject {
        Subject { item: Some(id), .. } => Dropped::Item(bundle_file::find::<Item>(&bundle, id)?.handle()),
        Subject { currency: Some(id), .. } => {
            Dropped::Currency(bundle_file::find::<loot::Currency>(&bundle, id)?.handle())
        }
        Subject { gear: Some(id), .. } => {
            let catalog: GearCatalog = bundle_file::find(&bundle, id)?;
            match (&args.rarity, &args.unique) {
                (_, Some(id)) => {
                    catalog.of_unique(id).map_err(|error| bundle_file::unknown(error, id, catalog.uniques()))?
                }
                (Some(id), None) => {
                    catalog.of_rarity(id).map_err(|error| bundle_file::unknown(error, id, catalog.rarities()))?
                }
                (None, None) => Dropped::Gear(catalog.handle()),
            }
        }
        Subject { id, .. } => return of_table(&bundle, id.as_deref().unwrap_or_default(), &looter, args),
    };
    sources_of(&bundle, wanted, &looter, args)
}

fn of_table(bundle: &Bundle, id: &str, looter: &Looter, args: &Args) -> Outcome {
    let table: LootTable = bundle_file::find(bundle, id)?;
    let odds = table.odds(looter);
    if args.json && !args.full {
        let mut answer = json!({ "items": {} });
        for (dropped, Odds { expected, at_least_one, .. }) in odds.iter().filter(|(_, odds)| odds.expected > 0.0) {
            if let Dropped::Item(item) = dropped {
                answer["items"][bundle.id(item)?] = json!({ "expected": expected, "at_least_one": at_least_one });
            }
        }
        return say!("{answer}");
    }
    if args.json {
        let mut answer = json!({ "items": {}, "currencies": {}, "gear": {} });
        for (dropped, odds) in odds.iter() {
            match dropped {
                Dropped::Item(item) => answer["items"][bundle.id(item)?] = to_json(odds),
                Dropped::Currency(currency) => answer["currencies"][bundle.id(currency)?] = to_json(odds),
                Dropped::Gear(catalog) => answer["gear"][bundle.id(catalog)?] = to_json(odds),
                Dropped::GearOfRarity(catalog, rarity) => {
                    let catalog = bundle.get(catalog)?;
                    let rarity = catalog.rarities().nth(rarity).unwrap_or_default();
                    answer["gear"][catalog.id()]["rarities"][rarity] = to_json(odds);
                }
                Dropped::Unique(catalog, unique) => {
                    let catalog = bundle.get(catalog)?;
                    let unique = catalog.uniques().nth(unique).unwrap_or_default();
                    answer["gear"][catalog.id()]["uniques"][unique] = to_json(odds);
                }
                _ => {}
            }
        }
        return say!("{answer}");
    }
    // Each catalog is followed by its rarities and uniques; the rest go from likeliest to rarest.
    let (mut gear, mut plain): (Vec<_>, Vec<_>) = odds.iter().partition(|(dropped, _)| catalog_of(*dropped).is_some());
    gear.sort_by_key(|(dropped, _)| catalog_of(*dropped));
    plain.sort_by(|(_, a), (_, b)| b.long_run_share().total_cmp(&a.long_run_share()));
    let rows = plain.into_iter().chain(gear).map(|(dropped, odds)| Ok((label(bundle, dropped)?, odds)));
    print_rows("drop", &rows.collect::<Outcome<Vec<_>>>()?, &format!("{id:?} drops nothing"), args)?;
    let gated = table.odds(&Looter::past_every_gate());
    let gated = gated.iter().map(|(dropped, _)| dropped).filter(|dropped| odds.of(*dropped) == Odds::default());
    let mut work = MAX_WORK;
    let gated = within_reach(&table, gated.collect(), &mut work);
    print_gated(bundle, &gated.into_iter().map(|dropped| label(bundle, dropped)).collect::<Outcome<Vec<_>>>()?)
}

fn sources_of(bundle: &Bundle, wanted: Dropped, looter: &Looter, args: &Args) -> Outcome {
    let sources = loot::sources(bundle, wanted, looter);
    let rows =
        sources.iter().map(|&(table, odds)| Ok((bundle.id(table)?.to_owned(), odds))).collect::<Outcome<Vec<_>>>()?;
    if !args.json {
        print_rows("table", &rows, &format!("No loot table drops {}", label(bundle, wanted)?), args)?;
        let open: BTreeSet<_> = sources.iter().map(|(table, _)| *table).collect();
        let gated = loot::sources(bundle, wanted, &Looter::past_every_gate());
        let mut work = MAX_WORK;
        let mut can_drop = |table: LootTable| !within_reach(&table, vec![wanted], &mut work).is_empty();
        let gated = gated.into_iter().filter(|(it, _)| !open.contains(it) && bundle.get(*it).is_ok_and(&mut can_drop));
        return print_gated(
            bundle,
            &gated.map(|(table, _)| Ok(bundle.id(table)?.into())).collect::<Outcome<Vec<_>>>()?,
        );
    }
    let tables = rows.into_iter().map(|(id, odds)| {
        let mut entry = to_json(odds);
        entry["rolls_for_50"] = json!(odds.rolls_for(0.5));
        entry["rolls_for_95"] = json!(odds.rolls_for(0.95));
        (id, entry)
    });
    say!("{}", json!({ "tables": tables.collect::<serde_json::Map<_, _>>() }))
}

fn print_rows(heading: &str, rows: &[(String, Odds)], when_empty: &str, args: &Args) -> Outcome {
    let flags = if args.flags.is_empty() { "no flags".into() } else { args.flags.join(", ") };
    let inputs: String = args.inputs.iter().map(|InputArg { id, value }| format!(", {id} {value}")).collect();
    let player = printable(&format!("at level {}{inputs}, with {flags} set", args.level));
    if rows.is_empty() {
        return say!("{} {player}.", printable(when_empty));
    }
    let mut header = vec![heading, "expected", "at least one", "rolls for 50%", "rolls for 95%"];
    if rows.iter().any(|(_, odds)| counts_pity(odds)) {
        header.extend(["with pity", "certain within"]);
    }
    let rows = rows.iter().map(|(name, odds)| {
        let rolls = |chance| odds.rolls_for(chance).map_or("never".into(), |rolls| rolls.to_string());
        let with_pity = if counts_pity(odds) { percent(odds.long_run_share()) } else { String::new() };
        let within = odds.guaranteed_within.map_or(String::new(), |rolls| rolls.to_string());
        [printable(name), figure(odds.expected), percent(odds.at_least_one), rolls(0.5), rolls(0.95), with_pity, within]
            .into_iter()
            .take(header.len())
    });
    say!("Per roll, {player}:\n{}", table(&header, 1, rows))
}

/// Whether a pity counter guarantees it, or can pay with it.
fn counts_pity(odds: &Odds) -> bool {
    odds.guaranteed_within.is_some() || odds.long_run_mean() > odds.expected
}

/// Those of `outcomes` that some player gets, since gates can contradict each other and a `Limit` can cut a drop off.
/// Where there are too many sorts of player to try, none is ruled out.
fn within_reach(table: &LootTable, mut outcomes: Vec<Dropped>, work: &mut usize) -> Vec<Dropped> {
    let reads = Reads::of(table.bundle(), [table.clone()]);
    let Some(choices) = reads.input_choices(*work / reads.size.max(1)) else { return outcomes };
    let Some(flag_sets) = 1u32.checked_shl(reads.flags.len() as u32) else { return outcomes };
    let levels = reads.levels.iter().copied().chain(reads.slopes.iter().flat_map(|(from, to)| *from..*to));
    let mut unseen = outcomes.clone();
    for (level, set) in levels.flat_map(|level| (0..flag_sets).map(move |set| (level, set))) {
        let is_set = |flag| reads.flags.iter().position(|it| *it == flag).is_some_and(|bit| set >> bit & 1 == 1);
        for inputs in &choices {
            let Some(left) = work.checked_sub(reads.size + 16).filter(|_| !unseen.is_empty()) else { return outcomes };
            *work = left;
            let odds = table.long_run_odds(&Looter::at_level(level).flags(&is_set).inputs(inputs));
            unseen.retain(|outcome| odds.of(*outcome) == Odds::default());
        }
    }
    outcomes.retain(|outcome| !unseen.contains(outcome));
    outcomes
}

/// Names the rows that are missing only because of who is looting.
fn print_gated(bundle: &Bundle, names: &[String]) -> Outcome {
    if names.is_empty() {
        return Ok(());
    }
    let options =
        if bundle.handles::<LootInput>().len() > 0 { "--level, --flag or --input" } else { "--level or --flag" };
    say!("With another {options}: {}", printable(&names.join(", ")))
}

fn catalog_of(dropped: Dropped) -> Option<Handle<GearCatalog>> {
    if let Dropped::Gear(catalog) | Dropped::GearOfRarity(catalog, _) | Dropped::Unique(catalog, _) = dropped {
        Some(catalog)
    } else {
        None
    }
}

pub fn label(bundle: &Bundle, dropped: Dropped) -> Outcome<String> {
    Ok(match dropped {
        Dropped::Item(item) => bundle.id(item)?.into(),
        Dropped::Currency(currency) => format!("{} (currency)", bundle.id(currency)?),
        Dropped::Gear(catalog) => format!("{} (any gear)", bundle.id(catalog)?),
        Dropped::GearOfRarity(catalog, rarity) => {
            format!("{} ({})", bundle.id(catalog)?, bundle.get(catalog)?.rarities().nth(rarity).unwrap_or_default())
        }
        Dropped::Unique(catalog, unique) => {
            format!(
                "{} (unique {})",
                bundle.id(catalog)?,
                bundle.get(catalog)?.uniques().nth(unique).unwrap_or_default()
            )
        }
        _ => format!("{dropped:?}"),
    })
}

fn to_json(odds: Odds) -> Json {
    let mut entry = json!({ "expected": odds.expected, "at_least_one": odds.at_least_one });
    if let Some(rolls) = odds.guaranteed_within {
        entry["guaranteed_within"] = json!(rolls);
    }
    if counts_pity(&odds) {
        entry["long_run_share"] = json!(odds.long_run_share());
        entry["long_run_mean"] = json!(odds.long_run_mean());
    }
    entry
}

/// Three decimals, or two significant digits for what those would hide.
fn figure(value: f64) -> String {
    match value {
        0.0 | 0.01.. => format!("{value:.3}"),
        1e-6.. => format!("{value:.*}", 1 + (-value.log10()).ceil() as usize),
        _ => format!("{value:.1e}"),
    }
}

/// Only a certainty shows as 100%.
pub fn percent(chance: f64) -> String {
    match chance * 100.0 {
        percent if percent > 99.999 && chance < 1.0 - 1e-12 => ">99.999%".into(),
        percent => format!("{}%", figure(percent)),
    }
}
