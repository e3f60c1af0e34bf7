//! Small workbooks that would take minutes or gigabytes to read in full.

mod formats;

use std::io::{Cursor, Write};

use affray_import::{AcOrder, read};

/// A workbook whose sheets all name one part, which holds these rows.
fn refusal(sheets: usize, shared: &str, rows: &str) -> String {
    let listed: String = (0..sheets).map(|nth| format!("<sheet name='s{nth}' sheetId='{nth}' r:id='a'/>")).collect();
    let kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link =
        |kind, target| format!("<Relationships><Relationship Id='a' Type='{kind}' Target='{target}'/></Relationships>");
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in [
        ("_rels/.rels", link(format!("{kind}/officeDocument"), "xl/workbook.xml")),
        ("xl/workbook.xml", format!("<workbook xmlns:r='{kind}'><sheets>{listed}</sheets></workbook>")),
        ("xl/_rels/workbook.xml.rels", link(format!("{kind}/worksheet"), "worksheets/one.xml")),
        ("xl/sharedStrings.xml", format!("<sst><si><t>{shared}</t></si></sst>")),
        ("xl/worksheets/one.xml", format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")),
    ] {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    read("list", archive.finish().unwrap().get_ref(), AcOrder::Unstated).unwrap_err().to_string()
}

#[test]
fn a_part_counts_each_time_that_a_sheet_names_it() {
    let megabyte = " ".repeat(1 << 20);
    assert!(refusal(2, "", &megabyte).contains("holds no monsters"));
    assert!(refusal(1000, "", &megabyte).contains("unpacks to more than the limit of 32 MB"));
    assert!(refusal(1001, "", "").contains("limit of 1000 sheets"));
}

#[test]
fn a_shared_string_counts_in_each_cell_that_holds_it() {
    let row = format!("<row>{}</row>", "<c t='s'><v>0</v></c>".repeat(100));
    assert!(refusal(1, &"x".repeat(2000), &row.repeat(50)).contains("limit of 8 MB of text"));
}

#[test]
fn blanks_before_a_far_cell_count_as_cells() {
    let rows: String = (1..=11_000).map(|row| format!("<row r='{row}'><c r='GR{row}'><v>1</v></c></row>")).collect();
    assert!(refusal(1, "", &rows).contains("limit of 2000000 cells"));
}
