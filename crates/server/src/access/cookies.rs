//! The two cookies: a session, and a sign-on that is under way. No script can read either.

use axum::http::HeaderMap;
use axum_extra::extract::cookie::{Cookie, CookieJar, SameSite};

use super::Access;

pub(crate) const SESSION_COOKIE: &str = "countersign_session";

#[derive(Clone, Copy, Debug)]
pub(crate) enum Kind {
    Session,
    SignOn,
}

impl Access {
    pub(crate) fn cookie_in(&self, headers: &HeaderMap, kind: Kind) -> Option<String> {
        CookieJar::from_headers(headers).get(&self.cookie_name(kind)).map(|cookie| cookie.value().into())
    }

    /// It has no expiry of its own, so it also ends with the browser.
    pub(crate) fn cookie(&self, kind: Kind, value: String) -> Cookie<'static> {
        let same_site = match kind {
            Kind::Session => SameSite::Strict,
            // It must come back with the provider's redirect.
            Kind::SignOn => SameSite::Lax,
        };
        let cookie = Cookie::build((self.cookie_name(kind), value)).path("/").http_only(true);
        cookie.same_site(same_site).secure(self.origin.is_secure()).build()
    }

    pub(crate) fn removal(&self, kind: Kind) -> Cookie<'static> {
        let mut cookie = self.cookie(kind, String::new());
        cookie.make_removal();
        cookie
    }

    /// With the prefix, a browser lets no other host of the domain set it.
    fn cookie_name(&self, kind: Kind) -> String {
        let name = match kind {
            Kind::Session => SESSION_COOKIE,
            Kind::SignOn => "countersign_sign_on",
        };
        if self.origin.is_secure() { format!("__Host-{name}") } else { name.into() }
    }
}
