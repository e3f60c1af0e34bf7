//! `bind WASM FOLDER` writes the module as a browser loads it, and the script that does so.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [wasm, folder] = &arguments[..] else { return Err("usage: bind WASM FOLDER".into()) };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).out_name("affray").web(true)?;
    Ok(bindgen.omit_default_module_path(false).demangle(false).remove_name_section(true).generate(folder)?)
}
