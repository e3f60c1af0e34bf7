//! Replies and refusals, as plain objects that one worker can send to another.

use affray_table::service::{Error, File, Queue};
use affray_table::store;
use js_sys::{Object, Reflect, Uint8Array};
use serde::Serialize;
use wasm_bindgen::JsValue;

const JSON: &str = "application/json";

pub type Result<T> = std::result::Result<T, Refused>;

/// Is thrown as an answer with its status.
#[derive(Debug)]
pub struct Refused(Error);

impl<Cause: Into<Error>> From<Cause> for Refused {
    fn from(cause: Cause) -> Self {
        Self(cause.into())
    }
}

impl From<Refused> for JsValue {
    fn from(Refused(error): Refused) -> Self {
        let is_damaged = matches!(error, Error::Store(store::Error::Damaged(_)));
        let thrown = answer(error.status(), JSON, None, reworded(error).json().as_bytes());
        let _ = Reflect::set(&thrown, &"isDamaged".into(), &is_damaged.into());
        thrown
    }
}

/// Where the program's advice would be no use in a browser.
fn reworded(error: Error) -> Error {
    let message = match error {
        Error::Store(store::Error::Full) => {
            "this browser has no more room, so that was not saved; everything before it is safe, so save a backup, \
             then free some space or remove old games"
        }
        Error::Store(store::Error::ReadOnly) => "this browser lets affray keep nothing, so that was not done",
        Error::Store(store::Error::Newer { .. }) => "a newer affray has updated your games, so reload this page",
        Error::Store(store::Error::Damaged(cause)) => &format!(
            "what this browser kept is damaged ({cause}); nothing was overwritten, and the home page can restore a backup"
        ),
        error => return error,
    };
    Error::Conflict(message.into())
}

pub fn json(text: &str) -> JsValue {
    answer(200, JSON, None, text.as_bytes())
}

pub fn file(File { name, media_type, bytes }: File) -> JsValue {
    answer(200, media_type, name, &bytes)
}

/// Work for [`Sums`](crate::sums::Sums), with the queue that it waits in.
pub fn work(queue: Queue, work: &impl Serialize) -> Result<JsValue> {
    let work = serde_json::to_string(work).map_err(Error::internal)?;
    Ok(object([("queue", format!("{queue:?}").into()), ("work", work.into())]))
}

fn answer(status: u16, media_type: &str, name: Option<String>, bytes: &[u8]) -> JsValue {
    let bytes = Uint8Array::from(bytes).buffer();
    object([("status", status.into()), ("type", media_type.into()), ("name", name.into()), ("bytes", bytes.into())])
}

pub fn object<const N: usize>(fields: [(&str, JsValue); N]) -> JsValue {
    let object = Object::new();
    for (key, value) in fields {
        // A new object takes any key.
        let _ = Reflect::set(&object, &key.into(), &value);
    }
    object.into()
}
