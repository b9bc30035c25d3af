//! Making the tables, bringing them up to date, and letting a role use them.

use super::{Mode, Pool, Session};
use crate::error::{Error, Result};
use crate::lock::Subject;

/// A database of format `n` has had the first `n` of these. One that has been released is never changed.
const MIGRATIONS: [&str; 1] = [include_str!("format_1.sql")];

/// Whether the database has a ledger's tables. If they are of another format, that is an error.
pub(crate) fn exists(pool: &Pool) -> Result<bool> {
    match pool.read(format)? {
        0 => Ok(false),
        found if found == MIGRATIONS.len() => Ok(true),
        found => Err(other_format(found)),
    }
}

/// Any number of processes may do so at once. It is done whole or not at all.
pub(crate) fn upgrade(pool: &Pool) -> Result<()> {
    pool.write_at_leisure(|session| {
        session.lock(Subject::Schema, Mode::Exclusive)?;
        let found = format(session)?;
        let due = MIGRATIONS.get(found..).ok_or_else(|| other_format(found))?;
        // `IF NOT EXISTS` would need the right to create a schema even where one has been made for us.
        if number(session, "SELECT count(*) FROM pg_namespace WHERE nspname = 'countersign'")? == 0 {
            session.run("CREATE SCHEMA countersign")?;
        }
        for (migration, reached) in due.iter().zip(found + 1..) {
            session.run(migration)?;
            session.run(&format!("INSERT INTO formats (format) VALUES ({reached})"))?;
        }
        Ok(())
    })
}

/// Gives a role all that Countersign needs, and takes from it all else on these tables.
pub(crate) fn grant(pool: &Pool, role: &str) -> Result<()> {
    pool.write(|session| {
        let sql = "SELECT quote_ident(rolname), rolsuper OR pg_has_role(pg_roles.oid, relowner, 'MEMBER')
                   FROM pg_roles, pg_class WHERE rolname = ?1::text AND pg_class.oid = 'events'::regclass";
        let mut found = None;
        session.each(sql, &[&role], &mut |row| {
            found = Some((row.get::<String>(0)?, row.get(1)?));
            Ok(())
        })?;
        match found {
            Some((quoted, false)) => session.run(&include_str!("grants.sql").replace(":role", &quoted)),
            Some(_) => Err(Error::Store(format!(
                "the role `{role}` is a superuser or owns the tables, so nothing could keep it from changing events"
            ))),
            None => Err(Error::Store(format!("PostgreSQL has no role `{role}`; create it first"))),
        }
    })
}

fn format(session: &Session) -> Result<usize> {
    let sql = "SELECT count(*) FROM pg_tables WHERE schemaname = 'countersign' AND tablename = 'formats'";
    if number(session, sql)? == 0 {
        Ok(0)
    } else {
        number(session, "SELECT count(*) FROM countersign.formats")
    }
}

fn number(session: &Session, sql: &str) -> Result<usize> {
    let mut number = 0;
    session.each(sql, &[], &mut |row| row.get(0).map(|found: u32| number = found as usize))?;
    Ok(number)
}

fn other_format(found: usize) -> Error {
    let own = MIGRATIONS.len();
    let remedy = if found > own { "upgrade Countersign" } else { "run `migrate` as the tables' owner" };
    Error::Store(format!("the database has format {found}, and this version uses format {own}; {remedy}"))
}
