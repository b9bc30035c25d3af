//! A run on one screen: where it stands, what did not pass, and what to do next.

use std::collections::HashMap;

use countersign::{
    Attribution, CheckResult, CheckView, GateKind, GateView, Language, PeopleView, RunView, Stake, Value,
    numeral,
};
use serde_json::Value as Json;

use crate::output::{name_of, table};

/// Longer outputs are for the reports and for `--json`.
const WIDEST_OUTPUT: usize = 100;
/// A step's gates beyond this many share one set of commands.
const FEW: usize = 3;

pub(crate) fn run(view: &RunView, outputs: &countersign::Record) -> String {
    let unreleased = if view.released { "" } else { " (unreleased)" };
    let mut sections =
        vec![format!("Run {} of {}{unreleased}: {}\n", view.run, view.pack, view.status.name())];
    let canary = view.canary.iter().flat_map(|canary| canary.sentences(Language::En));
    sections.push(canary.map(|sentence| sentence + "\n").collect());
    sections.push(table(outputs.iter().flat_map(|(name, value)| output_rows(name, value, view)), "  "));
    sections.push(checks(view));
    sections.push(people(&view.people));
    if view.cost.model_calls > 0 {
        let usd = view
            .cost
            .usd
            .map_or_else(|| "price unknown".into(), |usd| format!("${}", numeral::format(usd, Some(4))));
        sections.push(format!("Model calls: {} ({usd})\n", view.cost.model_calls));
    }
    sections.push(view.files.iter().map(|path| format!("Report: {}\n", path.display())).collect());
    sections.extend(view.gates.chunk_by(|a, b| a.step == b.step).map(gates));
    sections.extend(
        view.waits
            .iter()
            .map(|wait| format!("Step {} waits: {}\n  {}\n", wait.step, wait.reason, wait.command)),
    );
    sections
        .extend(view.unconfirmed_writes.iter().map(|write| format!("Sent, with no known result: {write}\n")));
    sections.retain(|section| !section.is_empty());
    sections.join("\n")
}

/// The gates of one step. Many plain decisions take a line each, and are answered together.
fn gates(gates: &[GateView]) -> String {
    let is_plain = |it: &GateView| it.kind == GateKind::Decide && it.stake == Stake::None && it.quorum == 1;
    let is_run = gates.iter().zip(gates.iter().skip(1)).all(|(a, b)| a.id.number < b.id.number);
    let (Some(first), Some(last), true) =
        (gates.first(), gates.last(), gates.len() > FEW && is_run && gates.iter().all(is_plain))
    else {
        return gates.iter().map(gate).collect::<Vec<_>>().join("\n");
    };
    let (id, range) = (first.id.to_string(), format!("{}..{}", first.id, last.id.number));
    let commands: Vec<_> = first.commands.iter().map(|command| command.replace(&id, &range)).collect();
    format!(
        "{} gates wait for {} to decide:\n{}  {}    # or reject; or name some of the gates\n",
        gates.len(),
        first.roles.join(" or "),
        table(gates.iter().map(|it| vec![it.id.to_string(), it.reason.clone()]), "  "),
        commands.join("\n  "),
    )
}

pub(crate) fn gate(gate: &GateView) -> String {
    let mut text = format!(
        "Gate {} waits for {} to {}: {}\n",
        gate.id,
        gate.roles.join(" or "),
        name_of(&gate.kind),
        gate.reason
    );
    match gate.stake {
        Stake::None => {}
        Stake::Amount(amount) => text += &format!("  At stake: {}\n", numeral::format(amount, None)),
        Stake::Unknown => text += "  At stake: an unknown amount, which is above every limit\n",
    }
    if gate.quorum > 1 {
        text += &format!("  Approvals: {} of {}\n", gate.approved_by.len(), gate.quorum);
    }
    if gate.kind == GateKind::Decide && gate.shown.as_object().is_some_and(|shown| !shown.is_empty()) {
        text += &format!("  It covers: {}\n", gate.shown);
    }
    if !gate.blocked_by.is_empty() {
        let or_waived = if gate.waivable == gate.blocked_by { " or are waived" } else { "" };
        text +=
            &format!("  It cannot be approved until these pass{or_waived}: {}\n", gate.blocked_by.join(", "));
    }
    if gate.kind == GateKind::Supply {
        text += &format!("  It takes: {}\n", gate.fields.join(", "));
    }
    let approves = gate.kind != GateKind::Supply && gate.waivable == gate.blocked_by;
    format!("{text}  {}{}\n", gate.commands.join("\n  "), if approves { "    # or reject" } else { "" })
}

/// A line for each correction, waiver and signature, and beside them, who prepared the run.
fn people(people: &PeopleView) -> String {
    let plain = |value: &Json| value.as_str().map_or_else(|| value.to_string(), String::from);
    let corrections = people.corrections.iter().map(|it| {
        let (old, new) = (plain(&it.old), plain(&it.new));
        format!("Corrected {} from {old} to {new} by {}: {}\n", it.path, attribution(&it.by), it.reason)
    });
    let waivers = people
        .waivers
        .iter()
        .map(|it| format!("Waived {} by {}: {}\n", it.check, attribution(&it.by), it.reason));
    let signatures = people.signatures.iter().map(|it| {
        let word = match (it.by.attested_by.is_some(), it.void) {
            (false, false) => "Signature",
            (false, true) => "VOID signature",
            (true, false) => "Decision in chat",
            (true, true) => "VOID decision in chat",
        };
        let reason = it.reason.as_ref().map(|reason| format!(": {reason}")).unwrap_or_default();
        format!("{word} to {} {} by {}{reason}\n", it.meaning, it.step, attribution(&it.by))
    });
    // A reason is anybody's text, and must not be able to start a line that looks like a signature.
    let lines =
        corrections.chain(waivers).chain(signatures).map(|line| line.trim_end().replace('\n', " ") + "\n");
    let mut text: String = lines.collect();
    if !text.is_empty() {
        let names: Vec<_> = people.preparers.iter().map(|it| marked(&it.name, it.authenticated)).collect();
        text = format!("Prepared by {}\n{text}", names.join(", "));
    }
    text.extend(people.directory_fault.iter().map(|fault| format!("The users cannot be read: {fault}\n")));
    text
}

fn attribution(by: &Attribution) -> String {
    let name = by
        .policy
        .as_ref()
        .map_or_else(|| marked(&by.name, by.authenticated), |id| format!("standing policy {id}"));
    let details = [
        by.credential.as_ref().map(|credential| format!(" ({credential})")),
        by.on_behalf_of.as_ref().map(|name| format!(" on behalf of {name}")),
        by.time.map(|time| format!(" at {time:.0}")),
        by.attested_by.map(|platform| format!(" [attested by {platform}, not a personal signature]")),
        by.key_reset
            .as_ref()
            .map(|reset| format!(" [key reset by {} at {:.0}]", reset.by.join(" and "), reset.at)),
    ];
    std::iter::once(name).chain(details.into_iter().flatten()).collect()
}

pub(crate) fn marked(name: &str, authenticated: bool) -> String {
    if authenticated { name.into() } else { format!("{name} (unauthenticated)") }
}

fn checks(view: &RunView) -> String {
    use CheckResult::{Fail, NotApplicable, NotChecked, Pass};
    let with = |result| view.checks.iter().filter(move |check| check.result == result);
    let counts =
        [(Pass, "passed"), (Fail, "failed"), (NotChecked, "not checked"), (NotApplicable, "not applicable")]
            .map(|(result, word)| format!("{} {word}", with(result).count()));
    // One missing file can leave hundreds of checks undone, all for one reason.
    let mut alike: Vec<(&CheckView, usize)> = Vec::new();
    let mut positions = HashMap::new();
    for check in with(NotChecked) {
        let position = *positions.entry(&check.reason).or_insert(alike.len());
        match alike.get_mut(position) {
            Some((_, more)) => *more += 1,
            None => alike.push((check, 0)),
        }
    }
    let rows = with(Fail).map(|check| (check, 0)).chain(alike).map(|(check, more)| {
        let id = if more == 0 { check.id.clone() } else { format!("{} and {more} more", check.id) };
        vec![name_of(&check.result).replace('_', " "), id, check.reason.clone()]
    });
    if view.checks.is_empty() {
        String::new()
    } else {
        format!("Checks: {}\n{}", counts.join(", "), table(rows, "  "))
    }
}

/// A row for a short single value, and one for each part of a record that has a `value` and a source.
fn output_rows(name: &str, output: &Value, view: &RunView) -> Vec<Vec<String>> {
    if output.is_missing() {
        return Vec::new();
    }
    if let Some(text) =
        shown(output).or_else(|| shown(&output.field(view.language.code())).filter(|it| it != "-"))
    {
        return (text.chars().count() <= WIDEST_OUTPUT)
            .then(|| vec![name.into(), text])
            .into_iter()
            .collect();
    }
    let parts = output.as_record().into_iter().flatten();
    let figures =
        parts.filter(|(_, part)| part.as_record().is_some_and(|fields| fields.contains_key("value")));
    let row = |(field, figure): (&String, &Value)| {
        let place = match (figure.source(), figure.origin.as_deref().map(serde_json::to_value)) {
            (Some(source), _) => {
                let numbers = [("page", source.page), ("paragraph", source.paragraph), ("line", source.line)];
                let numbered =
                    numbers.iter().find_map(|(name, number)| Some(format!("{name} {}", (*number)?)));
                let mark = if source.ocr.is_some() { " (OCR)" } else { "" };
                numbered.map(|place| place + mark).or_else(|| source.cell.clone())
            }
            (None, Some(Ok(origin))) => origin.get("kind").and_then(Json::as_str).map(String::from),
            (None, _) => None,
        };
        let cells =
            [Some(field.clone()), shown(&figure.field("value")), figure.field("state").to_text(), place];
        cells.into_iter().map(Option::unwrap_or_default).collect()
    };
    figures.map(row).collect()
}

fn shown(value: &Value) -> Option<String> {
    match (value.as_number(), value.as_unknown()) {
        (Some(number), _) => Some(numeral::format(numeral::round(number, 4), None)),
        (_, Some(_)) => Some("-".into()),
        _ => value.to_text(),
    }
}
