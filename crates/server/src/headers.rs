//! The headers that tell a browser to trust a reply no further than it must.

use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::response::Response;

/// The console runs its own files only, and no string can become markup or code in it.
const CONSOLE: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; \
                       font-src 'self'; connect-src 'self'; frame-src 'self'; manifest-src 'self'; \
                       form-action 'self'; base-uri 'none'; frame-ancestors 'none'; \
                       require-trusted-types-for 'script'";

/// Anything else that a browser is led to open has no origin, and can load and run nothing.
const DATA: &str = "sandbox; default-src 'none'; frame-ancestors 'none'";

const ALWAYS: [(HeaderName, &str); 6] = [
    (header::CACHE_CONTROL, "no-store"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (HeaderName::from_static("cross-origin-opener-policy"), "same-origin"),
    (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
    (HeaderName::from_static("permissions-policy"), "camera=(), geolocation=(), microphone=()"),
];

/// A header that the route has set stands.
pub(crate) fn harden(response: &mut Response, is_console: bool, is_secure: bool) {
    let policy = (header::CONTENT_SECURITY_POLICY, if is_console { CONSOLE } else { DATA });
    let transport = is_secure.then_some((header::STRICT_TRANSPORT_SECURITY, "max-age=31536000"));
    let challenge =
        (response.status() == StatusCode::UNAUTHORIZED).then_some((header::WWW_AUTHENTICATE, "Bearer"));
    for (name, value) in ALWAYS.into_iter().chain([policy]).chain(transport).chain(challenge) {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
}
