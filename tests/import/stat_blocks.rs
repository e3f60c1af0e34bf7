use affray_import::AcOrder;

use crate::import::{assert_skips, brief, read};

#[test]
fn blocks_in_the_usual_styles() {
    let cases = [
        (
            "Ape: AC 6; HD 4+1; hp 20; #AT 3; D 1-3/1-3/1-6; SA Rend",
            "Ape, hd 4+1, hp 20, ac 6, damage 1d3/1d3/1d6, powers [\"hug\"]",
        ),
        (
            "Rat (3): AC 7; MV 12\"; HD 1/2; hp 4, 2, 1; #AT 1; D 1-3",
            "Rat, hd 1/2, count 3, hp [4,2,1], ac 7, damage 1d3, move 40",
        ),
        (
            "Thug: HD 2; AC 7[12]; Atk mace (1d6) or sling (1d4); Move 12; CL/XP 2/30",
            "Thug, hd 2, ac 7, damage 1d6, armed true, move 40, note or sling (1d4)",
        ),
        ("Cat: HD 3; AC 6 [13]; Atk 2 claws (1d3), bite (1d6)", "Cat, hd 3, ac 6, damage 1d3/1d3/1d6"),
        (
            "**Guard** ×2: AC 5 [14], HD 1+1** (5hp), Att 1 × halberd (1d10), THAC0 18 [+1], MV 90' (30')",
            "Guard, hd 1+1, count 2, hp 5, ac 5, damage 1d10, armed true, move 30, thac0 18",
        ),
        ("Imp: ac 2, hd ½, dmg 1–4", "Imp, hd 1/2, ac 2, damage 1d4"),
        ("Sprite — Damage: 2-7; Hit Dice: 1—1; Armour Class: −3", "Sprite, hd 1-1, ac -3, damage 1d6+1"),
        ("Stone Golem: AC 5; HD 60 hp; #AT 1; D 3-24", "Stone Golem, hd 0+60, hp 60, ac 5, damage 3d8"),
        ("4 Ghouls AC6 HD2 #AT 3 Dmg 1d3 each", "Ghouls, hd 2, count 4, ac 6, damage 1d3/1d3/1d3"),
        ("Six Kobolds: AC 7; HD 1/2; D 1-4", "Kobolds, hd 1/2, count 6, ac 7, damage 1d4"),
        ("Wolves, 6: AC 7; HD 2+2; D 1-6", "Wolves, hd 2+2, count 6, ac 7, damage 1d6"),
        ("Two Headed Troll: AC 4; HD 10; D 1-10", "Two Headed Troll, hd 10, ac 4, damage 1d10"),
        ("Three Eyed Cyclops: AC 5; HD 13; D 3-30", "Three Eyed Cyclops, hd 13, ac 5, damage 3d10"),
        ("7 Headed Hydra: AC 5; HD 7; D 1-10", "7 Headed Hydra, hd 7, ac 5, damage 1d10"),
        ("Four Armed Ape: AC 5; HD 7; D 1-10", "Four Armed Ape, hd 7, ac 5, damage 1d10"),
        ("Two Armed Guards: AC 5; HD 1; D 1-8", "Armed Guards, hd 1, count 2, ac 5, damage 1d8"),
        ("Six Giant Mice: AC 7; HD 1; D 1-3", "Giant Mice, hd 1, count 6, ac 7, damage 1d3"),
        ("3x Red Ants: AC 3; HD 2; D 1-6", "Red Ants, hd 2, count 3, ac 3, damage 1d6"),
        ("Chief: AC 2, HD 5, Att 1 × +3 spear (1d6+3)", "Chief, hd 5, ac 2, damage 1d6+3, armed true"),
        ("Chief: AC 2; HD 5; Atk 2 x +3 mace; D 1d6+3", "Chief, hd 5, ac 2, damage 1d6+3/1d6+3, armed true"),
        ("Chief: AC 2; HD 5; Atk sword +2 flaming (1d8+2)", "Chief, hd 5, ac 2, damage 1d8+2, armed true"),
        ("Hunter: AC 6; HD 2; Atk spear +2 melee (1d6)", "Hunter, hd 2, ac 6, damage 1d6, armed true"),
        (
            "Ghast: Init +1; Atk 2 claws +4 melee (1d4), bite +2 melee (1d8); AC 4; HD 4d8; Act 1d20",
            "Ghast, hd 4, ac 4, damage 1d4/1d4/1d8",
        ),
        ("Bear: AC 6; HD 4; Atk 2 claws +1 bite; D 1-3/1-6", "Bear, hd 4, ac 6, damage 1d3/1d3/1d6"),
        (
            "Ogre: AC 5; Speed 30; HD 4+1; hp 20; Str 18; D 1-10",
            "Ogre, hd 4+1, hp 20, ac 5, damage 1d10, move 30, note str 18",
        ),
        ("Tom: AC 5; Cleric 3; hp 14; D 1-6", "Tom, class cleric, level 3, hp 14, ac 5, damage 1d6"),
        ("Tom: Cleric 3; AC 5; hp 14; D 1-6", "Tom, class cleric, level 3, hp 14, ac 5, damage 1d6"),
        ("Guard (F2): AC 4; hp 13; D 1-8", "Guard, class fighter, level 2, hp 13, ac 4, damage 1d8"),
        ("Fritz (Fighter 3): AC 5; hp 14; D 1-8", "Fritz, class fighter, level 3, hp 14, ac 5, damage 1d8"),
        ("Chief: AC 2; HD 5; Atk 1 × mace+2 holy (1d6+2)", "Chief, hd 5, ac 2, damage 1d6+2, armed true"),
        ("Asp: AC 6; HD 1; D 1; SA hiss, loud; XP 7", "Asp, hd 1, ac 6, damage 1, note hiss; loud"),
        ("Crab: AC 2; HD 3; Attacks 2 pincers/1 bite; Damage 2d6/1d4", "Crab, hd 3, ac 2, damage 2d6/2d6/1d4"),
        ("Orc (2-8): AC 6; HD 1; #AT 1; D 1-6 or by weapon", "Orc, hd 1, ac 6, damage 1d6, armed true"),
        ("Asp: AC 6; HD 1; Atk bite (1d4 + itch)", "Asp, hd 1, ac 6, damage 1d4, note itch"),
        ("Knight: AC 2 (plate and shield); HD 4; Atk long sword", "Knight, hd 4, ac 2, damage 1d8, armed true"),
        ("Attack Dog: AC 7; HD 1+1; D 1-4. It barks at strangers.", "Attack Dog, hd 1+1, ac 7, damage 1d4"),
        (
            "Beyond the door wait three cave lizards (AC 5; HD 3; hp 14 each; #AT 1; D 2-8), asleep.",
            "cave lizards, hd 3, count 3, hp 14, ac 5, damage 2d4",
        ),
        ("## Toad\nArmor Class: 7\nHit Dice: 2+2\nAttacks: 1 bite\nDamage: 1d4+1", "Toad, hd 2+2, ac 7, damage 1d4+1"),
    ];
    for (block, expected) in cases {
        let import = read(block);
        assert_eq!(brief(&import), [expected], "{block}: {:?}", import.skipped);
    }
}

#[test]
fn a_name_that_starts_like_a_label_starts_a_new_block() {
    let import = read("The kennels\nAttack Dog: AC 7; HD 1; D 1-4\nSpeed Demon (2): AC 7; HD 1; D 1-4");
    assert_eq!(brief(&import), ["Attack Dog, hd 1, ac 7, damage 1d4", "Speed Demon, hd 1, count 2, ac 7, damage 1d4"]);
}

#[test]
fn an_armour_class_for_each_part_needs_a_choice() {
    assert_skips(&read("Turtle: AC 2, Head 7; HD 2; D 1-6"), &[(1, "more than one armour class")]);
}

#[test]
fn prose_is_passed_over_and_doubt_is_never_guessed() {
    let import = read(
        "The cellar. The door has AC 5, and at night the damage is worse.

         Serpent: AC 5; HD 6-40; #AT 1; D 1-6
         Beetle: AC 2/8; HD 3; #AT 1; D 1-6
         Jelly: AC 8; HD 3; #AT 1; D varies
         Duellist: AC 7; HD 7; #AT 1-4; D 1-8
         Beast: AC 5; HD 3; #AT 3; D 1-4/1-8
         Pack (4): AC 7; HD 1; hp 5, 3; D 1-4
         Shade: HD 2; D 1-4",
    );
    assert!(import.combatants.is_empty());
    assert_skips(
        &import,
        &[
            (3, "HD `6-40`"),
            (4, "AC `2/8`"),
            (5, "not dice"),
            (6, "#AT `1-4`"),
            (7, "3 attacks"),
            (8, "number of them is 4"),
            (9, "no armour class"),
        ],
    );
}

#[test]
fn an_ascending_list_is_read_only_on_request() {
    let list = "Peasant: AC 10; HD 1; D 1-4\nKnight: AC 17; HD 4; D 1-8\nOgre: AC 5 [14]; HD 4; D 1-10";
    assert_skips(&read(list), &[(1, "looks ascending"), (2, "looks ascending")]);
    let acs = |order| {
        affray_import::read("", list.as_bytes(), order)
            .unwrap()
            .combatants
            .iter()
            .map(|it| it["ac"].as_i64().unwrap())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        [acs(AcOrder::Ascending(10)), acs(AcOrder::Ascending(11)), acs(AcOrder::Descending)],
        [[9, 2, 5], [10, 3, 5], [10, 17, 5]]
    );
}

#[test]
fn a_repeat_is_listed_once_and_a_namesake_is_kept_apart() {
    let import = read("Orc: AC 6; HD 1; D 1-6\nOrc: AC 6; HD 1; D 1-6\nOrc: AC 4; HD 2; D 1-8");
    assert_eq!(brief(&import), ["Orc, hd 1, ac 6, damage 1d6", "Orc (line 3), hd 2, ac 4, damage 1d8"]);
}

#[test]
fn it_says_which_attacks_it_took_for_weapons() {
    let import = read(
        "Guard: AC 5; HD 1; Atk spear (1d6)\nDemon: AC 2; HD 8; Atk sword (1d8), bite (1d6)\nBeast: AC 4; HD 6; Atk tail spike (1d6)",
    );
    let said: Vec<_> = import.remarks.iter().map(|it| (it.line, it.reason.contains("taken for a weapon"))).collect();
    assert_eq!(said, [(1, true), (2, false)]);
}

#[test]
fn a_skipped_monster_keeps_all_that_could_be_read() {
    let block = "Gnoll (3): AC 5; HD 2; hp 9, 8, 7; Atk spear (1d6); Save 14; ML 8";
    let whole = read(block).combatants.remove(0);
    assert!(["count", "hp", "save", "armed", "morale"].iter().all(|key| whole.contains_key(*key)));
    for (part, written, lost) in
        [("HD 2; ", "", "hd"), ("HD 2", "HD 2; HD 3", "hd"), ("AC 5; ", "", "ac"), ("ML 8", "ML 8; hp 4", "hp")]
    {
        let (import, mut rest) = (read(block.replace(part, written)), whole.clone());
        rest.shift_remove(lost);
        assert_eq!((import.skipped.len(), &import.entries[0].partial), (1, &rest), "{part}");
    }
}

#[test]
fn a_paragraph_that_speaks_of_hit_dice_does_not_hide_the_next_ability() {
    let text = "Leech lord\nArmor Class: 2\nHit Dice: 8\nAttacks: 1 touch (1d10)\n\n\
        - **Energy drain:** Whoever it touches is the weaker for it. He loses one of his Hit Dice for good.\n\n\
        - **Regeneration:** It mends as it fights.\n";
    let lord = &brief(&read(text))[0];
    assert!(lord.contains("level drain") && lord.contains("\"regeneration\""), "{lord}");
}
