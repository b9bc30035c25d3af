//! A run for each row of a table. They are worked side by side, and reach the registers in the order of the file.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;

use countersign_core::{Decimal, Digest, FileRef, Timestamp, Type, UnknownKind, Value, Wording};
use countersign_documents::{Column, Content, Conventions, RecordRow, Records, TableError};
use countersign_governance::Actor;
use countersign_kernel::Refusal;
use countersign_ledger::{Line, SharedFiles};
use countersign_runtime::{Order, Place};
use tokio::task::JoinHandle;

use crate::{Case, Countersign, Error, Request, Setting, intake, typed};

/// Enough to fill a commit while the one before it is synced.
const AT_ONCE: usize = 512;
const AT_ONCE_WITH_A_MODEL: usize = 32;

/// A CSV file or workbook whose rows are requests.
#[derive(Clone, Debug, Default)]
pub struct Table {
    pub path: PathBuf,
    /// The heading of an input's column, where it is not the input's own name.
    pub map: Vec<Setting>,
    pub conventions: Conventions,
}

/// A table that has been read, and whose rows have yet to be submitted.
#[derive(Debug)]
pub struct Rows {
    /// The inputs that the table has columns for.
    pub columns: Vec<String>,
    /// Those that the table gives in a larger unit, each with what its numbers are multiplied by.
    pub scaled: Vec<(String, Decimal)>,
    /// Those that it gives in a currency which no column of it passes on, each with the code or sign.
    pub currencies: Vec<(String, String)>,
    /// The rows and sheets that are not requests, and why.
    pub left_out: Vec<String>,
    rows: std::vec::IntoIter<RecordRow>,
    file: String,
    has_several_sheets: bool,
    /// What every row's order starts from.
    common: Order,
    files: SharedFiles,
    to_start: Line,
    at_registers: Line,
}

/// Rows that are being worked. Dropping it starts no more of them.
#[derive(Debug)]
pub struct Working<T, F> {
    home: Arc<Countersign>,
    rows: Rows,
    finish: F,
    under_way: VecDeque<(String, JoinHandle<Result<T, Error>>)>,
    has_begun: bool,
}

impl Countersign {
    /// Reads the table. The request's inputs stand wherever a row has no cell of its own. With a key, repeating
    /// the batch repeats no run.
    pub async fn rows(&self, request: Request, table: &Table) -> Result<Rows, Error> {
        let content = intake::read_file(&table.path)?;
        let file = intake::file_ref(&table.path, Digest::of(&content), content.len() as u64);
        let records = self.records(&request, table, &file, &content)?;
        let scales = records.found.iter().map(|column| (column.clone(), records.scale(column)));
        let scaled = scales.filter(|(_, scale)| *scale != Decimal::ONE).collect();
        let named = records.found.iter().filter_map(|it| Some((it.clone(), records.currency(it)?.into())));
        let currencies = named.filter(|_| !records.found.iter().any(|it| it == Column::CURRENCY)).collect();
        let Records { found, rows, left_out, .. } = records;
        let is_hosted = matches!(request.by, Actor::LoggedIn(_));
        if let Some(column) = found.iter().find(|column| is_hosted && request.pack.is_reference(column)) {
            let cause = format!("only the server's operator provides `{column}`: take that column out");
            return Err(Error::Input { path: table.path.clone(), cause });
        }
        let mut common = self.order_for(request)?;
        let batch = match &common.key {
            Some(key) => Digest::of_json(&(key, &file.name)),
            None => Digest::of_json(&(Timestamp::now(), std::process::id())),
        };
        common.submission.options.batch = Some(format!("{batch:.16}"));
        Ok(Rows {
            columns: found,
            scaled,
            currencies,
            left_out,
            has_several_sheets: rows.first().map(|row| &row.sheet) != rows.last().map(|row| &row.sheet),
            rows: rows.into_iter(),
            file: file.name,
            files: self.runtime.ledger().share(std::mem::take(&mut common.files)).await?,
            common,
            to_start: Line::default(),
            at_registers: Line::default(),
        })
    }

    fn records(
        &self,
        request: &Request,
        table: &Table,
        file: &FileRef,
        content: &[u8],
    ) -> Result<Records, Error> {
        let refused = |cause: String| Error::Input { path: table.path.clone(), cause };
        let (columns, document) = (columns(request, &table.map)?, self.reader.read(&file.name, content)?);
        let records = Records::read(file, &document, &columns, table.conventions)
            .map_err(|error| refused(format!("{error}{}", remedy(&error))))?;
        if records.rows.is_empty() {
            Err(refused("it has no rows under its headings".into()))
        } else {
            Ok(records)
        }
    }
}

impl Rows {
    /// `finish` is given each row's name, such as `cards.csv:12`, and its run, side by side with the others.
    pub fn work<T, F: Fn(&Countersign, &str, Case) -> T>(
        self,
        home: Arc<Countersign>,
        finish: F,
    ) -> Working<T, F> {
        Working { home, rows: self, finish, under_way: VecDeque::new(), has_begun: false }
    }

    pub(crate) fn len(&self) -> usize {
        self.rows.len()
    }

    pub(crate) fn batch(&self) -> Option<&str> {
        self.common.submission.options.batch.as_deref()
    }

    /// Rows are stored in order, so a batch whose last key names a run has been stored whole.
    pub(crate) fn last_key(&self) -> Option<String> {
        self.key_of(&self.name_of(self.rows.as_slice().last()?))
    }

    fn name_of(&self, RecordRow { sheet, number, .. }: &RecordRow) -> String {
        let sheet = sheet.as_ref().filter(|_| self.has_several_sheets).map(|sheet| format!("{sheet}:"));
        format!("{}:{}{number}", self.file, sheet.unwrap_or_default())
    }

    fn key_of(&self, name: &str) -> Option<String> {
        // A client's key stands for the whole batch, whatever its upload is called this time.
        let is_hosted = matches!(self.common.actor, Actor::LoggedIn(_));
        let row = name.strip_prefix(self.file.as_str()).filter(|_| is_hosted).unwrap_or(name);
        self.common.key.as_ref().map(|key| format!("{key}/{row}"))
    }

    /// Later rows wait for this one until its place is dropped.
    pub(crate) fn next(&mut self) -> Option<(String, Order, Place)> {
        let row = self.rows.next()?;
        let name = self.name_of(&row);
        let mut order = Order { key: self.key_of(&name), ..self.common.clone() };
        let Order { pack, submission, .. } = &mut order;
        for (field, cell) in row.values {
            let value = pack.inputs.get(&field).map(|input| fitted(cell, &input.of_type));
            submission.inputs.extend(value.map(|value| (field, value)));
        }
        if let Some(id) = &pack.conduct.row_id {
            submission.inputs.entry(id.clone()).or_insert_with(|| name.as_str().into());
        }
        let (to_start, at_registers) = (Some(self.to_start.join()), Some(self.at_registers.join()));
        Some((name, order, Place { files: self.files.clone(), to_start, at_registers }))
    }
}

impl<T: Send + 'static, F: Fn(&Countersign, &str, Case) -> T + Copy + Send + 'static> Working<T, F> {
    /// The next row's name and what came of it, in the order of the file. The first row goes alone, since what is
    /// wrong with a reference table or an option would be wrong for them all.
    pub async fn next(&mut self) -> Option<(String, Result<T, Error>)> {
        let most =
            if self.rows.common.submission.options.model.is_some() { AT_ONCE_WITH_A_MODEL } else { AT_ONCE };
        let at_once = if std::mem::replace(&mut self.has_begun, true) { most } else { 1 };
        while self.under_way.len() < at_once
            && let Some((name, order, place)) = self.rows.next()
        {
            let (home, finish, own_name) = (self.home.clone(), self.finish, name.clone());
            let job = async move {
                let (id, run) = home.runtime.submit(order, place).await?;
                Ok(finish(&home, &own_name, Case { id, run }))
            };
            self.under_way.push_back((name, tokio::spawn(job)));
        }
        let (name, job) = self.under_way.pop_front()?;
        Some((name, job.await.unwrap_or_else(|cause| Err(Error::Crashed(cause)))))
    }
}

/// One for each input that a cell can hold. Those that are mapped must be there.
fn columns(Request { pack, inputs, .. }: &Request, map: &[Setting]) -> Result<Vec<Column>, Error> {
    let currency = inputs.iter().find(|it| it.name == Column::CURRENCY).map(|it| &it.value);
    let column = |(name, input): (&String, &countersign_pack::Input)| {
        let content = match input.of_type {
            Type::Number => Content::Number,
            Type::Date => Content::Date,
            Type::Text | Type::Label(_) | Type::Boolean => Content::Text,
            Type::Any | Type::File | Type::List(_) | Type::Record(_) => return None,
        };
        let mut column = Column { currency: currency.cloned(), ..Column::new(name, content) };
        column.headings.extend(pack.conduct.headings.get(name).into_iter().flatten().cloned());
        Some(column)
    };
    let mut columns: Vec<Column> = pack.inputs.iter().filter_map(column).collect();
    let known: Vec<String> = columns.iter().map(|column| column.name.clone()).collect();
    for Setting { name, value } in map {
        let column = columns.iter_mut().find(|column| column.name == *name);
        let column =
            column.ok_or_else(|| Refusal::UnknownName { name: name.clone(), known: known.clone() })?;
        if std::mem::replace(&mut column.required, true) {
            return Err(Error::Usage(format!("`{name}` is mapped to two columns")));
        }
        column.headings = vec![value.clone()];
    }
    Ok(columns)
}

/// A label or a boolean has been read as a text.
fn fitted(cell: Value, of_type: &Type) -> Value {
    let (Some(text), Some(source), Type::Label(_) | Type::Boolean) = (cell.as_text(), cell.source(), of_type)
    else {
        return cell;
    };
    let (file, place) = (&source.file, source.cell.as_deref().unwrap_or_default());
    let cause = || {
        Wording::new(
            format!("`{text}` at {place} of {file} is not {of_type}"),
            format!("{file} 的 {place} 单元格“{text}”不是有效选项"),
        )
    };
    let value =
        typed::parse(text, of_type).unwrap_or_else(|_| Value::unknown(UnknownKind::Unsettled, cause()));
    Value { origin: cell.origin.clone(), ..value }
}

fn remedy(error: &TableError) -> String {
    match error {
        TableError::NoColumn { .. } => "; name each column with --map FIELD=HEADING".into(),
        TableError::Doubled { heading, .. } => format!("; choose one, as in --map 'FIELD={heading}#2'"),
        TableError::DateOrder { .. } => {
            "; pass --dates dmy or --dates mdy, or ymd if the year is first".into()
        }
        TableError::Decimals { .. } => "; pass --decimals point or --decimals comma".into(),
        TableError::Unit { .. } => String::new(),
    }
}
