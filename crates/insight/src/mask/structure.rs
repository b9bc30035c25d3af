//! What the product itself writes, as opposed to what passes through it.

use std::collections::HashSet;
use std::sync::LazyLock;

/// The names and labels of values, origins and traces, which may stand anywhere.
const WORDS: &str = "\
    data origin kind cause unknown boolean number text date file list record name digest bytes en zh \
    missing undefined unsettled read fetched computed judged entered page box cell quote chosen_by tool call \
    step item revision by version formula inputs path value source agent model turn reason authenticated \
    true false pass fail not_applicable not_checked low medium high \
    params today outputs steps checks results tally row basis table parts approved expired total entries reserved \
    title severity mandatory difference state waived corrected chosen with supplied calls rest scale clock \
    next_stage escalated compacted resumed taken_over run_completed entries_withdrawn \
    day_total day_entries notes runs outside_batch canary fell_back";

pub(super) fn is_word(text: &str) -> bool {
    static SET: LazyLock<HashSet<&str>> = LazyLock::new(|| WORDS.split_whitespace().collect());
    SET.contains(text)
}

/// Keys whose text is a label, a time, a hash, a name from the pack, or a measure of a model's use.
pub(super) fn holds_structure(key: &str) -> bool {
    matches!(
        key,
        "run"
            | "at"
            | "hash"
            | "day"
            | "today"
            | "starts"
            | "ends"
            | "expires"
            | "ended"
            | "pack"
            | "pack_version"
            | "pack_digest"
            | "payer"
            | "role"
            | "roles"
            | "escalated"
            | "event"
            | "agent"
            | "kind"
            | "status"
            | "result"
            | "severity"
            | "language"
            | "class"
            | "work"
            | "decision"
            | "meaning"
            | "stake"
            | "lapse"
            | "effect"
            | "stage"
            | "tier"
            | "stop"
            | "halt"
            | "lift_halt"
            | "hold"
            | "release_hold"
            | "released"
            | "grounds"
            | "scope"
            | "usd"
            | "reserved_usd"
            | "budget"
            | "turns"
            | "tokens"
            | "seconds"
    )
}

/// Keys whose number counts something. A run's own numbers are decimal strings, never JSON numbers.
pub(super) fn is_count(key: &str) -> bool {
    matches!(
        key,
        "sequence"
            | "revision"
            | "version"
            | "number"
            | "see"
            | "quorum"
            | "directory"
            | "turn"
            | "phase"
            | "page"
            | "box"
            | "paragraph"
            | "line"
            | "bytes"
            | "shared_bytes"
            | "entries"
            | "months"
            | "signed"
            | "length"
            | "model_calls"
    ) || ["_tokens", "_ms", "_seconds"].iter().any(|unit| key.ends_with(unit))
}

/// Keys under which the pack's own text may be a bare number.
pub(super) fn holds_pack_text(key: &str) -> bool {
    matches!(key, "version" | "formula")
}

/// Keys that hold a run's values.
pub(super) fn opens_content(key: &str) -> bool {
    matches!(key, "outputs" | "shown" | "data" | "value" | "old" | "new" | "arguments" | "supply" | "params")
}

/// Keys whose JSON a model or a provider shaped. It is replaced whole.
pub(super) fn is_foreign(key: &str) -> bool {
    matches!(key, "raw" | "input" | "opaque" | "settings" | "schema")
}
