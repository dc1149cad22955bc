//! Checks each translation against its source, and makes the section that holds them all.

use std::collections::BTreeMap;

use ferrocat_po::PoItem;
use foldhash::HashMap;
use fwc_runtime::format::{Names, PackedSection, pack};
use fwc_runtime::locales::Translations as Section;
use fwc_runtime::locales::format::{LocaleRecord, Locales, NameOrder};

use super::{
    PLACEHOLDER_MISMATCH, STALE_TRANSLATION, Texts, UNKNOWN_LOCALE, UNUSED_TRANSLATION, name_order, placeholders,
};
use crate::diagnostics::{Findings, codes};
use crate::pipeline::Context;
use crate::span::Span;
use crate::syntax::po::{EntryPlace, Translations};

/// One locale's usable translations, by the position of their text.
type Chosen<'a> = HashMap<usize, Translation<'a>>;

struct Translation<'a> {
    text: &'a str,
    folder: usize,
    span: Span,
}

pub fn link(cx: &mut Context) -> Option<PackedSection> {
    let files = cx.translation_files();
    let (first, _) = files.first()?;
    let mut by_locale: BTreeMap<&str, Vec<_>> = BTreeMap::new();
    for &(file, folder) in &files {
        match &file.locale {
            Some(locale) => by_locale.entry(locale).or_default().push((file, folder)),
            None => {
                cx.error(UNKNOWN_LOCALE, file.locale_span, "this file does not name its language")
                    .help("its header needs a language tag, as in \"Language: de\\n\" or \"Language: pt-BR\\n\"");
            }
        }
    }
    // While a definition is broken, its translations would be reported too.
    if !cx.is_sound() {
        return None;
    }
    let texts = Texts::gather(cx)?;
    let chosen: Vec<_> = by_locale.iter().map(|(tag, files)| (*tag, choose(files, &texts, cx.findings()))).collect();
    let section =
        pack::<Section>(Names::new(std::iter::empty(), std::iter::empty()), &[(); 0], record(&chosen, &texts));
    if section.is_none() {
        cx.error(
            codes::LIMIT_EXCEEDED,
            first.locale_span,
            "the translations alone would pass the limit of 2 GiB for a bundle",
        );
    }
    section
}

pub fn is_fuzzy(item: &PoItem) -> bool {
    item.flags.iter().any(|flag| flag == "fuzzy")
}

/// `files` are those of one locale, each with its content folder. A later folder's translation wins.
fn choose<'a>(files: &[(&'a Translations, usize)], texts: &Texts, findings: &mut Findings) -> Chosen<'a> {
    let mut chosen = Chosen::default();
    let mut stale = Vec::new();
    for &(file, folder) in files {
        for (item, place) in file.entries() {
            let Some(text) = item.msgstr.first().filter(|text| !text.is_empty() && !item.obsolete) else { continue };
            let Some(position) = find_text(item, place, texts, findings) else { continue };
            let source = &texts.all[position].source;
            if item.msgid != *source || is_fuzzy(item) {
                stale.push((position, item, place));
            } else if let Some(fault) = placeholders::mismatch(source, text) {
                findings
                    .warning(PLACEHOLDER_MISMATCH, place.translation, format!("this translation {fault}"))
                    .label("players see the source in its place")
                    .also(place.source, "the source");
            } else if let Some(earlier) = chosen.insert(position, Translation { text, folder, span: place.translation })
                && earlier.folder == folder
                && earlier.text != text
            {
                findings
                    .warning(UNUSED_TRANSLATION, earlier.span, "this text is translated twice for one language")
                    .label("this one is not used")
                    .also(place.translation, "this one is");
            }
        }
    }
    // A mod that changes a text and translates it too leaves nothing to revise.
    for (position, item, place) in stale.into_iter().filter(|(position, ..)| !chosen.contains_key(position)) {
        let (key, text) = texts.all.get_index(position).expect("the position is of a text");
        if item.msgid == text.source {
            findings
                .warning(STALE_TRANSLATION, place.translation, format!("the translation of `{key}` is marked `fuzzy`"))
                .label("players see the source in its place")
                .help("revise it, and then remove its `fuzzy` flag");
        } else {
            findings
                .warning(STALE_TRANSLATION, place.source, format!("`{key}` has changed since it was translated"))
                .label(format!("it is now {:?}", text.source))
                .help("players see the source in its place; `fwc texts` updates this file for a translator to revise");
        }
    }
    chosen
}

/// `None` after reporting an entry that translates nothing.
fn find_text(item: &PoItem, place: EntryPlace, texts: &Texts, findings: &mut Findings) -> Option<usize> {
    let (span, message) = match &item.msgctxt {
        _ if item.msgid_plural.is_some() => (place.source, "fwc's texts have no plural forms".into()),
        None => (place.source, "this entry has no `msgctxt` to say which text it translates".into()),
        Some(context) => match texts.position(context) {
            Some(position) => return Some(position),
            None => (place.context, format!("the content has no text {context:?} that players see")),
        },
    };
    findings
        .warning(UNUSED_TRANSLATION, span, message)
        .help("`fwc texts` lists every text, and keeps entries like this one as comments");
    None
}

/// `chosen` is sorted by tag.
fn record(chosen: &[(&str, Chosen)], texts: &Texts) -> Locales {
    let is_translated = |position: &usize| chosen.iter().any(|(_, own)| own.contains_key(position));
    let keys = texts.all.keys().enumerate().filter(|(position, _)| is_translated(position));
    let mut keys: Vec<_> = keys.map(|(position, key)| (key.as_str(), position)).collect();
    keys.sort_unstable();

    let mut locales = Vec::new();
    for (index, (tag, own)) in chosen.iter().enumerate() {
        let is_fallback = |other: &str| tag.strip_prefix(other).is_some_and(|rest| rest.starts_with('-'));
        let fallbacks: Vec<_> = (0..index).filter(|other| is_fallback(chosen[*other].0)).collect();
        let is_covered =
            |position| fallbacks.iter().chain([&index]).any(|locale| chosen[*locale].1.contains_key(position));
        let mut name_orders = Vec::new();
        for (key, (_, position)) in keys.iter().enumerate() {
            if let Some(pattern) = own.get(position).filter(|_| texts.all[*position].is_name_order) {
                name_orders.push(NameOrder { key: key as u32, words: name_order::parse(pattern.text) });
            }
        }
        locales.push(LocaleRecord {
            tag: (*tag).into(),
            parent: fallbacks.last().map(|parent| *parent as u32),
            texts: keys.iter().map(|(_, position)| own.get(position).map_or("", |found| found.text)).collect(),
            translated: keys.iter().filter(|(_, position)| is_covered(position)).count() as u32,
            name_orders,
        });
    }
    Locales {
        kind_names: texts.kind_names.clone(),
        keys: keys.iter().map(|(key, _)| *key).collect(),
        text_count: texts.all.len() as u32,
        locales,
    }
}
