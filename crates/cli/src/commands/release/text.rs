//! Versions, gates and differences for a terminal.

use countersign::cases::Verdict;
use countersign::release::{Count, ReleaseGate};
use countersign::releases::{
    Assessed, CandidateView, DiffHunk, Difference, EVIDENCE_DIGITS, FileChange, GateStatus, LineFate,
    ReleaseSignature, ReleaseStatus, ReleaseTermsView, VersionView,
};
use countersign::{CheckResult, OrderOutcome};

use crate::commands::impact;
use crate::output::{name_of, table};

pub(super) fn row(status: &ReleaseStatus) -> Vec<String> {
    let candidate = status.candidate.as_ref().map(|it| format!("candidate {}", version(&it.version)));
    let upgraded = status.upgraded_from.as_ref().map(|it| format!("upgraded from {}", version(it)));
    vec![status.pack.clone(), live(status), candidate.or(upgraded).unwrap_or_default()]
}

pub(super) fn status(status: &ReleaseStatus, command: &str) -> String {
    let live_digest = status.live.as_ref().map(|live| live.digest);
    let shipped = status.shipped.as_ref().filter(|shipped| Some(shipped.digest) != live_digest);
    let signers = match Vec::from_iter(status.signers.iter().cloned()).as_slice() {
        [] => "two administrators, or the only one and another user".into(),
        roles => format!("two people with the role {}", roles.join(" or ")),
    };
    let facts = [("Live", Some(live(status))), ("Shipped", shipped.map(version)), ("Signers", Some(signers))];
    let facts = facts.into_iter().filter_map(|(name, fact)| Some(vec![name.into(), fact?]));
    let history = status.history.iter().map(|release| {
        [vec![release.number.to_string()], terms(&release.terms), vec![signatures(&release.signatures)]]
            .concat()
    });
    let pending =
        status.pending.iter().map(|it| [terms(&it.terms), vec![signatures([&it.signature])]].concat());
    paragraphs([
        section(&status.pack, facts),
        status.upgraded_from.as_ref().map(|former| upgrade(former, command)).unwrap_or_default(),
        section("Releases:", history),
        status.candidate.as_ref().map(candidate).unwrap_or_default(),
        section("Waiting for a second signature:", pending),
        status.candidate.as_ref().map(|it| next(it, command)).unwrap_or_default(),
    ])
}

fn upgrade(former: &VersionView, command: &str) -> String {
    let VersionView { name, digest, .. } = former;
    let commands = [
        [format!("release diff {name}@shipped --from {name}@{digest:.12}"), "shows what differs".into()],
        [format!("impact {name}"), "shows what that does to past runs".into()],
        [format!("release pin {name} --as NAME"), "keeps the new one".into()],
        [format!("release rollback {name} --reason TEXT --as NAME"), "returns to the old one".into()],
    ];
    let heading =
        format!("An upgrade of the program replaced {}, with no gate or signature:", version(former));
    section(&heading, commands.into_iter().map(|[words, what]| vec![format!("{command} {words}"), what]))
}

/// `changes` is its impact, in words.
pub(super) fn assessed(assessed: &Assessed, changes: String, command: &str) -> String {
    let crossings = assessed.crossings.iter().map(|crossing| {
        [vec![crossing.line.clone(), crossing.run.to_string()], impact::change_row(&crossing.change)].concat()
    });
    let open = assessed.status.candidate.as_ref();
    paragraphs([
        open.map(candidate).unwrap_or_default(),
        if assessed.impact.runs == 0 { String::new() } else { changes },
        section("Red lines crossed:", crossings),
        section("Red lines that name nothing in any past run:", names(&assessed.unmatched)),
        open.map(|it| next(it, command)).unwrap_or_default(),
    ])
}

pub(super) fn signed(status: &ReleaseStatus, outcome: OrderOutcome) -> String {
    match (outcome, status.pending.last()) {
        (OrderOutcome::Proposed, Some(pending)) => format!(
            "You have signed for {} {}, and nothing has changed yet. A second person must give the same command, \
             with their own --as, within seven days{}.",
            status.pack,
            version(&pending.terms.version),
            if pending.terms.kind == "promotion" { " of the assessment" } else { "" }
        ),
        _ => format!("{} is live at {}. Open runs finish on their own version.", status.pack, live(status)),
    }
}

pub(super) fn difference(difference: &Difference) -> String {
    if difference.files.is_empty() {
        return "The two versions are the same.".into();
    }
    let shown = |value: &Option<String>| value.clone().unwrap_or_else(|| "(none)".into());
    let params = difference.params.iter();
    let params = params.map(|it| vec![it.name.clone(), format!("{} -> {}", shown(&it.from), shown(&it.to))]);
    let summary = [section("Parameters:", params), section(RELAXED, names(&difference.relaxed))];
    paragraphs(summary.into_iter().chain(difference.files.iter().map(file)))
}

const RELAXED: &str = "It would ask less of later versions under:";

fn file(FileChange { path, change, binary, hunks }: &FileChange) -> String {
    let hunk = |DiffHunk { before_line, after_line, lines }: &DiffHunk| {
        let lines = lines.iter().map(|line| match line.kind {
            LineFate::Same => format!("  {}\n", line.text),
            LineFate::Removed => format!("- {}\n", line.text),
            LineFate::Added => format!("+ {}\n", line.text),
        });
        format!("@@ -{before_line} +{after_line} @@\n{}", lines.collect::<String>())
    };
    let note = if *binary { ", not text" } else { "" };
    format!("{path} ({}{note})\n{}", name_of(change), hunks.iter().map(hunk).collect::<String>())
}

fn candidate(candidate: &CandidateView) -> String {
    let CandidateView { version: which, by, at, reason, tests, .. } = candidate;
    let reason = reason.as_ref().map(|reason| format!(": {reason}")).unwrap_or_default();
    let assessed =
        candidate.assessed.map(|at| format!("Assessed on the runs up to {at:.0}:\n")).unwrap_or_default();
    let heading = format!(
        "Candidate {} {}, proposed by {by} at {at:.0}{reason}\n{assessed}",
        which.name,
        version(which)
    );
    let missed = tests.cases.iter().filter(|case| case.verdict != Verdict::Passed);
    let missed = missed.map(|case| vec![case.name.clone(), name_of(&case.verdict)]);
    paragraphs([
        heading + &table(candidate.gates.iter().map(gate), "  "),
        section("Cases that did not pass (`test` on its folder says why):", missed),
        section("Cases of the live version that it drops:", names(&candidate.dropped_cases)),
        section("Cases of the live version that it changes:", names(&candidate.edited_cases)),
        section(RELAXED, names(&candidate.relaxed)),
    ])
}

fn gate(GateStatus { gate, result, counts, .. }: &GateStatus) -> Vec<String> {
    let of = |count| counts.get(&count).copied().unwrap_or_default();
    let bound =
        |words: &str, number: Option<u64>| number.map(|it| format!(" ({words} {it})")).unwrap_or_default();
    let least = bound("at least", Some(of(Count::AtLeast)).filter(|least| *least > 0));
    let detail = match gate {
        ReleaseGate::Tests => format!(
            "{} of {} cases pass; thresholds missed: {}",
            of(Count::Passed),
            of(Count::Cases),
            of(Count::MissedThresholds)
        ),
        ReleaseGate::Cases => format!("{} dropped, {} changed", of(Count::Dropped), of(Count::Edited)),
        ReleaseGate::RedLines => format!("{} set; crossings: {}", of(Count::Lines), of(Count::Crossings)),
        ReleaseGate::Regression => format!(
            "runs: {} judged{least}, {} changed{}, {} not judged, {} left out",
            of(Count::Judged),
            of(Count::Changed),
            bound("at most", counts.get(&Count::AtMost).copied()),
            of(Count::Unjudged),
            of(Count::LeftOut)
        ),
        ReleaseGate::Shadow | ReleaseGate::Workbook => format!("{} clean in a row{least}", of(Count::Clean)),
    };
    vec![gate.to_string(), name_of(result).replace('_', " "), detail]
}

/// The command that moves a candidate on.
fn next(candidate: &CandidateView, command: &str) -> String {
    let name = &candidate.version.name;
    let waived: Vec<_> = candidate.gates.iter().filter(|it| it.waivable).map(|it| it.gate.name()).collect();
    let waiver = if waived.is_empty() {
        String::new()
    } else {
        format!(" --waive {} --reason TEXT", waived.join(","))
    };
    match candidate.evidence {
        _ if candidate.stale => {
            "The live version or this program has changed since: propose it again.".into()
        }
        None => format!("It has no current evidence:\n  {command} release assess {name}"),
        Some(_) if !candidate.promotable => {
            let failing = candidate.gates.iter().filter(|it| it.result == CheckResult::Fail);
            let rounds = failing.filter_map(|it| match it.gate {
                ReleaseGate::Shadow => Some(format!("\n  {command} release shadow {name}")),
                ReleaseGate::Workbook => {
                    Some(format!("\n  {command} release shadow {name} RUN --workbook FILE"))
                }
                _ => None,
            });
            format!("It cannot be promoted until its gates hold.{}", rounds.collect::<String>())
        }
        Some(evidence) => format!(
            "Two people promote it, and sign for the changes that `release assess {name}` lists:\n  \
             {command} release promote {name} --evidence {evidence:.EVIDENCE_DIGITS$}{waiver} --as NAME"
        ),
    }
}

fn live(status: &ReleaseStatus) -> String {
    match &status.live {
        None => "none yet".into(),
        Some(live @ VersionView { release: None, .. }) => format!("{}, as shipped", version(live)),
        Some(live @ VersionView { release: Some(number), .. }) => {
            format!("{}, release {number}", version(live))
        }
    }
}

fn version(view: &VersionView) -> String {
    format!("{} ({:.12})", view.version, view.digest)
}

fn terms(ReleaseTermsView { kind, version: to, replaces, waived }: &ReleaseTermsView) -> Vec<String> {
    let from = replaces.as_ref().map_or_else(|| "none".into(), version);
    let waived: String = waived.iter().map(|gate| format!(", {gate} waived")).collect();
    vec![(*kind).into(), format!("{from} -> {}{waived}", version(to))]
}

fn signatures<'s>(all: impl IntoIterator<Item = &'s ReleaseSignature>) -> String {
    let one = |ReleaseSignature { by, at, reason, key_reset_by }: &ReleaseSignature| {
        let reset =
            (!key_reset_by.is_empty()).then(|| format!("key reset by {}", key_reset_by.join(" and ")));
        let notes: String = reason.iter().chain(&reset).map(|note| format!(" ({note})")).collect();
        format!("{by} {at:.0}{notes}")
    };
    all.into_iter().map(one).collect::<Vec<_>>().join(", ")
}

fn names(names: &[String]) -> impl Iterator<Item = Vec<String>> {
    names.iter().map(|name| vec![name.clone()])
}

/// Nothing, if there are no rows.
fn section(heading: &str, rows: impl Iterator<Item = Vec<String>>) -> String {
    let rows = table(rows, "  ");
    if rows.is_empty() { rows } else { format!("{heading}\n{rows}") }
}

fn paragraphs(parts: impl IntoIterator<Item = String>) -> String {
    let parts = parts.into_iter().filter(|part| !part.is_empty()).map(|part| part.trim_end().to_owned());
    parts.collect::<Vec<_>>().join("\n\n")
}
