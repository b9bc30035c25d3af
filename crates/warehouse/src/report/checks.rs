//! The report as checks.

use countersign_core::{Check, CheckResult, Language, Severity, Wording};

use super::findings::{AS_OF, CONTROLS, FILES, JOINS, KEY, ROWS};
use super::{Finding, LayerReport, Report, TableReport};
use crate::catalogue::Effect;
use crate::error::say;
use crate::sql;

/// How many findings a reason names, and how many rows of each.
const NAMED_FINDINGS: usize = 4;
const NAMED_ROWS: usize = 10;

impl Report {
    /// For a table, `data.TABLE.` and `files`, `rows`, `as_of`, `key` or `controls`. For a layer,
    /// `data.LAYER.` and `joins` or the name of a rule.
    pub fn checks(&self) -> Vec<Check> {
        let tables = self.tables.iter().flat_map(|table| self.table_checks(table));
        tables.chain(self.layers.iter().flat_map(|layer| self.layer_checks(layer))).collect()
    }

    fn table_checks(&self, report: &TableReport) -> Vec<Check> {
        let (declared, name, files) = (&self.model.declared, &report.name, report.files.join(", "));
        let Some(table) = declared.tables.get(name) else { return Vec::new() };
        let title = |en: &str, zh: &str| {
            Wording::new(
                format!("{}: {en}", table.title.get(Language::En)),
                format!("{}：{zh}", table.title.get(Language::Zh)),
            )
        };
        let mut check_files = self.check(
            name,
            FILES,
            title("files and columns", "文件与列"),
            say!("Read {files}", "已读取 {files}"),
        );
        if report.files.is_empty() && table.optional {
            (check_files.result, check_files.reason) =
                (CheckResult::NotApplicable, say!("Optional, and not given", "可选，未提供"));
            return vec![check_files];
        }
        let mut checks = vec![self.check(name, ROWS, title("values", "取值"), report.account.wording())];
        if table.as_of.is_some() || table.files.iter().any(|pattern| pattern.is_dated()) {
            let date = self.model.parameters.get(sql::AS_OF).and_then(|date| date.as_date());
            let shown = date.map(|date| date.to_string()).unwrap_or_default();
            let check = self.check(
                name,
                AS_OF,
                title("reporting date", "数据日期"),
                say!("As of {shown}", "数据日期为 {shown}"),
            );
            checks.push(unless(
                check,
                date.is_none().then(|| say!("No reporting date was given", "未指定报告日")),
            ));
        }
        if !table.key.is_empty() {
            let key = table.names(&table.key).join(", ");
            checks.push(self.check(
                name,
                KEY,
                title("unique key", "主键唯一"),
                say!("No two rows share {key}", "{key} 无重复"),
            ));
        }
        if !declared.controls_of(name).is_empty() && !self.lenient {
            let mut check = self.check(
                name,
                CONTROLS,
                title("control totals", "控制总数"),
                say!("All agree", "全部一致"),
            );
            if let Some((totals, is_required)) =
                report.uncontrolled.iter().max_by_key(|(_, is_required)| *is_required)
            {
                check.mandatory = *is_required || check.result == CheckResult::Fail;
                check = unless(
                    check,
                    Some(say!("{totals} was not given, or cannot be read", "{totals} 未提供或无法读取")),
                );
            }
            checks.push(check);
        }
        let is_empty = report.account.used + report.account.rejected == 0 && !table.optional && !self.lenient;
        let unread = report
            .unusable
            .clone()
            .or_else(|| is_empty.then(|| say!("No rows were read", "未读到任何数据行")));
        [check_files]
            .into_iter()
            .chain(checks.into_iter().map(|check| unless(check, unread.clone())))
            .collect()
    }

    fn layer_checks(&self, report: &LayerReport) -> Vec<Check> {
        let (name, account) = (&report.name, &report.account);
        let Some(layer) = self.model.layers.get(name) else { return Vec::new() };
        let has_joins = layer.selects.iter().any(|select| !select.lookups.is_empty());
        let title = say!("{name}: joins neither drop nor repeat rows", "{name}：关联未丢行或重复");
        let joins = has_joins.then(|| self.check(name, JOINS, title, account.wording()));
        let rules = layer.rules.iter().map(|(rule, _)| {
            let title = Wording::each(|language| format!("{name}: {}", rule.reason.get(language)));
            let rows = account.excluded.iter().find(|it| it.rule == rule.name).map_or(0, |it| it.rows);
            let (passed, mandatory) = match rule.effect {
                Effect::Exclude => (say!("{rows} rows excluded", "剔除 {rows} 行"), true),
                Effect::Flag { mandatory } => (say!("No row is flagged", "没有被标记的行"), mandatory),
            };
            let severity = if mandatory { Severity::High } else { Severity::Medium };
            Check { mandatory, severity, ..self.check(name, &rule.name, title, passed) }
        });
        let unseen = |check: Check| match account.rows_in {
            0 => Check {
                result: CheckResult::NotApplicable,
                reason: say!("It has no rows", "没有数据行"),
                ..check
            },
            _ => check,
        };
        joins.into_iter().chain(rules).map(unseen).collect()
    }

    fn check(&self, relation: &str, check: &str, title: Wording, passed: Wording) -> Check {
        let findings: Vec<_> =
            self.findings.iter().filter(|it| it.relation == relation && it.check == check).collect();
        let (result, reason) = if findings.is_empty() {
            (CheckResult::Pass, passed)
        } else {
            (CheckResult::Fail, summary(&findings))
        };
        Check {
            mandatory: true,
            severity: Severity::High,
            ..Check::new(format!("data.{relation}.{check}"), title, result, reason)
        }
    }
}

/// A check that found nothing does not pass if there is a reason why it could not.
fn unless(check: Check, doubt: Option<Wording>) -> Check {
    match doubt.filter(|_| check.result == CheckResult::Pass) {
        Some(reason) => Check { result: CheckResult::NotChecked, reason, ..check },
        None => check,
    }
}

/// The first defect of each finding, and the rows of the next ones.
pub(super) fn summary(findings: &[&Finding]) -> Wording {
    let describe = |finding: &&Finding| {
        let (first, others) = finding.defects.split_first()?;
        let rows = others.iter().filter(|it| it.file == first.file).filter_map(|it| it.row).take(NAMED_ROWS);
        let (rows, more) =
            (rows.map(|row| row.to_string()).collect::<Vec<_>>().join(", "), finding.count - 1);
        let rest = match more {
            0 => Wording::default(),
            _ if rows.is_empty() => say!(" (and {more} more)", "（另有 {more} 处）"),
            _ => say!(" (and {more} more, in rows such as {rows})", "（另有 {more} 处，如第 {rows} 行）"),
        };
        let first = first.wording(finding.column.as_deref());
        Some(Wording::each(|language| [first.get(language), rest.get(language)].concat()))
    };
    let mut parts: Vec<Wording> = findings.iter().take(NAMED_FINDINGS).filter_map(describe).collect();
    let more: u64 = findings.iter().skip(NAMED_FINDINGS).map(|finding| finding.count).sum();
    parts.extend((more > 0).then(|| say!("and {more} defects of other kinds", "另有 {more} 处其他缺陷")));
    let semicolon = Wording::new("; ", "；");
    Wording::each(|language| {
        parts.iter().map(|part| part.get(language)).collect::<Vec<_>>().join(semicolon.get(language))
    })
}
