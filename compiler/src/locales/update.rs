//! Writing a locale's PO file, or bringing it up to date without losing a translation.

use std::path::Path;

use ferrocat_po::{Header, MsgStr, PoFile, PoItem, SerializeOptions};
use foldhash::HashMap;
use fwc_runtime::Bundle;
use fwc_runtime::locales::Locale;

use super::Texts;
use super::link::is_fuzzy;
use super::texts::Text;
use crate::diagnostics::Findings;
use crate::syntax::{self, po};

/// Starts the comment that shows what a fuzzy entry was translated from.
const EARLIER_SOURCE: &str = "Translated from: ";

/// A PO file, and how many entries of each sort it has. No part of the public API.
#[derive(Debug, Default)]
#[allow(missing_docs)]
pub struct Update {
    pub locale: String,
    pub text: String,
    pub translated: usize,
    pub fuzzy: usize,
    pub untranslated: usize,
    pub obsolete: usize,
}

/// `existing` is the file so far, which may be empty. A file that `is_content` leaves out the texts that the locale's
/// other files translate, and any other file gets a copy of those translations. The error says what is wrong.
pub fn update(
    texts: &Texts,
    bundle: &Bundle,
    locale: &str,
    existing: &[u8],
    is_content: bool,
) -> Result<Update, String> {
    let Some(tag) = po::language_tag(locale) else {
        return Err(format!("{locale:?} is not a language tag, such as de or pt-BR"));
    };
    let mut file = read(existing, &tag)?;
    let built = Locale::new(bundle, &tag);
    let elsewhere: HashMap<_, _> = built.own_translations().filter(|_| built.tag() == Some(&tag)).collect();
    let mut old = OldEntries::new(std::mem::take(&mut file.items), texts);
    let mut update = Update::default();

    let exact: Vec<_> = texts.all.values().enumerate().map(|(position, text)| old.take_exact(position, text)).collect();
    for (position, ((key, text), exact)) in texts.all.iter().zip(exact).enumerate() {
        let mut item = match (exact, elsewhere.get(key.as_str())) {
            (Some(item), _) => item,
            (None, Some(_)) if is_content => continue,
            (None, Some(translation)) => {
                PoItem { msgstr: MsgStr::Singular((*translation).into()), ..PoItem::default() }
            }
            (None, None) => old.take_similar(position, text).unwrap_or_default(),
        };
        fill_in(&mut item, key, text);
        match (has_translation(&item), is_fuzzy(&item)) {
            (false, _) => update.untranslated += 1,
            (true, true) => update.fuzzy += 1,
            (true, false) => update.translated += 1,
        }
        file.items.push(item);
    }
    update.obsolete = keep_as_obsolete(old.items.into_iter().flatten(), &mut file.items);

    set_headers(&mut file, &tag);
    update.text = ferrocat_po::stringify_po(&file, &SerializeOptions::default().with_fold_length(0));
    update.locale = tag;
    Ok(update)
}

fn read(bytes: &[u8], tag: &str) -> Result<PoFile, String> {
    let (source, None) = syntax::decode(bytes) else { return Err("it is not a PO file in UTF-8".into()) };
    let mut findings = Findings::default();
    let Some(read) = po::parse(&source.text, Path::new(""), 0, &mut findings) else {
        let finding = &findings.0[0];
        let line = source.text[..finding.span.start()].matches('\n').count() + 1;
        return Err(format!("it is not a valid PO file; line {line}: {}", finding.message));
    };
    // A script that holds only comments would pass.
    if read.file.headers.is_empty() && read.file.items.is_empty() && !source.text.trim().is_empty() {
        return Err("it is not a PO file".into());
    }
    match read.locale {
        Some(own) if own != tag => {
            Err(format!("it holds the locale {own}, not {tag}; name another file, or change its `Language` header"))
        }
        _ => Ok(read.file),
    }
}

fn has_translation(item: &PoItem) -> bool {
    item.msgstr.iter().any(|text| !text.is_empty())
}

/// The file's entries so far. Each is taken at most once.
struct OldEntries {
    items: Vec<Option<PoItem>>,
    /// By the position of the text that their `msgctxt` names, the best first.
    by_text: HashMap<usize, Vec<usize>>,
    /// Those that name no text, by their source.
    strays: HashMap<String, usize>,
}

impl OldEntries {
    fn new(items: Vec<PoItem>, texts: &Texts) -> Self {
        let mut order: Vec<_> = (0..items.len()).rev().filter(|index| items[*index].msgid_plural.is_none()).collect();
        order.sort_by_key(|index| (!has_translation(&items[*index]), items[*index].obsolete, is_fuzzy(&items[*index])));
        let mut by_text: HashMap<_, Vec<_>> = HashMap::default();
        let mut strays = HashMap::default();
        for index in order {
            let item = &items[index];
            match item.msgctxt.as_deref().and_then(|context| texts.position(context)) {
                Some(position) => by_text.entry(position).or_default().push(index),
                None if has_translation(item) => _ = strays.entry(item.msgid.clone()).or_insert(index),
                None => {}
            }
        }
        Self { items: items.into_iter().map(Some).collect(), by_text, strays }
    }

    /// The entry for this text as it now reads.
    fn take_exact(&mut self, position: usize, text: &Text) -> Option<PoItem> {
        let mut candidates = self.by_text.get(&position)?.iter();
        candidates.find_map(|index| self.items[*index].take_if(|item| item.msgid == text.source))
    }

    /// An entry for an earlier wording of this text, or for the same wording under a key that is gone. It is marked
    /// for a translator to revise.
    fn take_similar(&mut self, position: usize, text: &Text) -> Option<PoItem> {
        let mut candidates = self.by_text.get(&position).into_iter().flatten().chain(self.strays.get(&text.source));
        let mut item = candidates.find_map(|index| self.items[*index].take())?;
        if has_translation(&item) && !is_fuzzy(&item) {
            item.flags.push("fuzzy".into());
            if item.msgid != text.source {
                item.extracted_comments.push(format!("{EARLIER_SOURCE}{:?}", item.msgid));
            }
        }
        Some(item)
    }
}

fn fill_in(item: &mut PoItem, key: &str, text: &Text) {
    item.msgctxt = Some(key.into());
    item.msgid.clone_from(&text.source);
    item.obsolete = false;
    // On one line, so that an author's description stays a comment.
    let words = text.about.split(|it: char| it.is_whitespace() || it.is_control()).filter(|word| !word.is_empty());
    let mut comments = vec![words.collect::<Vec<_>>().join(" ")];
    if is_fuzzy(item) {
        comments.extend(item.extracted_comments.iter().filter(|comment| comment.starts_with(EARLIER_SOURCE)).cloned());
    }
    item.extracted_comments = comments.into_iter().filter(|comment| !comment.is_empty()).collect();
    // It makes translators' tools check the placeholders.
    const BRACE_FORMAT: &str = "python-brace-format";
    if text.is_name_order && !item.flags.iter().any(|flag| flag == BRACE_FORMAT) {
        item.flags.push(BRACE_FORMAT.into());
    }
}

/// Appends the `leftovers` that hold someone's work, and says how many there were.
fn keep_as_obsolete(leftovers: impl Iterator<Item = PoItem>, items: &mut Vec<PoItem>) -> usize {
    let name = |item: &PoItem| (item.msgctxt.clone(), item.msgid.clone());
    let mut positions: HashMap<_, _> = items.iter().enumerate().map(|(index, item)| (name(item), index)).collect();
    let current = items.len();
    for mut item in leftovers.filter(|item| has_translation(item) || !item.comments.is_empty()) {
        // gettext refuses two entries of one name, even if one is obsolete.
        if let Some(&index) = positions.get(&name(&item)) {
            if has_translation(&item) && items[index].msgstr != item.msgstr {
                items[index]
                    .comments
                    .push(format!("Also translated as: {:?}", item.msgstr.first().unwrap_or_default()));
            }
            items[index].comments.extend(item.comments);
            continue;
        }
        item.obsolete = true;
        item.extracted_comments.clear();
        positions.insert(name(&item), items.len());
        items.push(item);
    }
    items.len() - current
}

/// Adds the headers that `msgfmt --check` asks for. None holds a date, so an update that finds nothing changes nothing.
fn set_headers(file: &mut PoFile, tag: &str) {
    let language = tag.replace('-', "_");
    let headers = [
        ("Project-Id-Version", ""),
        ("PO-Revision-Date", ""),
        ("Last-Translator", ""),
        ("Language-Team", ""),
        ("Language", language.as_str()),
        ("MIME-Version", "1.0"),
        ("Content-Type", "text/plain; charset=UTF-8"),
        ("Content-Transfer-Encoding", "8bit"),
    ];
    for (key, value) in headers {
        match file.headers.iter_mut().find(|header| header.key.eq_ignore_ascii_case(key)) {
            Some(header) if header.value.is_empty() || key == "Content-Type" => header.value = value.into(),
            Some(_) => {}
            None => file.headers.push(Header { key: key.into(), value: value.into() }),
        }
    }
}
