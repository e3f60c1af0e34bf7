//! Help, completions, man pages and schemas.

use std::collections::BTreeSet;

use crate::cli::program::{Folder, affray, assert_says, on_file};

/// A command and all below it, as their help lists them.
fn commands(words: &[&str]) -> Vec<Vec<String>> {
    let run = affray(&[words, &["--help"]].concat());
    let listing = run.text().lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = listing.map_while(|line| line.strip_prefix("  ")?.split(' ').next());
    let below = names.filter(|name| !["", "help"].contains(name)).flat_map(|name| commands(&[words, &[name]].concat()));
    [words.iter().map(|word| word.to_string()).collect()].into_iter().chain(below).collect()
}

#[test]
fn every_command_has_an_example_of_itself_in_its_help_and_its_man_page() {
    let folder = Folder::with("other.txt", "");
    let written = folder.affray(&["man", "--into", "man/man1", "--json"]).json();
    let commands = commands(&[]);
    assert!(commands.iter().any(|words| words == &["arena", "bout"]));
    assert_eq!(written["files"].as_array().unwrap().len(), commands.len());
    for words in &commands {
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        let whole = [&["affray"], &words[..]].concat();
        let help = affray(&[&words[..], &["--help"]].concat());
        assert_says(help.text().split_once("\nExample").unwrap_or_default().1, &[&whole.join(" ")]);

        let page = std::fs::read_to_string(folder.path().join(format!("man/man1/{}.1", whole.join("-")))).unwrap();
        assert_says(&page.split_once(".SH EXAMPLES").unwrap().1.replace("\\-", "-"), &[&whole.join(" ")]);
        assert_eq!(affray(&[&["man"], &words[..]].concat()).text(), page);
    }
}

#[test]
fn man_says_what_is_wrong() {
    affray(&["man", "arena", "bot"]).refuses(&["`bot` is not a command of `arena`", "did you mean `bout`?"]);
    let run = Folder::with("taken", "").affray(&["man", "--into", "taken"]);
    assert_eq!(run.code, Some(1));
    assert_says(&run.err, &["cannot write to taken"]);
}

#[test]
fn each_shell_is_told_of_commands_and_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let run = affray(&["completions", shell]);
        assert_says(run.text(), &["grapple", "advise", "seed"]);
        assert_eq!(affray(&["completions", shell, "--json"]).json()["text"], run.text());
    }
}

#[test]
fn a_schema_is_the_same_with_json_and_without_and_in_a_folder() {
    let kinds =
        ["encounter", "day", "bout", "book", "armoury", "bestiary", "powers", "saves", "rules", "ladder", "seats"];
    let folder = Folder::with("other.txt", "");
    let written = folder.affray(&["schema", "--into", "schemas", "--json"]).json();
    assert_eq!(written["files"].as_array().unwrap().len(), kinds.len());
    for kind in kinds {
        let printed = affray(&["schema", kind]);
        let file = folder.path().join(format!("schemas/{kind}.schema.json"));
        assert_eq!(std::fs::read_to_string(file).unwrap(), printed.text());
        assert_says(include_str!("../../docs/install.md"), &[&format!("`{kind}`")]);
        let schema = printed.json();
        assert_eq!(schema, affray(&["schema", kind, "--json"]).json());
        assert_eq!(schema["additionalProperties"], false);
    }
}

/// A schema, the place of a table in it, a command, and a file that has that table's keys at `@`.
const TABLES: [(&str, &str, &str, &str); 9] = [
    ("encounter", "", "fight", "@"),
    ("encounter", "/properties/combatant/anyOf/1", "fight", "[[combatant]]\nclass = 'mage'\n@"),
    ("encounter", "/properties/house_rules", "fight", "[house_rules]\n@"),
    ("encounter", "/properties/round/anyOf/1", "fight", "max_rounds = 10000\n[[round]]\n@"),
    ("armoury", "/properties/armor/anyOf/1", "rules --armoury", "[[armor]]\n@"),
    ("armoury", "/properties/weapon/anyOf/1", "rules --armoury", "[[weapon]]\n@"),
    ("bout", "", "arena bout", "@"),
    ("bout", "/properties/challenger", "arena bout", "[challenger]\n@"),
    ("book", "", "rules --book", "@"),
];

#[test]
fn the_schemas_and_the_readers_agree_on_keys_and_bounds() {
    for (kind, place, command, file) in TABLES {
        let schema = affray(&["schema", kind]).json();
        let properties = schema.pointer(place).unwrap()["properties"].as_object().unwrap();

        let run = on_file(command, file.replace('@', "zzzzzzzz = 1"));
        let offered = run.err.lines().find_map(|line| line.split_once("choose from: ")).unwrap().1;
        let (offered, is_cut_short) = (offered.trim_end_matches(", …"), offered.ends_with('…'));
        let offered: BTreeSet<_> = offered.split(", ").map(|key| properties[key].to_string()).collect();
        let published: BTreeSet<_> = properties.values().map(ToString::to_string).collect();
        assert!(offered == published || is_cut_short && offered.is_subset(&published), "{kind}{place}");

        for (key, value) in properties {
            let Some(most) = value["maximum"].as_i64() else { continue };
            on_file(command, file.replace('@', &format!("{key} = {}", most + 1)))
                .refuses(&[&format!("whole number from {} to {most}", value["minimum"])]);
        }
    }
}
