//! Times the pages of a server whose home is full, one request after another.

use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result};
use countersign::{Filter, Request, RunId, Setup, Table};
use serde_json::{Value as Json, json};

use super::percentile;
use super::site::{Site, client};
use crate::procurement::make_up;

const PACKS: [&str; 4] = ["credit", "contract", "procurement", "regulatory"];
const TEAMS: [&str; 4] = ["north", "south", "east", "west"];
/// Its runs are the oldest, so its lists pass over all the others.
const SMALL_TEAM: (&str, u32) = ("island", 10);
const ROWS_IN_A_BATCH: u32 = 2_500;
const TARGET_MS: f64 = 50.0;

struct Page<'t> {
    name: String,
    token: &'t str,
    /// They are asked for in turn.
    paths: Vec<String>,
}

pub(super) async fn run(site: &Site, runs: u32, requests: u32) -> Result<ExitCode> {
    if site.home.runs(None)?.is_empty() {
        fill(site, runs).await?;
    }
    let approver = ["manager", "budget_owner", "director"];
    let (large, small) = (Some("north"), Some(SMALL_TEAM.0));
    let readers = [
        ("approver in a large team", site.token("north manager", &approver, large).await?),
        ("approver in a small team", site.token("island manager", &approver, small).await?),
        ("role with no gates", site.token("north controller", &["controller"], large).await?),
        ("team with no runs", site.token("new manager", &approver, Some("new")).await?),
        ("requester", site.token("user 7", &[], large).await?),
        ("auditor", site.token("auditor", &["auditor"], None).await?),
    ];
    let (mut pages, deep) = (Vec::new(), deep_page(site, runs)?);
    for (reader, token) in &readers {
        let routes = [("inbox", ""), ("runs", ""), ("runs", deep.as_str()), ("stats", "")];
        pages.extend(routes.map(|(route, query)| {
            let name = format!("{route}{}: {reader}", if query.is_empty() { "" } else { ", deep" });
            Page { name, token, paths: vec![format!("{route}{query}")] }
        }));
    }
    let [.., (_, auditor)] = &readers;
    for pack in PACKS {
        let ids = some_runs(site, pack, requests)?;
        pages.extend([("run", ""), ("review", "/review")].map(|(name, ending)| Page {
            name: format!("{name}: {pack}"),
            token: auditor,
            paths: ids.iter().map(|id| format!("runs/{id}{ending}")).collect(),
        }));
    }

    let (server, http, mut slow) = (site.serve()?, client()?, 0);
    for Page { name, token, paths } in pages {
        let (mut times, mut body) = (Vec::new(), Vec::new());
        for path in paths.iter().cycle().take(requests as usize) {
            let began = Instant::now();
            let reply = http.get(format!("{}/api/v1/{path}", server.url)).bearer_auth(token).send().await?;
            body = reply.error_for_status()?.bytes().await?.into();
            times.push(began.elapsed());
        }
        let first_ms = percentile(times.get(..1).unwrap_or_default(), 100);
        times.sort();
        let (reply, p95_ms) = (serde_json::from_slice::<Json>(&body)?, percentile(&times, 95));
        let items = reply.get("runs").cloned().or_else(|| Some(reply.get("items")?.as_array()?.len().into()));
        slow += usize::from(p95_ms > Some(TARGET_MS));
        let line = json!({
            "page": name, "first_ms": first_ms, "p50_ms": percentile(&times, 50), "p95_ms": p95_ms,
            "items": items, "bytes": body.len(),
        });
        println!("{line}");
    }
    println!("{}", json!({"runs": site.home.runs(None)?.len(), "pages_over_50_ms": slow}));
    Ok(if slow == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Through the library, which stores just what a server would.
async fn fill(site: &Site, runs: u32) -> Result<()> {
    let (setup, home) = (Setup::default(), &site.home);
    for pack in PACKS {
        let pack = setup.load_pack(pack)?;
        let roles: Vec<&str> = pack.roles.iter().map(String::as_str).collect();
        let by = site.hire(&format!("{} preparer", pack.id.name), &roles, None).await?;
        home.run_samples(pack, by, &site.folder.join("reports")).await?;
    }
    let (pack, data, mut random) =
        (setup.load_pack("procurement")?, site.stock()?, fastrand::Rng::with_seed(9));
    let size = ROWS_IN_A_BATCH.min(runs / 4);
    let sizes = (0..runs).step_by(size as usize).map(|done| size.min(runs - done));
    for (team, rows) in std::iter::once(SMALL_TEAM).chain(TEAMS.into_iter().cycle().zip(sizes)) {
        let buyer = site.hire(&format!("{team} buyer"), &["buyer"], Some(team)).await?;
        let table = Table { path: site.folder.join("requests.csv"), ..Table::default() };
        make_up(&table.path, rows, &mut random)?;
        let request = Request {
            data: Some(data.clone()),
            team: Some(team.into()),
            ..Request::new(pack.clone(), buyer)
        };
        let mut working = home.rows(request, &table).await?.work(home.clone(), |_, _, _| ());
        while let Some((_, stored)) = working.next().await {
            stored?;
        }
    }
    Ok(())
}

/// The query for a page that lies nine tenths of the way down.
fn deep_page(site: &Site, runs: u32) -> Result<String> {
    let mut filter = Filter { limit: 10, ..Filter::default() };
    for _ in 0..runs * 9 / 100 {
        filter.after = site.home.list(&filter, |_| true)?.next;
    }
    Ok(format!("?after={}", filter.after.context("the home has fewer runs than --runs")?))
}

/// Drawn from the whole home, so that no cache holds them.
fn some_runs(site: &Site, pack: &str, count: u32) -> Result<Vec<RunId>> {
    let runs = site.home.runs(None)?.into_iter().filter(|run| run.pack == pack).map(|run| run.run);
    Ok(fastrand::Rng::with_seed(9).choose_multiple(runs, count as usize))
}
