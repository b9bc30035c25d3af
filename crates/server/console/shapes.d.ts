// What the API sends, as far as the console reads it. Amounts are decimal strings.

declare namespace Api {
  type Page<Item> = { items: Item[]; next: string | number | null };
  type Tone = "good" | "warn" | "bad" | "plain";
  type Term = { name: string; title: string; tone: Tone };
  type Person = { name: string; authenticated: boolean };
  type Status = "running" | "waiting" | "completed" | "failed" | "stopped";
  type GateKind = "confirm" | "supply" | "decide" | "sign";
  type Decision = "approve" | "reject";
  type Stake = "none" | "unknown" | { amount: string };

  // People

  type Terms = {
    roles: string[];
    teams: string[];
    limit: string | null;
    credential: string | null;
    administrator: boolean;
  };
  type Account = Terms & { name: string; printed_name: string; has_passphrase: boolean; sso: boolean };
  type Session = Account & { may: { audit: boolean; inspect: boolean; administer: boolean }; csrf: string };
  type User = Account & { revoked: boolean; locked_until: string | null };
  type Users = { items: User[]; roles: string[]; teams: string[] };
  type Token = {
    id: string;
    user: string;
    label: string;
    read_only: boolean;
    issued: string;
    expires: string;
  };
  type Proposal = {
    id: string;
    kind: string;
    measure: Record<string, { user?: string; printed_name?: string }>;
    by: string;
    at: string;
    reason: string | null;
  };
  type Provider = { issuer: string; groups: Record<string, Partial<Terms>> };
  type Sso = { configured: Provider | null; trusted: Provider | null; in_step: boolean };

  // Packs and runs

  type Field = {
    name: string;
    title: string;
    about: string | null;
    kind: "text" | "number" | "date" | "boolean" | "choice" | "file" | "run" | "other";
    many: boolean;
    required: boolean;
    choices: Term[];
  };
  type Pack = {
    name: string;
    version: string;
    title: string;
    roles: Term[];
    steps?: Record<string, string>;
    models: string[];
    takes_rows: boolean;
    inputs: (Field & { reference: boolean; provided: boolean })[];
  };
  type Listing = {
    run: string;
    title: string;
    pack_title: string;
    team: string | null;
    status: Status;
    by: string;
    started: string;
    usd: string | null;
    gates: ListedGate[];
  };
  type ListedGate = {
    id: string;
    kind: GateKind;
    title: string;
    reason: string;
    roles: string[];
    quorum: number;
    approved_by: string[];
    blocked: boolean;
    opened: string;
    deadline: string | null;
  };
  type Attribution = Person & {
    credential: string | null;
    time: string | null;
    on_behalf_of: string | null;
    key_reset?: object;
    policy?: string;
    attested_by?: string;
  };
  type Signature = Attribution & {
    meaning: Decision | "supply";
    gate: string;
    step: string;
    reason: string | null;
    void: boolean;
  };
  type Waiver = Attribution & { check: string; reason: string };
  type Correction = Attribution & { path: string; old: unknown; new: unknown; reason: string };
  type Run = {
    run: string;
    title: string;
    team: string | null;
    content: string;
    released: boolean;
    canary?: RunCanary | null;
    version: number;
    status: Status;
    error?: { message: string };
    checks: { id: string; title: string; reason: string }[];
    gates: { id: string; stake: Stake }[];
    preparers: Person[];
    signatures: Signature[];
    waivers: Waiver[];
    corrections: Correction[];
    waits: { reason: string }[];
    unconfirmed_writes?: string[];
    cost: { usd: string | null; model_calls: number };
  };
  type Event = { sequence: number; at: string; hash: string; kind: string; step: string | null };
  type File = { digest: string; name: string; bytes: number; current: boolean; view: string | null };

  // The review

  type Box = [left: number, top: number, right: number, bottom: number];
  type Source = {
    file: string;
    digest: string;
    quote: string;
    page?: number;
    box?: Box;
    cell?: string;
    paragraph?: number;
    line?: number;
    /** The model that read it from a picture. */
    ocr?: string;
    of?: string;
  };
  type Item = {
    id: string;
    group: string;
    /** Empty if there is nothing to trace. */
    path: string;
    title: string;
    value: string | null;
    shown: string;
    tone: Tone;
    numeric: boolean;
    state: Term | null;
    reason: string | null;
    severity: "low" | "medium" | "high" | null;
    doubtful: boolean;
    formula: string | null;
    model: "wrote" | "chose" | "influenced" | null;
    correct: { path: string; value: string | null; field: Field } | null;
    correction: { old: string | null; by: string; reason: string } | null;
    check: {
      id: string;
      result: string;
      mandatory: boolean;
      blocks: boolean;
      waivable: boolean;
      basis: string | null;
      difference: string | null;
      waiver: { by: string; reason: string } | null;
    } | null;
    gate: string | null;
    answer: { decision: Decision; by: string; reason: string | null } | null;
    sources: Source[];
    details: Item[];
  };
  type Gate = {
    id: string;
    title: string;
    kind: GateKind;
    reason: string;
    roles: Term[];
    quorum: number;
    approved_by: string[];
    barred: string[];
    approve: string | null;
    reject: string | null;
    fields: Field[];
    blocked_by: { id: string; title: string; waivable: boolean }[];
    shown: Item[];
    more_shown: number;
  };
  type Review = {
    title: string | null;
    headline: Item[];
    groups: { name: string; title: string; note: string | null; doubtful: number; folded: boolean }[];
    items: Item[];
    next: number | null;
    gates: Gate[];
    more_gates: number;
    has_grids: boolean;
  };

  // Sources and the why tree

  type Window = { previous: number | null; next: number | null };
  type PageExcerpt = { kind: "page"; page: number; pages: number; width: number; height: number };
  type ExcerptRow = { number: number; cells: string[] };
  type CellsExcerpt = Window & {
    kind: "cells";
    sheet: string | null;
    sheets: string[];
    columns: { number: number; name: string }[];
    heading: ExcerptRow | null;
    rows: ExcerptRow[];
    mark: { row: number; column: number | null } | null;
    more_columns: boolean;
  };
  type ParagraphsExcerpt = Window & { kind: "paragraphs"; paragraphs: Paragraph[] };
  type Paragraph = {
    number: number;
    label: string | null;
    text: string;
    heading: number | null;
    in_table: boolean;
    mark: [number, number] | null;
  };
  type Excerpt = PageExcerpt | CellsExcerpt | ParagraphsExcerpt;
  type Slot = { step: string; item?: string };
  type Ground =
    | ({ kind: "read" } & Source)
    | { kind: "formula" | "skill"; slot: Slot; by: string; version: string; formula: string }
    | { kind: "fetched"; slot: Slot; tool: string }
    | { kind: "copied"; run: string }
    | { kind: "judged"; slot: Slot; model: string }
    | { kind: "entered"; by: Person }
    | { kind: "pack"; name: string; version: string }
    | { kind: "none" };
  type WhyNode = {
    path: string;
    origin: Ground;
    value?: string;
    unknown?: string;
    notes?: { name: string; value: string }[];
    number?: number;
    see?: number;
    cut?: boolean;
    because?: WhyNode[];
  };

  // Steps and agents

  type Instance = {
    item: string | null;
    revision: number;
    status: string;
    reason: string | null;
    started: string | null;
    attempts: number;
    agent: number | null;
  };
  type Step = {
    name: string;
    title: string;
    kind: string;
    work: string | null;
    layer: number;
    position: number;
    after: string[];
    reads: string[];
    status: string;
    reason: string | null;
    milliseconds: number | null;
    judged_by: string[];
    total: number;
    done: number;
    instances: Instance[];
  };
  type Agent = {
    number: number;
    step: string;
    item: string | null;
    title: string;
    current: boolean;
    status: string;
    models: string[];
    turns: number;
    calls: number;
    usd: string | null;
    input_tokens: number;
    output_tokens: number;
    milliseconds: number | null;
  };
  type Passage = {
    id: string;
    title: string | null;
    text: string;
    source: string | null;
    standing: string | null;
  };
  type Entry = {
    kind: string;
    by_model: boolean;
    title: string | null;
    text: string;
    cut: number;
    failed: boolean;
    passages: Passage[];
  };
  type Talk = { agent: Agent; entries: Entry[]; next: number | null };

  // Returns

  type GridName = { name: string; title: string; doubtful: number };
  type GridCell = { key: string; shown: string; state: Term | null; failed: number; adjusted: boolean };
  type Grid = {
    title: string;
    unit: string | null;
    columns: { code: string; title: string }[];
    rows: { code: string; title: string; depth: number; cells: (GridCell | null)[] }[];
    next: number | null;
  };
  type Operand = {
    name: string;
    title: string | null;
    shown: string | null;
    cell: boolean;
    source: Source | null;
  };
  type Cell = {
    key: string;
    title: string;
    grid: string | null;
    item: Item;
    exact: string | null;
    version: string | null;
    operands: Operand[];
    checks: Item[];
    has_rows: boolean;
  };
  type CellRow = { key: string; shown: string; certain: boolean; source: Source | null };
  type CellRows = {
    total: number;
    rows: CellRow[];
    next: number | null;
    unlisted: { rows: number; amount: string };
  };

  // The whole home

  type Share = { count: number; of: number; share: string | null };
  type Stats = {
    runs: number;
    complete: boolean;
    cost: { pack: string; step: string; model: string; usd: string | null; requests: number }[];
    needed_person: Share;
    reasons: { pack: string; need: string; name: string; runs: number }[];
    overrides: Record<"corrections" | "judged_corrections" | "waivers" | "rejections", Share>;
    days: { day: string; started: number; completed: number; usd: string | null }[];
  };
  type Verification = {
    runs: number;
    erased: number;
    events: number;
    files: number;
    stored_checkpoints: number;
    acts: number;
    key: string;
    faults: string[];
  };
}
