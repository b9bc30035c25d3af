//! What DataFusion would get wrong, or do unasked, is refused or made exact.

use crate::support::*;

fn compute(expression: &str) -> Result<String, String> {
    let loans = "loan_id,data_date,currency,balance\n1,2024-12-31,CNY,999999999999999999.99\n";
    let groups = open(LOANS, &[("loans.csv", loans)]).group("loans", &[expression], &[], 0);
    groups
        .map(|groups| groups[0].keys[0].to_text().unwrap_or("NULL".into()))
        .map_err(|error| error.to_string())
}

#[test]
fn arithmetic_is_exact() {
    for (expression, expected) in [
        ("0.1 + 0.2", "0.3"),
        ("9223372036854775807 + 1", "9223372036854775808"),
        ("balance * 1.0001", "1000099999999999999.989999"),
        ("CASE WHEN currency = 'USD' THEN 0 ELSE balance END * 1", "999999999999999999.99"),
        ("COALESCE(NULLIF(balance, balance), 0) + 0.001", "0.001"),
        ("greatest(1, 1.005) - least(0, 2)", "1.005"),
        ("divide(7, 2, 1)", "3.5"),
        ("divide(-2, 3, 2)", "-0.67"),
        ("divide(1, 0, 2)", "NULL"),
        ("round(-2.345, 2)", "-2.35"),
        ("round(balance, 0)", "1000000000000000000"),
        ("data_date - DATE '2024-10-01' > 90", "true"),
        ("data_date - INTERVAL '10 months'", "2024-02-29"),
        ("1 + data_date - 32", "2024-11-30"),
        ("extract(year FROM data_date) * 12", "24288"),
        ("substring(currency FROM 1 FOR 2) || left(loan_id, 1)", "CN1"),
        ("balance IN (1, 999999999999999999.990)", "true"),
    ] {
        assert_eq!(compute(expression), Ok(expected.into()), "{expression}");
    }
}

#[test]
fn what_would_lose_digits_is_an_error() {
    for expression in [
        "7 / 2",
        "CAST(balance AS DOUBLE) > 1",
        "CAST(balance AS DECIMAL(20, 1))",
        "CAST(balance AS BIGINT)",
        "CAST(balance AS DECIMAL(10, 2))",
        "CAST('1.239' AS DECIMAL(5, 2))",
        "TRY_CAST(balance AS DECIMAL(10, 2))",
        "balance * balance * balance",
        "balance * 12345.6789012",
        "1 << 63",
        "data_date + 4294967296",
        "sum(balance)",
    ] {
        assert!(compute(expression).is_err(), "{expression} gave {:?}", compute(expression));
    }
}

#[test]
fn a_sum_too_large_is_an_error_and_does_not_wrap() {
    let yaml =
        format!("{LOANS}layers:\n  all_loans: SELECT sum(balance * 1000000000000000000) AS total FROM loans");
    let row = |id| format!("{id},2024-12-31,CNY,900000000000000000\n");
    let warehouse = open(&yaml, &[("loans.csv", format!("{CLEAN}{}", [1, 2, 3, 4].map(row).concat()))]);
    assert!(warehouse.group("all_loans", &["total < 0"], &[], 0).is_err());
    assert!(warehouse.group("loans", &[], &["balance * 1000000000000000000"], 0).is_err());
}

#[test]
fn a_layer_can_only_select_and_loses_no_row_unnamed() {
    for (sql, expected) in [
        ("SELECT * FROM loans WHERE balance > 0", "`exclude`"),
        ("SELECT currency FROM loans GROUP BY currency HAVING count(*) > 1", "`exclude`"),
        ("SELECT DISTINCT currency FROM loans", "DISTINCT"),
        ("SELECT currency FROM loans UNION SELECT currency FROM rates", "UNION"),
        ("SELECT * FROM loans LIMIT 1", "LIMIT"),
        ("SELECT balance FROM loans, rates", "with ON"),
        ("SELECT balance FROM loans JOIN rates USING (currency)", "with ON"),
        ("SELECT rate FROM loans l RIGHT JOIN rates r ON l.currency = r.currency", "with ON"),
        ("SELECT * FROM (SELECT * FROM loans WHERE balance > 0) x", "by their names"),
        ("SELECT (SELECT max(rate) FROM rates) AS r FROM loans", "subquery"),
        ("SELECT sum(balance) OVER () AS s FROM loans", "windows"),
        ("SELECT avg(balance) AS a FROM loans", "avg"),
        ("SELECT random() AS r FROM loans", "random"),
        ("SELECT current_date AS d FROM loans", "current_date"),
        ("SELECT * FROM 'loans.csv'", "no table or layer"),
        ("SELECT * FROM read_csv('loans.csv')", "not supported"),
        ("SELECT * INTO copy FROM loans", "by their names"),
        ("SELECT * FROM loans; DROP TABLE loans", "Expected"),
        ("DELETE FROM loans", ""),
        ("COPY loans TO 'out.csv'", "Expected"),
        ("SELECT * FROM x", "reads itself"),
        ("SELECT $unknown AS u FROM loans", "parameters"),
    ] {
        let fault =
            catalogue(&format!("{LOANS}layers:\n  x: |\n    {sql}")).map(drop).unwrap_err().to_string();
        assert!(fault.contains("layers.x: ") && fault.contains(expected), "{sql}: {fault}");
    }
}
