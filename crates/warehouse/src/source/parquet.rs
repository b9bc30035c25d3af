//! Parquet as text with separators. A few bytes of it can ask for any amount of memory or stack, so it is unpacked in
//! the reader's child process.

use std::io::Write;

use countersign_documents::{Conversion, Limit};
use datafusion::arrow::array::RecordBatch;
use datafusion::arrow::util::display::{ArrayFormatter, FormatOptions};
use datafusion::parquet::arrow::arrow_reader::ParquetRecordBatchReaderBuilder;

use super::blocks::cause;

/// A program that gives [`Inputs`](crate::Inputs) an isolated reader must serve this in the child.
pub const PARQUET: Conversion = Conversion { name: "parquet", convert };

/// It is read from its end, so the child holds it whole.
pub(super) const MOST_BYTES: u64 = 1 << 30;
/// Real extracts unpack to some tens of times their size.
const MOST_GROWTH: usize = 1000;
const LEAST_ROOM_BYTES: usize = 64 << 20;
const BATCH_ROWS: usize = 1024;

/// Counts what is written.
struct Text<'w> {
    output: &'w mut (dyn Write + Send),
    room_bytes: usize,
    line: String,
}

/// The names of the columns are row 1, as if it had been saved as CSV.
fn convert(bytes: Vec<u8>, output: &mut (dyn Write + Send)) -> Result<(), String> {
    let room_bytes = LEAST_ROOM_BYTES.max(bytes.len().saturating_mul(MOST_GROWTH));
    let builder = ParquetRecordBatchReaderBuilder::try_new(bytes::Bytes::from(bytes)).map_err(cause)?;
    let (rows, fields) = (builder.metadata().file_metadata().num_rows(), builder.schema().fields());
    Limit::Rows
        .check(rows.try_into().unwrap_or(usize::MAX))
        .and(Limit::Columns.check(fields.len()))
        .map_err(cause)?;
    let mut text = Text { output, room_bytes, line: "sep=,\n".into() };
    fields.iter().try_for_each(|field| text.cell(field.name()))?;
    text.end_row()?;
    let mut batches = builder.with_batch_size(BATCH_ROWS).build().map_err(cause)?;
    batches.try_for_each(|batch| text.batch(&batch.map_err(cause)?))
}

impl Text<'_> {
    fn batch(&mut self, batch: &RecordBatch) -> Result<(), String> {
        let options = FormatOptions::new().with_display_error(false);
        let columns = batch.columns().iter().map(|column| ArrayFormatter::try_new(column, &options));
        let (columns, mut cell) = (columns.collect::<Result<Vec<_>, _>>().map_err(cause)?, String::new());
        for row in 0..batch.num_rows() {
            for column in &columns {
                cell.clear();
                column.value(row).write(&mut cell).map_err(cause)?;
                self.cell(&cell)?;
            }
            self.end_row()?;
        }
        Ok(())
    }

    fn cell(&mut self, text: &str) -> Result<(), String> {
        Limit::CellBytes.check(text.len()).map_err(cause)?;
        if text.bytes().any(|byte| byte < b' ' || byte == b'"' || byte == b',') {
            let is_binary = |c: char| c.is_ascii_control() && !c.is_ascii_whitespace();
            self.line.extend(["\"", &text.replace('"', "\"\"").replace(is_binary, "\u{FFFD}"), "\""]);
        } else {
            self.line.push_str(text);
        }
        self.line.push(',');
        Ok(())
    }

    fn end_row(&mut self) -> Result<(), String> {
        self.line.pop();
        self.line.push('\n');
        let too_large = || format!("it unpacks to over {MOST_GROWTH} times its size; save it as CSV");
        self.room_bytes = self.room_bytes.checked_sub(self.line.len()).ok_or_else(too_large)?;
        self.output.write_all(self.line.as_bytes()).map_err(cause)?;
        self.line.clear();
        Ok(())
    }
}
