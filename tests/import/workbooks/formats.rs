//! One list, with all that a spreadsheet does to it, as xlsx, ods and xls.

use std::io::{Cursor, Write};

use affray_dice::Seeded;
use affray_import::{AcOrder, Import};
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};

use crate::import::{assert_skips, brief, read};

const HEADINGS: [&str; 9] = ["Name", "AC", "HD", "Attacks", "Damage", "Class", "Level", "hp", "Str"];
const UNCALCULATED: &str = "formula under `AC` was never worked out";

/// A hidden sheet has another orc. In the one in sight, the orc's 4-14 has become April 2014, the troll's name, AC
/// and HD are merged over two rows of attacks, Brand's +10% is 0.1, and the imp's AC is a formula with no result.
#[track_caller]
fn assert_is_the_list(import: &Import, of_the_imp: &str) {
    let figure = |place: usize, key: &str| import.combatants[place][key].to_string().replace('"', "");
    assert_eq!([0, 1, 2].map(|place| figure(place, "name")), ["Orc", "Troll", "Brand"], "{import:#?}");
    assert_eq!([figure(0, "ac"), figure(0, "damage")], ["6", "2d6+2"]);
    assert_eq!([figure(1, "hd"), figure(1, "damage")], ["6+3", "1d6/1d6/1d10"]);
    assert_eq!(figure(2, "str").trim_end_matches('%'), "+10");
    assert_skips(import, &[(6, of_the_imp)]);
    assert!(import.notes.join(" ").contains("the hidden sheet `old`"), "{:?}", import.notes);
}

fn xlsx() -> Vec<u8> {
    let mut workbook = Workbook::new();
    let old = workbook.add_worksheet().set_name("old").unwrap().set_hidden(true);
    old.write_row_matrix(0, 0, [["Name", "AC", "HD", "Damage"], ["Orc", "9", "3", "1d4"]]).unwrap();
    let sheet = workbook.add_worksheet().set_active(true);
    sheet.write_row(0, 0, HEADINGS).unwrap().write_row(1, 0, ["Orc", "6", "1", "1"]).unwrap();
    let april = ExcelDateTime::from_ymd(2014, 4, 1).unwrap();
    sheet.write_with_format(1, 4, april, &Format::new().set_num_format_index(17)).unwrap();
    for (column, text) in (0..).zip(["Troll", "4", "6+3"]) {
        sheet.merge_range(2, column, 3, column, text, &Format::new()).unwrap();
    }
    sheet.write_row_matrix(2, 3, [["2", "1d6"], ["1", "1d10"]]).unwrap();
    sheet.write_row(4, 0, ["Brand", "4", "", "", "1d8", "fighter", "5", "30"]).unwrap();
    sheet.write_with_format(4, 8, 0.1, &Format::new().set_num_format("0%")).unwrap();
    sheet.write_row(5, 0, ["Imp", "", "1", "1", "1d4"]).unwrap().write_formula(5, 1, "=9-3").unwrap();
    workbook.save_to_buffer().unwrap()
}

/// An ods file with these sheets, in which the style `unseen` hides one.
fn ods(sheets: &str) -> Vec<u8> {
    let hiding = "<style:style style:name='unseen'><style:table-properties table:display='false'/></style:style>";
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file("content.xml", zip::write::SimpleFileOptions::default()).unwrap();
    write!(archive, "<office:document-content>{hiding}{sheets}</office:document-content>").unwrap();
    archive.finish().unwrap().into_inner()
}

fn cell(attributes: &str, text: &str) -> String {
    format!("<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>")
}

fn cells(texts: &[&str]) -> String {
    texts.iter().map(|text| cell("", text)).collect()
}

fn table(attributes: &str, rows: &[String]) -> String {
    let rows: String = rows.iter().map(|row| format!("<table:table-row>{row}</table:table-row>")).collect();
    let end = "<table:table-row table:number-rows-repeated='1048000'>\
        <table:table-cell table:number-columns-repeated='16384'/></table:table-row>";
    format!("<table:table {attributes}>{rows}{end}</table:table>")
}

fn ods_list() -> Vec<u8> {
    let old = [cells(&["Name", "AC", "HD", "Damage"]), cells(&["Orc", "9", "3", "1d4"])];
    let rows = [
        cells(&HEADINGS),
        cells(&["Orc<office:annotation><text:p>boss</text:p></office:annotation>", "6"])
            + &cell("office:value-type='float' office:value='1' table:number-columns-repeated='2'", "1.00")
            + &cell("office:value-type='date' office:date-value='2014-04-01'", "Apr-14"),
        ["Troll", "4", "6&#43;3"].map(|it| cell("table:number-rows-spanned='2'", it)).concat() + &cells(&["2", "1d6"]),
        "<table:covered-table-cell table:number-columns-repeated='3'/>".to_owned() + &cells(&["1", "1d10"]),
        cells(&["Brand", "4", "", "", "1d8", "fighter", "5", "30"])
            + &cell("office:value-type='percentage' office:value='0.1'", "10.00%"),
        cells(&["Imp"]) + "<table:table-cell table:formula='of:=9-3'/>" + &cells(&["1", "1", "1d4"]),
    ];
    ods(&(table("table:name='old' table:style-name='unseen'", &old) + &table("table:name='List'", &rows)))
}

/// Written by the Python library xlwt, with the cells of [`xlsx`].
const XLS: &[u8] = include_bytes!("list.xls");

#[test]
fn xlsx_reads_as_it_was_typed() {
    assert_is_the_list(&read(xlsx()), UNCALCULATED);
}

#[test]
fn ods_reads_as_it_was_typed() {
    assert_is_the_list(&read(ods_list()), UNCALCULATED);
}

#[test]
fn xls_reads_as_it_was_typed() {
    // This format cannot tell no result from an empty one.
    assert_is_the_list(&read(XLS), "no armour class");
}

#[test]
fn a_cell_merged_over_two_monsters_holds_for_both() {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    let rows = [["Name", "AC", "HD", "Damage"], ["Ghoul", "6", "2", "1d4"], ["Ghast", "4", "4", "1d6"]];
    sheet.write_row_matrix(0, 0, rows).unwrap().write(0, 4, "Attacks").unwrap();
    sheet.merge_range(1, 4, 2, 4, "3", &Format::new()).unwrap();
    assert_eq!(read(workbook.save_to_buffer().unwrap()).combatants[1]["damage"], "1d6/1d6/1d6");
}

#[test]
fn attacks_on_the_rows_below_a_monster_are_its_own() {
    let import = read("Name,AC,HD,Attacks,Damage\nTroll,4,6,2 claws,1d4\n,,,bite,1d8\nOrc,6,1,1,1d6");
    assert_eq!(brief(&import), ["Troll, hd 6, ac 4, damage 1d4/1d4/1d8", "Orc, hd 1, ac 6, damage 1d6"]);
}

#[test]
fn the_first_of_a_month_is_not_taken_for_a_range_from_1() {
    // April 2014 may have been 4-14, which is 2d6+2. The fourth of January can only have been 1-4.
    let import = read("Name,AC,HD,Damage\nA,5,4,2014-04-01\nB,5,4,01/07/2017\nC,5,4,2014-01-04");
    assert_skips(&import, &[(2, "into the date"), (3, "into the date")]);
    assert_eq!(import.combatants[0]["damage"], "1d4");
}

#[test]
fn a_repeated_cell_counts_each_time() {
    let row = cell("table:number-columns-repeated='200'", "x");
    let sheet = format!(
        "<table:table><table:table-row table:number-rows-repeated='1000000'>{row}</table:table-row></table:table>"
    );
    let refusal = affray_import::read("list", &ods(&sheet), AcOrder::Unstated).unwrap_err().to_string();
    assert!(refusal.contains("limit of 2000000 cells"), "{refusal}");
}

/// Each case damages a few bytes: of the file itself, or of a part that is then packed again, so that the damage
/// gets past the archive's checksum. `AFFRAY_FUZZ=100` runs 100 times as many.
#[test]
fn damage_to_a_workbook_never_panics() {
    let cases = 150 * std::env::var("AFFRAY_FUZZ").map_or(1, |times| times.parse().unwrap());
    for (kind, whole) in [("xlsx", xlsx()), ("ods", ods_list()), ("xls", XLS.to_vec())] {
        let accepted = (0..cases).filter(|&seed| {
            let damaged = damaged(&whole, &mut Seeded::new(seed));
            let read = std::panic::catch_unwind(|| affray_import::read("list", &damaged, AcOrder::Unstated).is_ok());
            read.map_err(|_| format!("{kind}, case {seed}")).unwrap()
        });
        let accepted = accepted.count() as u64;
        assert!((cases / 50..cases).contains(&accepted), "{kind}: {accepted} of {cases} were read");
    }
}

fn damaged(whole: &[u8], dice: &mut Seeded) -> Vec<u8> {
    let damage = |mut bytes: Vec<u8>, dice: &mut Seeded| {
        for _ in 0..=dice.lot(4) {
            let (at, from) = (dice.lot(bytes.len()), dice.lot(bytes.len()));
            match dice.lot(4) {
                _ if bytes[at].is_ascii_digit() && !whole.starts_with(&[0xd0]) => {
                    drop(bytes.splice(at..=at, *b"4294967295"))
                }
                0 => bytes[at] = [0, 0xff, 0x7f][dice.lot(3)],
                _ => bytes[at] = bytes[from],
            }
        }
        bytes
    };
    let Ok(mut archive) = zip::ZipArchive::new(Cursor::new(whole)) else { return damage(whole.to_vec(), dice) };
    let (victim, mut packed) = (dice.lot(archive.len() + 1), zip::ZipWriter::new(Cursor::new(Vec::new())));
    if victim == archive.len() {
        return damage(whole.to_vec(), dice);
    }
    for place in 0..archive.len() {
        let (mut part, mut bytes) = (archive.by_index(place).unwrap(), Vec::new());
        std::io::copy(&mut part, &mut bytes).unwrap();
        let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        packed.start_file(String::from_utf8_lossy(part.name_raw()), stored).unwrap();
        packed.write_all(&if place == victim { damage(bytes, dice) } else { bytes }).unwrap();
    }
    packed.finish().unwrap().into_inner()
}

#[test]
fn libreoffices_errors_empty_results_and_pictures() {
    let errors = read(include_bytes!("error-cells.ods"));
    assert_skips(&errors, &[(2, "#DIV/0!"), (3, "#N/A")]);

    let ods = read(include_bytes!("formula-gives-empty-text.ods"));
    assert_eq!(
        (brief(&ods)[0].as_str(), &ods.combatants[1]["powers"][0]["name"]),
        ("Orc, hd 1, hp 5, ac 6, damage 1d8", &"deadly poison".into())
    );
    // In this format it has stored 0 for the wyvern's poison.
    let xls = read(include_bytes!("formula-gives-empty-text.xls"));
    assert_eq!(brief(&xls), brief(&ods)[..1]);
    assert_skips(&xls, &[(3, "formula under `Special`")]);

    let pictures = brief(&read(include_bytes!("picture-in-a-cell.ods")));
    assert_eq!(pictures, ["Ogre, hd 4+1, hp 19, ac 5, damage 1d10", "Troll, hd 6+3, hp 30, ac 4, damage 1d6"]);
}
