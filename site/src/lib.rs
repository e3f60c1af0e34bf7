//! The static site's adapter, which puts affray's service in a browser's workers. It holds no use cases.
//!
//! `assets/js/site/affray.d.ts` describes it to the scripts. A refusal is thrown as the answer that HTTP would carry.

#![cfg(target_family = "wasm")]

mod answer;
mod browser;
mod folder;
mod keeper;
mod sums;
