//! The OpenAPI document: what the routes say of themselves, and what holds for them all.

use utoipa::OpenApi as _;
use utoipa::openapi::path::Operation;
use utoipa::openapi::security::{ApiKey, ApiKeyValue, Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{Content, OpenApi, PathItem, Ref, ResponseBuilder};

use crate::{Problem, problem};

#[derive(utoipa::OpenApi)]
#[openapi(
    info(title = "Countersign", description = "Runs, gates and evidence. Amounts are decimal strings."),
    security(("token" = []), ("session" = [])),
    components(schemas(Problem))
)]
struct Frame;

/// Any route can refuse, and all refuse in the same way.
pub(crate) fn complete(routes: OpenApi) -> OpenApi {
    let mut document = Frame::openapi().merge_from(routes);
    let components = document.components.get_or_insert_default();
    components.add_security_scheme("token", SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer)));
    let cookie = ApiKeyValue::new(crate::access::SESSION_COOKIE);
    components.add_security_scheme("session", SecurityScheme::ApiKey(ApiKey::Cookie(cookie)));
    let refusal = ResponseBuilder::new()
        .description("Refused; `code` says why")
        .content(problem::MEDIA_TYPE, Content::new(Some(Ref::from_schema_name("Problem"))))
        .build();
    for operation in document.paths.paths.values_mut().flat_map(operations) {
        operation.responses.responses.insert("4XX".into(), refusal.clone().into());
    }
    document
}

fn operations(path: &mut PathItem) -> impl Iterator<Item = &mut Operation> {
    [&mut path.get, &mut path.post, &mut path.put, &mut path.patch, &mut path.delete].into_iter().flatten()
}
