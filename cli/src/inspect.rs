//! `fwc inspect`.

use std::path::PathBuf;

use fwc_runtime::Bundle;
use fwc_runtime::locales::Locale;
use serde_json::{Map, Value, json};

use crate::bundle_file::{self, unknown};
use crate::failure::{Failure, Outcome};
use crate::terminal::{counted, printable};

/// Verify a bundle, and print what it holds or one definition
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  fwc inspect build/content.fwb\n  fwc inspect build/content.fwb effects/fountain --json"
)]
pub struct Args {
    /// The bundle
    file: PathBuf,
    /// A definition to print, after inheritance and defaults
    #[arg(value_name = "KIND/ID")]
    definition: Option<String>,
    /// Show the definition's texts in this language, such as de or pt-BR
    #[arg(long, value_name = "TAG", requires = "definition")]
    locale: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Outcome {
    let bundle = bundle_file::open(&args.file)?;
    match &args.definition {
        None => print_contents(args, &bundle),
        Some(name) => print_definition(args, &bundle, name),
    }
}

fn print_contents(args: &Args, bundle: &Bundle) -> Outcome {
    let contents = fwc_compiler::contents(bundle);
    let locales = fwc_compiler::locale_listing(bundle);
    if args.json {
        let kinds: Map<_, _> = contents.into_iter().map(|(kind, ids)| (kind, json!(ids))).collect();
        let mut answer = json!({ "kinds": kinds });
        if let Some((_, tags)) = locales {
            answer["locales"] = tags.into();
        }
        if let Some(platform) = bundle.platform() {
            answer["platform"] = platform.name().into();
        }
        return say!("{answer}");
    }
    let total = counted(contents.iter().map(|(_, ids)| ids.len()).sum(), "definition");
    let platform = bundle.platform().map(|platform| format!(" for {}", platform.name())).unwrap_or_default();
    say!("{} is whole: {total}{platform}, fingerprint {:016x}", args.file.display(), bundle.fingerprint())?;
    for (kind, ids) in contents.iter().chain(&locales) {
        say!("\n{kind} ({})\n{}", ids.len(), wrapped(ids))?;
    }
    Ok(())
}

fn print_definition(args: &Args, bundle: &Bundle, name: &str) -> Outcome {
    let mut contents = fwc_compiler::contents(bundle);
    contents.extend(fwc_compiler::locale_listing(bundle));
    // An id may itself contain `/`.
    let (kind, id) = name
        .split_once('/')
        .ok_or_else(|| Failure::call(format!("name a definition as KIND/ID, such as weapons/rifle, not {name:?}")))?;
    let Some((_, ids)) = contents.iter().find(|(known, _)| known == kind) else {
        return Err(unknown(
            format!("the bundle has no kind named {kind:?}"),
            kind,
            contents.iter().map(|(kind, _)| kind.as_str()),
        ));
    };
    let locale = Locale::new(bundle, args.locale.as_deref().unwrap_or_default());
    if let (Some(wanted), None) = (&args.locale, locale.tag()) {
        note!("the bundle has no translations for {wanted:?}, so these are the source texts");
    }
    let Some(description) = fwc_compiler::describe_in(bundle, kind, id, &locale) else {
        return Err(unknown(format!("`{kind}` has no {id:?}"), id, ids.iter().map(String::as_str)));
    };
    if args.json {
        return say!("{description}");
    }
    let mut text = name.to_owned();
    outline(&serde_json::from_str(&description).map_err(Failure::content)?, 1, &mut text);
    say!("{text}")
}

const WIDTH: usize = 100;

fn wrapped(ids: &[String]) -> String {
    let mut lines: Vec<String> = Vec::new();
    for id in ids {
        match lines.last_mut() {
            Some(line) if line.len() + id.len() < WIDTH => *line += &format!(", {id}"),
            _ => lines.push(format!("  {id}")),
        }
    }
    lines.join(",\n")
}

/// Short values stay on their line; long ones, and text with lines of its own such as WGSL, are indented.
fn outline(value: &Value, depth: usize, text: &mut String) {
    let indent = "  ".repeat(depth);
    let compact = value.to_string();
    let is_short = depth > 1 && indent.len() + compact.len() <= WIDTH - 20;
    match value {
        Value::String(lines) if lines.contains('\n') => {
            text.extend(lines.lines().map(|line| format!("\n{indent}{}", printable(line))))
        }
        Value::Object(fields) if !is_short => {
            for (name, field) in fields {
                *text += &format!("\n{indent}{}:", printable(name));
                outline(field, depth + 1, text);
            }
        }
        Value::Array(items) if !is_short && items.iter().any(|item| item.is_object() || item.is_array()) => {
            for item in items {
                *text += &format!("\n{indent}-");
                outline(item, depth + 1, text);
            }
        }
        _ => *text += &format!(" {}", printable(&compact)),
    }
}
