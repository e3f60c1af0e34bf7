// Written from the Rust types by `AFFRAY_WRITE_TYPES=1 cargo test --lib typescript`.

export type Card = { title: string, notes: Array<string>, columns: Array<string>, rows: Array<Array<string>>, };

/**
 * A fault as a page or a script is told it.
 */
export type Fault = { message: string, help: string | null, line: number | null, field: Field | null, };

/**
 * The control of a form that a fault belongs beside, and what to say there.
 */
export type Field = {
/**
 * The part of the form, such as `combatant` or `challenger`.
 */
table: string | null,
/**
 * Which one, from 0, if that part is a list.
 */
entry: number | null, key: string | null, text: string, };

export type GameList = { games: Array<ListedGame>, };

export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;

/**
 * No control character can get into one.
 */
export type Line = { depth: number,
/**
 * It shows the working behind the line before, and a brief log leaves it out.
 */
working: boolean, spans: Array<Span>, };

/**
 * Each role's address.
 */
export type Links = { gm: string } & { [role: string]: string };

export type ListedGame = { id: number, kind: string, title: string, over: boolean,
/**
 * In seconds since 1970.
 */
updated: number, links: Links, };

/**
 * The steps from `log_from` on, without those of which the role may know nothing.
 */
export type Log = { log_from: number, log: Array<LogEntry>, };

export type LogEntry = { seq: number, told: unknown, };

export type Restored = {
/**
 * The file that keeps what was replaced.
 */
kept: string | null, games: number, rosters: number, ladder_entries: number, };

/**
 * Whose link a request came by.
 */
export type Role = "gm" | "watcher" | "challenger" | "incumbent";

export type Sheet = { title: string, cards: Array<Card>, };

export type Sheets = { sheets: Array<Sheet>, };

export type Span = [Tone, string];

export type Started = { id: number, links: Links, };

export type Tone = "plain" | "heading" | "name" | "success" | "harm" | "notice" | "faint";

export type Update = { kind: string, role: Role, title: string, over: boolean, version: number,
/**
 * The present step.
 */
seq: number, question: number | null, can_undo: boolean, can_redo: boolean, undo_what: string | null, redo_what: string | null, view?: unknown,
/**
 * In place of `view`: how it differs from the view at the client's bookmark.
 */
view_delta?: unknown,
/**
 * Whether the client's log before `log_from` still stands.
 */
continues: boolean, bookmark?: string, links?: Links, log_from: number, log: Array<LogEntry>, };
