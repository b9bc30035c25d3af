//! Copies the result of a PostgreSQL query into a file. A run holds that file, and never the database, so a
//! past period comes out the same however the database has changed.

use std::fmt;
use std::io::Write;
use std::path::PathBuf;
use std::pin::pin;
use std::time::Duration;

use countersign_core::Date;
use countersign_remote::postgres::Server;
use futures_util::TryStreamExt;
use tokio_postgres::IsolationLevel;

use crate::catalogue::Extract;
use crate::error::{Error, Result};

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
            let mut client = self.server().connect().await.map_err(failed)?;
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

    fn server(&self) -> Server {
        let Self { url, password, ca_file, .. } = self.clone();
        Server { url, password, ca_file, trusts_loopback: false }
    }
}

fn failed(error: impl std::error::Error) -> Error {
    Error::Database(countersign_remote::Error::of(error).to_string())
}

impl fmt::Debug for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Database").finish_non_exhaustive()
    }
}
