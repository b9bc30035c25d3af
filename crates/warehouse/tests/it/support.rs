use std::sync::Arc;

use countersign_core::{CheckResult, Date, Digest, Fault, FileRef, Language, Record};
use countersign_documents::Reader;
use countersign_rules::yaml::File;
use countersign_tools::Files;
use countersign_warehouse::{Catalogue, Error, Group, Inputs, Report, Warehouse};

pub(crate) const PERIOD: Date = Date::constant(2024, 12, 31);

pub(crate) const LOANS: &str = "
codes:
  currency: {CNY: [RMB, 人民币], USD: []}
tables:
  loans:
    owner: Credit
    system: Core
    key: [loan_id]
    as_of: data_date
    columns:
      loan_id: {type: id, headings: [借据号]}
      data_date: {type: date, headings: [数据日期]}
      currency: {codes: currency, headings: [币种]}
      balance: {type: number, min: -5000, headings: [余额]}
      status: {required: false, optional: true}
    controls: {table: totals, by: currency, rows: loans, sums: balance}
  totals:
    optional: true
    columns: {currency: {codes: currency}, loans: integer, balance: number}
  rates:
    owner: Treasury
    system: Markets
    columns: {currency: {codes: currency}, rate: {type: number, decimals: 4}}
";

pub(crate) const CLEAN: &str = "loan_id,data_date,currency,balance
A1,2024-12-31,CNY,1234.50
A2,2024-12-31,USD,0.10
A3,2024-12-31,USD,0.20
A4,2024-12-31,CNY,-1000
";

pub(crate) const RATES: (&str, &str) = ("rates.csv", "currency,rate\nCNY,1\nUSD,7.1884\n");

struct Held(Vec<Vec<u8>>);

impl Files for Held {
    fn read(&self, file: &FileRef) -> Result<Vec<u8>, Fault> {
        Ok(self
            .0
            .iter()
            .find(|bytes| bytes.len() as u64 == file.bytes && Digest::of(bytes) == file.digest)
            .unwrap()
            .clone())
    }
}

pub(crate) fn catalogue(yaml: &str) -> Result<Catalogue, Error> {
    let file = File::new("catalogue.yaml", yaml);
    let value = file.parse().map(|root| file.value(&root));
    Catalogue::from_value(&file.finish(value).unwrap())
}

pub(crate) fn inputs<B: AsRef<[u8]>>(files: &[(&str, B)]) -> Inputs {
    let named = |(name, bytes): &(&str, B)| FileRef {
        name: (*name).into(),
        digest: Digest::of(bytes),
        bytes: bytes.as_ref().len() as u64,
    };
    Inputs {
        files: files.iter().map(named).collect(),
        replacements: Vec::new(),
        store: Arc::new(Held(files.iter().map(|(_, bytes)| bytes.as_ref().to_vec()).collect())),
        reader: Reader::in_process(),
        as_of: Some(PERIOD),
        parameters: Record::new(),
        grant: None,
        lenient: false,
    }
}

pub(crate) fn open<B: AsRef<[u8]>>(yaml: &str, files: &[(&str, B)]) -> Warehouse {
    Warehouse::open(&catalogue(yaml).unwrap(), inputs(files)).unwrap()
}

pub(crate) fn checked<B: AsRef<[u8]>>(files: &[(&str, B)]) -> Report {
    open(LOANS, files).check(false).unwrap()
}

/// Each as `KEYS: SUMS`.
pub(crate) fn sums(groups: Result<Vec<Group>, Error>) -> Vec<String> {
    let line = |group: Group| {
        let keys: Vec<_> = group.keys.iter().map(|key| key.to_text().unwrap_or("blank".into())).collect();
        let sums: Vec<_> = group.totals.iter().map(|total| total.sum.normalize().to_string()).collect();
        format!("{}: {}", keys.join(" "), sums.join(" "))
    };
    groups.unwrap().into_iter().map(line).collect()
}

/// Each as `RULE ROW COLUMN`.
pub(crate) fn defects(report: &Report) -> Vec<String> {
    let lines = report.findings.iter().flat_map(|finding| {
        finding.defects.iter().map(|defect| {
            let parts =
                [Some(finding.rule.clone()), defect.row.map(|row| row.to_string()), finding.column.clone()];
            parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
        })
    });
    lines.collect()
}

pub(crate) fn check(report: &Report, id: &str) -> (CheckResult, String) {
    let check = report.checks().into_iter().find(|check| check.id == id).unwrap();
    (check.result, check.reason.get(Language::En).into())
}
