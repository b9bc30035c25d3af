//! OpenID Connect's code flow, as the relying party.
//!
//! The server keeps nothing of a sign-on that is under way. The browser holds a random ticket in a cookie, and the
//! state, the nonce and PKCE's verifier are keyed digests of it.

use std::error::Error as StdError;
use std::time::{Duration, Instant};
use std::{env, io, iter};

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use countersign::system::Vouched;
use countersign::{Countersign, Error, Timestamp, logins};
use jiff::SignedDuration;
use openidconnect::core::{CoreAuthenticationFlow, CoreClient, CoreGenderClaim, CoreProviderMetadata};
use openidconnect::{
    AdditionalClaims, AuthorizationCode, ClientId, ClientSecret, CsrfToken, EndpointMaybeSet, EndpointNotSet,
    EndpointSet, HttpRequest, HttpResponse, IssuerUrl, Nonce, OAuth2TokenResponse, PkceCodeChallenge,
    PkceCodeVerifier, RedirectUrl, Scope, TokenResponse, UserInfoClaims,
};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};
use subtle::ConstantTimeEq;
use tokio::sync::Mutex;

use super::settings::{Origin, SignOn, is_loopback, is_private_in_transit};

const TIMEOUT: Duration = Duration::from_secs(10);
const MAX_REPLY_BYTES: usize = 1 << 20;
/// So strangers cannot make us ask the provider more often, and its new keys are soon known.
const DISCOVERY_LIFE: Duration = Duration::from_secs(10);
const TICKET_SECONDS: i64 = 600;
const DEFAULT_TOKEN_DAYS: u32 = 7;

type Client = CoreClient<
    EndpointSet,
    EndpointNotSet,
    EndpointNotSet,
    EndpointNotSet,
    EndpointMaybeSet,
    EndpointMaybeSet,
>;

/// Each of its errors is for the operator's log.
#[derive(Debug)]
pub(crate) struct Relier {
    settings: SignOn,
    issuer: IssuerUrl,
    secret: Option<ClientSecret>,
    callback: RedirectUrl,
    http: reqwest::Client,
    discovered: Mutex<Option<(Instant, Result<CoreProviderMetadata, String>)>>,
}

#[derive(Debug, Serialize, Deserialize)]
struct OtherClaims(Map<String, Json>);

impl AdditionalClaims for OtherClaims {}

impl Relier {
    pub(super) fn new(settings: &SignOn, origin: &Origin) -> Result<Self, Error> {
        let refused = |cause: String| Error::Usage(format!("[server.sso]: {cause}"));
        let issuer =
            IssuerUrl::new(settings.issuer.clone()).ok().filter(|it| is_private_in_transit(it.url()));
        let issuer = issuer.ok_or_else(|| refused("`issuer` must be an https address".into()))?;
        let read = |name: &String| env::var(name).map_err(|_| refused(format!("{name} is not set")));
        let secret = settings.secret_variable.as_ref().map(read).transpose()?.map(ClientSecret::new);
        let callback = RedirectUrl::new(format!("{origin}/api/v1/oidc/callback"));
        let mut http =
            reqwest::Client::builder().timeout(TIMEOUT).redirect(reqwest::redirect::Policy::none());
        if issuer.url().host_str().is_some_and(is_loopback) {
            http = http.no_proxy();
        }
        Ok(Self {
            settings: settings.clone(),
            issuer,
            secret,
            callback: callback.map_err(explain).map_err(refused)?,
            http: http.build().map_err(explain).map_err(refused)?,
            discovered: Mutex::default(),
        })
    }

    pub(crate) fn issuer(&self) -> &str {
        &self.settings.issuer
    }

    pub(super) fn token_life(&self) -> SignedDuration {
        SignedDuration::from_hours(
            24 * i64::from(self.settings.token_days.map_or(DEFAULT_TOKEN_DAYS, Into::into)),
        )
    }

    /// Where to send the browser, and the ticket that it must bring back.
    pub(crate) async fn begin(&self, home: &Countersign) -> Result<(String, String), String> {
        let ticket = format!("{}.{}", Timestamp::now().as_second(), logins::new_secret().map_err(explain)?);
        let (state, nonce, verifier) = derive(home, &ticket);
        let scopes = self.settings.scopes.clone().unwrap_or_else(|| vec!["profile".into(), "email".into()]);
        let client = self.client().await?;
        let (url, ..) = client
            .authorize_url(CoreAuthenticationFlow::AuthorizationCode, move || state, move || nonce)
            .add_scopes(scopes.into_iter().filter(|scope| scope != "openid").map(Scope::new))
            .set_pkce_challenge(PkceCodeChallenge::from_code_verifier_sha256(&verifier))
            .url();
        Ok((url.into(), ticket))
    }

    /// What the provider says of whoever came back with this code.
    pub(crate) async fn finish(
        &self,
        home: &Countersign,
        ticket: &str,
        state: &str,
        code: String,
    ) -> Result<Vouched, String> {
        let (expected, nonce, verifier) = derive(home, ticket);
        if !bool::from(expected.secret().as_bytes().ct_eq(state.as_bytes())) || !is_recent(ticket) {
            return Err("it was not begun in this browser within the last ten minutes".into());
        }
        let (client, http) = (self.client().await?, |request| fetch(self.http.clone(), request));
        let exchange = client.exchange_code(AuthorizationCode::new(code)).map_err(explain)?;
        let tokens = exchange.set_pkce_verifier(verifier).request_async(&http).await.map_err(explain)?;
        let id_token = tokens.id_token().ok_or("the provider gave no ID token")?;
        let subject =
            id_token.claims(&client.id_token_verifier(), &nonce).map_err(explain)?.subject().clone();
        let mut sources = vec![payload_of(&id_token.to_string()).ok_or("the ID token is not JSON")?];

        // OpenID Connect Core 5.4 has providers give claims there, and many put them in the ID token too.
        let (names, groups) = (self.name_claim(), self.groups_claim());
        if [names, groups].iter().any(|name| claim(&sources, name).is_none())
            && let Ok(request) = client.user_info(tokens.access_token().clone(), Some(subject.clone()))
        {
            let more: UserInfoClaims<OtherClaims, CoreGenderClaim> =
                request.request_async(&http).await.map_err(explain)?;
            sources.push(serde_json::to_value(more).map_err(explain)?);
        }
        let name = [names, "email"].iter().find_map(|name| claim(&sources, name)?.as_str());
        let groups = match claim(&sources, groups) {
            Some(Json::Array(groups)) => groups.iter().collect(),
            one => Vec::from_iter(one),
        };
        Ok(Vouched {
            issuer: self.issuer().into(),
            printed_name: name.unwrap_or(&subject).into(),
            subject: subject.into(),
            groups: groups.into_iter().filter_map(Json::as_str).map(String::from).collect(),
        })
    }

    fn name_claim(&self) -> &str {
        self.settings.name_claim.as_deref().unwrap_or("preferred_username")
    }

    fn groups_claim(&self) -> &str {
        self.settings.groups_claim.as_deref().unwrap_or("groups")
    }

    async fn client(&self) -> Result<Client, String> {
        let mut discovered = self.discovered.lock().await;
        let (at, metadata) = match discovered.take().filter(|(at, _)| at.elapsed() < DISCOVERY_LIFE) {
            Some(recent) => recent,
            None => {
                let http = |request| fetch(self.http.clone(), request);
                let metadata = CoreProviderMetadata::discover_async(self.issuer.clone(), &http).await;
                (Instant::now(), metadata.map_err(explain))
            }
        };
        *discovered = Some((at, metadata.clone()));
        let id = ClientId::new(self.settings.client_id.clone());
        let client = CoreClient::from_provider_metadata(metadata?, id, self.secret.clone());
        Ok(client.set_redirect_uri(self.callback.clone()))
    }
}

fn derive(home: &Countersign, ticket: &str) -> (CsrfToken, Nonce, PkceCodeVerifier) {
    let part = |purpose| home.digest_of(purpose, ticket).to_string();
    (
        CsrfToken::new(part("sso state")),
        Nonce::new(part("sso nonce")),
        PkceCodeVerifier::new(part("sso verifier")),
    )
}

fn is_recent(ticket: &str) -> bool {
    let begun = ticket.split_once('.').and_then(|(second, _)| second.parse::<i64>().ok());
    begun.is_some_and(|begun| Timestamp::now().as_second().saturating_sub(begun) < TICKET_SECONDS)
}

/// The library's own type drops the claims that it does not know.
fn payload_of(verified: &str) -> Option<Json> {
    serde_json::from_slice(&BASE64_URL_SAFE_NO_PAD.decode(verified.split('.').nth(1)?).ok()?).ok()
}

/// A name that starts with a slash is a JSON pointer.
fn claim<'c>(sources: &'c [Json], name: &str) -> Option<&'c Json> {
    sources
        .iter()
        .find_map(|claims| if name.starts_with('/') { claims.pointer(name) } else { claims.get(name) })
}

async fn fetch(client: reqwest::Client, request: HttpRequest) -> io::Result<HttpResponse> {
    let request = reqwest::Request::try_from(request).map_err(io::Error::other)?;
    if !is_private_in_transit(request.url()) {
        return Err(io::Error::other(format!("{} is not an https address", request.url())));
    }
    let mut reply = client.execute(request).await.map_err(io::Error::other)?;
    let mut whole = HttpResponse::default();
    (*whole.status_mut(), *whole.headers_mut()) = (reply.status(), reply.headers().clone());
    while let Some(chunk) = reply.chunk().await.map_err(io::Error::other)? {
        whole.body_mut().extend(chunk);
        if whole.body().len() > MAX_REPLY_BYTES {
            return Err(io::Error::other("the reply is longer than 1 MiB"));
        }
    }
    Ok(whole)
}

fn explain(error: impl StdError) -> String {
    let causes = iter::successors(error.source(), |&cause| cause.source()).map(ToString::to_string);
    iter::once(error.to_string()).chain(causes).collect::<Vec<_>>().join(": ")
}
