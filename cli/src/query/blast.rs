use std::path::PathBuf;

use fwc_runtime::Bundle;
use fwc_runtime::combat::{DamageTable, Duel, Target, Weapon};
use serde_json::json;

use super::damage::amount;
use crate::bundle_file;
use crate::failure::{Failure, Outcome};
use crate::figures::blast_distances;
use crate::terminal::table;

/// What the blasts of one round deal to a target, by how far from it the round lands
///
/// The figure is for all of the weapon's blasts, delayed ones included, after the target's shield, the
/// table and its armour. It leaves out the round's own hit, its submunitions and the pulses of statuses.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  fwc query blast build/content.fwb grenade --target raider\n  \
    fwc query blast build/content.fwb grenade --target raider --table pve --miss 0,1.5,3 --json")]
pub struct Args {
    /// The bundle
    file: PathBuf,
    /// The weapon
    weapon: String,
    /// The target
    #[arg(long, value_name = "ID")]
    target: String,
    /// The damage table [default: the first by id]
    #[arg(long, value_name = "ID")]
    table: Option<String>,
    /// Distances from the target's edge to where the round lands [default: 0 and each point of the blasts' `shares`]
    #[arg(long, value_delimiter = ',', value_parser = amount, value_name = "METRES,..")]
    miss: Vec<f64>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Outcome {
    let bundle = bundle_file::open(&args.file)?;
    let weapon: Weapon = bundle_file::find(&bundle, &args.weapon)?;
    let target: Target = bundle_file::find(&bundle, &args.target)?;
    let damage_table = damage_table(&bundle, args)?;
    let misses = if args.miss.is_empty() { blast_distances(&weapon) } else { args.miss.clone() };
    let duel = Duel::new(&weapon, &target, &damage_table)?;
    let damage: Vec<_> = misses.iter().map(|miss| duel.blast_damage(*miss)).collect();
    if args.json {
        return say!("{}", json!({ "damage": damage }));
    }
    if weapon.blasts().len() == 0 {
        return say!("Weapon {:?} has no blasts.", weapon.id());
    }
    let rows = misses.iter().zip(&damage).map(|(miss, damage)| [miss.to_string(), format!("{damage:.1}")]);
    let title = format!("{:?} against {:?}, under damage table {:?}", weapon.id(), target.id(), damage_table.id());
    say!("{title}\n{}", table(["metres from its edge", "damage"], 0, rows))
}

fn damage_table(bundle: &Bundle, args: &Args) -> Outcome<DamageTable> {
    if let Some(id) = &args.table {
        return bundle_file::find(bundle, id);
    }
    let first: DamageTable =
        bundle.all().next().ok_or_else(|| Failure::content("this needs `damage_tables`, and the bundle has none"))?;
    if args.json && bundle.all::<DamageTable>().len() > 1 {
        note!("this is under damage table {:?}; `--table` picks another", first.id());
    }
    Ok(first)
}
