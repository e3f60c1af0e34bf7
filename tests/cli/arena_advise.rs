//! `affray arena advise`

use crate::cli::program::{Folder, Run, assert_says, command, on_file};

/// Lin has 280 DPT and a blow of 36. Osho has 15 × `con` + 70.
pub fn bout(con: u8, lins: &str, oshos: &str) -> String {
    let monk = |name, con, sets| {
        format!("name = \"{name}\"\nstr = 15\ncon = {con}\ndex = 16\nint = 11\nlevel = 7\nsets = [{sets}]\n")
    };
    format!("book = \"novice\"\n[challenger]\n{}[incumbent]\n{}", monk("Lin", 14, lins), monk("Osho", con, oshos))
}

#[test]
fn the_mixtures_sum_to_one_and_are_of_sets_that_may_follow_the_written_ones() {
    let file = bout(14, "\"R R R SK SK SK\"", "\"JB MB MB R R R\"").replace("con = 14", "con = 60");
    let advice = on_file("arena advise --effort 1 --json", file).json();
    assert_eq!(advice["set"], 2);
    for corner in ["challenger", "incumbent"] {
        let plans = advice[corner].as_array().unwrap();
        let total: f64 = plans.iter().map(|plan| plan["weight"].as_f64().unwrap()).sum();
        assert!((total - 1.0).abs() < 1e-9, "{total}");
        assert!(plans.iter().any(|plan| plan["orders"] == advice["drawn"][corner]));
        for orders in plans.iter().map(|plan| plan["orders"].as_str().unwrap()) {
            assert!(orders.split(' ').any(|order| order == "R"), "{orders}");
            assert!(corner == "incumbent" || !orders.starts_with("SK"), "a fourth side kick: {orders}");
        }
    }
    assert!(advice["audited_gap"].is_null());
}

/// Hasty advice leaves a gap that its own short search does not reach the bottom of.
#[test]
fn an_audit_finds_the_reply_that_hasty_advice_missed() {
    let folder = Folder::with("b.toml", bout(15, "", "").replace("novice", "tournament"));
    let advise = |more: &[&str]| {
        folder.affray(&[&["arena", "advise", "b.toml", "--effort", "1", "--json"], more].concat()).json()
    };
    let advice = advise(&["--audit"]);
    let [gap, audited] = ["gap", "audited_gap"].map(|key| advice[key].as_f64().unwrap());
    assert!(audited > gap + 0.001, "the longer search found nothing more than {gap}");

    // A plan that is in the mixture gains no more than the audit allows, and neither does a plain attack.
    let value = advice["value"]["challenger"].as_f64().unwrap();
    for plan in [advice["challenger"][0]["orders"].as_str().unwrap(), "FK SK HK FK SK HK"] {
        let gain = advise(&["--plan", plan])["plan"]["value"].as_f64().unwrap() - value;
        assert!(gain <= audited, "{plan} gains {gain}, and the audit said {audited} at most");
    }
}

#[test]
fn a_monk_who_only_rests_is_shown_what_beats_him() {
    let folder = Folder::with("b.toml", bout(14, "", ""));
    let args = ["arena", "advise", "b.toml", "--effort", "1", "--for", "incumbent", "--plan", "R R R R R R"];
    let plan = &folder.affray(&[&args[..], &["--json"]].concat()).json()["plan"];
    assert!(plan["value"].as_f64().unwrap() < 0.4, "{plan}");
    assert!(plan["counters"][0]["value"].as_f64().unwrap() > 0.99, "{plan}");
    let words = ["If Osho writes R R R R R R", "Lin wins", "Chance of winning", "lower bound", "leaves out"];
    assert_says(folder.affray(&args).text(), &words);
}

#[test]
fn a_finished_bout_and_a_bad_plan_are_refused() {
    on_file("arena advise", bout(14, "\"concede\"", "\"R R R R R R\"")).refuses(&["the bout is over", "Osho wins"]);
    on_file("arena advise --plan FK,ZZ", bout(14, "", "")).refuses(&["--plan: unit 2", "not an action"]);
    on_file("arena advise --plan FK,concede", bout(14, "", "")).refuses(&["six plain orders"]);
    on_file("arena advise --plan R,R,R,R,R,HB/nograb", bout(14, "", "").replace("novice", "printed"))
        .refuses(&["under this book", "declined grabs"]);
    on_file("arena advise --effort 0", bout(14, "", "")).refuses(&["from 1 to"]);
}

#[test]
fn a_set_that_proven_advice_gives_is_taken_as_a_plan() {
    // Lin's kicks leave Osho near death, where grabs matter.
    let folder = Folder::with("b.toml", bout(6, "\"FK SK FK R R R\"", "\"R R R R R R\""));
    let advise = |more: &[&str]| {
        folder.affray(&[&["arena", "advise", "b.toml", "--effort", "1", "--seed", "1", "--json"], more].concat()).json()
    };
    let advice = advise(&["--prove"]);
    let sets = ["challenger", "incumbent"].into_iter().flat_map(|monk| {
        let sets = advice[monk].as_array().unwrap().iter().map(move |it| (monk, it["orders"].as_str().unwrap()));
        sets.filter(|it| it.1.contains("/nograb")).take(2)
    });
    let given_back = sets.map(|(monk, set)| assert_eq!(advise(&["--for", monk, "--plan", set])["plan"]["orders"], set));
    assert!(given_back.count() > 0);
}

#[test]
fn where_orders_can_be_changed_a_proof_is_still_called_a_lower_bound() {
    let run = on_file("arena advise --prove --effort 1 --json", bout(14, "", "").replace("novice", "tournament"));
    assert_eq!(run.warns(&["not every reply can be tried"]).json()["gap_is_lower_bound"], true);
}

#[test]
fn a_clubs_values_are_cached_and_a_damaged_cache_is_not_believed() {
    let club = "base = \"novice\"\njump_backs_per_set = 0\n";
    let folder = Folder::with("b.toml", bout(9, "", "").replace("novice", "club.toml")).and("club.toml", club);
    let cache = folder.path().join("cache");
    let value = || {
        let mut advise = command(&["arena", "advise", "b.toml", "--effort", "1", "--json"]);
        Run::of(advise.current_dir(folder.path()).env("AFFRAY_CACHE", &cache)).json()["value"].clone()
    };
    let first = value();
    let file = std::fs::read_dir(&cache).unwrap().next().unwrap().unwrap().path();
    let (whole, written) = (std::fs::read(&file).unwrap(), file.metadata().unwrap().modified().unwrap());
    assert_eq!((value(), file.metadata().unwrap().modified().unwrap()), (first.clone(), written));

    let mut damaged = whole.clone();
    *damaged.last_mut().unwrap() ^= 0x80;
    std::fs::write(&file, damaged).unwrap();
    assert_eq!((value(), std::fs::read(&file).unwrap()), (first, whole));
}
