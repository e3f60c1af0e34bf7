use std::sync::OnceLock;

use affray_table::service::cache::Recent;

#[test]
fn the_least_lately_used_is_forgotten() {
    let recent = Recent::<char, OnceLock<usize>>::new(2);
    let made_at = "abacab".chars().enumerate().map(|(time, key)| *recent.cell(key).get_or_init(|| time));
    assert_eq!(Vec::from_iter(made_at), [0, 1, 0, 3, 0, 5]);
}
