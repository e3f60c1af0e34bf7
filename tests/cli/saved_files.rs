//! A file as people really save it reads like a clean one.

use std::fs::File;

use crate::cli::bout::bout;
use crate::cli::fight::DUEL;
use crate::cli::program::{Folder, Run, assert_says, command, on_file};

fn savings(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("CR", text.replace('\n', "\r").into()),
        ("a BOM", windows.clone().into()),
        ("UTF-16 LE", windows.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("UTF-16 BE", windows.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("Windows-1252", text.chars().map(|c| u8::try_from(c).unwrap()).collect()),
        ("odd spaces", text.replace(" = ", "\t=\u{a0} ").replace('+', " + ").into()),
    ]
}

fn samples() -> [(&'static str, String); 2] {
    let bout = bout("book = \"tournament\"", &["FK+HB SK>MB JF RP+KH R JB"], &["HK+MB LB R BF concede"]);
    [("fight --seed 3", DUEL.replace("Brand", "Zoë")), ("arena bout --seed 3", bout.replace("Lin", "Zoë"))]
}

#[test]
fn encodings_line_ends_and_spacing_make_no_difference() {
    for (args, text) in samples() {
        let clean = on_file(args, &text);
        assert_says(clean.text(), &["Zoë"]);
        for (how, bytes) in savings(&text) {
            assert_eq!(on_file(args, bytes).text(), clean.text(), "{args}, saved with {how}");
        }
    }
}

#[test]
fn a_name_keeps_its_letters_in_a_windows_code_page() {
    let (before, after) = DUEL.split_once("Brand").unwrap();
    for (name, bytes) in
        [("Irène", &b"Ir\xe8ne"[..]), ("Loïc", b"Lo\xefc"), ("Добрыня", b"\xc4\xee\xe1\xf0\xfb\xed\xff")]
    {
        assert_says(on_file("fight", [before.as_bytes(), bytes, after.as_bytes()].concat()).text(), &[name]);
    }
}

#[test]
fn letter_case_changes_only_the_names() {
    for (args, text) in samples() {
        let clean = on_file(args, &text).text().to_lowercase();
        for recased in [text.to_uppercase(), text.to_lowercase()] {
            assert_eq!(on_file(args, recased).text().to_lowercase(), clean);
        }
    }
}

#[test]
fn a_fault_keeps_its_line_however_the_file_was_saved() {
    for (_, bytes) in savings(&DUEL.replace("hd =", "hdd =")) {
        on_file("fight", bytes).refuses(&["file.toml:13:1"]);
    }
}

#[test]
fn a_dash_is_standard_input() {
    let folder = Folder::with("duel.toml", DUEL);
    let piped =
        Run::of(command(&["fight", "-", "--seed", "3"]).stdin(File::open(folder.path().join("duel.toml")).unwrap()));
    assert_eq!(piped.text(), on_file("fight --seed 3", DUEL).text());
}
