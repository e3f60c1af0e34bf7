//! Links, changed as a messenger might change them, and changed inside by someone who mends the checksum.

use std::sync::LazyLock;

use affray_table::live::bout::{Action, Letter, LiveBout};
use affray_table::live::{Game, Role};
use serde_json::json;

use crate::fuzz::mutate::fuzz;
use crate::server::links::{Player, player_and_links};

static DUE: LazyLock<(Player, [String; 3])> = LazyLock::new(player_and_links);

#[test]
fn a_mangled_link_reads_as_it_was_sent_or_not_at_all() {
    static SENT: LazyLock<[Letter; 3]> = LazyLock::new(|| DUE.1.each_ref().map(|code| Letter::read(code).unwrap()));
    fuzz(1000, &DUE.1.each_ref().map(String::as_str), "affray %23 %0A https://", |text| {
        Letter::read(text).inspect(|letter| assert!(SENT.contains(letter))).is_ok()
    });
}

#[test]
fn a_forged_link_is_played_or_refused() {
    static WAITING: LazyLock<LiveBout> = LazyLock::new(|| DUE.0.bout());
    let samples = DUE.1.each_ref().map(|code| json!(Letter::read(code).unwrap()).to_string());
    fuzz(1500, &samples.each_ref().map(String::as_str), "null concede end open true", |text| {
        let Some(link) = serde_json::from_str::<Letter>(text).ok().and_then(|it| it.code().ok()) else { return false };
        let played = match Letter::read(&link).unwrap() {
            Letter::Move(_) => WAITING.act(Role::Challenger, &Action::Receive { link }).ok(),
            ref letter @ Letter::Watch(ref file) => LiveBout::watch(file, letter.digest()).ok(),
            Letter::Challenge(challenge) => {
                LiveBout::accept(&challenge, json!(challenge.monk).as_object().unwrap(), challenge.nonce).ok()
            }
        };
        played.map(|change| (change.next.view(Role::Challenger), change.next.file())).is_some()
    });
}
