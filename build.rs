fn main() {
    // The pages are compiled in, and without this a new file among them would go unnoticed.
    println!("cargo::rerun-if-changed=assets");
}
