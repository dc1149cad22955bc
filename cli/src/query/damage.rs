use std::io::{self, Write};
use std::path::PathBuf;

use fwc_runtime::combat::{DamageTable, DamageType, ResistanceClass};
use serde_json::{Value, json};

use crate::bundle_file;
use crate::failure::Outcome;
use crate::terminal::{printable, stream, write_each, write_pages};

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
    let table = bundle_file::find(&bundle, &args.id)?;
    let chart = Chart { table, types: bundle.all().collect(), classes: bundle.all().collect() };
    stream(|out| if args.json { chart.write_json(out, &args.armor) } else { chart.write_text(out, &args.armor) })
}

/// It has a cell for every pair, so it can be far larger than its bundle.
struct Chart {
    table: DamageTable,
    types: Vec<DamageType>,
    classes: Vec<ResistanceClass>,
}

impl Chart {
    /// With no `armor`, the table's own multipliers.
    fn row(&self, sort: &DamageType, armor: Option<f64>) -> impl Iterator<Item = f64> {
        self.classes.iter().map(move |class| {
            let matchup = self.table.matchup(sort.handle(), class.handle(), armor.unwrap_or_default());
            let matchup = matchup.expect("they are from one bundle");
            if armor.is_some() { matchup.net() } else { matchup.multiplier }
        })
    }

    fn write_json(&self, out: &mut dyn Write, armors: &[f64]) -> io::Result<()> {
        let write_rows = |out: &mut dyn Write, armor| {
            write_each(out, ",", &self.types, |out, sort| {
                let row = Value::from_iter(self.classes.iter().map(ResistanceClass::id).zip(self.row(sort, armor)));
                out.write_all(format!("{}:{row}", json!(sort.id())).as_bytes())
            })
        };
        write!(out, r#"{{"multipliers":{{"#)?;
        write_rows(out, None)?;
        write!(out, "}}")?;
        if !armors.is_empty() {
            write!(out, r#","armor":["#)?;
            write_each(out, ",", armors, |out, &armor| {
                let mitigation = self.table.armor().mitigation(armor);
                write!(out, r#"{{"armor":{},"mitigation":{},"net":{{"#, json!(armor), json!(mitigation))?;
                write_rows(out, Some(armor))?;
                write!(out, "}}}}")
            })?;
            write!(out, "]")?;
        }
        writeln!(out, "}}")
    }

    fn write_text(&self, out: &mut dyn Write, armors: &[f64]) -> io::Result<()> {
        let mut header = vec!["type".to_owned()];
        header.extend(self.classes.iter().map(|class| printable(class.id())));
        let write_rows = |out: &mut dyn Write, armor| {
            let row = |sort| [label(sort)].into_iter().chain(self.row(sort, armor).map(multiplier)).collect();
            write_pages(out, &header, 1, self.types.iter().map(row))
        };
        if armors.is_empty() {
            return write_rows(out, None);
        }
        write_each(out, "\n", armors, |out, &armor| {
            writeln!(out, "Armour {armor} stops {:.1}%", 100.0 * self.table.armor().mitigation(armor))?;
            write_rows(out, Some(armor))
        })
    }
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
