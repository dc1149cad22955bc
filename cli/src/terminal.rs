//! Printing. Colour is dropped for pipes and under `NO_COLOR`, and a closed pipe is not an error.

use std::fmt;
use std::io::{self, ErrorKind, Write};

use clap::builder::styling::{AnsiColor, Style};
use comfy_table::{CellAlignment, Table, presets};

use crate::failure::{Failure, Outcome};

pub const RED: Style = AnsiColor::BrightRed.on_default().bold();
pub const GREEN: Style = AnsiColor::BrightGreen.on_default().bold();
pub const YELLOW: Style = AnsiColor::Yellow.on_default().bold();
pub const CYAN: Style = AnsiColor::BrightCyan.on_default().bold();
pub const DIM: Style = Style::new().dimmed();

/// Prints a line of the result to standard output, giving an `Outcome`.
macro_rules! say {
    ($($format:tt)*) => { $crate::terminal::say(format_args!($($format)*)) };
}

/// Prints a line about the work to standard error.
macro_rules! note {
    ($($format:tt)*) => { $crate::terminal::note(format_args!($($format)*)) };
}

/// Prints a warning about the work to standard error.
macro_rules! warning {
    ($($format:tt)*) => {
        note!("{0}warning{0:#}: {1}", $crate::terminal::YELLOW, format_args!($($format)*))
    };
}

pub fn say(line: fmt::Arguments) -> Outcome {
    stream(|out| writeln!(out, "{line}"))
}

/// For a result that is printed as it is worked out. Once nothing reads it, a write fails, which ends the work.
pub fn stream(print: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome {
    match print(&mut anstream::stdout().lock()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::call(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}

pub fn note(line: fmt::Arguments) {
    // There is nowhere left to report a failure.
    _ = writeln!(anstream::stderr().lock(), "{line}");
}

pub fn print_failure(failure: &Failure) {
    note!("{RED}error{RED:#}: {failure}");
}

/// Rows under a header, with the first `text_columns` to the left and numbers to the right.
pub fn table<Row: IntoIterator<Item: ToString>>(
    header: impl IntoIterator<Item: ToString>,
    text_columns: usize,
    rows: impl IntoIterator<Item = Row>,
) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(header.into_iter().map(|cell| cell.to_string()));
    table.add_rows(rows.into_iter().map(|row| row.into_iter().map(|cell| cell.to_string())));
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        column.set_cell_alignment(if index < text_columns { CellAlignment::Left } else { CellAlignment::Right });
    }
    table.trim_fmt()
}

/// A [`table`] of any length, a page at a time. Each page has the header.
pub fn write_pages(
    out: &mut dyn Write,
    header: &[String],
    text_columns: usize,
    rows: impl Iterator<Item = Vec<String>>,
) -> io::Result<()> {
    const CELLS_A_PAGE: usize = 5000;
    let rows_a_page = CELLS_A_PAGE.div_ceil(header.len()).max(50);
    let mut rows = rows.peekable();
    loop {
        writeln!(out, "{}", table(header, text_columns, rows.by_ref().take(rows_a_page)))?;
        if rows.peek().is_none() {
            return Ok(());
        }
        writeln!(out)?;
    }
}

/// Writes each item, with `separator` between them.
pub fn write_each<T>(
    out: &mut dyn Write,
    separator: &str,
    items: impl IntoIterator<Item = T>,
    mut write: impl FnMut(&mut dyn Write, T) -> io::Result<()>,
) -> io::Result<()> {
    for (nth, item) in items.into_iter().enumerate() {
        if nth > 0 {
            out.write_all(separator.as_bytes())?;
        }
        write(out, item)?;
    }
    Ok(())
}

/// `1 file`, `2 files`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Keeps an author's text from steering the terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}
