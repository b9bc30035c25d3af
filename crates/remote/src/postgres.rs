//! A connection to PostgreSQL, which never falls back to clear text.

use std::fmt;
use std::net::IpAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use rustls::{ClientConfig, RootCertStore};
use tokio_postgres::config::{Host, SslMode};
use tokio_postgres::{Client, Config, NoTls};
use tokio_postgres_rustls::MakeRustlsConnect;

use crate::Error;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(20);
/// A server that has vanished sends nothing, so it must be asked.
const SILENCE_BEFORE_PROBE: Duration = Duration::from_secs(10);
const SILENCE_BEFORE_GIVING_UP: Duration = Duration::from_secs(30);

#[derive(Clone)]
pub struct Server {
    /// A `postgresql://` address. TLS is required, and the server's name checked, unless it has `sslmode=disable`.
    pub url: String,
    /// For an address that has none.
    pub password: Option<String>,
    /// PEM certificates to trust in place of the system's.
    pub ca_file: Option<PathBuf>,
    /// Whether a server on this machine is spared TLS, if neither the address nor `ca_file` asks for it.
    pub trusts_loopback: bool,
}

impl Server {
    /// The connection lives on the current Tokio runtime, until the client is dropped.
    pub async fn connect(&self) -> Result<Client, Error> {
        // The driver knows neither mode, and `require` checks as much here.
        let url = self.url.replace("sslmode=verify-full", "sslmode=require");
        let url = url.replace("sslmode=verify-ca", "sslmode=require");
        let mut config: Config = url.parse().map_err(Error::of)?;
        config.connect_timeout(CONNECT_TIMEOUT).application_name("countersign");
        config.keepalives_idle(SILENCE_BEFORE_PROBE).keepalives_interval(SILENCE_BEFORE_PROBE);
        config.tcp_user_timeout(SILENCE_BEFORE_GIVING_UP);
        if let (None, Some(password)) = (config.get_password(), &self.password) {
            config.password(password);
        }
        let is_spared = self.trusts_loopback && self.ca_file.is_none() && is_local(&config);
        let connect = async {
            if config.get_ssl_mode() == SslMode::Disable
                || config.get_ssl_mode() == SslMode::Prefer && is_spared
            {
                let (client, connection) = config.connect(NoTls).await.map_err(Error::of)?;
                tokio::spawn(connection);
                return Ok(client);
            }
            // The usual default, `prefer`, falls back to clear text.
            let (client, connection) =
                config.ssl_mode(SslMode::Require).connect(self.tls()?).await.map_err(Error::of)?;
            tokio::spawn(connection);
            Ok(client)
        };
        // The driver's own limit is for each host, and does not cover the handshake.
        let late = |_| Error("the server did not answer in time".into());
        tokio::time::timeout(3 * CONNECT_TIMEOUT, connect).await.map_err(late)?
    }

    fn tls(&self) -> Result<MakeRustlsConnect, Error> {
        let provider = rustls::crypto::aws_lc_rs::default_provider();
        let Some(path) = &self.ca_file else {
            // It fails only if one is installed already.
            provider.install_default().ok();
            let none = |_| Error("the system trusts no certificates; set `ca_file`".into());
            return Ok(MakeRustlsConnect::with_native_certs().map_err(none)?.0);
        };
        let unreadable = |cause| Error(format!("{}: {cause}", path.display()));
        let mut roots = RootCertStore::empty();
        for certificate in CertificateDer::pem_file_iter(path).map_err(unreadable)? {
            roots.add(certificate.map_err(unreadable)?).map_err(Error::of)?;
        }
        let builder =
            ClientConfig::builder_with_provider(Arc::new(provider)).with_safe_default_protocol_versions();
        Ok(MakeRustlsConnect::new(
            builder.map_err(Error::of)?.with_root_certificates(roots).with_no_client_auth(),
        ))
    }
}

fn is_local(config: &Config) -> bool {
    let is_this_machine = |host: &Host| match host {
        Host::Tcp(name) => name == "localhost" || name.parse().is_ok_and(|ip: IpAddr| ip.is_loopback()),
        #[cfg(unix)]
        Host::Unix(_) => true,
    };
    config.get_hosts().iter().all(is_this_machine) && config.get_hostaddrs().iter().all(IpAddr::is_loopback)
}

impl fmt::Debug for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Server").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::is_local;

    #[test]
    fn an_address_is_local_only_if_every_way_to_it_is() {
        let cases = [
            ("postgresql://127.0.0.1/ledger", true),
            ("postgresql://localhost,[::1]/ledger", true),
            ("postgresql://localhost,db.example/ledger", false),
            ("postgresql://localhost.example/ledger", false),
            ("postgresql://localhost/ledger?hostaddr=192.0.2.1", false),
        ];
        for (url, expected) in cases {
            assert_eq!(is_local(&url.parse().unwrap()), expected, "{url}");
        }
    }
}
