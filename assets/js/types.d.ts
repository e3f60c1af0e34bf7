// Written from the Rust types by `AFFRAY_WRITE_TYPES=1 cargo test --lib typescript`.

export type Calculation = { chance: number, working: Array<string>, warnings: Array<string>, };

export type Card = { title: string, notes: Array<string>, columns: Array<string>, rows: Array<Array<string>>, };

/**
 * The words that a form can offer, under the keys that take them.
 */
export type Choices = { class: Array<string>, tactic: Array<string>, rank: Array<string>, armor: Array<string>, weapon: Array<string>, };

export type CombatantForecast = { name: string, falls: Likelihood, captured: Likelihood, };

export type CombatantView = { name: string, state: 'standing' | 'fallen' | 'tied' | 'fled', held: boolean, holding: string | null, effects: Array<EffectView>, figures?: Figures, plan: Plan | null,
/**
 * Each deed that the combatant has the means for, and at how many targets.
 */
deeds?: { [key in string]: number }, hidden?: boolean, by_hand?: boolean,
/**
 * The figures are secret, though the side's are shown.
 */
veiled?: boolean, };

export type EffectView = { name: string, text: string, rounds: number | null, };

/**
 * An unfinished encounter, with its phrases spelt out.
 */
export type EncounterDraft = { encounter: { combatant: Record<string, any>[], [key: string]: any }, warnings: Array<string>, };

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

/**
 * One step of the log.
 */
export type FightTold = { lines: Array<Line>, };

export type FightView = {
/**
 * The round in progress or next, or the last if the fight is over.
 */
round: number, verdict: string | null, prompt: RollPrompt | null, sides: Array<SideView>, grapples: Array<GrappleView>,
/**
 * Who is open to each deed.
 */
targets?: { [key in string]: Array<string> }, conditions?: Array<string>,
/**
 * House rules in force, and abilities that are left to the game master.
 */
reminders?: Array<string>, };

export type Figures = { class: string, ac: number, hp: number, max_hp: number, };

export type Forecast = {
/**
 * The round that it starts from.
 */
round: number, sides: Array<SideForecast>, no_winner: Likelihood, combatants: Array<CombatantForecast>,
/**
 * How many more are expected.
 */
rounds: number,
/**
 * `None` if the odds are exact.
 */
trials: number | null, text: string, };

export type GameList = { games: Array<ListedGame>, };

export type GrappleAttempt = { by: Array<string>, keeping: boolean, chance?: number, working?: Array<string>, warnings?: Array<string>, };

/**
 * The hold on someone, the rope, and this round's try at either.
 */
export type GrappleView = { victim: string, holders: Array<string>, attempt: GrappleAttempt | null, rope: Rope | null, };

export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;

export type Likelihood = {
/**
 * From 0 to 1.
 */
chance: number,
/**
 * With no more digits than are known.
 */
text: string, };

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

/**
 * What a combatant will do this round.
 */
export type Plan = { does: string, targets: Array<string>, attacks: Array<PlannedAttack>, scripted: boolean,
/**
 * A target is hidden, and so is missing from `targets`.
 */
unseen_target?: boolean, };

export type PlannedAttack = { target: string, damage: string, chance?: number, sum?: string, };

export type Restored = {
/**
 * The file that keeps what was replaced.
 */
kept: string | null, games: number, rosters: number, ladder_entries: number, };

/**
 * A whole encounter, as its tables and as a file.
 */
export type ReviewedEncounter = { file: string, sides: Array<string>,
/**
 * The side whose figures the players see, unless the game master says otherwise.
 */
party: string | null, notes: Array<string>, encounter: { combatant: Record<string, any>[], [key: string]: any }, warnings: Array<string>, };

/**
 * Whose link a request came by.
 */
export type Role = "gm" | "watcher" | "challenger" | "incumbent";

/**
 * The roll that the table must make.
 */
export type RollPrompt = { who: string, purpose: string, dice: string, least: number, most: number, chance: number | null, };

/**
 * Rounds of tying.
 */
export type Rope = { by: string, done: number, of: number, };

export type Sheet = { title: string, cards: Array<Card>, };

export type Sheets = { sheets: Array<Sheet>, };

export type SideForecast = { name: string, wins: Likelihood, };

export type SideView = { name: string,
/**
 * Whether the players see its figures.
 */
open: boolean, combatants: Array<CombatantView>, };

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
