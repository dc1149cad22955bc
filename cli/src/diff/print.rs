//! A diff as text, Markdown and JSON.

use serde_json::{Value, json};

use super::Diff;
use super::consequences::{Consequence, Measure, Term};
use super::definitions::{Change, What};
use super::saves::Breaking;
use crate::figures::number;
use crate::terminal::{CYAN, DIM, GREEN, RED, YELLOW, printable, table};

/// How much people are shown. A pull request's comment holds 65,536 characters.
const MAX_DEFINITIONS: usize = 100;
const MAX_FIELDS: usize = 12;
const MAX_CONSEQUENCES: usize = 30;
const MAX_VALUE_CHARS: usize = 70;

pub fn text(diff: &Diff) -> String {
    let mut blocks = Vec::new();
    let lines = shortened(&diff.changes, MAX_DEFINITIONS, "", |change| {
        let (style, sign) = match change.what {
            What::Added => (GREEN, '+'),
            What::Removed => (RED, '-'),
            What::Changed => (YELLOW, '~'),
            What::Renamed(_) => (CYAN, '>'),
        };
        let was = if let What::Renamed(id) = &change.what { format!(" (was {id})") } else { String::new() };
        let head = format!("{style}{sign} {}/{}{style:#}{}", change.kind, printable(&change.id), printable(&was));
        let fields = shortened(&change.fields, MAX_FIELDS, "    ", |field| {
            format!("    {}: {} {DIM}->{DIM:#} {}", printable(&field.path), brief(&field.old), brief(&field.new))
        });
        [vec![head], fields].concat().join("\n")
    });
    blocks.extend((!lines.is_empty()).then(|| lines.join("\n")));
    for (measure, all) in by_measure(diff) {
        let rows = all.iter().take(MAX_CONSEQUENCES).map(|consequence| cells(consequence, printable));
        let table = table(header(measure), measure.subjects.len(), rows);
        let lines: Vec<_> =
            table.lines().map(|line| format!("  {line}")).chain(rest(all, MAX_CONSEQUENCES, "  ")).collect();
        blocks.push(format!("{CYAN}{}{CYAN:#}\n{}", measure.title, lines.join("\n")));
    }
    blocks.extend(diff.consequences.omitted.iter().map(ToString::to_string));
    if !diff.breaking.is_empty() {
        let lines = shortened(&diff.breaking, MAX_DEFINITIONS, "  ", |one| format!("  {}", loss(one, printable)));
        blocks.push(format!("{RED}Breaks saves{RED:#}\n{}", lines.join("\n")));
    }
    blocks.push(summary(diff));
    blocks.join("\n\n")
}

pub fn markdown(diff: &Diff) -> String {
    let mut blocks = vec![format!("## Content changes\n\n{}", summary(diff))];
    if !diff.breaking.is_empty() {
        let lines = shortened(&diff.breaking, MAX_DEFINITIONS, "- ", |one| format!("- {}", loss(one, code)));
        blocks.push(format!("### Breaks saves\n\n{}", lines.join("\n")));
    }
    for (measure, all) in by_measure(diff) {
        let row = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
        let rule = [vec!["---".to_owned(); measure.subjects.len()], vec!["--:".to_owned(); 3]].concat();
        // Inside a table, and only there, a bar ends the cell even within code.
        let cell = |text: &str| code(text).replace('|', "\\|");
        let rows = shortened(all, MAX_CONSEQUENCES, "\n", |consequence| row(cells(consequence, cell)));
        blocks.push(format!("### {}\n\n{}\n{}\n{}", measure.title, row(header(measure)), row(rule), rows.join("\n")));
    }
    blocks.extend(diff.consequences.omitted.iter().map(ToString::to_string));
    let lines = shortened(&diff.changes, MAX_DEFINITIONS, "- ", |change| {
        let was = if let What::Renamed(id) = &change.what { format!(" from {}", code(id)) } else { String::new() };
        let head = format!("- {} **{}**{was}", code(&format!("{}/{}", change.kind, change.id)), verb(&change.what));
        let fields = shortened(&change.fields, MAX_FIELDS, "  - ", |field| {
            format!("  - {}: {} → {}", code(&field.path), code(&brief(&field.old)), code(&brief(&field.new)))
        });
        [vec![head], fields].concat().join("\n")
    });
    blocks.extend((!lines.is_empty()).then(|| format!("### Definitions\n\n{}", lines.join("\n"))));
    blocks.join("\n\n")
}

pub fn json(diff: &Diff) -> Value {
    let definition = |change: &Change| {
        let mut object = json!({ "kind": change.kind, "id": change.id });
        if let What::Renamed(id) = &change.what {
            object["was"] = id.as_str().into();
        }
        if matches!(change.what, What::Changed | What::Renamed(_)) {
            let fields = change.fields.iter();
            object["fields"] =
                fields.map(|field| json!({ "path": field.path, "old": field.old, "new": field.new })).collect();
        }
        object
    };
    let mut object = json!({});
    for name in VERBS {
        object[name] = diff.changes.iter().filter(|change| verb(&change.what) == name).map(definition).collect();
    }
    object["consequences"] = diff.consequences.found.iter().map(consequence).collect();
    object["consequences_complete"] = diff.consequences.omitted.is_empty().into();
    let breaking = diff.breaking.iter().map(|Breaking { kind, id, part, reason }| {
        let mut object = json!({ "kind": kind, "id": id });
        if let Some((noun, name)) = part {
            object["part"] = json!(noun);
            object["name"] = json!(name);
        }
        if let Some(reason) = reason {
            object["reason"] = json!(reason);
        }
        object
    });
    object["breaking"] = breaking.collect();
    object
}

fn consequence(Consequence { measure, subjects, terms, old, new, is_within_chance }: &Consequence) -> Value {
    let mut object = json!({ "measure": measure.name });
    for (role, id) in measure.subjects.iter().zip(subjects) {
        object[role] = id.clone();
    }
    for term in terms {
        let (key, value) = match term {
            Term::Flags(flags) => ("flags", json!(flags)),
            Term::Inputs(inputs) => ("inputs", inputs.iter().cloned().collect()),
            Term::Zone(zone) => ("zone", json!(zone)),
            Term::Crits(when) => ("crits", json!(when)),
            Term::FromHip => ("from_hip", json!(true)),
            Term::Unique(unique) => ("unique", json!(unique)),
            Term::With(member) => ("with", json!(member)),
            Term::Wearer => ("wearer", json!(true)),
        };
        object[key] = value;
    }
    object["old"] = json!(old);
    object["new"] = json!(new);
    if *is_within_chance {
        object["within_chance"] = json!(true);
    }
    object
}

const VERBS: [&str; 4] = ["added", "removed", "renamed", "changed"];

fn verb(what: &What) -> &'static str {
    VERBS[match what {
        What::Added => 0,
        What::Removed => 1,
        What::Renamed(_) => 2,
        What::Changed => 3,
    }]
}

fn summary(diff: &Diff) -> String {
    let counts = VERBS.map(|name| (diff.changes.iter().filter(|change| verb(&change.what) == name).count(), name));
    let counts: Vec<_> =
        counts.iter().filter(|(count, _)| *count > 0).map(|(count, name)| format!("{count} {name}")).collect();
    match counts[..] {
        [] if diff.is_identical => "The bundles are the same.".into(),
        [] => "No definition differs, though the bytes do: a `was` list or the version of fwc has changed.".into(),
        _ => format!("{}.", counts.join(", ")),
    }
}

fn loss(Breaking { kind, id, part, reason }: &Breaking, quote: fn(&str) -> String) -> String {
    let definition = quote(&format!("{kind}/{id}"));
    let part = part.as_ref().map(|(noun, name)| format!("the {noun} {}", quote(&format!("{name:?}"))));
    match (part, reason) {
        (None, None) => {
            format!("{definition} is gone; give the definition that replaces it {}", quote(&format!("was: [{id:?}]")))
        }
        (Some(part), None) => format!("{definition} has lost {part}"),
        (None, Some(reason)) => format!("{definition} {reason}"),
        (Some(part), Some(reason)) => format!("{definition}: {part} {reason}"),
    }
}

fn by_measure(diff: &Diff) -> impl Iterator<Item = (&'static Measure, &[Consequence])> {
    diff.consequences.found.chunk_by(|a, b| a.measure.name == b.measure.name).map(|all| (all[0].measure, all))
}

fn header(measure: &Measure) -> Vec<String> {
    let title = |&key: &&str| if key == "distance" { "metres".into() } else { key.replace('_', " ") };
    measure.subjects.iter().chain(&["before", "after", "change"]).map(title).collect()
}

fn cells(consequence: &Consequence, quote: impl Fn(&str) -> String) -> Vec<String> {
    let Consequence { measure, subjects, terms, old, new, is_within_chance } = consequence;
    let figure = |figure: &Option<f64>| figure.map_or("never".into(), measure.show);
    let mut change = consequence.ratio().map_or(String::new(), |ratio| match (ratio - 1.0) * 100.0 {
        percent if percent.abs() < 10.0 => format!("{percent:+.1}%"),
        percent => format!("{percent:+.0}%"),
    });
    if *is_within_chance {
        change += " (within chance)";
    }
    let subject =
        |subject: &Value| subject.as_str().map_or_else(|| number(subject.as_f64().unwrap_or_default()), &quote);
    let mut cells: Vec<_> = subjects.iter().map(subject).collect();
    // The last subject is a level or a distance, and the other terms go with that.
    if let Some(last) = cells.last_mut() {
        last.extend(terms.iter().map(|term| match term {
            Term::Flags(flags) => flags.iter().map(|flag| format!(", {} set", quote(flag))).collect(),
            Term::Inputs(inputs) => inputs.iter().map(|(id, it)| format!(", {} {}", quote(id), number(*it))).collect(),
            Term::Zone(zone) => format!(", by the {}", quote(zone)),
            Term::Crits(when) => format!(", crits {when}"),
            Term::FromHip => ", from the hip".into(),
            Term::Unique(unique) => format!(", unique {}", quote(unique)),
            Term::With(member) => format!(", with {}", quote(member)),
            Term::Wearer => ", multiplies the wearer's".into(),
        }));
    }
    cells.extend([figure(old), figure(new), change]);
    cells
}

/// A line for each of the first `most` items, and one that counts the others.
fn shortened<T>(items: &[T], most: usize, indent: &str, line: impl Fn(&T) -> String) -> Vec<String> {
    items.iter().take(most).map(line).chain(rest(items, most, indent)).collect()
}

fn rest<T>(items: &[T], most: usize, indent: &str) -> Option<String> {
    (items.len() > most).then(|| format!("{indent}and {} more, which --format json lists", items.len() - most))
}

fn brief(value: &Option<Value>) -> String {
    let text = match value {
        None | Some(Value::Null) => "none".into(),
        Some(Value::String(text)) if text.contains('\n') => format!("({} lines)", text.lines().count()),
        Some(Value::Number(number)) => number.to_string().trim_end_matches(".0").into(),
        Some(value) => printable(&value.to_string()),
    };
    text.char_indices().nth(MAX_VALUE_CHARS).map_or_else(|| text.clone(), |(end, _)| format!("{}...", &text[..end]))
}

/// Inline code, inside which Markdown, HTML and mentions are only text.
fn code(text: &str) -> String {
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let (fence, gap) = ("`".repeat(longest_run + 1), if longest_run > 0 || text.is_empty() { " " } else { "" });
    format!("{fence}{gap}{}{gap}{fence}", printable(text))
}
