//! A server that is killed, stopped, overloaded, or left alone with its timers.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, RwLock, mpsc};
use std::thread::{self, sleep};
use std::time::Duration;

use reqwest::Method;
use reqwest::blocking::multipart::Form;
use serde_json::{Value as Json, json};

use super::site::{Client, PAY, Reply, Site};
use crate::desk::{Desk, text};
use crate::staff::{pay, payments};
use crate::stand_in::StandIn;

const OFFICER: [&str; 2] = ["--role", "officer"];
pub(super) const JUDGE: &str = "[server.packs.judge]\nmodels = ['anthropic']\n";

/// Gives the desk a pack that reads a file, and then asks the model.
pub(super) fn judging(model: &StandIn) -> Desk {
    let desk = Desk::with_model(model);
    desk.write("judge/prompt.md", "Say whether the claim is plausible.");
    desk.write(
        "judge/cases/plain.yaml",
        "today: 2026-03-31\ninputs: {claim: a taxi}\nexpect: {status: completed, gates: []}\n",
    );
    desk.write(
        "judge/pack.yaml",
        "
name: judge
version: '1'
title: Judge
roles: [officer]
inputs: {claim: {type: text}}
steps:
  count: {tool: register.reserve, with: {register: \"'claims'\", key: inputs.claim, amount: 1, limit: 9}}
  review: {agent: {prompt: prompt.md, answer: {plausible: boolean}}, with: {claim: inputs.claim}, after: [count]}
outputs: {plausible: review.plausible}
",
    );
    desk
}

pub(super) fn claim(client: &Client, claim: &str, wait: u32) -> Reply {
    client.upload(&format!("runs?wait={wait}"), &[("pack", "judge"), ("set", &format!("claim={claim}"))], &[])
}

#[track_caller]
pub(super) fn until<T>(mut found: impl FnMut() -> Option<T>) -> T {
    let looks = (0..2_400).inspect(|_| sleep(Duration::from_millis(50)));
    looks.into_iter().find_map(|_| found()).unwrap()
}

#[track_caller]
fn once_it_is(client: &Client, run: &Json, status: &str) -> Json {
    until(|| {
        Some(client.get(&format!("runs/{}", text(&run["run"]))).ok()).filter(|run| run["status"] == status)
    })
}

/// A model that says when it is asked, and answers when it is told to or the sender is dropped.
fn held_model() -> (StandIn, mpsc::Receiver<()>, mpsc::Sender<()>) {
    let ((ask, asked), (release, released)) = (mpsc::channel(), mpsc::channel());
    let model = StandIn::answering(move |_| {
        _ = ask.send(());
        _ = released.recv();
        json!({"plausible": true})
    });
    (model, asked, release)
}

pub(super) fn terminate(site: &Site) {
    assert!(Command::new("kill").args(["-TERM", &site.server.id().to_string()]).status().unwrap().success());
}

#[test]
fn no_accepted_submission_is_lost_or_doubled_by_a_kill() {
    let mut site = Site::start(payments("", &[]), PAY);
    let (ann, accepted) = (RwLock::new(site.hire("ann", &OFFICER)), Mutex::new(BTreeSet::new()));
    let count = AtomicUsize::new(0);
    let submit = |amount: u32| {
        let form = Form::new().text("pack", "pay").text("set", format!("amount={amount}"));
        let request = ann.read().unwrap().request(Method::POST, "runs").header("idempotency-key", amount);
        let run: Json = request.multipart(form).send().ok()?.error_for_status().unwrap().json().ok()?;
        Some(text(&run["run"]).to_owned())
    };
    thread::scope(|scope| {
        for client in 0..12 {
            let (submit, accepted, count) = (&submit, &accepted, &count);
            scope.spawn(move || {
                for serial in 1..=8 {
                    let run = until(|| submit(client * 100 + serial));
                    accepted.lock().unwrap().insert(run);
                    count.fetch_add(1, Ordering::Relaxed);
                }
            });
        }
        until(|| (count.load(Ordering::Relaxed) >= 20).then_some(()));
        let mut ann = ann.write().unwrap();
        site.restart();
        *ann = ann.at(&site);
    });

    let runs = until(|| {
        Some(site.desk.lines(&["runs"])).filter(|runs| runs.iter().all(|run| run["status"] == "waiting"))
    });
    let stored: BTreeSet<String> = runs.iter().map(|run| text(&run["run"]).into()).collect();
    assert_eq!((stored.len(), stored), (96, accepted.into_inner().unwrap()));
    assert_eq!(site.desk.json(&["verify"])["verified"], true);
}

#[test]
fn a_full_backlog_is_refused_and_what_was_taken_is_worked_after_a_kill() {
    let (model, asked, release) = held_model();
    let mut site =
        Site::start(judging(&model), &format!("{JUDGE}[server.queue]\nconcurrency = 1\nbacklog = 1"));
    let ann = site.hire("ann", &OFFICER);
    let working = claim(&ann, "a taxi", 0).ok();
    asked.recv().unwrap();
    let queued = claim(&ann, "a train", 0).ok();
    let refused = claim(&ann, "a yacht", 0);
    refused.refused(429, "busy");
    assert!(refused.header("retry-after").parse::<u32>().is_ok());

    site.restart();
    drop(release);
    for run in [working, queued] {
        assert_eq!(once_it_is(&ann.at(&site), &run, "completed")["outputs"]["plausible"], true);
    }
    assert_eq!(site.desk.lines(&["runs"]).len(), 2);
}

#[cfg(unix)]
#[test]
fn sigterm_finishes_what_is_under_way_keeps_a_checkpoint_and_leaves_the_queue() {
    let (model, asked, release) = held_model();
    let config = format!("{JUDGE}[server.queue]\nconcurrency = 1\n[checkpoints]\nfolder = '../kept'");
    let mut site = Site::start(judging(&model), &config);
    let ann = site.hire("ann", &OFFICER);
    claim(&ann, "a taxi", 0).ok();
    asked.recv().unwrap();
    let queued = claim(&ann, "a train", 0).ok();
    terminate(&site);
    // It returns when the server begins to drain.
    ann.get(&format!("runs/{}?wait=60", text(&queued["run"]))).ok();
    claim(&ann, "a yacht", 0).refused(429, "closing");
    drop(release);
    assert!(site.server.wait().unwrap().success(), "{}", site.log());

    let statuses: Vec<Json> =
        site.desk.lines(&["runs"]).into_iter().map(|mut run| run["status"].take()).collect();
    assert_eq!(statuses, ["completed", "running"]);
    let verdict = site.desk.json(&["verify"]);
    assert_eq!(verdict["anchor"]["events"], verdict["events"]);
    site.restart();
    once_it_is(&ann.at(&site), &queued, "completed");
    assert_eq!(model.questions().len(), 2);
}

#[test]
fn a_gate_escalates_into_another_inbox_and_expires_with_nobody_present() {
    let desk = payments("escalate: {after: 1s, to: director}", &[]);
    desk.write(
        "short/pack.yaml",
        fs::read_to_string(desk.path("pay/pack.yaml"))
            .unwrap()
            .replace("escalate: {after: 1s, to: director}", "expire_after: 1s"),
    );
    let (escalating, expiring) = (pay(&desk, "5"), desk.json(&["run", "short", "--set", "amount=6"]));
    let site = Site::start(desk, PAY);
    let director = site.hire("dee", &["--role", "director"]);
    once_it_is(&director, &expiring, "completed");
    let inbox = until(|| Some(director.get("inbox").ok()).filter(|inbox| inbox["items"] != json!([])));
    assert_eq!(inbox["items"][0]["gates"][0]["id"], escalating["gates"][0]["id"]);
}

#[test]
fn a_standing_policy_approves_after_its_silence_whether_signed_before_or_after_the_gate_opened() {
    let site = Site::start(payments("standing: true", &["ben", "cy"]), PAY);
    let ann = site.hire("ann", &OFFICER);
    let earlier = ann.pay("5").ok();
    let propose =
        ["standing", "propose", "pay", "approval", "--cap", "100", "--expires", "30d", "--after", "1s"];
    site.desk.by("ben", &propose).done();
    site.desk.by("cy", &["standing", "sign", "S1"]).done();
    assert_eq!(once_it_is(&ann, &earlier, "completed")["outputs"]["by"], "policy:S1");
    let (above, later) = (ann.pay("101").ok(), ann.pay("7").ok());
    once_it_is(&ann, &later, "completed");
    once_it_is(&ann, &above, "waiting");
}

#[test]
fn a_deferred_reply_is_collected_by_itself() {
    let model = StandIn::answering(|_| json!({"plausible": true}));
    let desk = judging(&model);
    desk.write("claims.csv", "claim\na taxi\n");
    let run = desk.json(&["batch", "judge", "claims.csv", "--model", "anthropic", "--defer"]);
    assert_eq!(run["status"], "waiting");
    let site = Site::start(desk, JUDGE);
    model.end_batches();
    assert_eq!(once_it_is(&site.hire("ann", &OFFICER), &run, "completed")["outputs"]["plausible"], true);
}

#[test]
fn notices_go_out_with_no_command() {
    let hook = tiny_http::Server::http("127.0.0.1:0").unwrap();
    let mut desk = payments("", &[]);
    desk.variables.push(("HOOK_SECRET", "QUFBQUFBQUFBQUFBQUFBQUFBQUFBQUFBQUFBQUFBQUE=".into()));
    let config = format!(
        "{PAY}[notify.webhook]\nurl = 'http://{}/'\nsecret_variable = 'HOOK_SECRET'",
        hook.server_addr()
    );
    let site = Site::start(desk, &config);
    let run = site.hire("ann", &OFFICER).pay("5").ok();
    let mut request = hook.recv_timeout(Duration::from_secs(120)).unwrap().unwrap();
    let body: Json = serde_json::from_reader(request.as_reader()).unwrap();
    assert_eq!(body["notices"][0]["gate"], run["gates"][0]["id"]);
}
