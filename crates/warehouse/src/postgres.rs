//! Copies the result of a PostgreSQL query into a file. A run holds that file, and never the database, so a
//! past period comes out the same however the database has changed.

use std::fmt;
use std::io::Write;
use std::path::PathBuf;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use countersign_core::Date;
use futures_util::TryStreamExt;
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use rustls::{ClientConfig, RootCertStore};
use tokio_postgres::config::SslMode;
use tokio_postgres::{Client, Config, IsolationLevel, NoTls};
use tokio_postgres_rustls::MakeRustlsConnect;

use crate::catalogue::Extract;
use crate::error::{Error, Result};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(20);

/// An operator's connection.
#[derive(Clone)]
pub struct Database {
    /// A `postgresql://` address. TLS is required, and the server's name checked, unless it has `sslmode=disable`.
    pub url: String,
    pub password: Option<String>,
    /// PEM certificates to trust in place of the system's.
    pub ca_file: Option<PathBuf>,
    /// For all the queries together.
    pub timeout: Duration,
}

impl Database {
    /// Writes each result as CSV. All see the database at one instant, in a transaction that cannot write.
    pub async fn snapshot<W: Write>(&self, as_of: Date, extracts: &mut [(&Extract, W)]) -> Result<()> {
        let copy = async {
            let mut client = self.connect().await?;
            let begin =
                client.build_transaction().isolation_level(IsolationLevel::RepeatableRead).read_only(true);
            let transaction = begin.start().await.map_err(failed)?;
            let settings = format!(
                "SET LOCAL DateStyle = ISO; SET LOCAL statement_timeout = {}",
                self.timeout.as_millis()
            );
            transaction.batch_execute(&settings).await.map_err(failed)?;
            for (extract, output) in extracts {
                let named =
                    |error| Error::Database(format!("the query of {}: {}", extract.table, failed(error)));
                let sql = extract
                    .sql
                    .trim_end()
                    .trim_end_matches(';')
                    .replace("$as_of", &format!("DATE '{as_of}'"));
                // What is a statement by itself cannot close the bracket round it.
                transaction.prepare(&sql).await.map_err(named)?;
                let command = format!("COPY (\n{sql}\n) TO STDOUT (FORMAT csv, HEADER)");
                let mut rows = pin!(transaction.copy_out(&command).await.map_err(named)?);
                while let Some(bytes) = rows.try_next().await.map_err(named)? {
                    output.write_all(&bytes).map_err(failed)?;
                }
                output.flush().map_err(failed)?;
            }
            transaction.rollback().await.map_err(failed)
        };
        let late = |_| Error::Database(format!("the queries took more than {:?}", self.timeout));
        tokio::time::timeout(self.timeout, copy).await.map_err(late)?
    }

    async fn connect(&self) -> Result<Client> {
        let mut config: Config = self.url.parse().map_err(failed)?;
        config.connect_timeout(CONNECT_TIMEOUT).application_name("countersign");
        if let Some(password) = &self.password {
            config.password(password);
        }
        if config.get_ssl_mode() == SslMode::Disable {
            let (client, connection) = config.connect(NoTls).await.map_err(failed)?;
            tokio::spawn(connection);
            return Ok(client);
        }
        // The usual default, `prefer`, falls back to clear text.
        let (client, connection) =
            config.ssl_mode(SslMode::Require).connect(self.tls()?).await.map_err(failed)?;
        tokio::spawn(connection);
        Ok(client)
    }

    fn tls(&self) -> Result<MakeRustlsConnect> {
        let provider = rustls::crypto::aws_lc_rs::default_provider();
        let Some(path) = &self.ca_file else {
            // It fails only if one is installed already.
            provider.install_default().ok();
            let none = |_| Error::Database("the system trusts no certificates; set `ca_file`".into());
            return Ok(MakeRustlsConnect::with_native_certs().map_err(none)?.0);
        };
        let unreadable = |cause| Error::Database(format!("{}: {cause}", path.display()));
        let mut roots = RootCertStore::empty();
        for certificate in CertificateDer::pem_file_iter(path).map_err(unreadable)? {
            roots.add(certificate.map_err(unreadable)?).map_err(failed)?;
        }
        let builder =
            ClientConfig::builder_with_provider(Arc::new(provider)).with_safe_default_protocol_versions();
        Ok(MakeRustlsConnect::new(
            builder.map_err(failed)?.with_root_certificates(roots).with_no_client_auth(),
        ))
    }
}

/// The driver keeps the server's own words in an error's source.
fn failed(error: impl std::error::Error) -> Error {
    Error::Database(error.source().map_or_else(|| error.to_string(), |source| format!("{error}: {source}")))
}

impl fmt::Debug for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Database").finish_non_exhaustive()
    }
}
