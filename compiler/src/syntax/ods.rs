//! What `calamine` does not tell of an OpenDocument workbook.

use std::error::Error;
use std::io::{BufReader, Cursor};

use calamine::Dimensions;
use foldhash::HashMap;
use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};

#[derive(Default)]
pub struct Details {
    /// Each region of merged cells.
    pub merged: Vec<Dimensions>,
    /// The row and column of each formula that was saved without a result. One whose result is empty text is not here.
    pub without_result: Vec<(u32, u32)>,
}

/// By the name of each sheet.
pub fn read(bytes: &[u8]) -> Result<HashMap<String, Details>, Box<dyn Error + Send + Sync>> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes))?;
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(archive.by_name("content.xml")?));
    let mut sheets: HashMap<String, Details> = HashMap::default();
    let mut buffer = Vec::new();
    let mut sheet = String::new();
    let (mut row, mut next_row, mut column) = (0u32, 0u32, 0u32);
    loop {
        buffer.clear();
        let (element, is_empty) = match xml.read_event_into(&mut buffer)? {
            Event::Start(element) => (element, false),
            Event::Empty(element) => (element, true),
            Event::Eof => return Ok(sheets),
            _ => continue,
        };
        match element.name().as_ref() {
            "table:table" if let Some(name) = element.try_get_attribute("table:name")? => {
                sheet = name.normalized_value(XmlVersion::Implicit1_0)?.into();
                next_row = 0;
            }
            "table:table-row" => {
                row = next_row;
                next_row = row.saturating_add(count(&element, "table:number-rows-repeated"));
                column = 0;
            }
            "table:table-cell" | "table:covered-table-cell" => {
                let rows = count(&element, "table:number-rows-spanned");
                let columns = count(&element, "table:number-columns-spanned");
                if rows > 1 || columns > 1 {
                    let region = Dimensions::new(
                        (row, column),
                        (row.saturating_add(rows - 1), column.saturating_add(columns - 1)),
                    );
                    sheets.entry(sheet.clone()).or_default().merged.push(region);
                }
                let has = |attribute| element.try_get_attribute(attribute).is_ok_and(|found| found.is_some());
                if is_empty && has("table:formula") && !has("office:value-type") {
                    sheets.entry(sheet.clone()).or_default().without_result.push((row, column));
                }
                column = column.saturating_add(count(&element, "table:number-columns-repeated"));
            }
            _ => {}
        }
    }
}

fn count(element: &BytesStart, attribute: &str) -> u32 {
    element.try_get_attribute(attribute).ok().flatten().and_then(|found| found.value.parse().ok()).unwrap_or(1).max(1)
}
