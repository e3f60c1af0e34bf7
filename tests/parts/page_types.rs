use std::path::Path;

use affray_table::service::typescript::declarations;

const HEADER: &str = "// Written from the Rust types by `AFFRAY_WRITE_TYPES=1 cargo test page_types`.\n";

#[test]
fn the_pages_types_are_current() {
    let (names, texts): (Vec<_>, Vec<_>) = declarations().into_iter().unzip();
    assert_eq!(names.windows(2).find(|two| two[0] == two[1]), None, "two types share a name: give one `ts(rename)`");
    let text = format!("{HEADER}\n{}", texts.join("\n"));
    let text: String = text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect();

    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/js/types.d.ts");
    if std::env::var_os("AFFRAY_WRITE_TYPES").is_some() {
        std::fs::write(&path, &text).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap().lines().eq(text.lines()), "out of date: {HEADER}");
}
