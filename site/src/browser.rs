//! What the browser supplies: a clock, entropy and a console.

use std::io;

use affray_table::store::System;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = crypto, js_name = getRandomValues)]
    fn fill_at_random(bytes: &mut [u8]) -> Result<(), JsValue>;

    #[wasm_bindgen(js_namespace = console, js_name = error)]
    fn complain(message: &str);
}

#[derive(Debug)]
pub struct Browser;

impl System for Browser {
    fn now(&self) -> i64 {
        (js_sys::Date::now() / 1000.0) as i64
    }

    fn random(&self) -> io::Result<u64> {
        let mut bytes = [0; 8];
        fill_at_random(&mut bytes).map_err(|_| io::Error::other("the browser gave no random numbers"))?;
        Ok(u64::from_le_bytes(bytes))
    }
}

/// Without this, a panic says only "unreachable".
#[wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| complain(&panic.to_string())));
}
