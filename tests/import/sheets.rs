use crate::import::{assert_skips, brief, read};

const SHEET: &str = "Monster,Number,AC,HD,Atk,Dam,Special\nBogey,2d6,7,1-1,1,1d4,-\nSphinx é,1,-1,8+2,2,2d4,\"Roar, Riddles\"\nPuffball,1,9,1/3,0,0,Spores\n";
const READ: [&str; 3] = [
    "Bogey, hd 1-1, ac 7, damage 1d4",
    "Sphinx é, hd 8+2, ac -1, damage 2d4/2d4, note Roar; Riddles",
    "Puffball, hd 1/3, ac 9, tactic wait, note Spores",
];

#[test]
fn a_sheet_reads_the_same_however_it_was_saved() {
    let with = |delimiter| SHEET.replace(',', delimiter).replace(&format!("Roar{delimiter}"), "Roar,");
    let utf16: Vec<u8> = format!("\u{feff}{}", with("\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows: Vec<u8> = with(";").replace('\n', "\r\n").chars().map(|c| c as u8).collect();
    let titled =
        format!("My monsters,,,\n\n{}", SHEET.replace("AC,HD", " ac ,Hit Dice").replace("\nPuff", "\n,,,,,,\n\nPuff"));
    for saved in [SHEET.into(), utf16, windows, titled.into_bytes()] {
        assert_eq!(brief(&read(saved)), READ);
    }
}

#[test]
fn dates_are_recovered_only_where_that_is_certain() {
    let import = read(
        "Name;AC;HD;Damage\nA;6;01-Jan;6-Jan\nB;6;2026-01-01;Feb-16\nC;6;46023;08/02/2026\n\nD;6;02-Jan;1d6\nE;07-Mar;1;1d6\nF;6;1;2016-02-01",
    );
    assert_eq!(
        brief(&import),
        ["A, hd 1-1, ac 6, damage 1d6", "B, hd 1-1, ac 6, damage 2d8", "C, hd 1-1, ac 6, damage 2d4"]
    );
    assert_skips(&import, &[(6, "1/2 or 2-1"), (7, "into the date"), (8, "into the date")]);
}

#[test]
fn a_sheet_of_characters() {
    let import = read(
        "Name,Class,Level,HP,Armour,Shield,Weapon,Str\nBrand,Fighter,4,22,chain,yes,long sword,+5\nIlse,Magic-User,3,7,none,,dagger,11\nPip,Juggler,2,6,leather,,sling,",
    );
    let expected = [
        "Brand, class fighter, level 4, hp 22, weapon long sword, armor chain, shield true, str +5",
        "Ilse, class mage, level 3, hp 7, weapon dagger, armor none, note str 11",
    ];
    assert_eq!(brief(&import), expected);
    assert_skips(&import, &[(4, "not a class")]);
}

#[test]
fn a_stray_comma_does_not_shift_figures() {
    assert_skips(&read("Name,AC,HD,Damage\nAnt, Giant,3,2,1d6\n"), &[(2, "more cells")]);
}

#[test]
fn json_lists() {
    let import = read(
        r#"{"monsters": [
          {"name": "Cat", "armor_class": 6, "hit_dice": 3, "attacks": [{"count": 2, "name": "claw", "damage": "1d3"}, "bite (1d6)"]},
          {"Name": "Rat", "AC": "7", "HD": 0.5, "hp": [2, 3], "damage": "1-3"},
          {"name": "Blob"}
        ]}"#,
    );
    assert_eq!(
        brief(&import),
        ["Cat, hd 3, ac 6, damage 1d3/1d3/1d6", "Rat, hd 1/2, count 2, hp [2,3], ac 7, damage 1d3"]
    );
    assert_skips(&import, &[(4, "no hit dice")]);
}

#[test]
fn a_workbook_with_a_title_a_date_and_a_stray_cell() {
    use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};
    let mut workbook = Workbook::new();
    workbook.add_worksheet().write(0, 0, "Notes").unwrap();
    let sheet = workbook.add_worksheet();
    sheet.write(0, 1, "Level one").unwrap().write_row(2, 1, ["Name", "AC", "HD", "Damage"]).unwrap();
    sheet.write(3, 1, "Bogey").unwrap().write(3, 2, 7).unwrap().write(3, 4, "1d4").unwrap();
    sheet
        .write_with_format(3, 3, ExcelDateTime::from_ymd(2026, 1, 1).unwrap(), &Format::new().set_num_format("d-mmm"))
        .unwrap();
    sheet.write(1_000_000, 16_000, "stray").unwrap();
    assert_eq!(brief(&read(workbook.save_to_buffer().unwrap())), [READ[0]]);
}
