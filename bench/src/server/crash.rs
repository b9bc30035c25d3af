//! Many clients submit purchase requests, and repeat each with its key until it is answered. Half-way, the server is
//! killed and started again. What the clients were told is then held against the ledger.

use std::collections::HashMap;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use countersign::{Anchors, RunId, Status};
use reqwest::StatusCode;
use reqwest::multipart::Form;
use serde::Deserialize;
use serde_json::json;
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::sleep;

use super::percentile;
use super::site::{Site, client};

const BUYERS: usize = 8;
const MOST_TRIES: u32 = 600;
const PAUSE: Duration = Duration::from_millis(200);
/// For the backlog to shrink at all.
const PATIENCE: Duration = Duration::from_secs(120);

struct Client {
    number: usize,
    http: reqwest::Client,
    token: String,
    /// None while no server is up.
    url: watch::Receiver<Option<String>>,
}

struct Answered {
    key: String,
    run: RunId,
    /// Whether the first reply was lost although the run had been stored.
    is_repeat: bool,
    tries: u32,
    took: Duration,
}

#[derive(Deserialize)]
struct Reply {
    run: RunId,
}

pub(super) async fn run(site: &Site, clients: usize, seconds: u64) -> Result<ExitCode> {
    site.stock()?;
    let mut tokens = Vec::new();
    for number in 0..BUYERS {
        let team = format!("team {}", number / 2);
        tokens.push(site.token(&format!("buyer {number}"), &["buyer"], Some(&team)).await?);
    }
    let (server, duration) = (site.serve()?, Duration::from_secs(seconds));
    let (url, mut submitting, end) =
        (watch::Sender::new(Some(server.url.clone())), JoinSet::new(), Instant::now() + duration);
    let http = client()?;
    for (number, token) in (0..clients).zip(tokens.into_iter().cycle()) {
        submitting
            .spawn(Client { number, http: http.clone(), token, url: url.subscribe() }.submit_until(end));
    }

    sleep(duration / 2).await;
    url.send_replace(None);
    drop(server);
    let (left_running, killed) = (site.home.runs(Some(Status::Running))?.len(), Instant::now());
    let server = site.serve()?;
    let restart_ms = killed.elapsed().as_millis();
    url.send_replace(Some(server.url.clone()));
    let answered = submitting.join_all().await.into_iter().collect::<Result<Vec<_>>>()?;
    let answered: Vec<Answered> = answered.into_iter().flatten().collect();
    let (quiet, unfinished) = (Instant::now(), backlog_once_it_stands(site).await?);
    let backlog_s = quiet.elapsed().as_secs();
    drop(server);

    let (mut stored, mut failed) = (HashMap::<String, Vec<RunId>>::new(), 0);
    for summary in site.home.runs(None)? {
        let key = site.home.show(summary.run)?.run.input("id").to_text().unwrap_or_default();
        stored.entry(key).or_default().push(summary.run);
        failed += usize::from(summary.status == Status::Failed);
    }
    let lost =
        answered.iter().filter(|it| !stored.get(&it.key).is_some_and(|runs| runs.contains(&it.run))).count();
    let doubled = stored.values().filter(|runs| runs.len() > 1).count();
    let faults = site.home.verify_home(Anchors::default())?.faults;
    let mut times: Vec<Duration> = answered.iter().filter(|it| it.tries == 1).map(|it| it.took).collect();
    times.sort();
    let line = json!({
        "clients": clients, "seconds": seconds, "accepted": answered.len(), "stored": stored.len(),
        "lost": lost, "doubled": doubled, "failed": failed, "unfinished": unfinished, "faults": faults,
        "retried": answered.iter().filter(|it| it.tries > 1).count(),
        "stored_before_the_retry": answered.iter().filter(|it| it.is_repeat).count(),
        "unfinished_at_the_kill": left_running, "restart_ms": restart_ms, "backlog_s": backlog_s,
        "submit_p50_ms": percentile(&times, 50), "submit_p95_ms": percentile(&times, 95),
    });
    println!("{line}");
    let holds = lost + doubled + failed + unfinished + faults.len() == 0 && stored.len() == answered.len();
    Ok(if holds { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

async fn backlog_once_it_stands(site: &Site) -> Result<usize> {
    let (mut least, mut shrank) = (usize::MAX, Instant::now());
    while least > 0 && shrank.elapsed() < PATIENCE {
        sleep(Duration::from_secs(1)).await;
        let left = site.home.runs(Some(Status::Running))?.len();
        if left < least {
            (least, shrank) = (left, Instant::now());
        }
    }
    Ok(least)
}

impl Client {
    async fn submit_until(mut self, end: Instant) -> Result<Vec<Answered>> {
        let mut answered = Vec::new();
        while Instant::now() < end {
            answered.push(self.submit(answered.len()).await?);
        }
        Ok(answered)
    }

    async fn submit(&mut self, serial: usize) -> Result<Answered> {
        let key = format!("PR-{}-{serial}", self.number);
        let inputs = [
            format!("id={key}"),
            format!("requester=user {}", self.number),
            format!("cost_centre=centre {}", self.number % 200),
            format!("supplier=supplier {}", serial % 2_000),
            format!("amount={}.{:02}", 100 + serial, self.number % 100),
            "category=stationery".into(),
            "currency=USD".into(),
            "date=2026-06-30".into(),
        ];
        for tries in 1..=MOST_TRIES {
            let url = self.url.wait_for(Option::is_some).await?.clone().unwrap_or_default();
            let form = inputs
                .iter()
                .fold(Form::new().text("pack", "procurement"), |form, it| form.text("set", it.clone()));
            let request = self.http.post(format!("{url}/api/v1/runs")).bearer_auth(&self.token);
            let (began, request) = (Instant::now(), request.header("Idempotency-Key", &key).multipart(form));
            let exchange = async {
                let reply = request.send().await?;
                Ok::<_, reqwest::Error>((reply.status(), reply.text().await?))
            };
            match exchange.await {
                Ok((status, body)) if status.is_success() => {
                    let Reply { run } = serde_json::from_str(&body)?;
                    return Ok(Answered {
                        key,
                        run,
                        is_repeat: status == StatusCode::OK,
                        tries,
                        took: began.elapsed(),
                    });
                }
                Ok((StatusCode::TOO_MANY_REQUESTS, _)) | Err(_) => sleep(PAUSE).await,
                Ok((status, body)) => bail!("{key} was answered with {status}: {body}"),
            }
        }
        bail!("{key} had no answer in {MOST_TRIES} tries")
    }
}
