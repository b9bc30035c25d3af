//! Files on their way out. Their names and content come from users, so a browser must run neither.

use axum::body::Body;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use mime_guess::mime;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

/// A report brings its own styles and nothing else. Without `allow-scripts`, its origin lets it do no more than
/// follow its links with the reader's session.
const SANDBOX: &str = "sandbox allow-same-origin allow-popups allow-popups-to-escape-sandbox allow-downloads; \
                       default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'";

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');

pub(crate) fn media_type(name: &str) -> String {
    let guess = mime_guess::from_path(name).first_or_octet_stream();
    if guess.type_() == mime::TEXT { format!("{guess}; charset=utf-8") } else { guess.to_string() }
}

/// Saved, never shown.
pub(crate) fn attachment(name: &str, content: impl Into<Body>) -> Response {
    send("attachment", name, content.into())
}

/// Shown in the browser.
pub(crate) fn inline(name: &str, content: impl Into<Body>) -> Response {
    send("inline", name, content.into())
}

fn send(disposition: &str, name: &str, content: Body) -> Response {
    let disposition = format!("{disposition}; filename*=UTF-8''{}", utf8_percent_encode(name, ESCAPED));
    let headers = [
        (CONTENT_TYPE, media_type(name)),
        (CONTENT_DISPOSITION, disposition),
        (CONTENT_SECURITY_POLICY, SANDBOX.into()),
    ];
    (headers, content).into_response()
}
