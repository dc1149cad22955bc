use std::path::PathBuf;

use fwc_runtime::combat::{DamageTable, DamageType, Matchup, ResistanceClass};
use serde_json::{Value, json};

use crate::bundle_file;
use crate::failure::Outcome;
use crate::terminal::{printable, table};

/// How each damage type does against each resistance class
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  fwc query damage build/content.fwb pve\n  fwc query damage build/content.fwb pve --armor 0,50,200"
)]
pub struct Args {
    /// The bundle
    file: PathBuf,
    /// The damage table
    #[arg(value_name = "TABLE")]
    id: String,
    /// Show what is left of one point of damage at each of these armour values
    #[arg(long, value_delimiter = ',', value_parser = amount, value_name = "POINTS,..")]
    armor: Vec<f64>,
    /// Print JSON: the multiplier of every pair, and with --armor the chart at each value
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Outcome {
    let bundle = bundle_file::open(&args.file)?;
    let damage: DamageTable = bundle_file::find(&bundle, &args.id)?;
    let (types, classes): (Vec<DamageType>, Vec<ResistanceClass>) = (bundle.all().collect(), bundle.all().collect());
    let chart = |armor: f64, number: fn(&Matchup) -> f64| -> Outcome<Vec<Vec<f64>>> {
        let row = |sort: &DamageType| {
            classes.iter().map(|class| Ok(number(&damage.matchup(sort.handle(), class.handle(), armor)?))).collect()
        };
        types.iter().map(row).collect()
    };
    let multipliers = || chart(0.0, |matchup| matchup.multiplier);

    if args.json {
        let named = |rows: Vec<Vec<f64>>| -> Value {
            let row = |numbers| Value::from_iter(classes.iter().map(ResistanceClass::id).zip(numbers));
            types.iter().map(DamageType::id).zip(rows.into_iter().map(row)).collect()
        };
        let mut answer = json!({ "multipliers": named(multipliers()?) });
        if !args.armor.is_empty() {
            let at = |&armor: &f64| {
                Ok(
                    json!({ "armor": armor, "mitigation": damage.armor().mitigation(armor), "net": named(chart(armor, Matchup::net)?) }),
                )
            };
            answer["armor"] = args.armor.iter().map(at).collect::<Outcome<Value>>()?;
        }
        return say!("{answer}");
    }

    let printed = |rows: Vec<Vec<f64>>| {
        let header = ["type".into()].into_iter().chain(classes.iter().map(|class| printable(class.id())));
        let rows =
            types.iter().zip(rows).map(|(sort, row)| [label(sort)].into_iter().chain(row.into_iter().map(multiplier)));
        table(header, 1, rows)
    };
    if args.armor.is_empty() {
        return say!("{}", printed(multipliers()?));
    }
    let at = |&armor: &f64| {
        let stopped = 100.0 * damage.armor().mitigation(armor);
        Ok(format!("Armour {armor} stops {stopped:.1}%\n{}", printed(chart(armor, Matchup::net)?)))
    };
    say!("{}", args.armor.iter().map(at).collect::<Outcome<Vec<_>>>()?.join("\n\n"))
}

fn label(sort: &DamageType) -> String {
    let note = match (sort.heals(), sort.bypasses_armor()) {
        (true, _) => " (heals)",
        (false, true) => " (bypasses armour)",
        (false, false) => "",
    };
    format!("{}{note}", printable(sort.id()))
}

/// A multiplier that is merely tiny must not read as immunity.
fn multiplier(value: f64) -> String {
    if value > 0.0 && value < 0.001 { format!("{value:.1e}") } else { format!("{value:.3}") }
}

/// Reads an argument that is a number of 0 or more.
pub fn amount(text: &str) -> Result<f64, &'static str> {
    text.trim().parse().ok().filter(|value| (0.0..=1e9).contains(value)).ok_or("expected a number from 0 to 1000000000")
}
