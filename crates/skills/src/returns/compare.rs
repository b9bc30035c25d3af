//! `returns.compare`: the cells beside those of a filed version, a candidate definition or someone's own workbook.

use countersign_core::{Check, CheckResult, Decimal, Fault, Record, Severity, Value, Wording};
use countersign_documents::Reader;
use countersign_tools::{Call, Outcome};
use indexmap::IndexSet;

use super::prior::earlier_run;
use super::refused;
use super::request::Request;
use super::review::some_of;
use super::sheets::Book;

pub(super) fn compare(call: &Call, reader: &Reader) -> Result<Outcome, Fault> {
    let request = Request::from_value(&call.argument("request"))?;
    let cells = record(&call.argument("cells"));
    let (mut comparisons, mut checks) = (Vec::new(), Vec::new());
    let mut add = |name: &str, title: Wording, other: &Record| {
        let (value, check) = differences(name, title, &cells, other);
        comparisons.push(value);
        checks.push(check);
    };
    let restated = call.argument("restates");
    if !restated.is_missing() {
        let period = earlier_run("restates", &restated, &request)?;
        if period != request.period {
            return Err(refused(format!(
                "`restates` is a run for {period}, and this one is for {}",
                request.period
            )));
        }
        let run = restated.field("run").to_text().unwrap_or_default();
        add(
            "restated",
            say!("The version of run {run}", "运行 {run} 的版本"),
            &record(&restated.field("cells")),
        );
    }
    if let Some(candidate) = call.argument("candidate").as_record() {
        add("candidate", Wording::new("The candidate definitions", "候选口径"), candidate);
    }
    if let Some(file) = call.argument("workbook").as_file() {
        let definitions = request.definitions()?;
        let plan = request.plan(&definitions)?;
        let mut figures = Book::read(file, &*call.files, reader)?.figures(&plan)?;
        // A workbook may hold more decimals than it shows.
        for (figure, cell) in
            figures.iter_mut().filter_map(|(key, figure)| Some((figure, plan.cells.get(key)?)))
        {
            if let Some(number) = figure.as_number() {
                *figure = definitions.unit.round(number, cell.decimals).into();
            }
        }
        add("workbook", file.name.as_str().into(), &figures);
    }
    let later = later_periods(call);
    checks.extend((!restated.is_missing()).then(|| later_check(later.as_deref())));
    let later = Value::list(later.into_iter().flatten().map(Value::from));
    Ok(Outcome {
        output: Value::record([("comparisons", Value::list(comparisons)), ("later_periods", later)]),
        checks,
    })
}

fn record(cells: &Value) -> Record {
    cells.as_record().cloned().unwrap_or_default()
}

/// A cell that only one side has is a difference too.
fn differences(name: &str, title: Wording, ours: &Record, theirs: &Record) -> (Value, Check) {
    let keys: IndexSet<&String> = ours.keys().chain(theirs.keys()).collect();
    let mut differing = Vec::new();
    for key in &keys {
        let [own, other] = [ours, theirs]
            .map(|side| side.get(*key).map_or_else(|| Value::missing(key), Value::without_origins));
        let difference =
            own.as_number().zip(other.as_number()).and_then(|(own, other)| own.checked_sub(other));
        let are_both_unknown = own.as_unknown().is_some() && other.as_unknown().is_some();
        if difference != Some(Decimal::ZERO) && !are_both_unknown {
            let difference = difference.map_or_else(|| Value::missing("difference"), Value::from);
            let fields =
                [("cell", key.as_str().into()), ("ours", own), ("theirs", other), ("difference", difference)];
            differing.push((key.as_str(), Value::record(fields)));
        }
    }
    let (count, all) = (differing.len(), keys.len());
    let listed = some_of(&differing.iter().map(|(key, _)| *key).collect::<Vec<_>>());
    let (result, reason) = if ours.values().all(|cell| cell.as_unknown().is_some()) {
        (CheckResult::NotChecked, say!("No cell is settled.", "没有已确定的单元格。"))
    } else if count == 0 {
        (CheckResult::Pass, say!("No cell differs.", "各单元格均无差异。"))
    } else {
        (
            CheckResult::Fail,
            say!("Cells that differ: {count} of {all} ({listed}).", "{all} 个单元格中有 {count} 个不同（{listed}）。"; listed),
        )
    };
    let check = Check::new(
        format!("compare:{name}"),
        say!("Compared with: {title}", "对比：{title}"; title),
        result,
        reason,
    );
    let cells = Value::list(differing.into_iter().map(|(_, cell)| cell));
    (Value::record([("with", name.into()), ("title", title.into()), ("differences", cells)]), check)
}

/// The months in which something has been filed. None if the register could not be read.
fn later_periods(call: &Call) -> Option<Vec<String>> {
    let (months, filings) = (call.argument("later_months"), call.argument("later_filings"));
    let mut filed = Vec::new();
    for (month, filings) in months.items().zip(filings.as_list()?) {
        if !filings.field("entries").as_number()?.is_zero() {
            filed.push(month.field("end").as_date()?.strftime("%Y-%m").to_string());
        }
    }
    Some(filed)
}

fn later_check(later: Option<&[String]>) -> Check {
    let (result, reason) = match later {
        None => (CheckResult::NotChecked, say!("The record of filings was not read.", "未能读取报送记录。")),
        Some([]) => (CheckResult::Pass, say!("No later period has been filed.", "其后各期均未报送。")),
        Some(later) => {
            let later = later.join(", ");
            let reason = say!(
                "These later periods were filed before this restatement, and should be run again: {later}.",
                "以下各期在本次重报之前已报送，应重新核算：{later}。"
            );
            (CheckResult::Fail, reason)
        }
    };
    let title = Wording::new("Later periods", "后续各期");
    Check { severity: Severity::High, ..Check::new("period:later", title, result, reason) }
}
