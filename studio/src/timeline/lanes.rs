//! What an effect has at which times, as lanes of marks, and the changes that can be made to them.

use crate::parts;
use crate::tree::{END, Literal, Step, Tree, field, fields, joined, key, number, text, tuple, variant};

pub struct Lane {
    pub label: String,
    pub owner: Owner,
    pub marks: Vec<Mark>,
}

pub enum Owner {
    /// Its group and its name.
    Part(&'static str, String),
    Parameter(String),
    /// Its path, into its variant.
    Track(Vec<Step>),
    Cues,
}

pub struct Mark {
    pub kind: MarkKind,
    pub label: String,
    /// What the inspector shows for it.
    pub path: Vec<Step>,
    pub start: f64,
    pub timing: Timing,
    /// The earliest and the latest that it may start.
    pub limits: [f64; 2],
}

#[derive(Clone, Copy)]
pub enum MarkKind {
    /// It may repeat at an interval, this many times in all.
    Burst(Option<(f64, f64)>),
    /// With its duration, unless it goes on to the end.
    Clip(Option<f64>),
    /// An inner effect, whose length is its own.
    Start,
    Key,
    Cue,
}

/// Where a mark's time is written.
#[derive(Clone)]
pub enum Timing {
    /// In this field of this group, beside its `duration`.
    Field(Vec<Step>, &'static str),
    /// Nowhere: it is this emitter's own `burst` or `rate`, which starts with the timeline.
    Shorthand(String, &'static str),
}

const UNLIMITED: [f64; 2] = [0.0, 3600.0];

pub fn list(name: &str) -> Vec<Step> {
    vec![field("timeline"), field(name)]
}

fn listed<'a>(effect: &'a Literal, name: &str) -> Vec<(Vec<Step>, &'a str, &'a Literal)> {
    let items = effect.at(&list(name)).map(Tree::children).unwrap_or_default();
    let entry = |(step, item): (Step, &'a Literal)| {
        item.as_variant().map(|(kind, inside)| (joined(&list(name), [step]), kind, inside))
    };
    items.into_iter().filter_map(entry).collect()
}

pub fn lanes(effect: &Literal) -> Vec<Lane> {
    let (events, tracks) = (listed(effect, "events"), listed(effect, "tracks"));
    let tracks_of = |name: &str, is_parameter: bool| {
        let own = tracks
            .iter()
            .filter(|(_, kind, track)| track.word("of") == Some(name) && (*kind == "Parameter") == is_parameter);
        own.map(|(path, kind, track)| track_lane(path, kind, track)).collect::<Vec<_>>()
    };
    let mut lanes = Vec::new();
    for (group, name, part) in parts::all(effect) {
        let path = vec![field(group), key(name)];
        let placed = |kind, label: &str| Mark {
            kind,
            label: label.into(),
            path: path.clone(),
            start: part.number("start").unwrap_or(0.0),
            timing: Timing::Field(path.clone(), "start"),
            limits: UNLIMITED,
        };
        let shorthand =
            |field, kind, label| Mark { label, timing: Timing::Shorthand(name.into(), field), ..placed(kind, "") };
        let mut marks = Vec::new();
        match group {
            "emitters" => {
                marks.extend(
                    part.number("rate").map(|rate| shorthand("rate", MarkKind::Clip(None), format!("{rate} /s"))),
                );
                let repeats = part.number("burst_every").map(|every| (every, f64::INFINITY));
                marks.extend(
                    part.get("burst").map(|count| shorthand("burst", MarkKind::Burst(repeats), count_label(count))),
                );
                let own = events.iter().filter(|(.., event)| event.word("emitter") == Some(name));
                marks.extend(own.map(|(path, kind, event)| event_mark(path, kind, event)));
                marks.sort_by_key(|mark| !matches!(mark.kind, MarkKind::Clip(_)));
            }
            "meshes" => marks.push(placed(MarkKind::Clip(part.number("duration")), "")),
            "effects" => marks.push(placed(MarkKind::Start, part.word("effect").unwrap_or_default())),
            _ => {}
        }
        lanes.push(Lane { label: name.into(), owner: Owner::Part(group, name.into()), marks });
        lanes.extend(tracks_of(name, false));
    }
    for (name, _) in effect.map("parameters") {
        let lane = tracks_of(name, true).pop().map(|track| Lane { label: name.into(), ..track });
        lanes.push(lane.unwrap_or(Lane {
            label: name.into(),
            owner: Owner::Parameter(name.into()),
            marks: Vec::new(),
        }));
    }
    let cues = events.iter().filter(|(_, kind, _)| *kind == "Cue").map(|(path, kind, cue)| event_mark(path, kind, cue));
    lanes.push(Lane { label: "cues".into(), owner: Owner::Cues, marks: cues.collect() });
    lanes
}

fn count_label(count: &Literal) -> String {
    let counts = count.as_variant().map_or(count, |(_, range)| range).as_numbers().unwrap_or_default();
    counts.iter().map(f64::to_string).collect::<Vec<_>>().join("-")
}

fn event_mark(path: &[Step], kind: &str, event: &Literal) -> Mark {
    let (mark, label) = match kind {
        "Burst" => {
            let repeats = event.number("every").map(|every| (every, event.number("times").unwrap_or(f64::INFINITY)));
            (MarkKind::Burst(repeats), event.get("count").map(count_label).unwrap_or_default())
        }
        "Play" => {
            let unit = if event.word("per") == Some("Meter") { "m" } else { "s" };
            let duration = event.number("duration").filter(|duration| *duration > 0.0);
            (MarkKind::Clip(duration), format!("{} /{unit}", event.number("rate").unwrap_or(0.0)))
        }
        _ => (MarkKind::Cue, event.word("name").unwrap_or_default().into()),
    };
    let timing = Timing::Field(joined(path, [Step::Variant(kind.into())]), "time");
    Mark {
        kind: mark,
        label,
        path: path.to_vec(),
        start: event.number("time").unwrap_or(0.0),
        timing,
        limits: UNLIMITED,
    }
}

fn track_lane(path: &[Step], kind: &str, track: &Literal) -> Lane {
    let inside = joined(path, [Step::Variant(kind.into())]);
    let times: Vec<_> = track.list("keys").iter().map(|key| key.number("time").unwrap_or(0.0)).collect();
    let mark = |(index, time): (usize, &f64)| {
        let path = joined(&inside, [field("keys"), Step::Item(index)]);
        let earliest = index.checked_sub(1).map_or(0.0, |before| times[before] + 0.001);
        let limits = [earliest, times.get(index + 1).map_or(UNLIMITED[1], |next| next - 0.001)];
        Mark {
            kind: MarkKind::Key,
            label: String::new(),
            timing: Timing::Field(path.clone(), "time"),
            path,
            start: *time,
            limits,
        }
    };
    Lane {
        label: format!("   {}", kind.to_lowercase()),
        marks: times.iter().enumerate().map(mark).collect(),
        owner: Owner::Track(inside.clone()),
    }
}

/// Returns the path of the new item.
fn append(effect: &mut Literal, list: &[Step], item: Literal) -> Vec<Step> {
    let index = effect.at(list).and_then(Tree::as_items).map_or(0, <[_]>::len);
    effect.put(&joined(list, [END]), item);
    joined(list, [Step::Item(index)])
}

/// Moves an emitter's own `burst` or `rate` into an event, which can have a time. Returns that event's path and kind.
pub fn spell_out(effect: &mut Literal, emitter: &str, shorthand: &str) -> Option<(Vec<Step>, &'static str)> {
    let mut take = |name: &str| effect.remove(&[field("emitters"), key(emitter), field(name)]);
    let mut event = fields([("emitter", text(emitter)), ("time", number(0.0))]);
    let kind = if shorthand == "rate" { "Play" } else { "Burst" };
    event.set(if kind == "Play" { "rate" } else { "count" }, Some(take(shorthand)?));
    if kind == "Burst" {
        event.set("every", take("burst_every"));
    }
    Some((append(effect, &list("events"), variant(kind, event)), kind))
}

/// What can be added to a lane.
pub fn additions(effect: &Literal, owner: &Owner) -> Vec<&'static str> {
    let (all, name): (&[_], _) = match owner {
        Owner::Part("emitters", name) => (&["Burst", "Play", "Position", "Rotation", "Scale"], name),
        Owner::Part("lights", name) => (&["Intensity", "Position"], name),
        Owner::Part(_, name) => (&["Position", "Rotation", "Scale"], name),
        Owner::Parameter(_) => return vec!["Parameter"],
        Owner::Track(_) => return vec!["Key"],
        Owner::Cues => return vec!["Cue"],
    };
    let tracks = listed(effect, "tracks");
    let is_tracked = |kind: &str| tracks.iter().any(|(_, it, track)| *it == kind && track.word("of") == Some(name));
    all.iter().copied().filter(|kind| !is_tracked(kind)).collect()
}

pub fn addition_label(kind: &str) -> String {
    match kind {
        "Burst" | "Key" | "Cue" => format!("Add a {}", kind.to_lowercase()),
        "Play" => "Add a stream".into(),
        "Parameter" => "Animate it".into(),
        _ => format!("Animate {}", kind.to_lowercase()),
    }
}

/// Adds one of a lane's `additions` at a time, and returns its path.
pub fn add(effect: &mut Literal, owner: &Owner, kind: &str, time: f64) -> Option<Vec<Step>> {
    let key_at = |time: f64, value: Literal| fields([("time", number(time)), ("value", value)]);
    let (name, present) = match owner {
        Owner::Cues => {
            return Some(append(
                effect,
                &list("events"),
                variant(kind, fields([("name", text("cue")), ("time", number(time))])),
            ));
        }
        Owner::Track(track) => {
            let path = joined(track, [field("keys")]);
            let keys = effect.at_mut(&path)?.items_mut()?;
            let index = keys.partition_point(|key| key.number("time").unwrap_or(0.0) < time);
            if keys.get(index).and_then(|key| key.number("time")) != Some(time) {
                keys.insert(index, key_at(time, keys.get(index.saturating_sub(1))?.get("value")?.clone()));
            }
            return Some(joined(&path, [Step::Item(index)]));
        }
        Owner::Parameter(name) => (name, effect.at(&[field("parameters"), key(name), field("default")]).cloned()),
        Owner::Part(group, name) => (name, effect.at(&[field(group), key(name), field(&kind.to_lowercase())]).cloned()),
    };
    let event = |more: &[(&'static str, f64)]| {
        let more = more.iter().map(|(name, value)| (*name, number(*value)));
        variant(kind, fields([("emitter", text(name)), ("time", number(time))].into_iter().chain(more)))
    };
    let value = match kind {
        "Burst" => return Some(append(effect, &list("events"), event(&[("count", 20.0)]))),
        "Play" => return Some(append(effect, &list("events"), event(&[("duration", 0.5), ("rate", 50.0)]))),
        "Position" | "Rotation" => present.unwrap_or(tuple(&[0.0; 3])),
        _ => present.unwrap_or(number(1.0)),
    };
    let keys = Literal::List(vec![key_at(0.0, value.clone()), key_at(if time > 0.0 { time } else { 0.5 }, value)]);
    let track = append(effect, &list("tracks"), variant(kind, fields([("of", text(name)), ("keys", keys)])));
    Some(joined(&track, [Step::Variant(kind.into()), field("keys"), Step::Item(1)]))
}

/// Removes an event or a key. A track goes with its last key.
pub fn remove(effect: &mut Literal, path: &[Step]) {
    let is_last_key =
        path.len() > 3 && effect.at(&path[..path.len() - 1]).is_some_and(|keys| keys.children().len() == 1);
    parts::remove_tidily(effect, if is_last_key { &path[..3] } else { path });
}
