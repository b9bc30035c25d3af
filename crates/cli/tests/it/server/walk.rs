//! Every operation of the OpenAPI document, tried by those who must not get through and by one who must.
//!
//! An operation that is in neither list here is held to the strictest rule, so a new route with no check fails.

use reqwest::Method;
use reqwest::blocking::multipart::{Form, Part};
use serde_json::{Value as Json, json};

use super::site::{Client, Reply, Site, send};
use crate::desk::{Desk, text};
use crate::staff::{ADMIN, passphrase};

/// They answer with no session or token.
const OPEN: [&str; 11] = [
    "GET /healthz",
    "GET /api/v1/login",
    "POST /api/v1/session",
    "POST /api/v1/setup/check",
    "POST /api/v1/setup",
    "POST /api/v1/invitation/check",
    "POST /api/v1/invitation",
    "GET /api/v1/oidc/start",
    "GET /api/v1/oidc/callback",
    "GET /api/v1/chat/{platform}",
    "POST /api/v1/chat/{platform}",
];

/// Any user may call them, and gets only what is theirs.
const FOR_ANY_USER: [&str; 12] = [
    "GET /api/v1/session",
    "DELETE /api/v1/session",
    "POST /api/v1/session/passphrase",
    "GET /api/v1/tokens",
    "POST /api/v1/tokens",
    "GET /api/v1/packs",
    "GET /api/v1/packs/{pack}",
    "GET /api/v1/releases",
    "GET /api/v1/runs",
    "GET /api/v1/inbox",
    "GET /api/v1/stats",
    "GET /api/v1/events",
];

const PACK: &str = "\
name: claim
version: '1'
title: Claim
roles: [officer, director]
release: {signed_by: [director]}
inputs: {amount: number, note: {type: file, optional: true}, cap: {type: number, optional: true}}
waivers: {role: officer, checks: [within]}
reports: [reports/form.html]
steps:
  ask: {when: inputs.cap IS NULL, gate: {kind: supply, role: officer, reason: Give the cap, supplies: [cap]}}
  tests: {rules: rules.yaml, with: {amount: inputs.amount, cap: inputs.cap}}
  approval: {after: [tests], gate: {kind: decide, role: officer, reason: Pay}, with: {amount: inputs.amount}}
outputs: {amount: inputs.amount}
";

const RULES: &str = "\
version: '1'
rules:
  - {id: within, title: Within the cap, require: amount <= cap, mandatory: true, severity: high, basis: Policy, reason: Over}
";

const NOTE: &[u8] = b"item,amount\npaper,987654\n";
const NO_SUCH_RUN: &str = "0123456789abcdef";

struct Operation {
    method: Method,
    path: String,
    described: Json,
}

/// What a request is about.
#[derive(Clone)]
struct Target {
    run: String,
    gate: String,
    token: String,
}

struct Walk {
    site: Site,
    document: Json,
    submitter: Client,
}

impl Operation {
    fn name(&self) -> String {
        format!("{} {}", self.method, self.path)
    }

    fn is_on_a_run(&self) -> bool {
        self.path.contains("{run}") || self.path.contains("{gate}")
    }

    fn is_on_versions(&self) -> bool {
        self.path.contains("{pack}/")
    }

    fn form(&self) -> &Json {
        &self.described["requestBody"]["content"]["multipart/form-data"]["schema"]
    }

    fn submits(&self) -> bool {
        !self.form().is_null() && !self.is_on_a_run()
    }
}

impl Walk {
    fn start() -> Self {
        let desk = Desk::new();
        desk.write("claim/pack.yaml", PACK);
        desk.write("claim/rules.yaml", RULES);
        desk.write("claim/cases/asks.yaml", crate::staff::waits_at("approval", "amount: 1, cap: 2"));
        desk.write("claim/reports/form.html", "<p>A claim</p>");
        let site = Site::start(desk, "[server.packs.claim]\n");
        let submitter = site.hire("sue", &["--role", "officer", "--team", "north"]);
        Self { document: site.nobody().get("/openapi.json").ok(), site, submitter }
    }

    fn operations(&self) -> Vec<Operation> {
        let paths = self.document["paths"].as_object().unwrap().iter();
        let operations = paths.flat_map(|(path, item)| {
            item.as_object().unwrap().iter().map(|(method, described)| Operation {
                method: method.to_uppercase().parse().unwrap(),
                path: path.clone(),
                described: described.clone(),
            })
        });
        operations.collect()
    }

    fn closed_operations(&self) -> impl Iterator<Item = Operation> {
        self.operations().into_iter().filter(|operation| !OPEN.contains(&operation.name().as_str()))
    }

    /// A new run of the team `north`, at its supply gate or at its decision.
    fn target(&self, to_supply: bool) -> Target {
        let texts = [("pack", "claim"), ("set", "amount=987654"), ("set", "cap=1")];
        let texts = if to_supply { &texts[..2] } else { &texts };
        let run = self.submitter.upload("runs?wait=60", texts, &[("file", "note.csv", NOTE)]).ok();
        let gate =
            run["gates"].as_array().unwrap().iter().find(|gate| (gate["kind"] == "supply") == to_supply);
        let token = text(&self.submitter.get("tokens").ok()["items"][0]["id"]).into();
        Target { run: text(&run["run"]).into(), gate: text(&gate.unwrap()["id"]).into(), token }
    }

    /// A well-formed request, so that only who sends it can be the cause of a refusal.
    fn call(&self, operation: &Operation, (name, client): (&str, &Client), target: &Target) -> Reply {
        let (mut path, mut query) = (operation.path.clone(), Vec::new());
        for parameter in operation.described["parameters"].as_array().into_iter().flatten() {
            let key = text(&parameter["name"]);
            let value = self.sample(key, &parameter["schema"], name, target);
            let value = value.as_str().map_or_else(|| value.to_string(), String::from);
            if parameter["in"] == "path" {
                path = path.replace(&format!("{{{key}}}"), &value);
            } else if parameter["required"] == true {
                query.push((key, value));
            }
        }
        let request = client.request(operation.method.clone(), &path).query(&query);
        let body = &operation.described["requestBody"]["content"]["application/json"]["schema"];
        send(match (body.is_null(), operation.form().is_null()) {
            (false, _) => request.json(&self.sample("", body, name, target)),
            (_, false) => request.multipart(form_for(operation)),
            _ => request,
        })
    }

    /// A value that fits the schema, with its required fields only.
    fn sample(&self, field: &str, schema: &Json, user: &str, target: &Target) -> Json {
        let part = |field, schema| self.sample(field, schema, user, target);
        match field {
            "run" => return json!(target.run),
            "gate" => return json!(target.gate),
            "token" => return json!(target.token),
            "passphrase" | "new_passphrase" => return json!(passphrase(user)),
            "digest" | "file" | "evidence" | "seen" | "to" => return json!(countersign::Digest::of(NOTE)),
            "pack" => return json!("claim"),
            "user" => return json!("zed"),
            "name" => return json!(format!("form-{}.html", target.run)),
            "path" => return json!("amount"),
            "check" => return json!("within"),
            _ => {}
        }
        if let Some(reference) = schema["$ref"].as_str() {
            return part(field, self.document.pointer(reference.trim_start_matches('#')).unwrap());
        }
        if let Some(parts) = schema["allOf"].as_array() {
            return parts.iter().flat_map(|schema| part("", schema).as_object().unwrap().clone()).collect();
        }
        match schema["type"].as_str() {
            Some("object") => {
                let required = schema["required"].as_array().into_iter().flatten().map(text);
                required.map(|field| (field, part(field, &schema["properties"][field]))).collect()
            }
            Some("array") => json!([part("", &schema["items"])]),
            Some("integer" | "number") => json!(1),
            Some("boolean") => json!(true),
            _ => schema["enum"].get(0).cloned().unwrap_or(json!("1")),
        }
    }

    /// All that a refused request must leave as it was.
    fn state(&self) -> [Vec<Json>; 3] {
        [&["runs"][..], &["user", "list"], &["token", "list"]].map(|command| self.site.desk.lines(command))
    }
}

fn form_for(operation: &Operation) -> Form {
    if operation.path.ends_with("/workbooks") {
        return Form::new().part("workbook", Part::bytes(NOTE).file_name("note.csv"));
    }
    if !operation.submits() {
        return Form::new().text("set", "cap=2");
    }
    let form = Form::new().text("pack", "claim").text("team", "north");
    if operation.form().to_string().contains(r#""table""#) {
        form.part("table", Part::bytes(b"amount\n5\n".as_slice()).file_name("claims.csv"))
    } else {
        form.text("set", "amount=5")
    }
}

#[test]
fn nobody_gets_past_any_route_but_the_open_ones() {
    let walk = Walk::start();
    let (target, nobody) = (walk.target(false), walk.site.nobody());
    let is_open = |operation: &Operation| operation.described["security"] == json!([{}]);
    let mut open: Vec<_> = walk.operations().into_iter().filter(is_open).map(|it| it.name()).collect();
    open.sort_by_key(|name| OPEN.iter().position(|known| known == name));
    assert_eq!(open, OPEN);

    let forged = format!("cs_{}_{}", target.token, "0".repeat(64));
    let strangers =
        [nobody.clone(), nobody.bearing(&forged), nobody.with("cookie", "countersign_session=737565.0")];
    for stranger in &strangers {
        for operation in walk.operations() {
            let reply = walk.call(&operation, ("sue", stranger), &target);
            assert_eq!(
                reply.json()["code"] != "unauthenticated",
                is_open(&operation),
                "{}",
                operation.name()
            );
            assert!(!reply.text().contains(&target.run) && reply.status < 500, "{}", operation.name());
        }
        stranger.post("/mcp", json!({})).refused(401, "unauthenticated");
    }
    assert!(walk.closed_operations().count() > 35);
}

#[test]
fn the_wrong_role_and_another_team_get_nothing_and_change_nothing() {
    let walk = Walk::start();
    walk.site.desk.register("zed", &[]);
    let outsiders = [
        ("walt", walk.site.hire("walt", &["--role", "lawyer", "--team", "north"])),
        ("olga", walk.site.hire("olga", &["--role", "officer", "--team", "south"])),
        ("tess", walk.site.hire("tess", &["--role", "officer"])),
        (ADMIN, walk.site.token(ADMIN, &[])),
    ];
    let empty = outsiders[0].1.get("stats").ok();
    let (target, before) = (walk.target(false), walk.state());
    let absent = Target { run: NO_SUCH_RUN.into(), gate: format!("{NO_SUCH_RUN}-1"), ..target.clone() };
    let (for_any_user, guarded): (Vec<_>, Vec<_>) =
        walk.closed_operations().partition(|operation| FOR_ANY_USER.contains(&operation.name().as_str()));

    for (operation, (name, client)) in
        guarded.iter().flat_map(|it| outsiders.iter().map(move |who| (it, who)))
    {
        if *name == ADMIN && !operation.is_on_a_run() && !operation.submits() {
            continue;
        }
        let reply = walk.call(operation, (name, client), &target);
        let told = format!("{} as {name}: {}", operation.name(), reply.text());
        if operation.is_on_a_run() {
            let if_absent =
                walk.call(operation, (name, client), &absent).text().replace(NO_SUCH_RUN, &target.run);
            assert!(
                reply.status == 404 && reply.text() == if_absent && if_absent.contains("there is no run"),
                "{told}"
            );
        } else if operation.is_on_versions() && operation.method == Method::GET && *name != "walt" {
            // A pack's versions belong to no team.
            assert!(got_through(operation, &reply) && !reply.text().contains(&target.run), "{told}");
        } else {
            assert_eq!(reply.status, if operation.path.ends_with("{token}") { 404 } else { 403 }, "{told}");
        }
    }
    assert_eq!(walk.state(), before);

    assert_eq!(for_any_user.len(), FOR_ANY_USER.len());
    for (name, client) in &outsiders {
        for operation in &for_any_user {
            let body = walk.call(operation, (name, client), &target).text();
            let secrets = [target.run.as_str(), &target.token, "987654"];
            assert!(
                !secrets.iter().any(|secret| body.contains(secret)),
                "{} as {name}: {body}",
                operation.name()
            );
        }
        assert_eq!(client.get("stats").ok(), empty, "{name}");
    }
    assert_ne!(walk.submitter.get("stats").ok(), empty);
}

#[test]
fn an_auditor_and_a_read_only_token_read_everything_and_change_nothing() {
    let walk = Walk::start();
    walk.site.desk.register("zed", &[]);
    walk.site.desk.by(ADMIN, &["user", "set", ADMIN, "--role", "officer", "--team", "north"]).done();
    let readers = [
        ("aud", walk.site.hire("aud", &["--role", "auditor"])),
        (ADMIN, walk.site.token(ADMIN, &["--read-only"])),
    ];
    let (target, before) = (walk.target(false), walk.state());
    for operation in walk.closed_operations().filter(|it| !FOR_ANY_USER.contains(&it.name().as_str())) {
        for (name, client) in &readers {
            let reply = walk.call(&operation, (name, client), &target);
            let told = format!("{} as {name}: {}", operation.name(), reply.text());
            if operation.method == Method::GET || operation.path.ends_with("/verification") {
                assert!(got_through(&operation, &reply), "{told}");
            } else {
                assert!(
                    reply.status == 403 || (reply.status == 404 && operation.path.ends_with("{token}")),
                    "{told}"
                );
            }
        }
    }
    assert_eq!(walk.state(), before);
}

#[test]
fn the_right_person_gets_through_every_route() {
    let walk = Walk::start();
    walk.site.desk.register("zed", &[]);
    let officer = walk.site.hire("ben", &["--role", "officer", "--team", "north"]);
    let director = walk.site.hire("dora", &["--role", "director"]);
    let administrator = walk.site.token(ADMIN, &[]);
    let mut operations: Vec<_> = walk.closed_operations().collect();
    // These end what others need.
    operations.sort_by_key(|it| (it.path.ends_with("{token}"), it.path.ends_with("/revoke")));
    for operation in operations {
        let target = walk.target(operation.path.ends_with("/supply"));
        let reply = if FOR_ANY_USER.contains(&operation.name().as_str()) {
            walk.call(&operation, ("ben", &walk.site.log_in("ben")), &target)
        } else if operation.is_on_a_run() || operation.submits() {
            walk.call(&operation, ("ben", &officer), &target)
        } else if operation.is_on_versions() {
            walk.call(&operation, ("dora", &director), &target)
        } else {
            walk.call(&operation, (ADMIN, &administrator), &target)
        };
        assert!(got_through(&operation, &reply), "{}: {} {}", operation.name(), reply.status, reply.text());
    }
}

#[test]
fn a_run_of_ones_own_is_no_way_to_another_runs_file() {
    let walk = Walk::start();
    let olga = walk.site.hire("olga", &["--role", "officer", "--team", "south"]);
    let own = olga.upload("runs?wait=60", &[("pack", "claim"), ("set", "amount=5")], &[]).ok();
    let target = Target { run: text(&own["run"]).into(), ..walk.target(false) };
    let of_files: Vec<_> = walk.closed_operations().filter(|it| it.path.contains("{digest}")).collect();
    assert!(!of_files.is_empty());
    of_files.iter().for_each(|it| _ = walk.call(it, ("olga", &olga), &target).refused(404, "not_found"));
}

/// Some need what this small home lacks. They must then be refused for that, which only someone let in is told.
fn got_through(operation: &Operation, reply: &Reply) -> bool {
    let lacking = [
        "{page}",
        "{grid}",
        "{number}",
        "{key}",
        "{proposal}",
        "/excerpt",
        "/sso/trust",
        "/session/passphrase",
    ];
    let may_lack =
        operation.method == Method::PATCH || lacking.iter().any(|part| operation.path.contains(part));
    // `releases::api` gives these a candidate.
    let on_candidates = ["/candidate/", "/canary/", "/rollback", "/pin", "/difference", "/workbooks"];
    let lacks_a_candidate = on_candidates.iter().any(|part| operation.path.contains(part));
    (200..300).contains(&reply.status)
        || (lacks_a_candidate
            && [404, 409, 422].contains(&reply.status)
            && !reply.text().contains("there is no run"))
        || (may_lack && [404, 422].contains(&reply.status) && !reply.text().contains("there is no run"))
}
