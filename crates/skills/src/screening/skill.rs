//! `screening.screen`: parties against lists, with the checks that keep a doubtful case from being signed.

use countersign_core::{
    Check, CheckResult, Data, Fault, FileRef, Language, Parameter, Record, Severity, Signature, Type, Value,
    Wording,
};
use countersign_documents::Reader;
use countersign_tools::{Call, Outcome, Tool, async_trait};

use super::verdict::{self, Currency};
use super::{Match, Party, Score, Shelf};
use crate::skill::{blocking, control, signature};

const VERSION: &str = "1";
const MOST_PARTIES: usize = 10_000;

pub(crate) struct Screen {
    shelf: Shelf,
}

impl Screen {
    pub(crate) fn new(reader: Reader) -> Self {
        Self { shelf: Shelf::new(reader) }
    }
}

#[async_trait]
impl Tool for Screen {
    fn name(&self) -> &str {
        "screening.screen"
    }

    fn signature(&self, constants: &Record) -> Result<Signature, String> {
        constants.get("dictionary").map(|source| self.shelf.dictionary(source)).transpose()?;
        let parameters = [
            ("parties", Parameter::required(Type::Any)),
            ("lists", Parameter::optional(Type::list(Type::File))),
            ("dictionary", Parameter::required(Type::Any)),
            ("threshold", Parameter::required(Type::Number)),
            ("max_age_days", Parameter::required(Type::Number)),
            ("lists_date", Parameter::optional(Type::Date)),
            ("today", Parameter::optional(Type::Date)),
        ];
        let party = Type::record([
            ("role", Type::Text),
            ("name", Type::Text),
            ("identifiers", Type::list(Type::Text)),
            ("matches", Type::list(verdict::match_type())),
        ]);
        let returns = Type::record([
            ("result", Type::label(["clear", "matched", "not_checked"])),
            ("date", Type::Date),
            ("parties", Type::list(party)),
            ("lists", Type::list(verdict::list_type())),
        ]);
        Ok(signature(VERSION, parameters, returns))
    }

    async fn call(&self, call: Call) -> Result<Outcome, Fault> {
        let (threshold, currency) = (threshold(&call)?, Currency::of(&call));
        let (files, lacks) = files(&call.argument("lists"));
        let loaded = self.shelf.get(files, &call).await?;
        blocking(move || {
            let Gathered { parties, mut doubts } = Gathered::from(&call.argument("parties"));
            doubts.extend(lacks.into_iter().chain(currency.doubts(&loaded)));
            let screened: Vec<_> =
                parties.iter().map(|(_, it)| loaded.watchlist.screen(it, threshold)).collect();
            let each = || parties.iter().zip(&screened);

            let lists = loaded.watchlist.lists();
            let versions =
                lists.iter().map(|it| Wording::from(format!("{} ({})", it.file.name, it.version())));
            let mut checks = vec![coverage(parties.len(), &versions.collect::<Vec<_>>(), &doubts)];
            checks.extend(
                each().zip(1..).filter_map(|(((_, party), found), number)| matched(number, party, found)),
            );
            checks.extend(identifiers(&parties));
            let result = match (screened.iter().all(Vec::is_empty), doubts.is_empty()) {
                (false, _) => "matched",
                (true, true) => "clear",
                (true, false) => "not_checked",
            };
            let output = Value::record([
                ("result", result.into()),
                ("date", currency.today.into()),
                ("parties", Value::list(each().map(|((role, party), found)| describe(role, party, found)))),
                ("lists", Value::list(lists.iter().map(|list| currency.describe(list)))),
            ]);
            Ok(Outcome { output, checks })
        })
        .await
    }
}

pub(crate) fn threshold(call: &Call) -> Result<Score, Fault> {
    let score = call.argument("threshold").as_number().and_then(Score::at_least);
    score.ok_or_else(|| control("bad_threshold", "the threshold of a match must be from 0 to 1"))
}

impl Currency {
    pub(crate) fn of(call: &Call) -> Self {
        Self {
            today: call.argument("today").as_date().unwrap_or(call.today),
            given: call.argument("lists_date").as_date(),
            max_age_days: call.argument("max_age_days").as_number().unwrap_or_default(),
        }
    }
}

/// The files of one list or several, and why any other is not among them.
pub(crate) fn files(lists: &Value) -> (Vec<FileRef>, Vec<Wording>) {
    let items = lists.as_list().unwrap_or(std::slice::from_ref(lists));
    let lost = items.iter().filter(|item| !item.is_missing()).filter_map(Value::as_unknown);
    let mut lacks: Vec<Wording> = lost.map(|unknown| unknown.cause.clone()).collect();
    let files: Vec<FileRef> = items.iter().filter_map(Value::as_file).cloned().collect();
    if files.is_empty() && lacks.is_empty() {
        lacks.push(Wording::new(
            "there is no list; put the lists in a folder `lists` under --data",
            "未提供名单，请将名单放入 --data 目录下的 `lists` 文件夹",
        ));
    }
    (files, lacks)
}

#[derive(Default)]
struct Gathered {
    /// Each with its role.
    parties: Vec<(String, Party)>,
    doubts: Vec<Wording>,
}

impl Gathered {
    fn from(roles: &Value) -> Self {
        let mut gathered = Self::default();
        match roles.as_record() {
            Some(roles) => roles.iter().for_each(|(role, value)| gathered.add(role, value)),
            None => gathered.add("party", roles),
        }
        let count = gathered.parties.len();
        if count == 0 && gathered.doubts.is_empty() {
            gathered.doubts.push(Wording::new("no name was given", "未提供任何名称"));
        } else if count > MOST_PARTIES {
            gathered.parties.truncate(MOST_PARTIES);
            gathered.doubts.push(Wording::new(
                format!("only the first {MOST_PARTIES} of {count} names were screened"),
                format!("{count} 个名称中仅筛查了前 {MOST_PARTIES} 个"),
            ));
        }
        gathered
    }

    /// It recurs no deeper than the pack's expression nests. A record stands for someone who must have a name.
    fn add(&mut self, role: &str, value: &Value) {
        let named = if value.as_record().is_some() { value.field("name") } else { value.clone() };
        match (&value.data, named.to_text().filter(|name| name.chars().any(char::is_alphanumeric))) {
            (Data::List(items), _) => items.iter().for_each(|item| self.add(role, item)),
            _ if value.is_missing() => {}
            (_, name) => {
                let role = value.field("role").as_text().unwrap_or(role).to_owned();
                if name.is_none() {
                    self.doubts.push(Wording::new(
                        format!("the name of the `{role}` is not known"),
                        format!("`{role}` 的名称未知"),
                    ));
                }
                let mut party = Party::written(&name.unwrap_or_default());
                party.identifiers.extend(value.field("identifier").to_text());
                let entry = (role, party);
                if entry.1 != Party::default()
                    && !self.parties.iter().take(MOST_PARTIES).any(|it| *it == entry)
                {
                    self.parties.push(entry);
                }
            }
        }
    }
}

fn describe(role: &str, party: &Party, matches: &[Match]) -> Value {
    Value::record([
        ("role", role.into()),
        ("name", party.name.as_str().into()),
        ("identifiers", Value::list(party.identifiers.iter().map(|it| it.as_str().into()))),
        ("matches", verdict::describe(matches)),
    ])
}

fn mandatory(id: &str, title: Wording, result: CheckResult, reason: Wording) -> Check {
    Check { mandatory: true, severity: Severity::High, ..Check::new(id, title, result, reason) }
}

/// Puts `parts` where each text has `{}`.
fn around(en: &str, zh: &str, parts: &Wording) -> Wording {
    Wording::new(en.replacen("{}", parts.get(Language::En), 1), zh.replacen("{}", parts.get(Language::Zh), 1))
}

fn coverage(parties: usize, versions: &[Wording], doubts: &[Wording]) -> Check {
    let title = Wording::new("Screening against current lists", "按最新名单筛查");
    if doubts.is_empty() {
        let en = format!("Names screened: {parties}. Lists: {{}}.");
        let reason =
            around(&en, &format!("已筛查 {parties} 个名称。名单：{{}}。"), &verdict::joined(versions));
        mandatory("screening", title, CheckResult::Pass, reason)
    } else {
        let reason = around("Screening is incomplete: {}.", "筛查未完成：{}。", &verdict::joined(doubts));
        mandatory("screening", title, CheckResult::NotChecked, reason)
    }
}

/// A check of its own for each party, so that a person clears one namesake at a time.
fn matched(number: usize, party: &Party, matches: &[Match]) -> Option<Check> {
    let name = Some(&party.name).filter(|name| !name.is_empty()).or(party.identifiers.first())?;
    let title = Wording::new(format!("Possible match: {name}"), format!("疑似名单主体：{name}"));
    let reason = around(
        "It may be {}. If it is someone else, waive this check and say how you know.",
        "可能为 {}。如确非同一主体，请豁免本项检查并说明依据。",
        &verdict::in_words(matches),
    );
    (!matches.is_empty())
        .then(|| mandatory(&format!("screening_match_{number}"), title, CheckResult::Fail, reason))
}

fn identifiers(parties: &[(String, Party)]) -> Option<Check> {
    let damaged = parties.iter().flat_map(|(_, party)| party.damaged_identifiers());
    let damaged: Vec<Wording> = damaged.map(Wording::from).collect();
    let title = Wording::new("Damaged identifiers", "证件号码有误");
    let reason = around(
        "The check character is wrong, or a spreadsheet has rounded it: {}.",
        "校验位错误，或已被电子表格舍入：{}。",
        &verdict::joined(&damaged),
    );
    (!damaged.is_empty()).then(|| mandatory("screening_identifiers", title, CheckResult::Fail, reason))
}
