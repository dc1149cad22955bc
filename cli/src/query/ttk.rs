use std::collections::BTreeSet;
use std::path::PathBuf;

use fwc_runtime::combat::{Crit, DamageTable, Duel, DuelEnd, DuelReport, HitZones, Target, TimeToKill, Weapon};
use fwc_runtime::{Bundle, Kind};
use serde_json::{Value, json};

use super::damage::amount;
use crate::bundle_file;
use crate::failure::{Failure, Outcome};
use crate::terminal::{printable, table};

/// Shots and seconds to kill, by formula and by playing the fight
///
/// The formula divides the target's health by the damage of one pellet and its blasts, after zone,
/// table and armour. The played fight adds the other pellets, submunitions, bursts, wind-up, charge,
/// combos, reloads, pools, falloff, time of flight, shields, statuses, meters and interceptors. In both,
/// the shooter never misses and fires as soon as the weapon allows.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  fwc query ttk build/content.fwb rifle\n  \
    fwc query ttk build/content.fwb --target warden --table pve --distance 10,40 --zone head")]
pub struct Args {
    /// The bundle
    file: PathBuf,
    /// The weapons [default: all]
    #[arg(value_name = "WEAPON")]
    weapons: Vec<String>,
    /// A target; may be repeated [default: all]
    #[arg(long = "target", value_name = "ID")]
    targets: Vec<String>,
    /// A damage table; may be repeated [default: all]
    #[arg(long = "table", value_name = "ID")]
    tables: Vec<String>,
    /// The distances to fight at
    #[arg(long, value_delimiter = ',', value_parser = amount, default_value = "0", value_name = "METRES,..")]
    distance: Vec<f64>,
    /// Where every pellet lands, on the targets that have this zone [default: each one's default zone]
    #[arg(long, value_name = "NAME")]
    zone: Option<String>,
    /// Which hits are critical
    #[arg(long, value_enum, value_name = "WHEN", default_value_t = Crits::Never)]
    crits: Crits,
    /// Seeds rolled crits and the chances of statuses
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Crits {
    /// None of them
    Never,
    /// All of them
    Always,
    /// By each zone's chance, in the played fight
    Rolled,
}

struct Fight<'a> {
    weapon: &'a str,
    target: &'a str,
    zone: Option<String>,
    distance: f64,
    formula: TimeToKill,
    played: DuelReport,
}

pub fn run(args: &Args) -> Outcome {
    let bundle = bundle_file::open(&args.file)?;
    let (weapons, targets) = (chosen::<Weapon>(&bundle, &args.weapons)?, chosen::<Target>(&bundle, &args.targets)?);
    let tables = chosen::<DamageTable>(&bundle, &args.tables)?;
    if let Some(zone) = &args.zone {
        check_zone(zone, &targets)?;
    }
    let mut charts = Vec::new();
    for damage in &tables {
        let mut fights = Vec::new();
        for weapon in &weapons {
            for target in &targets {
                fights.extend(play(weapon, target, damage, args)?);
            }
        }
        charts.push((damage.id(), fights));
    }
    if args.json {
        let charts = charts.iter().map(|(id, fights)| (*id, Value::from_iter(fights.iter().map(Fight::json))));
        return say!("{}", json!({ "tables": Value::from_iter(charts) }));
    }
    let header = [
        "weapon",
        "target",
        "zone",
        "metres",
        "one hit",
        "formula shots",
        "seconds",
        "played shots",
        "seconds",
        "reloads",
        "by statuses",
    ];
    let printed = charts
        .iter()
        .map(|(id, fights)| format!("Damage table {id:?}\n{}", table(header, 3, fights.iter().map(Fight::row))));
    say!("{}", printed.collect::<Vec<_>>().join("\n\n"))
}

/// One fight at each distance.
fn play<'a>(weapon: &'a Weapon, target: &'a Target, damage: &DamageTable, args: &Args) -> Outcome<Vec<Fight<'a>>> {
    let (mut duel, zones) = (Duel::new(weapon, target, damage)?, target.hit_zones());
    let named = zones.as_ref().zip(args.zone.as_ref()).and_then(|(zones, name)| zones.zone(name).ok());
    duel.zone = named.or(zones.as_ref().map(HitZones::default_zone));
    duel.seed = args.seed;
    duel.crits = match args.crits {
        Crits::Never => Crit::Never,
        Crits::Always => Crit::Always,
        Crits::Rolled => Crit::Rolled,
    };
    let zone = zones.as_ref().zip(duel.zone).and_then(|(zones, zone)| zones.name(zone));
    let fights = args.distance.iter().map(|&distance| {
        duel.distance = distance;
        let (formula, played) = (duel.formula(), duel.simulate());
        Fight { weapon: weapon.id(), target: target.id(), zone: zone.map(Into::into), distance, formula, played }
    });
    Ok(fights.collect())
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

impl Fight<'_> {
    fn end(&self) -> &'static str {
        match self.played.end {
            DuelEnd::Killed => "killed",
            DuelEnd::OutOfAmmo => "out of ammo",
            DuelEnd::OutOfRange => "out of range",
            DuelEnd::Unharmed => "unharmed",
            _ => "outlasted",
        }
    }

    fn json(&self) -> Value {
        let Self { formula, played, .. } = self;
        json!({
            "weapon": self.weapon, "target": self.target, "zone": self.zone, "distance": self.distance,
            "formula": { "damage": formula.damage, "shots": formula.shots, "seconds": formula.seconds },
            "simulated": {
                "end": self.end().replace(' ', "_"), "shots": played.shots, "seconds": played.seconds, "reloads": played.reloads,
                "hit_damage": played.hit_damage, "status_damage": played.status_damage, "health": played.health,
            },
        })
    }

    fn row(&self) -> [String; 11] {
        let Self { formula, played, .. } = self;
        let shots = |shots: Option<u64>, never: &str| shots.map_or(never.into(), |shots| shots.to_string());
        let seconds = |seconds: Option<f64>| seconds.map_or("-".into(), |seconds| format!("{seconds:.2}"));
        let status_share =
            (played.status_damage > 0.0).then(|| played.status_damage / (played.status_damage + played.hit_damage));
        [
            printable(self.weapon),
            printable(self.target),
            printable(self.zone.as_deref().unwrap_or("-")),
            self.distance.to_string(),
            format!("{:.1}", formula.damage),
            shots(formula.shots, "never"),
            seconds(formula.seconds),
            shots(played.shots, self.end()),
            seconds(played.seconds),
            shots(played.shots.and(Some(played.reloads)), "-"),
            status_share.map_or("-".into(), |share| format!("{:.0}%", 100.0 * share)),
        ]
    }
}
