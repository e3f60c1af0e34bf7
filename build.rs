use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // A release build of the server compiles these folders in, and would not otherwise notice a new file among them.
    // A debug build reads them from disk.
    if env::var_os("CARGO_FEATURE_CLI").is_some() && env::var("PROFILE").is_ok_and(|profile| profile == "release") {
        println!("cargo::rerun-if-changed=assets");
        println!("cargo::rerun-if-changed=docs");
    }
}
