//! `bind BUILT FOLDER` writes the site's two modules as a browser loads them, each with its script.

use std::error::Error;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use lzma_rust2::{LzmaOptions, LzmaWriter};
use wasm_bindgen_cli_support::Bindgen;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [built, folder] = &arguments[..] else { return Err("usage: bind BUILT FOLDER".into()) };
    bind(&built.join("affray_unpack.wasm"), "unpack", folder)?;
    bind(&built.join("affray_site.wasm"), "affray", folder)?;
    // Some hosts refuse an ending that they do not know.
    Ok(fs::write(folder.join("affray.bin"), pack(&fs::read(folder.join("affray_bg.wasm"))?)?)?)
}

fn bind(wasm: &Path, name: &str, folder: &Path) -> Result<()> {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).out_name(name).web(true)?;
    Ok(bindgen.omit_default_module_path(false).demangle(false).remove_name_section(true).generate(folder)?)
}

fn pack(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut packer = LzmaWriter::new_use_header(Vec::new(), &LzmaOptions::with_preset(6), Some(bytes.len() as u64))?;
    packer.write_all(bytes)?;
    Ok(packer.finish()?)
}
