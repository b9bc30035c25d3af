//! Every error as the client sees it: RFC 9457's problem details, with a stable code.

use std::fmt::Display;
use std::io;

use axum::http::header::{CONTENT_TYPE, RETRY_AFTER};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use countersign::{Error, ErrorClass};
use serde::Serialize;
use utoipa::ToSchema;

pub(crate) const MEDIA_TYPE: &str = "application/problem+json";

#[derive(Clone, Debug, Serialize, ToSchema, thiserror::Error)]
#[error("{detail}")]
pub struct Problem {
    /// The HTTP status.
    pub status: u16,
    /// Stays the same from release to release.
    pub code: &'static str,
    /// The cause, for a person.
    pub detail: String,
}

impl Problem {
    pub(crate) fn new(status: StatusCode, code: &'static str, detail: impl Display) -> Self {
        Self { status: status.as_u16(), code, detail: detail.to_string() }
    }

    pub(crate) fn invalid(detail: impl Display) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, "invalid", detail)
    }

    pub(crate) fn forbidden(detail: impl Display) -> Self {
        Self::new(StatusCode::FORBIDDEN, "forbidden", detail)
    }

    pub(crate) fn not_found(detail: impl Display) -> Self {
        Self::new(StatusCode::NOT_FOUND, "not_found", detail)
    }

    /// What the client looked at no longer stands.
    pub(crate) fn changed(detail: impl Display) -> Self {
        Self::new(StatusCode::CONFLICT, "changed", detail)
    }

    /// The cause can name the server's files, so it goes to the operator and not to the client.
    pub(crate) fn internal(cause: impl Display) -> Self {
        tracing::error!("{cause}");
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "internal", "the server failed; its log has the cause")
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        let (class, code) = error.class();
        let status = match class {
            ErrorClass::Invalid => StatusCode::UNPROCESSABLE_ENTITY,
            ErrorClass::Denied => StatusCode::FORBIDDEN,
            ErrorClass::Missing => StatusCode::NOT_FOUND,
            ErrorClass::Conflict => StatusCode::CONFLICT,
            ErrorClass::Busy => StatusCode::TOO_MANY_REQUESTS,
            ErrorClass::Broken => return Self::internal(error),
        };
        match error {
            // The client knows a file by its name, and the folder is ours.
            Error::Input { path, cause } => {
                let name = path.file_name().unwrap_or_default().display();
                Self::new(status, code, format_args!("{name}: {cause}"))
            }
            _ => Self::new(status, code, error),
        }
    }
}

impl From<io::Error> for Problem {
    fn from(error: io::Error) -> Self {
        Self::internal(error)
    }
}

impl From<tokio::task::JoinError> for Problem {
    fn from(error: tokio::task::JoinError) -> Self {
        Self::internal(error)
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        let mut response = (status, [(CONTENT_TYPE, MEDIA_TYPE)], axum::Json(self)).into_response();
        if status == StatusCode::TOO_MANY_REQUESTS {
            response.headers_mut().insert(RETRY_AFTER, HeaderValue::from_static("1"));
        }
        response
    }
}
