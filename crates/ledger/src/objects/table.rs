//! Objects as rows in PostgreSQL.

use std::io::Read;
use std::sync::Arc;

use countersign_core::{Digest, Timestamp};

use super::{Fill, Objects, parts};
use crate::cell::Parameters;
use crate::error::Result;
use crate::keys::prefix;
use crate::lock::Subject;
use crate::postgres::Pool;
use crate::tables::{ReadRow, Tables};

#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub(crate) pool: Arc<Pool>,
    pub(crate) area: &'static str,
}

impl Table {
    fn part(&self, name: &str, number: u64) -> Result<Option<Vec<u8>>> {
        let sql = "SELECT content FROM objects WHERE area = ?1 AND name = ?2 AND part = ?3";
        Ok(self.all(sql, &[&self.area, &name, &number], |row| row.get(0))?.pop())
    }

    fn all<T>(&self, sql: &str, parameters: Parameters<'_>, read: ReadRow<T>) -> Result<Vec<T>> {
        self.pool.read(|session| Tables::Postgres(session).all(sql, parameters, read))
    }

    fn delete(&self, tables: Tables<'_>, name: &str) -> Result<()> {
        tables.lock(Subject::Name(&prefix(&Digest::of(name).0)))?;
        tables.execute("DELETE FROM objects WHERE area = ?1 AND name = ?2", &[&self.area, &name])
    }
}

impl Objects for Table {
    fn write(&self, name: &str, fill: Fill<'_>) -> Result<()> {
        self.pool.write_at_leisure(|session| {
            self.delete(Tables::Postgres(session), name)?;
            let mut numbers = 0_u64..;
            let mut insert = |part: Vec<u8>| {
                let sql =
                    "INSERT INTO objects (area, name, part, written, content) VALUES (?1, ?2, ?3, ?4, ?5)";
                session.execute(sql, &[&self.area, &name, &numbers.next(), &Timestamp::now(), &part])?;
                session.settle()
            };
            parts::write(fill, &mut insert).and_then(insert)
        })
    }

    fn open(&self, name: &str) -> Result<Option<Box<dyn Read + Send>>> {
        let (first, table, name) = (self.part(name, 0)?, self.clone(), name.to_owned());
        let fetch = move |number| table.part(&name, number).map(Option::unwrap_or_default);
        Ok(first.map(|first| parts::read(first, fetch)))
    }

    fn remove(&self, name: &str) -> Result<()> {
        self.pool.write(|session| self.delete(Tables::Postgres(session), name))
    }

    fn list(&self) -> Result<Vec<(String, Timestamp)>> {
        let sql = "SELECT name, written FROM objects WHERE area = ?1 AND part = 0";
        self.all(sql, &[&self.area], |row| Ok((row.get(0)?, row.get(1)?)))
    }

    fn place(&self, name: &str) -> String {
        format!("{}/{name} in PostgreSQL", self.area)
    }

    fn has(&self, name: &str) -> Result<bool> {
        let sql = "SELECT 1 FROM objects WHERE area = ?1 AND name = ?2 AND part = 0";
        Ok(!self.all(sql, &[&self.area, &name], |_| Ok(()))?.is_empty())
    }

    fn get(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let sql = "SELECT content FROM objects WHERE area = ?1 AND name = ?2 ORDER BY part";
        let parts: Vec<Vec<u8>> = self.all(sql, &[&self.area, &name], |row| row.get(0))?;
        Ok((!parts.is_empty()).then(|| parts.concat()))
    }
}
