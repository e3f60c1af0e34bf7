//! Long sums, in a worker of their own.

use affray_arena::master::Effort;
use affray_table::service::{Error, Worker};
use wasm_bindgen::prelude::*;

use crate::answer::{self, Result};

#[wasm_bindgen]
#[derive(Debug)]
pub struct Sums(Worker);

#[wasm_bindgen]
impl Sums {
    /// `effort` replaces the master's usual.
    #[wasm_bindgen(constructor)]
    pub fn new(effort: Option<u32>) -> Self {
        Self(Worker::new(effort.map(Effort)))
    }

    /// A job is called off by ending its worker.
    pub fn run(&self, job: &str) -> Result<JsValue> {
        Ok(answer::json(&self.0.run(serde_json::from_str(job).map_err(Error::internal)?, &|| true)?))
    }

    pub fn decide(&self, turn: &str) -> Result<String> {
        let chosen = self.0.decide(serde_json::from_str(turn).map_err(Error::internal)?);
        Ok(serde_json::to_string(&chosen).map_err(Error::internal)?)
    }
}
