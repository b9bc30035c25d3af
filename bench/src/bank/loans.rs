//! Loan records. The first ones go through every case in turn, and the rest are drawn at random.

use std::collections::BTreeMap;
use std::io::Write;

use anyhow::Result;
use fastrand::Rng;
use jiff::ToSpan;

use super::ledger::{Balances, Booking};
use super::{Bank, Cents, Field, RATES, yes_or_no};

pub(super) const HEADINGS: &str = "loan_id,data_date,unit,account,currency,balance,status,borrower,product,purpose,\
    secured_by_purchase,used_in,use_industry,borrower_industry,grade,monthly,principal_days,interest_days,\
    missed_principal,renewal,original_maturity,technical_delay,credit_impaired";

const GRADES: [&str; 5] = ["normal", "special_mention", "substandard", "doubtful", "loss"];
/// Both sides of each line that a rule draws.
const BOUNDARIES: [u32; 15] = [1, 7, 8, 30, 31, 60, 61, 90, 91, 180, 181, 270, 271, 360, 361];
/// One division of each section.
const INDUSTRIES: [&str; 20] = [
    "A01", "B06", "C30", "D44", "E47", "F52", "G54", "H61", "I65", "J69", "K70", "L72", "M74", "N77", "O80",
    "P83", "Q84", "R88", "S92", "T97",
];
const UNITS: [&str; 3] = ["overseas_branch", "domestic_subsidiary", "overseas_subsidiary"];
const PLACES: [&str; 4] = ["hong_kong", "macao", "taiwan", "abroad"];

/// Borrower, product, purpose and account.
type Kind = [&'static str; 4];

const CORPORATE: Kind = ["company", "loan", "", "130101"];
const TRADER: Kind = ["person", "loan", "business", "130102"];
const MORTGAGE: Kind = ["person", "loan", "home", "130103"];
const CONSUMER: Kind = ["person", "loan", "other", "130104"];
const CARD: Kind = ["person", "credit_card", "", "130105"];
const BILL: Kind = ["institution", "bills_bought", "", "130302"];
const FORFAITING: Kind = ["institution", "other_bills_bought", "", "130202"];
const KINDS: [Kind; 21] = [
    CORPORATE,
    TRADER,
    MORTGAGE,
    CONSUMER,
    CARD,
    BILL,
    FORFAITING,
    ["person", "loan", "car", "130104"],
    ["person", "loan", "study", "130104"],
    ["person", "loan", "commercial_premises", "130104"],
    ["person", "loan", "mixed_premises", "130104"],
    ["company", "trade_finance", "", "130201"],
    ["company", "discount", "", "130301"],
    ["company", "overdraft", "", "130106"],
    ["company", "advance", "", "130106"],
    ["company", "lease", "", "130401"],
    ["company", "reverse_repo", "", "111107"],
    ["institution", "loan", "", "130101"],
    ["institution", "discount", "", "130302"],
    ["institution", "placement", "", "130501"],
    ["institution", "reverse_repo", "", "111101"],
];
const ENTRUSTED: Kind = ["company", "entrusted", "", "900101"];

#[derive(Default)]
pub(super) struct Totals {
    /// Rows and hundredths, of every record.
    pub by_currency: BTreeMap<&'static str, (u64, i64)>,
    pub by_account: Balances,
}

#[derive(Clone, Copy)]
struct Loan {
    kind: Kind,
    unit: &'static str,
    currency: &'static str,
    balance: i64,
    status: &'static str,
    used_in: &'static str,
    industries: [&'static str; 2],
    /// A place among the grades. The floors may make it worse.
    grade: usize,
    is_monthly: bool,
    /// Of principal, and of interest.
    delays: [u32; 2],
    /// With the days since the original maturity.
    renewal: Option<(&'static str, u32)>,
    is_technical: bool,
}

pub(super) fn write(bank: Bank, random: &mut Rng, out: &mut impl Write) -> Result<Totals> {
    let (mut totals, mut planned, date) =
        (Totals::default(), planned(random).into_iter(), bank.period.to_string());
    for number in 1..=bank.loans {
        let loan = planned.next().unwrap_or_else(|| Loan::drawn(random));
        let Loan { unit, currency, balance, status, used_in, .. } = loan;
        let ([borrower, product, purpose, account], [principal, interest]) = (loan.kind, loan.delays);
        let ([used_for, main_business], grade) = (loan.industries, loan.grade.max(loan.floor()));
        let matured =
            loan.renewal.map(|(_, days)| bank.period.checked_sub(i64::from(days).days())).transpose()?;
        let missed =
            if principal == 0 { 0 } else { balance * i64::from(principal.div_ceil(30)).min(24) / 24 };
        writeln!(
            out,
            "FICT{number:07},{date},{unit},{account},{currency},{},{status},{borrower},{product},{purpose},{},\
             {used_in},{used_for},{main_business},{},{},{principal},{interest},{},{},{},{},{}",
            Cents(balance),
            Field((purpose == "home").then(|| yes_or_no(number % 10 != 0))),
            GRADES.get(grade).unwrap_or(&""),
            yes_or_no(loan.is_monthly),
            Field(loan.is_monthly.then_some(Cents(missed))),
            Field(loan.renewal.map(|(renewal, _)| renewal)),
            Field(matured),
            yes_or_no(loan.is_technical),
            yes_or_no(grade >= 2),
        )?;
        let (rows, sum) = totals.by_currency.entry(currency).or_default();
        (*rows, *sum) = (*rows + 1, *sum + balance);
        if status == "open" {
            *totals.by_account.entry(Booking { unit, currency, account }).or_default() += balance;
        }
    }
    Ok(totals)
}

/// Those that are in trouble are small, so that even a small bank stays within its limits.
fn planned(random: &mut Rng) -> Vec<Loan> {
    let mut loans = Vec::new();
    let mut add = |kind, change: &dyn Fn(Loan) -> Loan| {
        let loan = change(Loan::sound(kind, random));
        let is_troubled = loan.grade.max(loan.floor()) > 0;
        loans.push(Loan {
            balance: if is_troubled { random.i64(100_000..9_000_000) } else { loan.balance },
            ..loan
        });
    };
    KINDS.into_iter().chain([ENTRUSTED]).for_each(|kind| add(kind, &|loan| loan));
    for grade in 0..GRADES.len() {
        for industry in INDUSTRIES {
            add(CORPORATE, &|loan| Loan { grade, industries: [industry, "C39"], ..loan });
        }
        for kind in [TRADER, MORTGAGE, BILL, FORFAITING] {
            add(kind, &|loan| Loan { grade, ..loan });
        }
        add(CORPORATE, &|loan| Loan { grade, used_in: PLACES.get(grade).unwrap_or(&"abroad"), ..loan });
    }
    for days in BOUNDARIES {
        add(CORPORATE, &|loan| Loan { delays: [days, 0], ..loan });
        add(CORPORATE, &|loan| Loan { delays: [days / 3, days], is_technical: true, ..loan });
        add(CONSUMER, &|loan| Loan { delays: [days, days], is_monthly: true, ..loan });
        add(CONSUMER, &|loan| Loan { delays: [days, days], is_monthly: false, ..loan });
        add(TRADER, &|loan| Loan { delays: [days, days], is_monthly: true, ..loan });
        add(CORPORATE, &|loan| Loan { renewal: Some(("roll_over", days)), delays: [0, days % 2], ..loan });
        add(CORPORATE, &|loan| Loan { renewal: Some(("extension", days)), delays: [days % 2, 0], ..loan });
    }
    RATES.into_iter().for_each(|(currency, ..)| add(CORPORATE, &|loan| Loan { currency, ..loan }));
    UNITS.into_iter().for_each(|unit| add(CORPORATE, &|loan| Loan { unit, ..loan }));
    add(CORPORATE, &|loan| Loan { status: "settled", balance: 0, ..loan });
    add(CORPORATE, &|loan| Loan { status: "written_off", grade: 4, ..loan });
    add(CORPORATE, &|loan| Loan { status: "sold", ..loan });
    loans
}

impl Loan {
    /// In yuan, at home, and paid on time.
    fn sound(kind: Kind, random: &mut Rng) -> Self {
        let [borrower, _, purpose, _] = kind;
        let industry = |random: &mut Rng| random.choice(INDUSTRIES).unwrap_or_default();
        let industries = match (borrower, purpose) {
            ("institution", _) => ["", "J66"],
            ("company", _) | (_, "business") if random.u8(..10) == 0 => ["", industry(random)],
            ("company", _) | (_, "business") => [industry(random), industry(random)],
            _ => ["", ""],
        };
        Self {
            kind,
            unit: "domestic",
            currency: "CNY",
            balance: random.i64(100_000..if borrower == "person" { 80_000_000 } else { 900_000_000 }),
            status: "open",
            used_in: "mainland",
            industries,
            grade: 0,
            is_monthly: borrower == "person" && random.u8(..5) > 0,
            delays: [0, 0],
            renewal: None,
            is_technical: false,
        }
    }

    fn drawn(random: &mut Rng) -> Self {
        let common = [CORPORATE, TRADER, MORTGAGE, CONSUMER, CARD];
        let kind = if random.u8(..4) == 0 { random.choice(KINDS) } else { random.choice(common) };
        let mut loan = Self::sound(kind.unwrap_or(CORPORATE), random);
        match random.u8(..200) {
            0..4 => loan.delays = [random.u32(..100), random.u32(..100)],
            4..6 => loan.delays = [random.u32(..800), random.u32(..400)],
            6 => loan.renewal = Some(("roll_over", random.u32(..200))),
            7..9 => loan.renewal = Some(("extension", random.u32(..400))),
            9 => loan.grade = random.usize(1..GRADES.len()),
            10 => (loan.status, loan.balance) = ("settled", 0),
            11 => (loan.status, loan.grade) = ("written_off", 4),
            _ => {}
        }
        match random.u8(..100) {
            0..4 => loan.currency = random.choice(RATES).map_or("CNY", |(currency, ..)| currency),
            4..6 => loan.used_in = random.choice(PLACES).unwrap_or_default(),
            6..8 => loan.unit = random.choice(UNITS).unwrap_or_default(),
            _ => {}
        }
        loan
    }

    /// The best grade that its arrears allow.
    fn floor(&self) -> usize {
        let rolled = self.renewal.filter(|(renewal, _)| *renewal == "roll_over").map_or(0, |(_, days)| days);
        match self.delays.into_iter().fold(rolled, u32::max) {
            0 => 0,
            1..=7 if self.is_technical => 0,
            1..=90 => 1,
            91..=270 => 2,
            271..=360 => 3,
            361.. => 4,
        }
    }
}
