//! The socket, and TLS on it. Passphrases never cross a network in clear unless the operator says that a proxy
//! stands in between.

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::path::Path;
use std::time::Duration;

use axum::Router;
use axum_server::Handle;
use axum_server::accept::NoDelayAcceptor;
use axum_server::tls_rustls::{RustlsAcceptor, RustlsConfig};

use crate::Config;
use crate::access::{Origin, Tls};

/// For a request's headers to arrive, so that silent connections do not pile up.
const PATIENCE: Duration = Duration::from_secs(75);

#[derive(Debug)]
pub(crate) struct Listener {
    socket: TcpListener,
    tls: Option<RustlsConfig>,
    /// With its real port.
    pub address: SocketAddr,
}

impl Listener {
    pub(crate) async fn bind(config: &Config) -> io::Result<Self> {
        check_exposure(config).map_err(io::Error::other)?;
        let tls = match &config.tls {
            Some(files) => Some(load(files, &config.folder).await?),
            None => None,
        };
        let socket = TcpListener::bind(config.listen)?;
        Ok(Self { address: socket.local_addr()?, socket, tls })
    }

    /// Once `stop` is ready it takes no more connections, and gives the requests under way `grace` to end.
    pub(crate) async fn serve(
        self,
        router: Router,
        stop: impl Future<Output = ()> + Send + 'static,
        grace: Duration,
    ) -> io::Result<()> {
        let handle = Handle::new();
        let mut server =
            axum_server::from_tcp(self.socket)?.handle(handle.clone()).first_request_timeout(PATIENCE);
        server.http_builder().http1().header_read_timeout(PATIENCE);
        tokio::spawn(async move {
            stop.await;
            handle.graceful_shutdown(Some(grace));
        });
        let service = router.into_make_service();
        match self.tls {
            Some(tls) => {
                server.acceptor(RustlsAcceptor::new(tls).acceptor(NoDelayAcceptor)).serve(service).await
            }
            None => server.acceptor(NoDelayAcceptor).serve(service).await,
        }
    }
}

fn check_exposure(Config { listen, url, tls, behind_proxy, .. }: &Config) -> Result<(), &'static str> {
    let is_exposed = !listen.ip().is_loopback();
    if is_exposed && tls.is_none() && !behind_proxy {
        return Err(
            "beyond this machine, passphrases need TLS. Give [server.tls] a certificate and a key, or \
                    set `behind_proxy = true` under [server] if a proxy terminates TLS",
        );
    }
    if (is_exposed || *behind_proxy) && !url.as_ref().is_some_and(Origin::is_secure) {
        return Err("give `url` under [server], the https address that people open");
    }
    Ok(())
}

async fn load(Tls { certificate, key }: &Tls, folder: &Path) -> io::Result<RustlsConfig> {
    let read = |name| {
        let path = folder.join(name);
        std::fs::read(&path).map_err(|error| io::Error::other(format!("{}: {error}", path.display())))
    };
    // It fails only if one is installed already.
    _ = rustls::crypto::aws_lc_rs::default_provider().install_default();
    RustlsConfig::from_pem(read(certificate)?, read(key)?).await.map_err(|cause| {
        let (certificate, key) = (certificate.display(), key.display());
        io::Error::other(format!(
            "{certificate} and {key} are not a certificate and its key, in PEM: {cause}"
        ))
    })
}

#[cfg(test)]
mod tests {
    use serde_json::{Value as Json, json};

    use super::*;

    fn verdict(config: Json) -> Result<(), &'static str> {
        check_exposure(&serde_json::from_value(config).unwrap())
    }

    #[test]
    fn beyond_loopback_it_takes_tls_or_a_proxy_and_an_https_address() {
        let (url, tls) = ("https://countersign.example", json!({"certificate": "a.pem", "key": "b.pem"}));
        for listen in ["0.0.0.0:1", "[::]:1", "192.0.2.1:1"] {
            assert!(verdict(json!({"listen": listen, "url": url})).unwrap_err().contains("need TLS"));
            assert!(verdict(json!({"listen": listen, "tls": tls})).unwrap_err().contains("`url`"));
            assert!(
                verdict(json!({"listen": listen, "behind_proxy": true, "url": "http://localhost"})).is_err()
            );
            assert_eq!(verdict(json!({"listen": listen, "url": url, "tls": tls})), Ok(()));
            assert_eq!(verdict(json!({"listen": listen, "url": url, "behind_proxy": true})), Ok(()));
        }
        assert_eq!([verdict(json!({})), verdict(json!({"listen": "[::1]:1"}))], [Ok(()); 2]);
    }
}
