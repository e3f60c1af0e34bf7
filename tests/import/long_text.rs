//! Text that is cut at the limit may hide a power, so whoever shares it is marked.

use serde_json::json;

use crate::import::read;

#[test]
fn all_who_share_a_text_that_was_cut_are_marked() {
    let variant = |size| json!({ "size": size, "ac": 5, "hd": 2, "damage": "1d6" });
    let block = |name| format!("## {name} Grub\n\nAC 5, HD 2, Atk bite (1d6)\n\n");
    let table =
        "| Name | AC | HD | Damage |\n|---|---|---|---|\n| Red Grub | 5 | 2 | 1d6 |\n| Blue Grub | 5 | 3 | 1d6 |";
    for (sentences, mark) in [(5, None), (500, Some(json!("its text is too long to be read whole")))] {
        let text = "They dwell under old grey hills. ".repeat(sentences);
        for list in [
            json!([{ "name": "Grub", "description": text, "variants": [variant("red"), variant("blue")] }]).to_string(),
            format!("# Grub\n\n{text}\n\n{}{}", block("Red"), block("Blue")),
            format!("# Grubs\n\n{table}\n\n{text}"),
        ] {
            let marks = Vec::from_iter(read(&list).combatants.iter().map(|it| it.get("incomplete").cloned()));
            assert_eq!(marks, [mark.clone(), mark.clone()], "{}", &list[..40]);
        }
    }
}
