//! G01_II and G11_I, loan by loan.

use anyhow::{Context, Result, bail};
use countersign::{Date, Decimal};

use super::{Cells, Month, Row, numbered};

const COLUMNS: &str = "A B C D E F G H";

pub(super) fn add(month: &Month, cells: &mut Cells) -> Result<()> {
    let (sectors, bands) = (numbered("2", 23), numbered("4", 7));
    cells.open("G11_I", &format!("{sectors} 3 {bands}"), COLUMNS);
    cells.open("G01_II", "1.1.1 1.1.2 1.2.1 1.2.2 1.2.3 2 2.1 2.2", "A");
    for loan in month.rows_in_scope("loans")?.iter().filter(|loan| is_loan(loan)) {
        add_one(month, loan, cells).with_context(|| loan.text("loan_id").to_owned())?;
    }
    for column in COLUMNS.split(' ') {
        cells.total("G11_I", "2", column, &sectors);
        cells.total("G11_I", "1", column, "2 3");
        cells.total("G11_I", "4", column, &bands);
    }
    cells.total("G01_II", "1.1", "A", "1.1.1 1.1.2");
    cells.total("G01_II", "1.2", "A", "1.2.1 1.2.2 1.2.3");
    cells.total("G01_II", "1", "A", "1.1 1.2");
    Ok(())
}

fn add_one(month: &Month, loan: &Row, cells: &mut Cells) -> Result<()> {
    let (whole, days) = (loan.number("balance")? * month.rate(loan)?, days_overdue(month, loan)?);
    let is_by_instalment = is_consumer(loan) && loan.text("monthly") == "Y" && days <= 90;
    let overdue = if is_by_instalment { loan.number("missed_principal")? * month.rate(loan)? } else { whole };
    let (summary_row, columns) = match loan.text("grade") {
        "normal" => ("1.1.1", ["A", "B", "C"]),
        "special_mention" => ("1.1.2", ["A", "B", "D"]),
        "substandard" => ("1.2.1", ["A", "E", "F"]),
        "doubtful" => ("1.2.2", ["A", "E", "G"]),
        "loss" => ("1.2.3", ["A", "E", "H"]),
        other => bail!("there is no grade `{other}`"),
    };
    let band = [1, 31, 61, 91, 181, 271, 361].into_iter().filter(|first_day| days >= *first_day).count();
    for column in columns {
        cells.add("G11_I", &row_of(loan)?, column, whole);
        if days > 0 {
            cells.add("G11_I", &format!("4.{band}"), column, overdue);
        }
    }
    cells.add("G01_II", summary_row, "A", whole);
    let over_60 = if month.reading.whole_principal_over_60 { whole } else { overdue };
    for (row, after_days, yuan) in [("2", 0, overdue), ("2.1", 60, over_60), ("2.2", 90, whole)] {
        cells.add("G01_II", row, "A", if days > after_days { yuan } else { Decimal::ZERO });
    }
    Ok(())
}

fn is_loan(loan: &Row) -> bool {
    match (loan.text("product"), loan.text("borrower")) {
        ("placement" | "entrusted", _) | ("reverse_repo", "institution") => false,
        _ => loan.text("status") == "open",
    }
}

fn is_consumer(loan: &Row) -> bool {
    loan.text("borrower") == "person" && loan.text("purpose") != "business"
}

fn days_overdue(month: &Month, loan: &Row) -> Result<i32> {
    let late = i32::max(loan.text("principal_days").parse()?, loan.text("interest_days").parse()?);
    if loan.text("renewal") != "roll_over" || (month.reading.roll_overs_wait_for_arrears && late == 0) {
        return Ok(late);
    }
    Ok(late.max(month.period.since(loan.text("original_maturity").parse::<Date>()?)?.get_days()))
}

fn row_of(loan: &Row) -> Result<String> {
    Ok(match (loan.text("product"), loan.text("borrower")) {
        _ if loan.text("used_in") != "mainland" => "3".into(),
        ("bills_bought", _) | ("discount", "institution") => "2.22".into(),
        ("other_bills_bought", _) => "2.23".into(),
        _ if is_consumer(loan) => "2.21".into(),
        _ => {
            let letter =
                loan.text("use_industry").chars().chain(loan.text("borrower_industry").chars()).next();
            let section =
                ('A'..='T').position(|section| Some(section) == letter).context("it has no industry")?;
            format!("2.{}", section + 1)
        }
    })
}
