//! The user behind a request, as they stood when it came.

use std::fmt;
use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode, header};
use countersign::logins::Session;
use countersign::{Action, Actor, Countersign, Digest, Directory, Error, IssuedToken, Timestamp, User};
use zeroize::Zeroizing;

use super::cookies::Kind;
use crate::Problem;
use crate::app::App;

#[derive(Clone, Debug)]
pub(crate) struct Caller {
    pub(super) directory: Arc<Directory>,
    pub(crate) user: Arc<User>,
    pub(crate) proof: Proof,
    secret: Secret,
}

#[derive(Clone, Debug)]
pub(crate) enum Proof {
    Session {
        session: Session,
        /// What a request that changes something must repeat, and another site cannot know.
        csrf: Digest,
    },
    Token(IssuedToken),
}

#[derive(Clone)]
enum Secret {
    Cookie(Arc<Zeroizing<String>>),
    Bearer(Arc<Zeroizing<String>>),
}

impl Caller {
    /// A request with a token is judged by that alone.
    pub(super) async fn of(app: &App, headers: &HeaderMap) -> Result<Self, Problem> {
        let secret = match headers.get(header::AUTHORIZATION) {
            Some(value) => {
                bearer(value.as_bytes()).map(|token| Secret::Bearer(Arc::new(token.to_owned().into())))
            }
            None => {
                app.access.cookie_in(headers, Kind::Session).map(|it| Secret::Cookie(Arc::new(it.into())))
            }
        };
        Self::prove(app, secret.ok_or_else(unauthenticated)?).await
    }

    pub(crate) async fn with_cookie(app: &App, cookie: &str) -> Result<Self, Problem> {
        Self::prove(app, Secret::Cookie(Arc::new(cookie.to_owned().into()))).await
    }

    /// The same caller as they stand now, for a reply that outlasts its request. It is no use of their session.
    pub(crate) async fn renewed(&self, app: &App) -> Result<Self, Problem> {
        Self::prove(app, self.secret.clone()).await
    }

    async fn prove(app: &App, secret: Secret) -> Result<Self, Problem> {
        let shared = app.clone();
        let found = app.blocking(move |home| {
            let Some(proof) = secret.proof(home, &shared)? else { return Ok::<_, Error>(None) };
            let directory = home.directory()?;
            let user = directory.active(proof.user()).ok().cloned().map(Arc::new);
            Ok(user.map(|user| Self { directory, user, proof, secret }))
        });
        found.await?.ok_or_else(unauthenticated)
    }

    /// Canonical, as it stands in events.
    pub(crate) fn name(&self) -> &str {
        &self.user.name
    }

    /// It can submit, supply, correct and stop, but decide nothing.
    pub(crate) fn actor(&self) -> Actor {
        Actor::LoggedIn(self.user.name.clone())
    }

    pub(crate) fn directory(&self) -> &Directory {
        &self.directory
    }

    pub(crate) fn is_read_only(&self) -> bool {
        matches!(&self.proof, Proof::Token(issued) if issued.token.read_only)
    }

    pub(crate) fn check_may_write(&self) -> Result<(), Problem> {
        if self.is_read_only() {
            return Err(Problem::new(StatusCode::FORBIDDEN, "read_only", "this token can only read"));
        }
        Ok(())
    }

    /// Opens their key for one request. It is wiped when the actor is dropped.
    pub(crate) async fn signer(&self, app: &App, passphrase: &str) -> Result<Actor, Problem> {
        self.check_may_write()?;
        let (home, name) = (app.home.clone(), self.user.name.clone());
        let passphrase = Zeroizing::new(passphrase.to_owned());
        app.access.signers.run(async move { home.unlock(&name, &passphrase).await }).await
    }

    /// The same, for an order that takes an administrator.
    pub(crate) async fn administrator(&self, app: &App, passphrase: &str) -> Result<Actor, Problem> {
        self.permit(Action::Administer, None)?;
        self.signer(app, passphrase).await
    }
}

impl Proof {
    fn user(&self) -> &str {
        match self {
            Self::Session { session, .. } => &session.user,
            Self::Token(issued) => &issued.user,
        }
    }
}

impl Secret {
    fn proof(&self, home: &Countersign, app: &App) -> Result<Option<Proof>, Error> {
        match self {
            Self::Cookie(cookie) => {
                let csrf = home.digest_of("csrf", cookie);
                Ok(home.session(cookie, app.access.lifetime)?.map(|session| Proof::Session { session, csrf }))
            }
            Self::Bearer(token) => {
                let Some(issued) = home.token(token)? else { return Ok(None) };
                Ok(is_still_vouched_for(home, app, &issued.user)?.then_some(Proof::Token(issued)))
            }
        }
    }
}

/// We hear that someone has left their groups only when they sign on, so their tokens cannot outlast that long.
fn is_still_vouched_for(home: &Countersign, app: &App, name: &str) -> Result<bool, Error> {
    if home.directory()?.user(name).is_some_and(|user| user.identity.is_none()) {
        return Ok(true);
    }
    let last = home.last_vouched(name)?.zip(app.access.sign_on.as_ref());
    Ok(last.is_some_and(|(last, relier)| Timestamp::now().duration_since(last) < relier.token_life()))
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret")
    }
}

/// The guard has proved them. On an open route there is nobody.
impl<S: Send + Sync> FromRequestParts<S> for Caller {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        parts.extensions.get().cloned().ok_or_else(unauthenticated)
    }
}

fn bearer(value: &[u8]) -> Option<&str> {
    let (scheme, token) = str::from_utf8(value).ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(token.trim())
}

fn unauthenticated() -> Problem {
    let detail = "log in, or give a token that is in force as `Authorization: Bearer TOKEN`";
    Problem::new(StatusCode::UNAUTHORIZED, "unauthenticated", detail)
}
