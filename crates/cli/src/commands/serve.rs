//! Serving a team over HTTP, or one assistant over standard input and output.

use std::io;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use clap::Args;
use countersign::{Countersign, Error, Setup};
use countersign_server::{Catalogue, Config, Server, Telemetry, mcp};
use serde_json::json;

use crate::Exit;
use crate::identity::local_user;
use crate::output::Output;

#[derive(Debug, Args)]
pub(crate) struct Serve {
    /// The address and port [default: 127.0.0.1:8750]
    #[arg(long, value_name = "ADDR", value_parser = address)]
    pub listen: Option<SocketAddr>,
}

#[derive(Debug, Args)]
pub(crate) struct Mcp {
    /// The folder for reports [default: reports, in the data folder]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub(super) async fn serve(
    folder: &Path,
    setup: Setup,
    config: Config,
    options: &Serve,
    output: Output,
) -> Result<Exit> {
    let telemetry = Telemetry::new(&config)?;
    crate::log::start(telemetry.layer());
    let (home, packs) = open(folder, setup, &config).await?;
    let server = bind(&home, folder, packs, config, options).await?;
    let stop = stop_signal()?;
    let url = server.url()?;
    server.notes().await?.iter().for_each(|note| output.message(note));
    output.result(&json!({ "url": url, "local": server.local_url() }), |_| format!("Listening on {url}"))?;
    server.run(stop).await?;
    home.close().await;
    Ok(Exit::Done)
}

pub(super) async fn assist(folder: &Path, setup: Setup, config: &Config, options: &Mcp) -> Result<Exit> {
    let (home, packs) = open(folder, setup, config).await?;
    let out = options.out.clone().unwrap_or_else(|| folder.join("reports"));
    mcp::serve_stdio(home.clone(), folder, packs, local_user()?, out).await?;
    home.close().await;
    Ok(Exit::Done)
}

pub(super) async fn open(
    folder: &Path,
    setup: Setup,
    config: &Config,
) -> Result<(Arc<Countersign>, Catalogue)> {
    let home = Arc::new(Countersign::open(folder, setup)?);
    let packs = Catalogue::new(home.clone(), config, folder)?;
    home.finish_erasures().await?;
    Ok((home, packs))
}

pub(super) async fn bind(
    home: &Arc<Countersign>,
    folder: &Path,
    packs: Catalogue,
    mut config: Config,
    options: &Serve,
) -> Result<Server, Error> {
    config.listen = options.listen.unwrap_or(config.listen);
    let listen = config.listen;
    let server = Server::bind(home.clone(), folder, packs, config).await;
    server.map_err(|cause| Error::Usage(format!("the server cannot start on {listen}: {cause}")))
}

/// Ends at SIGTERM or Ctrl-C. It listens from this call on, so that neither kills a server that has just said it is up.
#[cfg(unix)]
pub(super) fn stop_signal() -> io::Result<impl Future<Output = ()> + Send + 'static> {
    use tokio::signal::unix::{SignalKind, signal};

    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(windows)]
pub(super) fn stop_signal() -> io::Result<impl Future<Output = ()> + Send + 'static> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { interrupt.recv().await.unwrap_or_default() })
}

fn address(text: &str) -> Result<SocketAddr, String> {
    let numeric = text.replace("localhost:", "127.0.0.1:");
    numeric.parse().map_err(|_| "give an IP address and a port, such as 127.0.0.1:8750".into())
}
