//! Merging two sets of changes to a file. An effect has many values on a line, so it goes by values.

use diffy::{ConflictStyle, MergeOptions};

/// Longer than any that Git leaves in a file.
const MARKER_LENGTH: usize = 200;

/// Both sets of changes, with one side's wherever they touch. The two are equal when they touch nowhere.
pub struct Merged {
    pub favouring_ours: Vec<u8>,
    pub favouring_theirs: Vec<u8>,
}

pub fn merge(base: &[u8], ours: &[u8], theirs: &[u8]) -> Merged {
    if ours == base || ours == theirs {
        return Merged { favouring_ours: theirs.into(), favouring_theirs: theirs.into() };
    }
    if theirs == base {
        return Merged { favouring_ours: ours.into(), favouring_theirs: ours.into() };
    }
    let (Some(base), Some(our_pieces), Some(their_pieces)) = (pieces(base), pieces(ours), pieces(theirs)) else {
        return Merged { favouring_ours: ours.into(), favouring_theirs: theirs.into() };
    };
    let mut options = MergeOptions::new();
    options.set_conflict_style(ConflictStyle::Merge).set_conflict_marker_length(MARKER_LENGTH);
    let (Ok(marked) | Err(marked)) = options.merge(&base, &our_pieces, &their_pieces);

    let [opening, middle, closing] = ["<", "=", ">"].map(|sign| sign.repeat(MARKER_LENGTH));
    let mut sides = [String::new(), String::new()];
    let mut taking = 0..2;
    for line in marked.split_inclusive('\n') {
        if line.starts_with(&opening) {
            taking = 0..1;
        } else if line.starts_with(&middle) && taking == (0..1) {
            taking = 1..2;
        } else if line.starts_with(&closing) {
            taking = 0..2;
        } else {
            sides[taking.clone()].iter_mut().for_each(|side| side.push_str(line));
        }
    }
    let [favouring_ours, favouring_theirs] = sides.map(|side| side.replace("\0\n", "").into_bytes());
    Merged { favouring_ours, favouring_theirs }
}

/// Text has no zero bytes. Here one marks each line break that is added to put the pieces on lines of their own.
/// `None` for a file that is gone, or is not text.
fn pieces(bytes: &[u8]) -> Option<String> {
    let text = str::from_utf8(bytes).ok().filter(|text| !text.is_empty() && !text.contains('\0'))?;
    Some(text.replace(',', "\0\n,\0\n").replace('(', "(\0\n").replace('[', "[\0\n") + "\0\n")
}
