//! The tests in this folder drive the pages in Chromium. Listing them here makes `cargo test` say that it left them out.

use std::process::Command;

#[test]
#[ignore = "the browser tests were left out, because they need Node and Chromium; .ci/run installs both and runs them"]
fn pages_work_in_a_real_browser() {
    let status = Command::new("npm").arg("test").env("AFFRAY", env!("CARGO_BIN_EXE_affray")).status();
    assert!(status.expect("npm should be installed").success());
}
