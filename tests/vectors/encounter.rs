//! The `encounter` suite.

use fwc_runtime::Bundle;
use fwc_runtime::missions::{Campaign, CampaignEvent, CampaignRefusal, Encounter, Injection};
use fwc_tests::bundle_from_json;
use serde_json::{Value, json};

use crate::{check, items, number, only, text, time_step};

const MAIN: &str = "main";

#[test]
fn encounter() {
    check("encounter", |case| {
        only(case, "phases spawnPoints script");
        let mut campaign = Campaign::new(&Content::of(case));
        let axes = case["spawnPoints"].as_object().into_iter().flat_map(|lists| lists.values().flat_map(items));
        let axes = axes.map(|point| items(point).len()).max().unwrap_or(2);
        items(&case["script"]).iter().enumerate().map(|(line, step)| play(&mut campaign, line, step, axes)).collect()
    });
}

fn play(campaign: &mut Campaign, line: usize, step: &Value, axes: usize) -> Value {
    let bundle = campaign.bundle().clone();
    let (main, mut events) = (bundle.find(MAIN).unwrap(), Vec::new());
    let hear = |event| record(&event, axes, &mut events);
    match text(&step[0]) {
        "set" => {
            let id = format!("{}/{}", text(&step[1]), text(&step[2]));
            match step[3].as_bool() {
                Some(value) => campaign.set_flag(bundle.find(&id).unwrap(), value).unwrap(),
                None => campaign.set_signal(bundle.find(&id).unwrap(), number(&step[3])).unwrap(),
            }
            return Value::Null;
        }
        "inject" => {
            let anchor = bundle.all::<Encounter>().find_map(|encounter| encounter.phase(text(&step[2])).ok()).unwrap();
            // Where the cases have a phase that never plays, it is refused.
            let outcome = campaign.inject(bundle.find(&guest_id(line)).unwrap(), Injection::After(&anchor));
            assert!(matches!(outcome, Ok(()) | Err(CampaignRefusal::BehindCursor)), "{outcome:?}");
            return Value::Null;
        }
        "start" => campaign.start(main, hear).unwrap(),
        "tick" => campaign.tick(time_step(&step[1]), hear),
        "force" => {
            if let Some(cursor) = campaign.cursor(main).unwrap() {
                campaign.force(&cursor, hear).unwrap();
            }
        }
        other => panic!("unknown step {other:?}"),
    }
    json!([events, campaign.cursor(main).unwrap().map(|phase| phase.id().to_owned())])
}

fn record(event: &CampaignEvent, axes: usize, events: &mut Vec<Value>) {
    match event {
        CampaignEvent::PhaseEntered(phase, iteration) => events.push(json!(["enter", phase.id(), iteration])),
        CampaignEvent::PhaseCompleted(phase, iteration) => events.push(json!(["complete", phase.id(), iteration])),
        CampaignEvent::EncounterCompleted(_) => events.push(json!(["done"])),
        CampaignEvent::Spawn(spawn) => {
            if events.last().is_none_or(|last| last[0] != "spawn") {
                events.push(json!(["spawn", spawn.phase().id(), []]));
            }
            let place = spawn.point().into_iter().flat_map(|point| point.position).take(axes).map(Value::from);
            let request = std::iter::once(spawn.entity().into()).chain(place).collect();
            events.last_mut().unwrap()[2].as_array_mut().unwrap().push(request);
        }
        other => panic!("the cases have no event like {other:?}"),
    }
}

/// What a line of the script injects is compiled as an encounter of its own.
fn guest_id(line: usize) -> String {
    format!("script line {line}")
}

/// A case as content. A signal's id starts with its group, since each group has its own names.
struct Content(Value);

impl Content {
    /// An empty list of points: a spawn from it makes nothing, and still ends the update.
    const NOWHERE: &str = "no points";

    fn of(case: &Value) -> Bundle {
        let mut content = Self(json!({ "spawn_points": { Self::NOWHERE: {} } }));
        for (id, points) in case["spawnPoints"].as_object().into_iter().flatten() {
            let points = items(points)
                .iter()
                .map(|point| json!({ "position": ([0, 1, 2].map(|axis| point.get(axis).map_or(0.0, number))) }));
            content.0["spawn_points"][id] = json!({ "points": points.collect::<Vec<_>>() });
        }
        content.add_encounter(MAIN, items(&case["phases"]));
        for (line, step) in items(&case["script"]).iter().enumerate() {
            match text(&step[0]) {
                "set" => _ = content.declare(text(&step[1]), text(&step[2])),
                "inject" => content.add_encounter(&guest_id(line), std::slice::from_ref(&step[1])),
                _ => {}
            }
        }
        bundle_from_json(&content.0)
    }

    fn add_encounter(&mut self, id: &str, phases: &[Value]) {
        self.0["encounters"][id] = json!({ "phases": self.phases(phases) });
    }

    fn declare(&mut self, group: &str, name: &str) -> String {
        let (kind, definition) = match group {
            "flags" => ("flags", json!({ "external": true })),
            "counts" => ("signals", json!({ "kind": "Count" })),
            "events" => ("signals", json!({ "kind": "Event" })),
            "metrics" => ("signals", json!({ "kind": "Metric" })),
            other => panic!("unknown group {other:?}"),
        };
        let id = format!("{group}/{name}");
        self.0[kind][&id] = definition;
        id
    }

    fn phases(&mut self, phases: &[Value]) -> Vec<Value> {
        let phase = |phase: &Value| {
            only(phase, "id data children completion spawn repeat");
            json!({
                "id": phase["id"],
                "repeat": phase["repeat"].as_u64().unwrap_or(0),
                "phases": self.phases(items(&phase["children"])),
                "until": self.condition(&phase["completion"], text(&phase["id"])),
                "spawns": self.spawns(&phase["spawn"]),
            })
        };
        phases.iter().map(phase).collect()
    }

    fn condition(&mut self, completion: &Value, phase: &str) -> Value {
        only(completion, "kind params");
        let params = &completion["params"];
        only(params, "flag seconds tag remaining name target direction count predicates");
        let or = |name: &str, default: u64| params.get(name).cloned().unwrap_or(default.into());
        match completion["kind"].as_str().unwrap_or("immediate") {
            "immediate" => json!("Immediate"),
            "event" if params["count"] == 0 => json!("Immediate"),
            "flag" | "manual" => json!({ "Flag": self.declare("flags", params["flag"].as_str().unwrap_or(phase)) }),
            "timer" => json!({ "Timer": or("seconds", 0) }),
            "cleared" => {
                let signal = self.declare("counts", text(&params["tag"]));
                json!({ "Cleared": { "signal": signal, "remaining": or("remaining", 0) } })
            }
            "metric" => {
                let bound = if params["direction"] == "atMost" { "at_most" } else { "at_least" };
                json!({ "Metric": { "signal": self.declare("metrics", text(&params["name"])), bound: or("target", 0) } })
            }
            "event" => {
                let signal = self.declare("events", text(&params["name"]));
                json!({ "Event": { "signal": signal, "count": or("count", 1), "since": "Start" } })
            }
            "quorum" => {
                let of: Vec<_> = items(&params["predicates"]).iter().map(|part| self.condition(part, phase)).collect();
                match params["count"].as_u64().map_or(of.len(), |count| count as usize) {
                    // The compiler refuses a quorum that is never met.
                    count if of.is_empty() || count > of.len() => json!("Manual"),
                    0 => json!("Immediate"),
                    count => json!({ "Quorum": { "count": count, "of": of } }),
                }
            }
            other => panic!("unknown completion {other:?}"),
        }
    }

    fn spawns(&self, spawn: &Value) -> Vec<Value> {
        only(spawn, "kind params");
        let params = &spawn["params"];
        only(params, "ref count entity requests");
        let has_points = || self.0["spawn_points"].get(text(&params["ref"])).is_some() && params["count"] != 0;
        let requests = items(&params["requests"]);
        requests.iter().for_each(|request| only(request, "ref"));
        match spawn["kind"].as_str() {
            None => Vec::new(),
            Some("points") if has_points() => {
                vec![json!({ "points": params["ref"], "count": params["count"], "entity": params["entity"] })]
            }
            Some("list") if !requests.is_empty() => {
                requests.iter().map(|each| json!({ "entity": each["ref"] })).collect()
            }
            Some("points" | "list") => vec![json!({ "points": Self::NOWHERE })],
            Some(other) => panic!("unknown spawn {other:?}"),
        }
    }
}
