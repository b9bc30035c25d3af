// What the API sends about packs' versions, as far as the console reads it.

declare namespace Api {
  type Version = { version: string; digest: string; release: number | null };
  type ReleaseGate = "tests" | "cases" | "red_lines" | "regression" | "shadow" | "workbook";
  type GateStatus = {
    gate: ReleaseGate;
    result: "pass" | "fail" | "not_applicable" | "not_checked";
    waivable: boolean;
    counts: Partial<Record<string, number>>;
  };
  type Signed = { by: string; at: string; reason: string | null };
  type ReleaseTerms = {
    kind: "promotion" | "rollback" | "pin";
    version: Version;
    replaces: Version | null;
    waived: ReleaseGate[];
  };
  type Release = ReleaseTerms & { number: number; signatures: Signed[] };
  type Candidate = Signed & {
    version: Version;
    tests: Tested;
    dropped_cases: string[];
    edited_cases: string[];
    relaxed: string[];
    stale: boolean;
    evidence: string | null;
    assessed: string | null;
    gates: GateStatus[];
    promotable: boolean;
  };
  type Versions = {
    pack: string;
    title: string;
    live: Version | null;
    shipped: Version | null;
    signer_titles: string[];
    candidate: Candidate | null;
    pending: (ReleaseTerms & Signed)[];
    history: Release[];
    canary_percent: number | null;
    canary_signed_by: string[];
    may_sign: boolean;
    may_assess: boolean;
  };

  // The difference

  type DiffLine = { kind: "same" | "removed" | "added"; text: string };
  type Hunk = { before_line: number; after_line: number; lines: DiffLine[] };
  type FileChange = { path: string; change: "added" | "removed" | "changed"; binary: boolean; hunks: Hunk[] };
  type Difference = {
    params: { name: string; from: string | null; to: string | null }[];
    relaxed: string[];
    files: FileChange[];
  };

  // Tests

  type Threshold = { measure: string; limit: string; value: string; holds: boolean };
  type CaseResult = {
    name: string;
    file: string;
    verdict: "passed" | "missed" | "stale" | "broken";
    score: { expected: number; met: number };
    misses: { path: string; line: number; kind: string }[];
  };
  type Tested = { passed: boolean; thresholds: Threshold[]; cases: CaseResult[] };

  // Impact and shadow rounds

  type Change = {
    subject: "output" | "check" | "gate" | "write" | "status";
    path: string;
    from: string | null;
    to: string | null;
    step: string | null;
    rule: string | null;
    params: string[];
    titles: Record<"path" | "from" | "to" | "step", string | null>;
    crosses_red_line: boolean;
  };
  type Lack = { step: string; need: string; tool: string | null };
  type ChangedPlace = { example: Change; runs: number; moves: { change: Change; runs: number }[] };
  type AffectedRun = {
    run: string;
    title: string;
    team: string | null;
    started: string;
    outcome: "flipped" | "undecided" | "incomparable";
    changes: Change[];
    more_changes: number;
    lacks: Lack[];
    cause: string | null;
    detail: string | null;
  };
  type Impact = Page<AffectedRun> &
    Record<"runs" | "unchanged" | "flipped" | "undecided" | "incomparable" | "hidden", number> & {
      evidence: string;
      unmatched: string[];
      places: ChangedPlace[];
      more_places: number;
    };
  type RoundVerdict = "clean" | "differs" | "incomplete" | "empty";
  type RoundCounts = Record<RoundVerdict | "streak", number> & { latest: RoundVerdict[] };
  type Agreement = {
    since: string | null;
    pending: number;
    live: RoundCounts;
    workbook: RoundCounts;
    takes_workbooks: boolean;
    may_give_workbooks: boolean;
  };
  type Round = {
    run: string;
    against: "live" | "workbook";
    at: string;
    verdict: RoundVerdict;
    repeat: boolean;
    compared: number;
    differing: number;
  };
  type ListedRound = Round & { title: string; team: string | null };
  type ComparedCell = Record<"candidate" | "workbook" | "difference", string | null> & {
    key: string;
    result: string;
    places: string[];
  };
  type DetailedRound = Round & {
    worded: Change[];
    lacks: Lack[];
    obstacle: string | null;
    cells: ComparedCell[];
    workbook: { name: string } | null;
    by: Person | null;
  };

  // Canaries

  type CanaryChange = {
    kind: "prompt" | "model" | "tool";
    name: string;
    from: string | null;
    to: string | null;
  };
  type CanaryPlan = {
    id: string;
    percent: number;
    live: string;
    candidate: string | null;
    changes: CanaryChange[];
  };
  type CanarySide = Record<"runs" | "fell_back" | "failed" | "corrected" | "rejected", number> &
    Record<"usd" | "usd_per_run", string | null>;
  type Canary = {
    number: number;
    in_force: boolean;
    plan: CanaryPlan;
    signers: string[];
    since: string;
    ended: (Signed & { by_release: boolean }) | null;
    canary: CanarySide;
    pinned: CanarySide;
  };
  type CanaryStatus = { canary: Canary | null; pending: (Signed & { plan: CanaryPlan })[] };
  type RunCanary = { number: number; changes: CanaryChange[]; fall_backs: { step: string; cause: string }[] };
}
