//! The d20 rule book, as flags and files choose it.

use serde_json::json;

use crate::cli::program::{Folder, affray, assert_says, events, on_file};

const PARTY: &str = "[[combatant]]
name = 'Brand'\nside = 'party'\nclass = 'dwarf'\nlevel = 4\nhp = 12\nstr = 17\narmor = 'chain'\nweapon = 'mace'\n";
const ORC: &str = "[[combatant]]\nname = 'Orc'\nside = 'orcs'\nhd = 1\nhp = 3\nac = 6\ndamage = '1d6'\n";

#[test]
fn hit_speaks_of_thac0_or_of_an_attack_bonus() {
    let hit = |more: &[&str]| affray(&[&["hit", "fighter 4"], more].concat());
    let answer = hit(&["--ac", "5", "--rules", "d20", "--roll", "12", "--json"]).json();
    assert_eq!([&answer["chance"], &answer["needs"], &answer["hit"]], [&json!(45), &json!(12), &json!(true)]);
    assert_says(hit(&["--ac", "5", "--rules", "D20"]).text(), &["Needs 12 or more: THAC0 17, AC 5."]);
    let ascending = hit(&["--ac", "14", "--rules", "d20-ascending", "--modifier", "bless=+1", "--modifier", "-10"]);
    assert_says(ascending.text(), &["Needs 13 or more: attack bonus +2, AC 14, +1 (bless), -2 (modifier)."]);
    hit(&["--ac", "5", "--rules", "d20", "--roll", "21"]).refuses(&["21", "d20"]);
    hit(&["--ac", "5", "--rules", "d12"]).refuses(&["not a rule book", "d20-ascending"]);
}

#[test]
fn the_tables_dice_are_d6_and_d20() {
    let fight = |rolls: &str| on_file(&format!("fight --json --rolls {rolls}"), format!("rules = 'd20'\n{PARTY}{ORC}"));
    fight("4").refuses(&["1d6", "the initiative of orcs"]);
    fight("4,2").refuses(&["d20 (needs 9 or more)", "Brand's attack on Orc"]);
    let answer = fight("4,2,9,1").json();
    assert_eq!((&answer["rules"], &answer["outcome"]["winner"]), (&json!("d20"), &json!("party")));
    assert_eq!(events(&answer, "attack")[0]["damage"]["total"], 3);
}

#[test]
fn a_book_goes_with_a_party_and_reaches_one() {
    let folder = Folder::with("own.toml", format!("rules = 'd20'\n{PARTY}"))
        .and("bare.toml", PARTY)
        .and("club/book.toml", "base = 'd20'\nname = 'Tuesday'\nmonsters = [{ hd = 1, attack_bonus = 1 }]")
        .and("from.toml", format!("party = 'own.toml'\n{ORC}"))
        .and("club/to.toml", format!("rules = 'book.toml'\nparty = '../bare.toml'\n{ORC}"))
        .and("day.toml", "party = 'bare.toml'\n[[stage]]\nfile = 'club/to.toml'");
    let book = |args: &[&str]| folder.affray(&[args, &["--json"]].concat()).json()["rules"].clone();
    assert_eq!(book(&["odds", "from.toml"]), "d20");
    assert_eq!(book(&["odds", "club/to.toml"]), "Tuesday");
    assert_eq!(book(&["rate", "own.toml", "--monster", "orc", "--trials", "10"]), "d20");
    let day = folder.affray(&["day", "day.toml", "--rules", "club/book.toml", "--trials", "10"]);
    assert_says(day.text(), &["Rule book: Tuesday"]);
    folder.affray(&["odds", "from.toml", "--rules", "percentile"]).refuses(&["own.toml", "str 17", "only the d20"]);
    let orc = folder.affray(&["hit", "orc", "--ac", "5", "--rules", "club/book.toml", "--json"]);
    assert_eq!(orc.json()["needs"], 13);
}

#[test]
fn matters_tells_of_the_other_book() {
    // Each fells the other with one hit, so the first to hit wins.
    let duel = "combatant = [{ name = 'A', side = 'party', class = 'fighter', level = 1, hp = 1, ac = 2, damage = 1 },
                             { name = 'B', side = 'b', hd = 1, hp = 1, ac = 9, damage = 1 }]";
    let (percentile, d20) = (0.49 * 0.74 / (1.0 - 0.51 * 0.74), 0.55 * (15.0 + 21.0 * 0.8) / 36.0 / (1.0 - 0.45 * 0.8));
    for (book, other, chance) in [("percentile", "d20", d20), ("d20", "percentile", percentile)] {
        let study = on_file(&format!("matters --json --trials 10000 --seed 1 --rules {book}"), duel).json();
        let change = study["changes"].as_array().unwrap().iter().find(|it| it["kind"] == "rules").unwrap();
        assert_eq!(change["change"], format!("Under the {other} rule book"));
        assert!((change["probability"].as_f64().unwrap() - chance).abs() < 0.02, "{change}");
    }
}

#[test]
fn a_key_that_means_nothing_under_the_book_is_spoken_of() {
    let odds = |top: &str, key: &str| {
        on_file("odds --trials 10", format!("{top}\n{}{ORC}{key}", PARTY.replace("str = 17", "")))
    };
    odds("", "thac0 = 17").warns(&["`thac0` plays no part in percentile combat", "--rules d20"]);
    odds("rules = 'd20'", "leader = true\nmorale = 8").warns(&["a leader's fall calls for no roll under the d20"]);
    odds("rules = 'd20'\nsaves = {}", "").warns(&["`saves` plays no part"]);
    odds("rules = 'd20'", "modifiers = [{ label = 'rage', to_hit = 2 }]").warns(&["`rage` has +2%", "write +10"]);
    odds("rules = 'd20'", "thac0 = 17\nattack_bonus = 2").refuses(&["two ways to say one thing"]);
    odds("rules = { base = 'percentile', scores = [] }", "").refuses(&["`scores` is for the d20 book"]);
    odds("rules = { base = 'd20', monsters = [{ hd = 2, thac0 = 18 }, { hd = 1, thac0 = 19 }] }", "")
        .refuses(&["a higher `hd`"]);
}

#[test]
fn the_roster_has_the_books_classes_and_the_whole_armour_class() {
    let roster = |rules: &str| on_file("fight --seed 1", format!("rules = '{rules}'\n{PARTY}dex = 14\n{ORC}"));
    let row = |rules| Vec::from_iter(roster(rules).text().split_whitespace().map(str::to_owned)).join(" ");
    assert_says(&row("d20"), &["Brand dwarf 4 4 12"]);
    assert_says(&row("d20-ascending"), &["Brand dwarf 4 15 12"]);
}

#[test]
fn a_figure_that_could_be_misread_is_read_as_meant_or_spoken_of() {
    let hit = |phrase, more: &[&str]| affray(&[&["hit", phrase, "--ac", "9", "--rules", "d20"], more].concat());
    assert_says(hit("fighter 1", &["--modifier", "-6"]).text(), &["Needs 16 or more"]);
    assert_says(hit("fighter 1, thac0 15 [+4], str 18/50", &[]).text(), &["Needs 3 or more"]);
    hit("fighter 1, thac0 +3", &[]).refuses(&["attack bonus"]);
    assert_says(&hit("fighter 1, str +5", &[]).err, &["one point on d20"]);
    assert_says(&hit("fighter 1, from behind", &[]).err, &["plays no part in this sum"]);
    let fight = |keys: &str| on_file("fight --rules d20 --seed 1", format!("{PARTY}{ORC}{keys}")).err;
    assert_says(&fight("dex = 10"), &["dex 10 is read as a score"]);
    assert_says(&fight("morale = 13"), &["13% chance to stand"]);
    assert_says(&fight("defense = 7"), &["+7%, which counts as +1 on d20"]);
}
