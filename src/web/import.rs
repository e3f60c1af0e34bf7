//! The host's route for reading a list of monsters.

use axum::Json;
use axum::body::Bytes;
use axum::extract::rejection::{BytesRejection, QueryRejection};
use axum::extract::{DefaultBodyLimit, Query, State};
use axum::http::StatusCode;
use axum::routing::post;
use serde::Deserialize;

use super::{ApiError, App, Reply, Site};
use crate::import::{self, AcOrder, Import};
use crate::input::{Problem, limits};

pub fn add(site: Site) -> Site {
    site.route("/api/tools/import", post(read).layer(DefaultBodyLimit::max(limits::FILE_BYTES)))
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Direction {
    Ascending,
    Descending,
}

#[derive(Debug, Deserialize)]
struct Scale {
    ac: Option<Direction>,
    unarmoured: Option<u8>,
}

impl Scale {
    fn order(&self) -> AcOrder {
        match self.ac {
            Some(Direction::Ascending) => AcOrder::Ascending(self.unarmoured.map_or(10, i32::from)),
            Some(Direction::Descending) => AcOrder::Descending,
            None => AcOrder::Unstated,
        }
    }
}

async fn read(
    State(app): State<App>,
    scale: Result<Query<Scale>, QueryRejection>,
    list: Result<Bytes, BytesRejection>,
) -> Reply<Json<Import>> {
    let order = scale.map_err(|refused| Problem::new(refused.body_text()))?.order();
    let list = list.map_err(|refused| match refused.status() {
        status @ StatusCode::PAYLOAD_TOO_LARGE => {
            ApiError::new(status, format!("a list may be at most {} MB", limits::FILE_BYTES >> 20))
        }
        status => ApiError::new(status, refused.body_text()),
    })?;
    Ok(Json(app.heavy.run(move || import::read("the list", &list, order)).await??))
}
