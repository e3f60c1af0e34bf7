fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // The stack is as deep as a native thread's.
    println!("cargo::rustc-link-arg-cdylib=-zstack-size=2097152");
}
