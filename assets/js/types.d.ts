// Written from the Rust types by `AFFRAY_WRITE_TYPES=1 cargo test page_types`.

/**
 * What one monk is told. Above all, it lacks the set that was drawn for the other.
 */
export type AdviceView = { set: number, value: number, drawn: string,
/**
 * The heaviest few.
 */
plans: Array<WeightedPlan>, plans_mixed: number,
/**
 * For each unit, the likeliest first.
 */
units: Pair<Array<Array<WeightedOrder>>>, gap: number, gap_is_lower_bound: boolean, small_print: Array<string>, };

/**
 * An order, and what it would come to if the opponent's stands.
 */
export type Alternative = { order: MonkOrder, deals: number, takes: number, sweeps: boolean, swept: boolean, };

/**
 * What there is to choose from for a new bout.
 */
export type ArenaOffers = { monks: Array<OfferedMonk>, books: Array<OfferedBook>,
/**
 * The weakest first.
 */
styles: Array<OfferedStyle>, };

/**
 * When a monk wants to be asked.
 */
export type AskWhen = "never" | "deadly" | "hurt" | "always";

export type Balanced = { count: number, probability: number,
/**
 * If not, no count reaches the aim, and `count` is only the nearest.
 */
in_range: boolean, text: string, };

export type BarredAction = { action: MonkAction, why: string, };

/**
 * The switches after `max_turns` are written out only where a club has moved them.
 */
export type Book = { guard: Guard, ring: Ring, jump_backs_per_set: number, wrong_range: WrongRange, order_changes: boolean, max_turns: number | "none",
/**
 * Whether a kick may go without a block.
 */
bare_kicks?: boolean,
/**
 * In percent of a monk's full DPT.
 */
half_strength_below?: number, change_roll?: string, cells?: Array<string>, };

export type BookView = { name: string, switches: Book, };

/**
 * A [`Move`] with its orders still in text, so that a slip can be explained.
 */
export type BoutAction = { "type": "seal", set: string, } | { "type": "withdraw" } | { "type": "change", to: string | null, } | { "type": "answer", yes: boolean, } | { "type": "concede" } | { "type": "instruct", standing: Instructions, } | { "type": "receive", link: string, };

export type BoutEnding = "death" | "concession" | "stopped";

export type BoutEvent = { "type": "set", number: number, } | { "type": "unit", number: number, orders: Pair<MonkOrder>, range: BoutRange, } | { "type": "change", monk: Corner, to: MonkOrder, need: Need,
/**
 * `None` when it could not succeed, and so was not rolled.
 */
roll: number | null, success: boolean, } | { "type": "moved", range: BoutRange, } | { "type": "first_strike", monk: Corner | null, dpt: Pair<number>, } | { "type": "attack", monk: Corner, attack: MonkAction, cause: Cause, cells: Array<Reading>, result: Force, half_strength: boolean, damage: number,
/**
 * The opponent's.
 */
dpt_left: number, } | { "type": "died", monk: Corner, } | { "type": "return_blow", monk: Corner, need: Need,
/**
 * `None` when it could not succeed, and so was not rolled.
 */
roll: number | null, success: boolean, } | { "type": "grab", monk: Corner, need: Need,
/**
 * `None` when it could not succeed, and so was not rolled.
 */
roll: number | null, success: boolean, } | { "type": "declined", monk: Corner, } & ({ "question": "concede", blow: number, damage: number, dpt_left: number, } | { "question": "return_blow", chance: number, } | { "question": "grab", chance: number, }) | { "type": "hold_began", holder: Corner, } | { "type": "grabs_cancelled" } | { "type": "hold_ended", holder: Corner, } | { "type": "down", monk: Corner, } | { "type": "rose", monk: Corner, } | { "type": "set_ended", number: number, dpt: Pair<number>, } | { "type": "half_strength", monk: Corner, dpt_left: number, } | { "type": "conceded", monk: Corner, } | { "type": "stopped", turns: number, };

export type BoutHold = { holder: Corner,
/**
 * Counting the coming unit.
 */
units_left: number, };

export type BoutOnRecord = { against: string, book: string, ending: RecordEnding,
/**
 * The ending in words.
 */
result: string, sets: number, };

export type BoutOutcome = { winner: Corner | null, by: BoutEnding, };

export type BoutPhase = "writing" | "unfolding" | "over";

/**
 * For the eyes of the monk who is asked.
 */
export type BoutPrompt = { "type": "write" } | { "type": "change",
/**
 * The monk's order as it was read.
 */
keep: Alternative, against: MonkOrder, chance: number,
/**
 * The legal changes, best first by this unit's damage alone. There may be none.
 */
choices: Array<Alternative>, } | { "type": "decide" } & BoutQuestion;

/**
 * A choice that comes up in the middle of a unit.
 */
export type BoutQuestion = { "question": "concede", blow: number, damage: number, dpt_left: number, } | { "question": "return_blow", chance: number, } | { "question": "grab", chance: number, };

export type BoutRange = "arm" | "kick" | "out";

/**
 * What an action revealed. It holds no secret, so it reads the same to everybody.
 */
export type BoutRecord = {
/**
 * The opening of the bout.
 */
lines: Array<Line>, scenes: Array<Scene>, };

/**
 * What a player may look up in mid-bout.
 */
export type BoutReference = { actions: Array<NamedAction>,
/**
 * Every order that the book allows.
 */
choices: Array<MonkOrder>, cards: Array<Card>, };

/**
 * How a bout stands between units. All of it is public knowledge.
 */
export type BoutState = { dpt: Pair<number>, half_strength: Pair<boolean>, stance: Stance, runs: Pair<KickRun>,
/**
 * Whole sets played.
 */
sets: number,
/**
 * Units played of the set in hand.
 */
units: number, outcome: BoutOutcome | null, };

export type BoutView = { phase: BoutPhase, book: BookView, computer: Computer | null, advice: boolean,
/**
 * In a bout by link.
 */
post: PostView | null,
/**
 * Whether it came finished, in a link.
 */
watched: boolean, state: BoutState, monks: Pair<MonkView>, verdict: string | null,
/**
 * The only part that is secret. Those who hold no corner have none.
 */
you: CornerView | null, };

export type Calculation = { chance: number,
/**
 * The least roll, if it is on a d20.
 */
needs?: number, working: Array<string>, warnings: Array<string>, };

/**
 * How a party comes out of a fight.
 */
export type Camp = { party: PartyInPlay,
/**
 * Once the fight is over.
 */
verdict: string | null,
/**
 * Its hit points in the fight, for the visit.
 */
left_with: Array<number>,
/**
 * The cures and the rest.
 */
lines: Array<Line>, };

export type Card = { title: string, notes: Array<string>, columns: Array<string>, rows: Array<Array<string>>, };

export type CardPage = { title: string, cards: Array<Card>, };

export type CardPages = { sheets: Array<CardPage>, };

/**
 * Which rule decided an attack.
 */
export type Cause = "attacker_down" | "attacker_held" | "out_of_reach" | "target_standing" | "target_already_down" | "target_down" | "target_held" | "cannot_dodge" | "table";

export type Cell = string;

export type CheckedRules = { rules: string | object, book: RuleBookView, warnings: Array<string>, };

/**
 * The referee's word on a set, or the start of one.
 */
export type CheckedSlip = { units: Array<string>, faults: Array<SlipFault>, warnings: Array<SlipWarning>,
/**
 * For each of the six units, the orders that could stand there.
 */
choices: Array<Array<MonkOrder>>,
/**
 * For each of the six units, the actions that could not stand there by themselves.
 */
barred: Array<Array<BarredAction>>, };

/**
 * The words that a form can offer, under the keys that take them.
 */
export type Choices = { class: Array<string>, tactic: Array<string>,
/**
 * Beside the enemies' names.
 */
target: Array<string>, rank: Array<string>,
/**
 * Each name, with the feet between its walls.
 */
field: Array<[string, number | null]>, armor: Array<string>, weapon: Array<string>,
/**
 * All but the manoeuvres.
 */
power: Array<string>, manoeuvre: Array<string>, kind: Array<string>, };

export type CombatantOdds = { name: string, falls: Likelihood, dies: Likelihood, captured: Likelihood, };

export type CombatantView = { name: string, state: 'standing' | 'fallen' | 'tied' | 'fled' | 'awaited' | 'absent',
/**
 * When he will arrive or wake, for the game master.
 */
cue?: string, held: boolean, holding: string | null, effects: Array<EffectView>,
/**
 * Of one who is on a field.
 */
place?: PlaceView,
/**
 * His list among the view's `obstacles`.
 */
obstacles?: number, figures?: Figures, powers?: Array<PowerView>,
/**
 * Those that he can declare beyond the view's own, which are for anyone.
 */
manoeuvres?: Array<string>, plan: Plan | null,
/**
 * Each deed that the combatant has the means for, and at how many targets.
 */
deeds?: { [key in string]: number }, hidden?: boolean, by_hand?: boolean,
/**
 * The figures are secret, though the side's are shown.
 */
veiled?: boolean,
/**
 * What the players call him, if an undo has left that unlike `name`.
 */
known_as?: string, };

/**
 * The corner that the computer takes, and how it plays.
 */
export type Computer = { corner: Corner, style: Style, to_the_death: boolean,
/**
 * With this, the computer takes the other corner too, and the bout plays itself.
 */
against?: Style, };

export type Corner = "challenger" | "incumbent";

export type CornerView = { corner: Corner, words: string | null, prompt: BoutPrompt | null, set: Array<string> | null, standing: Instructions, yielding: boolean, };

export type CostliestSet = { set: number, cost: number, orders: string, better: string, why: Array<string>, };

export type Course = { lessons: Array<LessonView>, reference: BoutReference, };

export type DayFigure = { label: string, probability: number, text: string, margin: string, };

export type DayOutlook = {
/**
 * Whether a later pass would be no sharper.
 */
is_final: boolean, trials: number, method: string, notes: Array<string>, incomplete: string | null,
/**
 * Getting through, a character's death, and each goal.
 */
figures: Array<DayFigure>,
/**
 * Those that are still to play, after any that is under way.
 */
stages: Array<StageOutlook>, party: Table,
/**
 * An SVG.
 */
plot: string, warnings: Array<string>, };

export type DaySheet = {
/**
 * For the table.
 */
paper: Paper,
/**
 * The same, as a terminal shows it.
 */
lines: Array<Line>,
/**
 * For `affray day`.
 */
file: string, };

export type Declare = {
who?: string | Array<string> | null,
does?: string | null,
power?: string | object | null,
manoeuvre?: string | object | null,
target?: string | Array<string> | null, };

export type Departure = { type: MonkFate, day: number, };

export type DescribedPower = { name: string, text: string, };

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

export type FieldView = { text: string,
/**
 * How many the walls leave room for. Open ground has no walls.
 */
abreast: number | null, };

/**
 * Its forms have the keys of a file. They are typed as they are played, when their faults can be placed.
 */
export type FightAction = { "type": "round" } | { "type": "roll", total?: string, } | { "type": "finish" } | { "type": "declare" } & Declare | { "type": "undeclare", who: Names, } | { "type": "gm" } & Ruling | { "type": "reinforce", combatants: Array<string | Sheet>,
/**
 * Whether they may start a side. Unless it is given, they may if its name is like no other's.
 */
new_side?: boolean, } | { "type": "edit", who: Names, combatant: Sheet, } | { "type": "dice", who: Names, by_hand: boolean, } | { "type": "initiative", side: string, by_hand: boolean, } | { "type": "hide", who: Names, hidden: boolean, } | { "type": "unmask", who: Names, } | { "type": "figures", side: string, open: boolean, };

export type FightOdds = {
/**
 * The round that it starts from.
 */
round: number, sides: Array<SideOdds>, no_winner: Likelihood, combatants: Array<CombatantOdds>,
/**
 * How many more are expected.
 */
rounds: number,
/**
 * `None` if the odds are exact.
 */
trials: number | null, text: string, incomplete: string | null, };

/**
 * One step of the log.
 */
export type FightTold = { lines: Array<Line>,
/**
 * If the step ends a round.
 */
digest?: RoundDigest, };

export type FightView = {
/**
 * The round in progress or next, or the last if the fight is over.
 */
round: number, book: RuleBookView,
/**
 * Whose turn it is, while a round waits for a roll.
 */
turn?: string, verdict: string | null,
/**
 * The fight is over, but someone is to cure or tie, so another round can be played.
 */
aftermath?: boolean, prompt: RollPrompt | null,
/**
 * A brawl has none.
 */
field?: FieldView, sides: Array<SideView>, grapples: Array<GrappleView>,
/**
 * Who is open to each deed.
 */
targets?: { [key in string]: Array<string> },
/**
 * What keeps combatants from their targets. Those who stand alike share a list.
 */
obstacles?: Array<Array<Obstacle>>, conditions?: Array<string>,
/**
 * `conditions` has only those of the grappling table.
 */
all_conditions?: Array<string>, manoeuvres?: Array<string>,
/**
 * The ground as the fight began, house rules in force, and abilities that are left to the game master.
 */
reminders?: Array<string>, };

export type Figures = { class: string,
/**
 * As the rule book shows it.
 */
ac: number, hp: number, max_hp: number,
/**
 * The chance of each kind of save, before any bonus that a power gives.
 */
saves: { [key in string]: number },
/**
 * The least roll for each, if it is on a d20.
 */
saves_need?: { [key in string]: number },
/**
 * Immunities and the like, in words.
 */
defences?: Array<string>,
/**
 * Levels lost, which `class` allows for.
 */
drained?: number, dying?: boolean, };

/**
 * What an attack comes to, weakest first.
 */
export type Force = "nothing" | "sweep" | "normal" | "double" | "triple";

export type FoundMonsters = {
/**
 * The one that was named, then those with the words in their names, then in their tags and powers, then the rest.
 */
monsters: Array<Monster>,
/**
 * Whether the first was asked for by its name, or its plural.
 */
is_named: boolean,
/**
 * A likely mend, if nothing was found.
 */
help: string | null, };

export type GameList = { games: Array<ListedGame>, };

export type GrappleAttempt = { by: Array<string>, keeping: boolean, chance?: number, working?: Array<string>, warnings?: Array<string>, };

/**
 * The hold on someone, the rope, and this round's try at either.
 */
export type GrappleView = { victim: string, holders: Array<string>, attempt: GrappleAttempt | null, rope: Rope | null, };

/**
 * How one blow is read against an order of several actions.
 */
export type Guard = "best" | "stepped" | "single";

/**
 * What a monk does with a chance to grab, or to return a blow.
 */
export type Habit = "always" | "ask" | "never";

export type HabitView = { text: string, times: number, of: number,
/**
 * The action that punishes it.
 */
answer: MonkAction | null, };

/**
 * An entry, told with what came of it.
 */
export type HistoryEntry = { entry: number, day: number, is_bout: boolean, is_damaged: boolean,
/**
 * It ends a season, and undoing it undoes the season.
 */
ends_season: boolean,
/**
 * Those whose history it is part of.
 */
monks: Array<string>, presiding: string | null, text: string, };

/**
 * Something that was assumed, left out or refused.
 */
export type ImportDoubt = {
/**
 * The words of the source that it is about, if it is about some.
 */
text: string, reason: string, };

/**
 * One monster of a list, read or skipped, beside its own words.
 */
export type ImportEntry = { line: number, name: string, source: string, doubts: Array<ImportDoubt>,
/**
 * Its place among the combatants, unless it was skipped.
 */
combatant: number | null,
/**
 * As much of it as could be read.
 */
partial: Record<string, any>, };

/**
 * Something to say about one line of a list.
 */
export type ImportRemark = { line: number, name: string, reason: string, };

export type ImportView = { combatants: Array<Record<string, any>>, skipped: Array<ImportRemark>,
/**
 * Whatever was assumed, converted, renamed or left in a note.
 */
remarks: Array<ImportRemark>,
/**
 * About the list as a whole.
 */
notes: Array<string>, entries: Array<ImportEntry>, };

/**
 * Orders may arrive days apart, so by default a monk is asked only when his life is at stake.
 */
export type Instructions = { changes: AskWhen, concede: AskWhen, grabs: Habit, return_blows: Habit, };

/**
 * How many units running a monk has ordered one kick.
 */
export type KickRun = { kick: MonkAction | null, units: number, };

export type LadderHistory = { history: Array<HistoryEntry>, };

export type LadderView = { last_day: number, usual_book: string, history: Array<HistoryEntry>, open: Array<OpenChallenge>, at_terminal: Array<OpenChallenge>, day: number,
/**
 * Those present, from the top down.
 */
monks: Array<MemberView>, departed: Array<MemberView>,
/**
 * From the top down.
 */
seats: Array<SeatView>, challenges: Array<Rivalry>, };

export type LessonPlay = { scenes: Array<Scene>, view: BoutView, };

/**
 * The names of lessons.
 */
export type LessonProgress = { solved: Array<string>, };

export type LessonView = { name: string, title: string, text: Array<string>, goals: Array<string>, hint: string,
/**
 * Null where the opponent answers what the pupil writes.
 */
theirs: Array<MonkOrder> | null,
/**
 * It has as many sets as an attempt must.
 */
solution: Array<string>, view: BoutView, };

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
 * A line of text with emphasis. No control character can get into one.
 */
export type Line = { depth: number,
/**
 * It shows the working behind the line before, and a brief log leaves it out.
 */
working: boolean, spans: Array<Span>,
/**
 * The same for a newcomer, if it is written in signs.
 */
in_words?: string, };

export type Lines = { lines: Array<Line>, };

/**
 * Each role's address.
 */
export type Links = { gm: string } & { [role: string]: string };

export type ListedGame = { id: number, kind: string, title: string, over: boolean,
/**
 * In seconds since 1970.
 */
updated: number, links: Links,
/**
 * In a bout by link.
 */
whose_move: string | null, };

/**
 * The steps from `log_from` on, without those of which the role may know nothing.
 */
export type Log = { log_from: number, log: Array<LogEntry>, };

export type LogEntry = { seq: number, told: unknown, };

export type Lost = {
/**
 * Such as `dead`.
 */
state: string, combatant: Record<string, any>, };

export type MarkedAttempt = { solved: boolean, goals: Array<MarkedGoal>, theirs: Array<MonkOrder>,
/**
 * One for each of the pupil's sets.
 */
plays: Array<LessonPlay>, };

export type MarkedGoal = { text: string, met: boolean, reached: string | null, };

export type MemberView = { title: string | null, recovered_on: number | null, dpt: number, dpg: number, style: Style | null, wins: number, losses: number, scrolls: Array<string>, recovery: Recovery | null, bill: string | null, may_rise: boolean, fate: Departure | null, name: string, str: number, con: number, dex: number, int: number, level: number, };

export type Monk = { name: string, str: number, con: number, dex: number, int: number, level: number, };

/**
 * In the order of the table's columns.
 */
export type MonkAction = string;

export type MonkActionKind = "hand_block" | "x_block" | "knee_block" | "movement" | "strike" | "kick";

export type MonkFate = "died" | "retired";

/**
 * Attacks first, as written, and then blocks in the table's order.
 */
export type MonkOrder = string;

export type MonkReview = { name: string,
/**
 * Of all his sets.
 */
cost: number, summary: string,
/**
 * Null if no set cost more than a trifle.
 */
costliest: CostliestSet | null, habits: Array<string>, chance_before: number, skill: number, concession: number, luck: number, chance_after: number, };

export type MonkView = { name: string,
/**
 * The name, with the corner if both monks have it.
 */
called: string, level: number, dpt: number, dpg: number, remarks: Array<string>, peril: string | null, awaited: boolean, recovery: Recovery | null, bill: string | null, };

export type Monster = { name: string,
/**
 * Its hit dice, or a character's class and level.
 */
hd: string,
/**
 * Its whole hit dice, as saves and powers count them.
 */
level: number,
/**
 * Unless they are rolled for each fight.
 */
hp: number | null,
/**
 * As the rule book shows it.
 */
ac: number,
/**
 * `THAC0 17` or `attack bonus +2`, under a book that has those.
 */
attack: string | null,
/**
 * A score or a percentage, unless it never rolls.
 */
morale: string | null,
/**
 * Each of a round's melee attacks, as in `1d3/1d3/1d6`.
 */
damage: string | null, missile: string | null,
/**
 * The feet up to which its missile is at each of its three ranges.
 */
ranges: [number, number, number] | null,
/**
 * Feet a round.
 */
move: number,
/**
 * Or 0, if it cannot.
 */
fly: number, armed: boolean, size: number, legs: number, tags: Array<string>, saves: Array<SaveChance>, defences: Array<string>, powers: Array<DescribedPower>,
/**
 * What is left to the game master.
 */
note: string | null, };

export type NamedAction = { code: MonkAction, name: string, kind: MonkActionKind, };

/**
 * Combatants, groups or sides. One alone is written without a list.
 */
export type Names = string | Array<string>;

/**
 * What one die must show: a d100, on which `00` is 100, unless it says otherwise.
 */
export type Need = { "at_most": number } | { "over": number } | { "at_least": number };

/**
 * One reason why a deed cannot be aimed at some targets.
 */
export type Obstacle = { why: string,
/**
 * The game master's word outranks it.
 */
outranked: boolean,
/**
 * Told to go for one of them, he closes on him.
 */
closes: boolean, targets: Array<string>, };

export type OfferedBook = { name: string, about: string, switches: Book, };

export type OfferedMonk = { dpt: number, dpg: number,
/**
 * What sets the monk apart, in a line.
 */
about: string, name: string, str: number, con: number, dex: number, int: number, level: number, };

export type OfferedStyle = { name: Style, about: string, };

/**
 * A challenge that is being fought. One in a terminal has neither an id nor links.
 */
export type OpenChallenge = { id: number | null, day: number, title: string, monks: [string, string], links: Links | null,
/**
 * Why it cannot be recorded, if it is over.
 */
reason: string | null, };

export type OpenedLink = { "type": "bout", link: string, note: string | null, } | { "type": "challenge", lines: Array<string>, corner: Corner, rival: Monk | null, level: number, own: string | null, };

export type OrdersReview = {
/**
 * Without any that the bout's end left unknown.
 */
orders: string, cost: number,
/**
 * Null if no unit of the set was read.
 */
better: string | null, chance_before: number, skill: number, concession: number, luck: number, chance_after: number, };

export type OwnMonster = {
/**
 * As it is kept.
 */
monster: Record<string, any>, roster: string | null,
/**
 * With all that the phrase says of it.
 */
entry: Record<string, any>, };

/**
 * One of something for each monk.
 */
export type Pair<T> = { challenger: T, incumbent: T, };

export type Paper = { title: string,
/**
 * How to read it.
 */
key: Array<string>, sections: Array<PaperSection>, };

export type PaperPart = { "kind": "text", label: string, text: string, boxes: number, } | { "kind": "table", table: Table, } | { "kind": "hit_points", tracks: Array<PaperTrack>, };

/**
 * What should stay together on a page.
 */
export type PaperSection = { title: string, parts: Array<PaperPart>, };

export type PaperTrack = { name: string,
/**
 * `12`, or for the wounded `12 of 20`.
 */
hp: string,
/**
 * With none, there is a space to write in.
 */
boxes: number, };

export type PartyInPlay = {
/**
 * Those who can go on.
 */
combatant: Record<string, any>[],
/**
 * In this stage or an earlier one.
 */
lost: Array<Lost>, };

export type PlaceView = {
/**
 * Feet along the line, from the first who is on it.
 */
at: number,
/**
 * His side faces the line's far end, and all others face its start.
 */
faces_on: boolean,
/**
 * Feet from the enemy's front, as a move would give them.
 */
distance?: number, post: 'front' | 'back' | 'round' | 'out_of_reach', footing: 'abreast' | 'rear' | 'loose' | 'aloft' | 'second' | 'waiting' | 'out_of_reach', routed?: boolean, cover?: number, };

/**
 * What a combatant will do this round.
 */
export type Plan = { does: string,
/**
 * The power used, or the manoeuvre that goes with an attack.
 */
power?: string, targets: Array<string>, attacks: Array<PlannedAttack>, threats?: Array<ThreatView>, scripted: boolean,
/**
 * The deed is not the combatant's own choice.
 */
ordered?: boolean,
/**
 * A target is hidden, and so is missing from `targets`.
 */
unseen_target?: boolean,
/**
 * He spends this round running at the enemy, whatever he is to do then.
 */
closing?: boolean,
/**
 * What the ranks have against an order that the game master's word lets stand.
 */
outranks?: Array<string>,
/**
 * For the game master, why he chose as he did.
 */
reasons?: Array<string>, };

export type PlannedAttack = { target: string, damage: string, chance?: number,
/**
 * The least roll, if it is on a d20.
 */
needs?: number, sum?: string,
/**
 * Why a hit would do less, or nothing.
 */
ward?: string, };

export type PlannedSave = { kind: string, chance: number,
/**
 * The least roll, if it is on a d20.
 */
needs?: number, sum: string, };

export type PlayedSeason = { seed: number, chronicle: Array<HistoryEntry>,
/**
 * What to send back, to have it entered.
 */
season: SeasonToEnter, };

export type PostView = {
/**
 * The corner that is played here.
 */
corner: Corner,
/**
 * Until then, the other corner holds a stand-in.
 */
answered: boolean,
/**
 * What to send, for the player's eyes only.
 */
code: string | null, };

export type PowerView = { name: string, text: string, on: string,
/**
 * Using it is a deed, which can be declared.
 */
deed: boolean,
/**
 * Nothing is against declaring it now.
 */
ready: boolean, uses: number | null, left: number | null,
/**
 * As things stand, it would catch friends.
 */
catches_friends?: boolean, };

export type Rated = { worth: number,
/**
 * How many the party can take.
 */
count: number | null, text: string, };

/**
 * One cell that an attack was read against.
 */
export type Reading = { against: MonkAction, cell: Cell,
/**
 * Taken from the column for a rest, by the `wrong_range` switch.
 */
as_rest: boolean, };

/**
 * How a bout went, for one of its monks.
 */
export type RecordEnding = "won" | "lost" | "no_winner" | "unfinished";

export type RecordView = { name: string, won: number, lost: number, no_winner: number, unfinished: number, summary: string,
/**
 * How many of his sets have been read out.
 */
sets: number, habits: Array<HabitView>,
/**
 * The latest first.
 */
bouts: Array<BoutOnRecord>, };

export type RecordedBout = { lines: Array<Line>, file: string, };

export type Records = {
/**
 * Whoever played last comes first.
 */
records: Array<RecordView>, };

/**
 * A monk needs either the days, or all of the spells.
 */
export type Recovery = { days: number, wish: number, cure_serious: number, cure_light: number, };

/**
 * The way into a rematch, for whoever asked for it.
 */
export type Rematch = { link: string, };

export type Restored = {
/**
 * The file that keeps what was replaced.
 */
kept: string | null,
/**
 * The titles of games that were damaged before they were backed up, and still do not open.
 */
damaged: Array<string>, games: number, rosters: number, adventures: number, ladder_entries: number, };

/**
 * Chances are shares of a win, with no winner as half.
 */
export type ReviewView = { sets: Array<SetReview>,
/**
 * The widest of the sets' gaps.
 */
gap: number, small_print: Array<string>, challenger: MonkReview, incumbent: MonkReview, };

/**
 * A whole encounter, as its tables and as a file.
 */
export type ReviewedEncounter = { file: string, sides: Array<string>,
/**
 * The side whose figures the players see, unless the game master says otherwise.
 */
party: string | null, notes: Array<string>, encounter: { combatant: Record<string, any>[], [key: string]: any }, warnings: Array<string>, };

export type Ring = "open" | "tight";

/**
 * A monk and a master on the level above, and whether they may fight today.
 */
export type Rivalry = { challenger: string, incumbent: string, title: string | null, presiding: string | null, allowed: boolean, reason: string | null, until: number | null, };

/**
 * Whose link a request came by.
 */
export type Role = "gm" | "watcher" | "challenger" | "incumbent";

/**
 * The roll that the table must make.
 */
export type RollPrompt = {
/**
 * A combatant, or for initiative a side.
 */
who: string, purpose: string, dice: string, least: number, most: number, chance: number | null,
/**
 * The least roll, if it is on a d20.
 */
needs?: number, };

export type RolledParty = { seed: number, combatants: Array<Sheet>,
/**
 * For the players.
 */
sheets: Paper,
/**
 * For the command line.
 */
file: string, };

/**
 * Rounds of tying.
 */
export type Rope = { by: string, done: number, of: number, };

/**
 * What a whole round changed.
 */
export type RoundDigest = { round: number,
/**
 * How many steps before this one the round began.
 */
earlier_steps: number, lines: Array<Line>, };

/**
 * What a page must know to speak in a book's terms.
 */
export type RuleBookView = { name: string,
/**
 * The built-in book that reads a combatant's figures as this one does.
 */
like: string,
/**
 * The percentage that one point on its die is worth.
 */
point: number,
/**
 * If AC ascends, it is shown as this less the descending one.
 */
ascends_from: number | null,
/**
 * Whether the sides take turns.
 */
initiative: boolean, ranges: [string, string, string], };

export type Ruling = {
who?: string | Array<string> | null,
damage?: number | string | null,
heal?: number | string | null,
condition?: string | string | null,
to_hit?: number | string | null,
to_be_hit?: number | string | null,
grapple?: number | string | null,
to_save?: number | string | null,
save?: string | null,
save_bonus?: number | string | null,
saved?: string | null,
kind?: string | null,
power?: string | object | null,
level?: number | string | null,
uses?: number | string | null,
clear?: string | null,
free?: boolean | null,
leave?: boolean | null,
rejoin?: boolean | null,
move?: string | null,
distance?: number | string | null,
label?: string | null,
rounds?: number | string | null,
when?: string | null, };

export type SaveChance = { against: string, chance: number,
/**
 * As the rule book shows it: `45`, or `12+`.
 */
roll: string, };

/**
 * All of it is public. A unit that stops for a choice comes as several scenes, each with new lines.
 */
export type Scene = {
/**
 * Sets and units count from 1.
 */
set: number, unit: number,
/**
 * As they stand after any changes. A concession in place of a unit has none.
 */
orders: Pair<MonkOrder> | null,
/**
 * How things stand at its end.
 */
state: BoutState, events: Array<BoutEvent>, lines: Array<Line>, };

export type SeasonToEnter = {
/**
 * How many entries it follows.
 */
of: number,
/**
 * The season's entries, as an export has them.
 */
file: string, };

export type SeatTerm = { name: string, level: number, from: number, until: number | null, };

export type SeatView = { level: number, title: string, places: number, vacant: number, holders: Array<SeatTerm>, };

export type SetReview = { set: number, challenger: OrdersReview, incumbent: OrdersReview, };

export type Sheet = {
name?: string | null,
side?: string | null,
count?: number | string | string | null,
monster?: string | null,
class?: string | null,
level?: number | string | null,
hd?: number | string | null,
hp?: number | string | Array<number | string> | null,
max_hp?: number | string | null,
ac?: number | string | null,
armor?: string | null,
shield?: boolean | null,
shield_plus?: number | string | null,
armor_plus?: number | string | null,
defense?: number | string | null,
damage?: number | string | Array<number | string> | null,
attacks?: number | string | null,
weapon?: string | null,
weapon_plus?: number | string | null,
missile?: string | null,
armed?: boolean | null,
str?: number | string | null,
dex?: number | string | null,
race?: string | null,
size?: number | string | null,
legs?: number | string | null,
move?: number | string | null,
fly?: boolean | number | string | null,
conditions?: string | Array<string> | null,
modifiers?: {
label?: string | null,
to_hit?: number | string | null,
to_be_hit?: number | string | null,
grapple?: number | string | null,
to_save?: number | string | null, } | Array<{
label?: string | null,
to_hit?: number | string | null,
to_be_hit?: number | string | null,
grapple?: number | string | null,
to_save?: number | string | null, }> | null,
effects?: {
label?: string | null,
to_hit?: number | string | null,
to_be_hit?: number | string | null,
grapple?: number | string | null,
to_save?: number | string | null,
kind?: string | null, } | Array<{
label?: string | null,
to_hit?: number | string | null,
to_be_hit?: number | string | null,
grapple?: number | string | null,
to_save?: number | string | null,
kind?: string | null, }> | null,
powers?: string | object | Array<string | object> | null,
extra_powers?: string | object | Array<string | object> | null,
manoeuvre?: string | object | null,
used?: Record<string, number | string> | null,
save?: number | string | object | null,
save_as?: string | null,
immune?: string | Array<string> | null,
resists?: string | Array<string> | null,
needs_plus?: number | string | null,
hurt_by?: string | Array<string> | null,
magic_resistance?: number | string | null,
tags?: string | Array<string> | null,
weapon_kind?: string | null,
morale?: number | string | null,
wanted_alive?: boolean | null,
leader?: boolean | null,
tactic?: string | null,
target?: string | Array<string> | null,
rank?: string | null,
distance?: number | string | null,
from_behind?: boolean | null,
out_of_reach?: boolean | null,
cover?: number | string | null,
arrives?: number | string | boolean | string | null,
wakes?: number | string | boolean | string | null,
hidden?: boolean | null,
note?: string | null,
incomplete?: boolean | string | null,
thac0?: number | string | null,
attack_bonus?: number | string | null, };

export type SideOdds = { name: string, wins: Likelihood,
/**
 * `None` for a side with no characters.
 */
character_dies: Likelihood | null, };

export type SideView = { name: string,
/**
 * Whether the players see its figures.
 */
open: boolean,
/**
 * For the game master, where sides take turns: whether its initiative is typed.
 */
initiative_by_hand?: boolean, combatants: Array<CombatantView>, };

export type SlipFault = { message: string, help: string | null, };

export type SlipWarning = {
/**
 * From 1.
 */
unit: number, text: string, };

export type Span = [Tone, string];

export type StageOutlook = {
/**
 * In the whole adventure, from 0.
 */
place: number, name: string, text: string,
/**
 * For beside its bar.
 */
brief: string,
/**
 * The chances that the day goes on from here, that the party turns back before it, and that it is beaten here.
 */
shares: [number, number, number],
/**
 * Of a day that ends here.
 */
seed: number | null, };

/**
 * The default is how a bout starts.
 */
export type Stance = { range: BoutRange,
/**
 * For how many more units each is on the ground.
 */
down: Pair<number>, hold: BoutHold | null, };

export type Started = { id: number, links: Links, warnings: Array<string>, };

export type Style = "random" | "tortoise" | "tiger" | "crane" | "adept" | "master" | "mirror";

export type SurveyProgress = { done: number, total: number, };

export type Surveying = { survey: SurveyProgress | null, };

export type Swings = { lines: Array<Line>,
/**
 * The same, for a page to lay out.
 */
table: Table, notes: Array<string>, };

export type Table = { columns: Array<string>, rows: Array<Array<string>>, };

/**
 * A power that is declared, or that a declared attack or hold could set off.
 */
export type ThreatView = { power: string,
/**
 * How many of `victims` it will reach, if that is to be rolled.
 */
reach: string | null, victims: Array<VictimView>, };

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

export type VictimView = { name: string,
/**
 * Of the user's own side, and the power means harm.
 */
friend: boolean,
/**
 * Why the power can do nothing.
 */
ward?: string, to_hit?: number,
/**
 * The least roll, if it is on a d20.
 */
hit_needs?: number, resistance?: number, save?: PlannedSave, };

export type Visit = {
/**
 * From 0. Without it, the stage has since been removed.
 */
stage?: number,
/**
 * The game master's link, which a restore keeps, as it may not keep an id. Without it, the stage was passed.
 */
fight?: string,
/**
 * As it went on. Until it has, it is as its fight has it.
 */
party?: PartyInPlay,
/**
 * The party's hit points in the fight, when it went on.
 */
left_with?: Array<number>, };

export type WeightedOrder = { order: MonkOrder, weight: number, };

export type WeightedPlan = { orders: string, weight: number, };

/**
 * How a kick is read against a strike, and a strike against a kick.
 */
export type WrongRange = "as-written" | "rest";
