//! The vectors' spelling of a definition, turned into fwc content. A field that a case leaves out
//! is left out here too, so it is fwc's own defaults that are tested.

use fwc_runtime::combat::{Arena, Look, Ray, TargetId, WeaponEvent, WeaponState};
use fwc_runtime::{Bundle, Rng};
use fwc_tests::{bundle_from_json, get};
use serde_json::{Map, Value, json};

use crate::{items, number, only, text};

/// The id of each definition that a case has only one of.
pub const ONLY: &str = "only";

/// A JSON object without its absent fields, at any depth.
pub fn written(value: Value) -> Value {
    match value {
        Value::Object(fields) => {
            fields.into_iter().filter(|(_, value)| !value.is_null()).map(|(key, value)| (key, written(value))).collect()
        }
        other => other,
    }
}

/// `convert` of a value that is present.
fn given(value: &Value, convert: impl FnOnce(&Value) -> Value) -> Value {
    if value.is_null() { Value::Null } else { convert(value) }
}

/// Where it can, it picks the number that turns back into the very same radians, so that ties stay ties.
fn degrees(radians: &Value) -> Value {
    given(radians, |radians| {
        let near = number(radians).to_degrees();
        [near, near.next_up(), near.next_down()]
            .into_iter()
            .find(|one| *radians == one.to_radians())
            .unwrap_or(near)
            .into()
    })
}

fn seconds(milliseconds: &Value) -> Value {
    given(milliseconds, |milliseconds| (number(milliseconds).max(0.0) / 1000.0).into())
}

/// The rules hold these numbers to a range, where fwc refuses what is outside it.
fn held(value: &Value, least: f64, most: f64) -> Value {
    given(value, |value| number(value).clamp(least, most).into())
}

fn count(value: &Value) -> Value {
    given(value, |value| (number(value) as u64).into())
}

/// Each item of a list, under its `id`.
fn by_id(list: &Value, fields: &str, convert: impl Fn(&Value) -> Value) -> Value {
    items(list).iter().for_each(|item| only(item, fields));
    items(list).iter().map(|item| (text(&item["id"]), convert(item))).collect()
}

fn declared<'a>(ids: impl IntoIterator<Item = &'a str>) -> Value {
    ids.into_iter().map(|id| (id, json!({}))).collect()
}

/// A damage table with its types, and with its classes and any `others`.
pub fn table<'a>(table: &'a Value, others: impl IntoIterator<Item = &'a str>) -> Value {
    const TYPE: &str = "id vs bypassArmor";
    only(table, "types defaultMultiplier armor");
    only(&table["armor"], "halfValue maxMitigation");
    let named = items(&table["types"]).iter().filter_map(|sort| sort["vs"].as_object()).flat_map(Map::keys);
    json!({
        "resistance_classes": declared(named.map(String::as_str).chain(others)),
        "damage_types": by_id(&table["types"], TYPE, |sort| json!({ "bypass_armor": sort["bypassArmor"] })),
        "damage_tables": { ONLY: {
            "multipliers": by_id(&table["types"], TYPE, |sort| sort["vs"].clone()),
            "default_multiplier": table["defaultMultiplier"],
            "armor": { "half_value": table["armor"]["halfValue"], "max_mitigation": held(&table["armor"]["maxMitigation"], 0.0, 1.0) },
        }},
    })
}

/// The case's zones, and a second set whose one zone stands for a name that the first lacks.
pub fn hit_zones(zones: &Value) -> Value {
    only(zones, "zones defaultZone critChance critMultiplier");
    let zone = |zone: &Value| json!({ "multiplier": zone["multiplier"], "crit_chance": held(&zone["critChance"], -1.0, 1.0), "crit_multiplier": zone["critMultiplier"] });
    json!({
        ONLY: given(zones, |zones| json!({
            "zones": by_id(&zones["zones"], "id multiplier critChance critMultiplier", zone),
            "default_zone": zones["defaultZone"],
            "crit_chance": held(&zones["critChance"], 0.0, 1.0),
            "crit_multiplier": zones["critMultiplier"],
        })),
        "elsewhere": { "zones": { "unknown": {} }, "default_zone": "unknown" },
    })
}

/// Everything that a case says about what is hit: its table, zones, statuses and target.
fn world(case: &Value) -> Value {
    only(&case["target"], "id resistance armor");
    let class = case["target"]["resistance"].as_str().unwrap_or("unlisted");
    let mut content = table(&case["table"], [class]);
    content["hit_zones"] = hit_zones(&case["zones"]);
    content["stats"] = declared(items(&case["statuses"]).iter().filter_map(|status| status["effect"]["stat"].as_str()));
    content["statuses"] = by_id(&case["statuses"], "id stack durationMs intervalMs magnitude chance effect", status);
    content["targets"] = json!({ ONLY: {
        "resistance": class,
        "armor": held(&case["target"]["armor"], 0.0, 1e9),
        "health": 1e9,
        "hit_zones": given(&case["zones"], |_| ONLY.into()),
    }});
    content
}

fn status(status: &Value) -> Value {
    let (stack, effect) = (&status["stack"], &status["effect"]);
    if !stack.is_string() {
        only(stack, "kind add max");
    }
    only(effect, "kind channel stat");
    json!({
        "stacking": given(stack, |_| match stack.as_str().unwrap_or_else(|| text(&stack["kind"])) {
            "stack" => json!({ "Stack": { "add": count(&stack["add"]), "max": count(&stack["max"]) } }),
            "refresh" => "Refresh".into(),
            "replace" => "Replace".into(),
            "ignore" => "Ignore".into(),
            other => panic!("unknown stacking policy {other}"),
        }),
        "duration": seconds(&status["durationMs"]),
        "interval": seconds(&held(&status["intervalMs"], 1.0, f64::MAX)),
        "magnitude": status["magnitude"],
        "chance": held(&status["chance"], 0.0, 1.0),
        "effect": given(effect, |_| match text(&effect["kind"]) {
            "damage" => json!({ "Damage": effect["channel"] }),
            "stat" => json!({ "Stat": effect["stat"] }),
            other => panic!("unknown status effect {other}"),
        }),
    })
}

fn handling(handling: &Value) -> Value {
    only(handling, "spread recoil adsTime");
    only(&handling["spread"], "base perShot max recoverRate recoverDelay ads crouching moving airborne");
    only(&handling["recoil"], "pattern pitch randomCone cameraShare recoverRate recoverDelay adsScale");
    let spread = |spread: &Value| {
        json!({
            "base": degrees(&spread["base"]), "per_shot": degrees(&spread["perShot"]), "max": degrees(&spread["max"]),
            "recover_rate": degrees(&spread["recoverRate"]), "recover_delay": spread["recoverDelay"],
            "ads": spread["ads"], "crouching": spread["crouching"], "moving": spread["moving"], "airborne": spread["airborne"],
        })
    };
    let pattern =
        |kicks: &Value| items(kicks).iter().map(|kick| json!([degrees(&kick[0]), degrees(&kick[1])])).collect();
    let recoil = |recoil: &Value| {
        json!({
            "pattern": given(&recoil["pattern"], pattern), "pitch": degrees(&recoil["pitch"]),
            "random_cone": degrees(&recoil["randomCone"]), "camera_share": held(&recoil["cameraShare"], 0.0, 1.0),
            "recover_rate": degrees(&recoil["recoverRate"]), "recover_delay": recoil["recoverDelay"], "ads_scale": recoil["adsScale"],
        })
    };
    json!({
        "spread": given(&handling["spread"], spread),
        "recoil": given(&handling["recoil"], recoil),
        "ads_time": held(&handling["adsTime"], 0.001, 1e9),
    })
}

const WEAPON: &str = "id roundsPerMinute fireMode burst pellets maxInFlight maxShotsPerTick delivery damage magazine \
    autoReload handling falloff";

/// The suites that test one part of a weapon write that part beside `weapon`, or with no `weapon` at all.
fn weapon(case: &Value) -> Value {
    let part = |name: &str| case["weapon"].get(name).unwrap_or(&case[name]);
    let delivery = part("delivery");
    only(&case["weapon"], WEAPON);
    only(delivery, "kind maxRange speed lifetime gravity drag");
    only(part("burst"), "count");
    only(part("damage"), "type base");
    only(part("magazine"), "capacity reloadMs reserve");
    only(part("falloff"), "start end endScale");
    json!({
        "rounds_per_minute": part("roundsPerMinute").as_f64().unwrap_or(60.0),
        "fire_mode": match part("fireMode").as_str().unwrap_or("single") {
            "single" => "Single".into(),
            "auto" => "Auto".into(),
            "burst" => json!({ "Burst": { "count": count(&part("burst")["count"]) } }),
            other => panic!("unknown fire mode {other}"),
        },
        "delivery": match delivery["kind"].as_str().unwrap_or(if delivery["speed"].is_null() { "hitscan" } else { "projectile" }) {
            "hitscan" => json!({ "Hitscan": { "max_range": delivery["maxRange"].as_f64().unwrap_or(100.0) } }),
            "projectile" => json!({ "Projectile": {
                "speed": delivery["speed"], "lifetime": delivery["lifetime"], "max_range": delivery["maxRange"],
                "gravity": delivery["gravity"], "drag": delivery["drag"], "step": case["dt"], "max_in_flight": count(part("maxInFlight")),
            }}),
            other => panic!("unknown delivery {other}"),
        },
        "damage": { "type": ONLY, "base": part("damage")["base"].as_f64().or(case["base"].as_f64()).unwrap_or(1.0) },
        "pellets": count(part("pellets")),
        "magazine": given(part("magazine"), |magazine| json!({
            "capacity": count(&magazine["capacity"]), "reload": seconds(&magazine["reloadMs"]), "reserve": count(&magazine["reserve"]),
        })),
        "auto_reload": part("autoReload"),
        "max_shots_per_tick": count(&held(part("maxShotsPerTick"), 1.0, 16.0)),
        "handling": handling(part("handling")),
        "falloff": given(part("falloff"), |falloff| json!({ "start": falloff["start"], "end": falloff["end"], "end_scale": falloff["endScale"] })),
    })
}

/// A case's content, compiled, with its one target in an arena.
pub struct Stage {
    pub bundle: Bundle,
    pub arena: Arena,
    pub target: TargetId,
    pub rng: Rng,
}

impl Stage {
    pub fn new(case: &Value) -> Self {
        Self::from_content(world(case))
    }

    /// With the case's weapon, whose damage type has a multiplier of 1.
    pub fn armed(case: &Value) -> (Self, WeaponState) {
        let mut content = world(case);
        content["damage_types"][ONLY] = json!({});
        content["weapons"] = json!({ ONLY: weapon(case) });
        let stage = Self::from_content(content);
        let gun = WeaponState::new(&get(&stage.bundle, ONLY));
        (stage, gun)
    }

    fn from_content(content: Value) -> Self {
        let bundle = bundle_from_json(&written(content));
        let mut arena = Arena::new(&get(&bundle, ONLY), 1);
        let target = arena.add(bundle.find(ONLY).unwrap()).unwrap();
        Self { bundle, arena, target, rng: Rng::from_seed(0) }
    }

    /// Ticks a weapon that has nothing to hit.
    pub fn tick(&mut self, gun: &mut WeaponState, dt: f64, on_event: impl FnMut(WeaponEvent)) {
        gun.tick(dt, Look::default(), &mut |_: &Ray| None, &mut self.arena, &mut self.rng, on_event).unwrap();
    }
}
