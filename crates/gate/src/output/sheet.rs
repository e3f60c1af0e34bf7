//! Tables as CSV.

use super::{Table, printable};

/// A cell that a spreadsheet would run as a formula gets an apostrophe, and so stays text.
pub fn csv(table: &Table) -> String {
    let cell = |text: &String| {
        let formula = text.trim_start().starts_with(['=', '+', '-', '@']) && text.parse::<f64>().is_err();
        format!("{}{}", if formula { "'" } else { "" }, printable(text))
    };
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    for row in std::iter::once(&table.columns).chain(&table.rows) {
        // Writing to memory cannot fail.
        let _ = writer.write_record(row.iter().map(cell));
    }
    let text = String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned();
    // A script would trip on a byte order mark, and Excel needs none to read ASCII.
    if text.is_ascii() { text } else { with_bom(&text) }
}

/// With the byte order mark by which Excel knows UTF-8.
pub fn with_bom(csv: &str) -> String {
    format!("\u{feff}{}", csv.trim_start_matches('\u{feff}'))
}
