//! Bank exports in other languages, and what their heads and feet say.

use countersign_core::Value;

use crate::bank::{accounts, faults, read, read_with, stated};
use crate::files::{csv, report};

const WHOLE: [&str; 1] = ["reconciled 3 1250.5 300"];

fn account(reading: &Value) -> Value {
    reading.field("bank").field("accounts").items().next().unwrap()
}

#[test]
fn a_european_export_is_read_and_its_loan_is_no_sale() {
    for layout in [
        "Letzter Kontostand|||500,00|EUR\nBuchungstag|Wert|Verwendungszweck|Soll|Haben|Währung\n\
         03.01.2025|03.01.2025|Darlehensauszahlung||1.000,00|EUR\n14.01.2025|14.01.2025|Miete|-300,00||EUR\n\
         20.01.2025|20.01.2025|RE 17||250,50|EUR\nKontostand|31.01.2025||1.450,50||EUR",
        "Datum|Naam / Omschrijving|Af Bij|Bedrag (EUR)|Saldo na mutatie\n20250120|Vexley BV|Bij|250,50|1450,50\n\
         20250114|Huur|Af|300,00|1200,00\n20250103|Uitbetaling lening|Bij|1000,00|1500,00",
        "Date|Débit euros|Crédit euros|Libellé|Solde\n03/01/2025||1000,00|DEBLOCAGE PRET|1500,00\n\
         14/01/2025|-300,00||LOYER|1200,00\n20/01/2025||250,50|VIR VEXLEY|1450,50",
        "FECHA OPERACIÓN|CONCEPTO|IMPORTE EUR|SALDO\n20/01/2025|FACTURA 17|250,50|1.450,50\n\
         14/01/2025|ALQUILER|-300,00|1.200,00\n03/01/2025|ABONO PRÉSTAMO|1.000,00|1.500,00",
        "Saldo iniziale:|500\nSaldo finale:|1450,50\nData contabile|Descrizione|Accrediti (EUR)|Addebiti (EUR)\n\
         03/01/2025|Erogazione finanziamento|1000\n14/01/2025|Affitto||-300\n20/01/2025|Fattura 17|250,50",
    ] {
        let reading = read([csv("bank", layout)]);
        assert_eq!(accounts(&reading), WHOLE, "{layout}: {}", faults(&reading));
        let month = reading.field("bank").field("months").items().next().unwrap();
        let sums = ["loans", "operating"].map(|name| month.field(name).as_number().unwrap().normalize());
        assert_eq!(sums.map(|sum| sum.to_string()), ["1000", "250.5"], "{layout}");
        assert_eq!(month.field("currency").as_text(), Some("EUR"), "{layout}");
    }
}

#[test]
fn an_export_with_no_balances_is_a_bank_statement_that_is_not_verified() {
    let rows = "Auftragskonto|Buchungstag|Kontonummer/IBAN|Betrag\n77001234|14.01.2025|77009999|250,50";
    assert_eq!(accounts(&read([csv("bank", rows)])), ["unverified 1 250.5 0"]);
}

#[test]
fn sums_by_their_labels_show_that_the_first_entry_is_lost() {
    for (head, first, rest) in [
        (
            "交易时间|收入金额|支出金额|账户余额",
            "2025-01-03|1000||1500",
            "2025-01-04||300|1200\n2025-01-05|250.50||1450.50\n总收入笔数|总收入金额|总支出笔数|总支出金额\n2|1250.50|1|300",
        ),
        (
            "借方发生总额[ Total Debit ]|300.00\n贷方发生总额[ Total Credit ]|1,250.50\n交易日期|交易金额|余额",
            "20250103|+1,000.00|1,500.00",
            "20250104|-300.00|1,200.00\n20250105|+250.50|1,450.50",
        ),
        (
            "交易日期|借贷标志|发生额|余额",
            "2025-01-03|贷|1000|1500",
            "2025-01-04|借|300|1200\n2025-01-05|贷|250.50|1450.50\n借方合计：300.00 贷方合计：1,250.50",
        ),
    ] {
        let whole = read([csv("bank", &format!("{head}\n{first}\n{rest}"))]);
        assert_eq!(accounts(&whole), WHOLE, "{head}: {}", faults(&whole));
        let cut = read([csv("bank", &format!("{head}\n{rest}"))]);
        assert!(faults(&cut).contains("differs from the entries by 1,000"), "{head}: {}", faults(&cut));
    }
}

#[test]
fn a_date_with_no_label_gives_the_year_only_if_the_closing_balance_is_of_that_day() {
    let dated = |date: &str| {
        read([report(&[&format!(
            "{date}\nBeginning balance on 12/15|$500.00\nEnding balance on 1/14|$1,450.50\n\
             Date|Description|Credits|Debits|Balance\n12/28|A|1,000.00||1,500.00\n1/3|C||300.00|1,200.00\n1/9|B|250.50||1,450.50"
        )])])
    };
    let reading = dated("January 14, 2025");
    assert_eq!(accounts(&reading), WHOLE, "{}", faults(&reading));
    let ends = ["from", "to"].map(|end| account(&reading).field(end).as_date().unwrap().to_string());
    assert_eq!(ends, ["2024-12-28", "2025-01-09"]);
    assert!(faults(&dated("February 20, 2026")).contains("nothing gives their year"));
}

#[test]
fn an_account_is_the_borrowers_unless_it_bears_anothers_name_and_is_not_given() {
    for (name, given, expected) in [
        ("'FICTIONAL FASTEN", "", true),
        ("'BUSINESS CURRENT", "", true),
        ("Jane Roe Savings", "", false),
        ("Rivet World", "77009999", false),
        ("Rivet World", "7700 1234", true),
    ] {
        let rows = format!("Date|Value|Balance|Account Name|Account Number\n2025-01-03|5|5|{name}|77001234");
        let reading = read_with([csv("bank", &rows)], &[given]);
        assert_eq!(account(&reading).field("is_borrowers").as_boolean(), Some(expected), "{name} {given}");
    }
}

#[test]
fn a_schedule_of_limits_and_drawings_gives_what_is_drawn() {
    let form = "融资情况明细表\n单位：万元\n融资机构|授信额度|用信余额\n甲银行|150|99.81\n乙银行|100|66.54";
    assert_eq!(stated(form, "scheduled_debt"), r#""1663500""#);
}

#[test]
fn the_next_label_is_not_the_holder() {
    let rows = "Account holder|Balance\nFictional Fasteners Inc.|5.00\nDate|Amount|Balance\n2025-01-03|5|5";
    assert_eq!(account(&read([csv("bank", rows)])).field("is_borrowers").as_boolean(), Some(true));
}

#[test]
fn interest_that_stands_in_place_of_the_payer_is_no_sale() {
    let rows = "Date|Name|Amount|Balance\n2025-01-03|Interest|1|1\n2025-01-04|Grant & Sons|2|3";
    let month = read([csv("bank", rows)]).field("bank").field("months").items().next().unwrap();
    assert_eq!(["other", "operating"].map(|name| month.field(name).to_text().unwrap()), ["1", "2"]);
}
