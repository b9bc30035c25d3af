//! The console's files, from the binary. They hold no data, so anyone may fetch them.

use std::collections::HashMap;
use std::sync::LazyLock;

use axum::Router;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, ETAG, IF_NONE_MATCH};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use countersign::Digest;
use include_dir::{Dir, include_dir};

use crate::Problem;
use crate::app::App;
use crate::extract::Path;

static CONSOLE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/console");

struct Asset {
    content: &'static [u8],
    media_type: String,
    tag: String,
}

pub(crate) fn routes() -> Router<App> {
    Router::new().route("/", get(async |headers: HeaderMap| serve("index.html", &headers))).route(
        "/console/{*path}",
        get(async |Path(path): Path<String>, headers: HeaderMap| serve(&path, &headers)),
    )
}

fn serve(path: &str, request: &HeaderMap) -> Result<Response, Problem> {
    static ASSETS: LazyLock<HashMap<String, Asset>> =
        LazyLock::new(|| assets_in(&CONSOLE).into_iter().collect());
    let asset = ASSETS.get(path).ok_or_else(|| Problem::not_found("the console has no such file"))?;
    let headers =
        [(CONTENT_TYPE, asset.media_type.as_str()), (CACHE_CONTROL, "no-cache"), (ETAG, &asset.tag)];
    Ok(if request.get(IF_NONE_MATCH).is_some_and(|tag| *tag == asset.tag) {
        (StatusCode::NOT_MODIFIED, headers).into_response()
    } else {
        (headers, asset.content).into_response()
    })
}

fn assets_in(folder: &'static Dir<'static>) -> Vec<(String, Asset)> {
    let own = folder.files().map(|file| {
        let (path, content) = (file.path().to_string_lossy().replace('\\', "/"), file.contents());
        // Weak, since a reply may be compressed.
        let tag = format!("W/\"{:.16}\"", Digest::of(content));
        let asset = Asset { content, media_type: crate::downloads::media_type(&path), tag };
        (path, asset)
    });
    own.chain(folder.dirs().flat_map(assets_in)).collect()
}
