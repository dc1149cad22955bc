//! Finds rows that are not where they seem: above the header, inside a quoted cell, or under a second header.

use super::headings::Headings;
use super::{Delimited, is_id};
use crate::diagnostics::suggest::plain;
use crate::diagnostics::{Findings, codes};
use crate::syntax::csv;
use crate::syntax::grid::{Cell, Content, Row, cell_in};

/// Reports rows that would be lost. False when quotes have made the rest of the sheet unreadable.
pub fn check(
    above: &[Row],
    headings: &Headings,
    body: &[Row],
    csv: Option<Delimited>,
    findings: &mut Findings,
) -> bool {
    let first_id = body.iter().find_map(|row| cell_in(row, headings.id_column)).map(|cell| cell.text.as_str());
    for row in above {
        let cells: Vec<_> = row.iter().map(|cell| (cell.column, cell.text.as_str())).collect();
        let id = cell_in(row, headings.id_column).filter(|id| !id.text.contains(['=', ':']));
        let has_a_figure = row.iter().any(|cell| headings.is_numeric(cell.column) && starts_as_a_number(&cell.text));
        let finding = match id {
            _ if row[0].text.starts_with('#') => continue,
            _ if resembles_a_row(&cells, headings, first_id) || id.is_some() && has_a_figure && row.len() > 2 => {
                findings.error(
                    codes::SHEET_LAYOUT,
                    row[0].span,
                    "this row is above the headings, so it would not be read",
                )
            }
            // `Version,3` and `AK47,2` are too alike to tell apart.
            Some(_) if has_a_figure || row.len() > 1 && row.len() == headings.header.len() => {
                findings.warning(codes::SHEET_LAYOUT, row[0].span, "this row is above the headings, so it is not read")
            }
            _ => continue,
        };
        finding
            .also(headings.id_span(), "the headings are here")
            .help("move it below them; if it is a note, start it with `#`");
    }

    let Some(csv) = csv else { return true };
    let mut is_readable = true;
    // A title may hold any quotes, so long as they stay on its line.
    let titles = above.iter().flatten().filter(|cell| cell.text.contains('\n'));
    for cell in titles.chain(&headings.header).chain(body.iter().flatten()) {
        if cell.content == Content::BadQuotes {
            csv::report_quotes(cell, csv.text, findings);
            is_readable &= !cell.text.contains('\n');
        } else if cell.text.contains('\n') && swallows_a_row(cell, headings, first_id, csv) {
            findings
                .error(codes::SYNTAX, cell.span, "this quote is not closed on its line, so it swallows the row below")
                .help(format!(
                    "close it, and double any quote inside the cell; if the next line is part of the text, put a space after each {:?} in it",
                    csv.delimiter
                ));
            is_readable = false;
        }
    }
    is_readable
}

/// A stray quote that a later one happens to close is well-formed CSV. Only what lies between gives it away.
fn swallows_a_row(cell: &Cell, headings: &Headings, first_id: Option<&str>, csv: Delimited) -> bool {
    csv.text[cell.span.range()].lines().skip(1).any(|line| {
        let parts: Vec<_> = line.split(csv.delimiter).collect();
        let is_prose = parts.iter().skip(1).any(|part| part.starts_with(' '));
        let cells: Vec<_> = (0..).zip(parts).filter(|(_, text)| !text.is_empty()).collect();
        !is_prose && resembles_a_row(&cells, headings, first_id)
    })
}

/// Whether some text is more like a definition than like a title: it has an id like the others, and its
/// values suit their columns.
fn resembles_a_row(cells: &[(u32, &str)], headings: &Headings, first_id: Option<&str>) -> bool {
    let Some((_, id)) = cells.iter().find(|(column, _)| *column == headings.id_column) else { return false };
    let style = |id: &str| (id.starts_with(char::is_uppercase), id.contains(' '));
    let is_like_an_id =
        !id.contains(['"', '(', '[', ':', '=']) && first_id.is_none_or(|first| style(first) == style(id));
    let are_all_headed = cells.iter().all(|(column, _)| cell_in(&headings.header, *column).is_some());
    if cells.len() < 2 || cells[0].1.starts_with('#') || !is_like_an_id || !are_all_headed {
        return false;
    }
    let mut numeric = cells.iter().filter(|(column, _)| headings.is_numeric(*column)).peekable();
    match numeric.peek() {
        Some(_) => numeric.all(|(_, text)| starts_as_a_number(text)),
        // A row of type names under each heading, as some tools write, has the same word in several.
        None => !matches!(*id, "string" | "str" | "int" | "text"),
    }
}

/// True of a number with a mistake in it too, such as `1 kg`.
fn starts_as_a_number(text: &str) -> bool {
    text.trim_start_matches(['"', '-', '\u{2212}', '.', ',']).starts_with(|c: char| c.is_ascii_digit())
        || text.ends_with(')')
}

/// False for a row below the header that holds no definition: a note, the header again, or unticked boxes.
pub fn is_definition(row: &[Cell], headings: &Headings, csv: Option<Delimited>, findings: &mut Findings) -> bool {
    let id = cell_in(row, headings.id_column);
    let starts_row = row[0].column <= headings.id_column;
    let is_rule = row.len() == 1 && row[0].text.len() > 2 && row[0].text.bytes().all(|byte| b"-=_*`#".contains(&byte));
    if starts_row && row[0].text.starts_with("# ") || is_rule || is_second_header(row, headings, findings) {
        return false;
    }
    if let Some(id) = id.filter(|id| id.text.starts_with('#') && id.text[1..].chars().all(char::is_alphabetic)) {
        findings
            .warning(codes::SHEET_LAYOUT, id.span, format!("this row is read, with the id {:?}", id.text))
            .help("to make it a note, put a space after the `#`");
    }
    let mut has_values = false;
    for cell in row {
        match cell_in(&headings.header, cell.column) {
            Some(heading) => has_values |= !heading.text.starts_with('#') && cell.text != "FALSE",
            None => {
                let mut help = "start the heading of a column of notes with `#`".to_owned();
                if let Some(csv) = csv {
                    help += &format!("; a value that contains {:?} needs quotes", csv.delimiter);
                }
                let message = format!("{:?} is in a column with no heading", cell.text);
                findings.error(codes::SHEET_LAYOUT, cell.span, message).help(help);
            }
        }
    }
    id.is_some() || has_values
}

/// Two sheets that were pasted together have one. It does no harm unless its columns differ.
fn is_second_header(row: &[Cell], headings: &Headings, findings: &mut Findings) -> bool {
    let is_heading = |cell: &Cell| headings.header.iter().any(|heading| plain(&heading.text) == plain(&cell.text));
    let Some(id) = row.iter().find(|cell| is_id_heading(cell)) else { return false };
    let headings_in_row = row.iter().filter(|cell| is_id_heading(cell) || is_heading(cell)).count();
    if id.column != headings.id_column && headings_in_row < 2 {
        return false;
    }
    if repeats_header(row, headings) {
        return true;
    }
    if headings_in_row < 2 {
        return false;
    }
    findings
        .error(codes::SHEET_LAYOUT, id.span, "this is a second row of headings, and its columns differ from the first")
        .also(headings.id_span(), "the first is here")
        .help("put the rows below it in a sheet of their own");
    true
}

/// Whether a row is the header again, with each heading in its own column.
pub fn repeats_header(row: &[Cell], headings: &Headings) -> bool {
    let is_in_place = |cell: &Cell| {
        let heading = cell_in(&headings.header, cell.column);
        heading.is_some_and(|heading| plain(&heading.text) == plain(cell.text.trim_start_matches('\u{feff}')))
    };
    row.iter().any(is_id_heading) && row.iter().all(is_in_place)
}

/// A second file's byte-order mark comes with it.
fn is_id_heading(cell: &Cell) -> bool {
    is_id(cell) || cell.text.strip_prefix('\u{feff}').is_some_and(|text| plain(text) == "id")
}
