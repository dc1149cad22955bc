//! The text that spans point into, and how it relates to the file on disk.

/// Stands between the cells of a row in a workbook's text.
pub const CELL_SEPARATOR: &str = " │ ";

#[derive(Debug, Default)]
pub struct SourceText {
    pub text: String,
    pub form: Form,
}

#[derive(Debug, Default)]
pub enum Form {
    #[default]
    Utf8,
    /// The text is the file's after its byte-order mark.
    MarkedUtf8,
    Utf16,
    /// The text has a line for each row that holds anything, so that a diagnostic can show the row.
    Workbook(Vec<Tab>),
}

/// One sheet of a workbook.
#[derive(Debug)]
pub struct Tab {
    pub name: String,
    /// The index of its first line in the text.
    pub first_line: usize,
    /// The row number of each of its lines, from 1.
    pub rows: Vec<u32>,
}

impl SourceText {
    /// The offset in the file of an offset in the text. `None` for a workbook.
    pub fn offset_in_file(&self, offset: usize) -> Option<usize> {
        match self.form {
            Form::Utf8 => Some(offset),
            Form::MarkedUtf8 => Some('\u{feff}'.len_utf8() + offset),
            Form::Utf16 => Some(2 + 2 * self.text[..offset].encode_utf16().count()),
            Form::Workbook(_) => None,
        }
    }

    /// The sheet that a line belongs to. `None` for a file that is not a workbook.
    pub fn tab_of_line(&self, line: usize) -> Option<&Tab> {
        let Form::Workbook(tabs) = &self.form else { return None };
        tabs.iter().find(|tab| (tab.first_line..tab.first_line + tab.rows.len()).contains(&line))
    }
}
