//! Speeds, in feet a round whatever the list gives them in.

use super::read;

/// Each monster's `move/fly`, with a `?` if its speed is flagged.
fn speeds_in(list: &str) -> String {
    let import = read(list);
    assert!(import.skipped.is_empty(), "{import:#?}");
    let each = import.entries.iter().map(|entry| {
        let [walk, fly] = ["move", "fly"].map(|key| entry.partial.get(key).map(|it| it.to_string().replace('"', "")));
        let flag = if entry.doubts.iter().any(|it| it.reason.starts_with("its speed")) { "?" } else { "" };
        format!("{}{}{flag}", walk.unwrap_or("-".into()), fly.map_or(String::new(), |fly| format!("/{fly}")))
    });
    each.collect::<Vec<_>>().join(" ")
}

/// Of one list, with a monster for each speed.
fn speeds(written: &[&str]) -> String {
    let blocks = written.iter().zip('a'..).map(|(speed, name)| format!("Beast{name}: AC 7; {speed}; HD 1; D 1-6\n"));
    speeds_in(&blocks.collect::<String>())
}

#[test]
fn a_third_in_brackets_is_the_rounds() {
    assert_eq!(
        speeds(&["MV 120' (40')", "MV 90’ (30’) / 240’ (80’) flying", "MV 10' (3')", "Move 180' (60') swimming"]),
        "40 30/80 3 60"
    );
    assert_eq!(speeds(&["MV 60' (20')", "MV 60'", "MV 40'"]), "20 20? -?");
    assert_eq!(speeds(&["MV 360' (120')"]), "120 a round");
}

#[test]
fn other_brackets_hold_the_room_to_turn() {
    let list =
        ["Move 40' Fly 80'", "Move 40' (10')", "Move 50' (10') Fly 120' (15')", "Move 60' (20')", "Move Fly 90'"];
    assert_eq!(speeds(&list), "40/80 40 50/120 60 -/90");
}

#[test]
fn an_inch_is_ten_feet_a_turn() {
    assert_eq!(speeds(&["MV 9\"", "MV 9\"/24\"", "MV 6\"//12\"", "MV 12\" (3\")", "MV /18\""]), "30 30/80 20 40 -/60");
    assert_eq!(
        speeds(&["Move 12", "Move 9, Fl 30 (C)", "Move 6/18 (flying)", "MV 12; fly 24"]),
        "40 30/100 20/60 40/80"
    );
    assert!(read("Orc: AC 6; Move 12; HD 1; D 1-6").notes.iter().any(|note| note.contains("inches")));
}

#[test]
fn lone_feet_are_a_rounds_unless_the_list_is_too_fast() {
    assert_eq!(speeds(&["Move 40 ft., 60 ft. (Fly)", "Speed 30", "Move 90 ft."]), "40/60 30 90 a round");
    assert_eq!(speeds(&["Move 120 ft", "Move 90 ft", "Move 60 ft"]), "40? 30? 20?");
    assert_eq!(speeds(&["Move 90 feet/turn", "Move 30' per round"]), "30 30");
}

#[test]
fn what_cannot_be_told_is_flagged_and_left_out() {
    for speed in ["Move: varies", "MV 12/24", "Move 3 miles", "Move 1d6", "Move 10-20'", "Move 1,200'", "Move 12 m"] {
        assert_eq!(speeds(&[speed]), "-?", "{speed}");
    }
    assert_eq!(speeds(&["Move 40", "Move 30", "Move 12"]), "40 30 -?");
    assert_eq!(speeds_in("Rattler\nAC: 5\nHD: 4\nDamage: 1d4\nMovement: 120' (40')\nSpeed: Strikes first."), "40");
    assert_eq!(speeds(&["Move 0", "Move: Nil"]), "0? 0?");
}

#[test]
fn columns_and_json_have_speeds() {
    assert_eq!(
        speeds_in("Name,AC,HD,Damage,MV,Fly\nOrc,6,1,1d6,9.0,\nRoc,4,6,2d6,6,48\nBat,6,1,1,24-Sep,"),
        "30 20/160 -?"
    );
    let monster = |speed| speeds_in(&format!(r#"[{{"name": "Imp", "ac": 5, "hd": 2, "damage": "1d4", {speed}}}]"#));
    assert_eq!(monster(r#""move": 20, "fly": 60"#), "20/60");
    assert_eq!(monster(r#""speed": {"walk": 30, "fly": 60, "swim": 0}"#), "30/60");
    assert_eq!(monster(r#""movement": {"base": 120, "encounter": 40}"#), "40");
}
