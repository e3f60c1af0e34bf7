//! Long sums, in a worker of their own.

use affray_arena::master::Effort;
use affray_table::service::{Error, Worker};
use affray_table::survey;
use wasm_bindgen::prelude::*;

use crate::answer::{self, Result};

#[wasm_bindgen]
#[derive(Debug)]
pub struct Sums(Worker);

#[wasm_bindgen]
#[derive(Debug)]
pub struct Survey(survey::Survey);

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post(message: &JsValue);
}

#[wasm_bindgen]
impl Survey {
    pub fn name(&self) -> String {
        self.0.name()
    }

    /// Tells the page how it goes, and gives the bytes to keep if those that were kept would not do.
    pub fn prepare(&self, kept: Option<Vec<u8>>) -> Option<Vec<u8>> {
        self.0.prepare(|| kept, &|done, total| {
            let survey = answer::object([("done", (done as f64).into()), ("total", (total as f64).into())]);
            post(&answer::object([("notice", answer::object([("survey", survey)]))]));
        })
    }
}

#[wasm_bindgen]
impl Sums {
    /// `effort` replaces the master's usual.
    #[wasm_bindgen(constructor)]
    pub fn new(effort: Option<u32>) -> Self {
        Self(Worker::new(effort.map(Effort)))
    }

    pub fn survey_for(&self, job: &str) -> Result<Option<Survey>> {
        Ok(self.0.survey_for(&serde_json::from_str(job).map_err(Error::internal)?).map(Survey))
    }

    pub fn survey_for_turn(&self, turn: &str) -> Result<Option<Survey>> {
        Ok(self.0.survey_for_turn(&serde_json::from_str(turn).map_err(Error::internal)?).map(Survey))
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
