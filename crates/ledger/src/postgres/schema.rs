//! Making the tables, bringing them up to date, and letting a role use them.

use super::{Mode, Pool, Session};
use crate::error::{Error, Result};
use crate::lock::Subject;
use crate::tables::Tables;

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
    let refusal = |cause| {
        Error::Store(format!("the role `{role}` {cause}, so nothing could keep it from changing events"))
    };
    pool.write(|session| {
        let tables = Tables::Postgres(session);
        // To anyone else's `GRANT`, the server only answers with a warning.
        let owned =
            "SELECT count(*) FROM pg_class WHERE oid = 'events'::regclass AND pg_has_role(relowner, 'USAGE')";
        if number(session, owned)? == 0 {
            return Err(Error::Store("only the tables' owner can let a role use them".into()));
        }
        let quote = "SELECT quote_ident(rolname) FROM pg_roles WHERE rolname = ?1::text";
        let quoted: Option<String> = tables.first(quote, &[&role], |row| row.get(0))?;
        let unknown = || Error::Store(format!("PostgreSQL has no role `{role}`; create it first"));
        let quoted = quoted.ok_or_else(unknown)?;
        if can_become(tables, role, "rolsuper OR rolcreaterole OR held.oid IN (relowner, nspowner, datdba)")?
        {
            return Err(refusal(
                "is a superuser, makes roles, or owns the tables, their schema or the database",
            ));
        }
        session.run(&include_str!("grants.sql").replace(":role", &quoted))?;
        let writes = "has_any_column_privilege(held.oid, pg_class.oid, 'UPDATE')
                      OR has_table_privilege(held.oid, pg_class.oid, 'DELETE, TRUNCATE, TRIGGER')";
        if can_become(tables, role, writes)? {
            return Err(refusal("has further rights through PUBLIC or another role"));
        }
        Ok(())
    })
}

/// Whether the condition holds of the role, or of one that it belongs to, and of a table that only grows.
fn can_become(tables: Tables<'_>, role: &str, condition: &str) -> Result<bool> {
    let sql = format!(
        "SELECT 1 FROM pg_roles AS held, pg_database, pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
         WHERE pg_has_role(?1::text::name, held.oid, 'MEMBER') AND datname = current_database()
         AND nspname = 'countersign' AND relname IN ('events', 'runs', 'backlog', 'leaves', 'checkpoints')
         AND ({condition}) LIMIT 1"
    );
    Ok(tables.first(&sql, &[&role], |_| Ok(()))?.is_some())
}

fn format(session: &Session) -> Result<usize> {
    let barred = "SELECT count(*) FROM pg_namespace
                  WHERE nspname = 'countersign' AND NOT has_schema_privilege(oid, 'USAGE')";
    if number(session, barred)? > 0 {
        let remedy = "this role may not use the ledger; run `migrate --grant ROLE` as the tables' owner";
        return Err(Error::Store(remedy.into()));
    }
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
