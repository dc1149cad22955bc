//! One fight of `fwc query ttk`, as a row and as JSON.

use fwc_compiler::measure::{Contender, Fought};
use fwc_runtime::combat::{Distribution, DuelEnd, Target};
use fwc_runtime::loot::Gear;
use serde_json::{Value, json};

use crate::terminal::printable;

pub const HEADER: [&str; 10] =
    ["weapon", "target", "zone", "metres", "one hit", "shots", "seconds", "9 in 10 take", "reloads", "by statuses"];

pub struct Fight<'a> {
    pub contender: &'a Contender,
    pub target: &'a Target,
    pub fought: Fought,
}

impl Fight<'_> {
    pub fn json(&self) -> Value {
        let Fought { duel, summary, gear } = &self.fought;
        let (shots, seconds) = (summary.shots.map(|it| it.mean), summary.seconds.map(|it| it.mean));
        // The formula leaves most of a weapon out, so it is given only where the fight bears it out.
        let formula = duel.formula();
        let is_steady = summary.end == DuelEnd::Killed && summary.seconds.is_some_and(|it| it.deviation == 0.0);
        // Clocks count whole microseconds.
        let is_played = |stated: &f64| seconds.is_some_and(|played| (played - stated).abs() <= 1e-6 + 1e-4 * stated);
        let formula_shots = formula.shots.filter(|stated| is_steady && shots == Some(*stated as f64));
        let formula_seconds = formula.seconds.filter(|stated| formula_shots.is_some() && is_played(stated));
        let mut fight = json!({
            "weapon": self.contender.id(), "target": self.target.id(), "zone": self.zone(), "distance": duel.distance,
            "formula": { "damage": self.one_hit(), "shots": formula_shots, "seconds": formula_seconds },
            "simulated": {
                "end": self.end().replace(' ', "_"), "shots": shots.map(count), "seconds": seconds,
                "reloads": count(summary.reloads), "hit_damage": summary.hit_damage,
                "status_damage": summary.status_damage, "health": summary.health,
            },
        });
        if summary.fights > 1 {
            fight["chance"] = json!({
                "fights": summary.fights, "kills": summary.kills,
                "shots": summary.shots.map(spread), "seconds": summary.seconds.map(spread),
            });
        }
        if let Some(gear) = gear {
            fight["gear"] = roll(gear);
        }
        fight
    }

    pub fn row(&self) -> Vec<String> {
        let Fought { duel, summary, .. } = &self.fought;
        let mean = |mean: f64| if mean.fract() == 0.0 { mean.to_string() } else { format!("{mean:.1}") };
        let spread = match summary.seconds {
            Some(_) if summary.kills < summary.fights => {
                format!("{} in {} of {}", self.end(), summary.fights - summary.kills, summary.fights)
            }
            Some(seconds) if seconds.deviation > 0.0 => format!("{:.2}-{:.2}", seconds.low, seconds.high),
            _ => "-".into(),
        };
        let status_share = 100.0 * summary.status_damage / (summary.status_damage + summary.hit_damage);
        vec![
            printable(&self.contender.id()),
            printable(self.target.id()),
            printable(self.zone().as_deref().unwrap_or("-")),
            duel.distance.to_string(),
            format!("{:.1}", self.one_hit()),
            summary.shots.map_or(self.end().into(), |shots| mean(shots.mean)),
            summary.seconds.map_or("-".into(), |seconds| format!("{:.2}", seconds.mean)),
            spread,
            if summary.kills > 0 { mean(summary.reloads) } else { "-".into() },
            if status_share > 0.0 { format!("{status_share:.0}%") } else { "-".into() },
        ]
    }

    fn one_hit(&self) -> f64 {
        if self.fought.summary.end == DuelEnd::OutOfRange { 0.0 } else { self.fought.duel.formula().damage }
    }

    fn zone(&self) -> Option<String> {
        let zones = self.target.hit_zones()?;
        zones.name(self.fought.duel.zone.unwrap_or(zones.default_zone())).map(Into::into)
    }

    fn end(&self) -> &'static str {
        match self.fought.summary.end {
            DuelEnd::Killed => "killed",
            DuelEnd::OutOfAmmo => "out of ammo",
            DuelEnd::OutOfRange => "out of range",
            DuelEnd::Unharmed => "unharmed",
            _ => "outlasted",
        }
    }
}

/// A mean count, with no decimal point where it is whole.
fn count(mean: f64) -> Value {
    if mean.fract() == 0.0 { (mean as u64).into() } else { mean.into() }
}

fn spread(it: Distribution) -> Value {
    json!({ "deviation": it.deviation, "error": it.error, "low": it.low, "high": it.high })
}

fn roll(gear: &Gear) -> Value {
    let bundle = gear.catalog().bundle();
    let stats = gear.stats().filter_map(|(stat, value)| Some((bundle.id(stat).ok()?, value)));
    json!({
        "catalog": gear.catalog().id(), "base": gear.base(), "rarity": gear.rarity(), "unique": gear.unique(),
        "maker": gear.maker(), "level": gear.level(), "parts": gear.parts().collect::<Value>(),
        "affixes": gear.affix_ids().collect::<Value>(), "stats": stats.collect::<Value>(),
    })
}
