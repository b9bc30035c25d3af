//! The real server on a desk's home, and clients of it.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::time::Duration;

use reqwest::Method;
use reqwest::blocking::multipart::{Form, Part};
use reqwest::blocking::{ClientBuilder, RequestBuilder};
use reqwest::header::HeaderMap;
use serde_json::{Value as Json, json};

use crate::desk::{Desk, text};
use crate::staff::passphrase;

/// It offers the pack of [`payments`](crate::staff::payments).
pub(crate) const PAY: &str = "[server.packs.pay]\n";

/// The server is killed when it is dropped.
pub(crate) struct Site {
    pub desk: Desk,
    pub url: String,
    pub server: Child,
    variables: Variables,
}

type Variables = &'static [(&'static str, &'static str)];

#[derive(Clone)]
pub(crate) struct Client {
    http: reqwest::blocking::Client,
    url: String,
    /// What proves who they are.
    pub headers: HeaderMap,
}

#[derive(Debug)]
pub(crate) struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
}

impl Site {
    /// `config` becomes the home's `config.toml`. Users can be registered at the desk before or after. A pack that it
    /// lists is first released from the desk's folder of that name, if there is one.
    pub(crate) fn start(desk: Desk, config: &str) -> Self {
        Self::with_variables(desk, config, &[])
    }

    pub(crate) fn with_variables(desk: Desk, config: &str, variables: Variables) -> Self {
        desk.write("home/config.toml", config);
        let listed = config.lines().filter_map(|line| line.strip_prefix("[server.packs.")?.strip_suffix(']'));
        let is_live = |name: &str| desk.call(&["release", "status", name]).code == Some(0);
        let own = listed.filter(|name| desk.path(name).join("pack.yaml").exists() && !is_live(name));
        own.for_each(|name| desk.release_first(name));
        let (server, url) = serve(&desk, variables);
        Self { desk, url, server, variables }
    }

    /// After a SIGKILL, and on another port: see [`Client::at`].
    pub(crate) fn restart(&mut self) {
        self.kill();
        (self.server, self.url) = serve(&self.desk, self.variables);
    }

    /// What the server has written to standard error since it started.
    pub(crate) fn log(&self) -> String {
        fs::read_to_string(self.desk.path("server.log")).unwrap()
    }

    pub(crate) fn nobody(&self) -> Client {
        Client::new(&self.url, http().tls_certs_only([]))
    }

    /// Registers a user with these options of `user add`, and gives them a token.
    pub(crate) fn hire(&self, name: &str, options: &[&str]) -> Client {
        self.desk.register(name, options);
        self.token(name, &[])
    }

    /// With these options of `token add`.
    pub(crate) fn token(&self, name: &str, options: &[&str]) -> Client {
        let issued = self.desk.by(name, &[&["token", "add", "tests"], options].concat()).done();
        self.nobody().bearing(text(&issued["token"]))
    }

    pub(crate) fn log_in(&self, name: &str) -> Client {
        let nobody = self.nobody();
        nobody.in_session(&nobody.post("session", json!({"name": name, "passphrase": passphrase(name)})))
    }

    fn kill(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        self.kill();
    }
}

fn serve(desk: &Desk, variables: Variables) -> (Child, String) {
    let mut command = desk.command(&["serve", "--listen", "127.0.0.1:0", "--json"]);
    command.envs(variables.iter().copied());
    command.stdout(Stdio::piped()).stderr(File::create(desk.path("server.log")).unwrap());
    let (mut server, mut line) = (command.spawn().unwrap(), String::new());
    BufReader::new(server.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    assert!(!line.is_empty(), "{}", fs::read_to_string(desk.path("server.log")).unwrap());
    (server, text(&serde_json::from_str::<Json>(&line).unwrap()["local"]).into())
}

pub(crate) fn http() -> ClientBuilder {
    let builder = reqwest::blocking::Client::builder().no_proxy().timeout(Duration::from_secs(120));
    builder.redirect(reqwest::redirect::Policy::none())
}

impl Client {
    pub(crate) fn new(url: &str, http: ClientBuilder) -> Self {
        Self { http: http.build().unwrap(), url: url.into(), headers: HeaderMap::new() }
    }

    /// The same person, after a restart.
    pub(crate) fn at(&self, site: &Site) -> Self {
        Self { url: site.url.clone(), ..self.clone() }
    }

    pub(crate) fn with(&self, header: &'static str, value: &str) -> Self {
        let mut client = self.clone();
        client.headers.insert(header, value.parse().unwrap());
        client
    }

    pub(crate) fn bearing(&self, token: &str) -> Self {
        self.with("authorization", &format!("Bearer {token}"))
    }

    /// In the session that this reply opened.
    #[track_caller]
    pub(crate) fn in_session(&self, opened: &Reply) -> Self {
        let csrf = opened.ok()["csrf"].clone();
        let cookie = opened.header("set-cookie").split(';').next().unwrap();
        self.with("cookie", cookie).with("x-csrf-token", text(&csrf))
    }

    /// A path is under `/api/v1/`, unless it starts with a slash.
    pub(crate) fn request(&self, method: Method, path: &str) -> RequestBuilder {
        let prefix = if path.starts_with('/') { "" } else { "/api/v1/" };
        self.http.request(method, format!("{}{prefix}{path}", self.url)).headers(self.headers.clone())
    }

    pub(crate) fn get(&self, path: &str) -> Reply {
        send(self.request(Method::GET, path))
    }

    pub(crate) fn post(&self, path: &str, body: Json) -> Reply {
        send(self.request(Method::POST, path).json(&body))
    }

    pub(crate) fn patch(&self, path: &str, body: Json) -> Reply {
        send(self.request(Method::PATCH, path).json(&body))
    }

    pub(crate) fn delete(&self, path: &str) -> Reply {
        send(self.request(Method::DELETE, path))
    }

    /// Posts a form of texts, and of files as part, file name and content.
    pub(crate) fn upload(&self, path: &str, texts: &[(&str, &str)], files: &[(&str, &str, &[u8])]) -> Reply {
        let form = texts
            .iter()
            .fold(Form::new(), |form, &(name, value)| form.text(name.to_owned(), value.to_owned()));
        let form = files.iter().fold(form, |form, &(part, name, content)| {
            form.part(part.to_owned(), Part::bytes(content.to_vec()).file_name(name.to_owned()))
        });
        send(self.request(Method::POST, path).multipart(form))
    }

    /// The ids of the runs in a list.
    pub(crate) fn listed(&self, path: &str) -> Vec<Json> {
        self.get(path).ok()["items"].as_array().unwrap().iter().map(|row| row["run"].clone()).collect()
    }

    /// Submits a payment, and waits until it is at its gate.
    pub(crate) fn pay(&self, amount: &str) -> Reply {
        self.upload("runs?wait=60", &[("pack", "pay"), ("set", &format!("amount={amount}"))], &[])
    }

    /// Approves the run's first open gate, with the passphrase of `name`.
    pub(crate) fn approve(&self, name: &str, run: &Json) -> Reply {
        let decision = json!({"decision": "approve", "passphrase": passphrase(name)});
        self.post(&format!("gates/{}/decision", text(&run["gates"][0]["id"])), decision)
    }
}

/// The body of an event stream is left unread, since it has no end.
pub(crate) fn send(request: RequestBuilder) -> Reply {
    let response = request.send().unwrap();
    let mut reply =
        Reply { status: response.status().into(), headers: response.headers().clone(), body: Vec::new() };
    if !reply.header("content-type").starts_with("text/event-stream") {
        reply.body = response.bytes().unwrap().into();
    }
    reply
}

impl Reply {
    /// Empty if it is absent.
    pub(crate) fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    pub(crate) fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into()
    }

    /// Null if it is not JSON.
    pub(crate) fn json(&self) -> Json {
        serde_json::from_slice(&self.body).unwrap_or_default()
    }

    /// The JSON of a request that must succeed.
    #[track_caller]
    pub(crate) fn ok(&self) -> Json {
        assert!((200..300).contains(&self.status), "{}: {}", self.status, self.text());
        self.json()
    }

    /// Gives the problem's detail.
    #[track_caller]
    pub(crate) fn refused(&self, status: u16, code: &str) -> String {
        assert_eq!((self.status, self.json()["code"].as_str()), (status, Some(code)), "{}", self.text());
        text(&self.json()["detail"]).into()
    }
}
