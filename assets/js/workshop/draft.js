// The adventure that is being worked on. It has the keys of an adventure's file, with what was `played`, and outlives the tab.

import { api, ApiError } from '../client.js';
import { PERCENTILE, book, carried, speak, stamped, usualBook } from '../fight/book.js';
import { reworded, standalone } from '../fight/labels.js';
import { deviceStorage } from '../storage.js';

/**
 * @import { Book } from '../fight/book.js'
 * @import { Entry } from '../fight/sheet.js'
 * @typedef {{name: string, combatant: Entry[], [key: string]: any}} Stage
 * @typedef {import('../types.js').Visit & Partial<import('../types.js').Camp>} Visit
 * @typedef {{title?: string, aim?: string | number, combatant: Entry[], stage: Stage[], played?: Visit[], [key: string]: any}} Adventure
 */

const USUAL_AIM = '75';

/** @returns {Adventure} */
export const blank = () => ({ combatant: [], stage: [{ name: 'Stage 1', combatant: [] }] });

/**
 * `saved` is its text when last opened or saved, and `stored` what the store then held.
 * @type {{adventure: Adventure, book?: Book, saved?: string, stored?: string}}
 */
export const draft = withAimInside(deviceStorage.get('workshop') ?? { adventure: blank() });

export const visits = () => draft.adventure.played ?? [];

/** The fight from which the party has not yet gone on. */
export const underWay = () => visits().slice(-1).find(({ fight, party }) => fight && !party);

const groups = () => [draft.adventure, ...draft.adventure.stage, ...visits().flatMap(({ party }) => party ?? [])];

/** @param {Book} chosen */
export function adopt(chosen) {
  speak((draft.book = chosen));
  draft.adventure.rules = chosen.rules;
}
// An adventure that has anyone in it stays under the book that he was written for.
if (groups().some(({ combatant }) => combatant.length > 0)) speak(draft.book ?? PERCENTILE);
else adopt(usualBook());

/** @param {Book} chosen */
export async function carryTo(chosen) {
  if (visits().length > 0 && chosen.like !== book.like) throw new Error('A day is played under one book. Begin the day again first.');
  const before = JSON.stringify(draft.adventure);
  const after = await carried(groups().flatMap(({ combatant }) => combatant.map(stamped)), chosen);
  if (JSON.stringify(draft.adventure) !== before) throw overtaken();
  for (const group of groups()) group.combatant = after.splice(0, group.combatant.length);
  adopt(chosen);
}

/**
 * An older draft has its aim beside the adventure.
 * @param {any} stored
 */
function withAimInside({ aim = USUAL_AIM, ...stored }) {
  if (aim !== USUAL_AIM) stored.adventure.aim = aim;
  return stored;
}

/** @type {((isRedrawn: boolean, isOwn: boolean) => void)[]} */
const listeners = [];

/** @param {(isRedrawn: boolean, isOwn: boolean) => void} listener `isOwn` unless the change was another tab's. */
export const onChange = (listener) => void listeners.push(listener);

const MOST_UNDONE = 100;
const snapshot = () => JSON.stringify({ adventure: draft.adventure, book: draft.book });
/** @type {{past: string[], present: string, future: string[], typedIn?: Element | null}} */
const history = { past: [], present: snapshot(), future: [] };

export const forgetHistory = () => void Object.assign(history, { past: [], present: snapshot(), future: [] });
export const canStep = (/** @type {'past' | 'future'} */ way) => history[way].length > 0;

/** @param {'past' | 'future'} way */
export function step(way) {
  const text = history[way].pop();
  if (!text) return;
  history[way === 'past' ? 'future' : 'past'].push(history.present);
  Object.assign(history, { present: text, typedIn: undefined });
  Object.assign(draft, { book: undefined }, JSON.parse(text));
  speak(draft.book ?? PERCENTILE);
  changed();
}

/** @param {boolean} [joins] Whether the change is undone with the last. So is all that is typed in one field at a go. */
export function keep(joins = false) {
  const [text, field] = [snapshot(), window.event?.type === 'input' ? document.activeElement : undefined];
  if (text !== history.present) {
    const isMore = canStep('past') && (joins || (field && field === history.typedIn));
    const past = isMore ? history.past : [...history.past.slice(1 - MOST_UNDONE), history.present];
    Object.assign(history, { past, present: text, future: [], typedIn: field });
  }
  deviceStorage.set('workshop', draft);
}

/**
 * @param {boolean} [isRedrawn] False if the control that made the change shows it already.
 * @param {boolean} [joins]
 */
export function changed(isRedrawn = true, joins = false) {
  keep(joins);
  listeners.forEach((listener) => listener(isRedrawn, true));
}

/** Tabs share the one draft, so each follows the others. Otherwise its next change would wipe out theirs. */
export function follow() {
  const theirs = deviceStorage.get('workshop');
  if (theirs && JSON.stringify(theirs) !== JSON.stringify(draft)) {
    Object.assign(draft, { book: undefined, saved: undefined, stored: undefined }, theirs);
    speak(draft.book ?? PERCENTILE);
    forgetHistory();
  }
  listeners.forEach((listener) => listener(true, false));
}
deviceStorage.watch('workshop', follow);

/** What an entry of this adventure is read with. */
export const rowsOf = (/** @type {Adventure} */ { rules, power, caster, weapon, armor }) => ({ rules, power, caster, weapon, armor });

/**
 * Checks some combatants, and makes a table of each phrase. A new monster whose name is taken gets a letter: Orc B.
 * @param {Entry[]} entries
 * @param {string} side For those who name none.
 * @param {Entry[]} others Whose names are taken too.
 * @param {Adventure} adventure Whose own powers and arms they may use.
 * @param {number} [fresh] How many, at the end, are new.
 * @returns {Promise<Entry[]>}
 */
export async function speltOut(entries, side, others, adventure, fresh = entries.length) {
  /** @type {Entry[]} */
  const combatant = [...others, ...entries.map((entry) => ({ ...entry, side: entry.side ?? side }))];
  const named = reworded((fault) => standalone(fault, combatant[fault.field?.entry ?? -1]?.name));
  const encounter = { ...rowsOf(adventure), combatant };
  return (await api('POST', `/api/tools/draft?new=${fresh}`, encounter).catch(named)).encounter.combatant.slice(others.length);
}

/**
 * Changes who is in the party or a stage, if the service passes each of them.
 * @param {{combatant: Entry[]}} group
 * @param {(entries: Entry[]) => Entry[]} edit
 * @returns {Promise<void>}
 */
export async function recast(group, edit) {
  const [{ adventure }, before, edited] = [draft, JSON.stringify(group.combatant), edit(group.combatant)];
  const isParty = !adventure.stage.some((stage) => stage === group);
  const others = isParty ? adventure.stage.flatMap((stage) => stage.combatant) : adventure.combatant;
  const after = await speltOut(edited, isParty ? 'party' : 'monsters', others, adventure, edited.length - group.combatant.length);
  if (!groups().some((other) => other === group)) throw overtaken();
  if (JSON.stringify(group.combatant) !== before) return recast(group, edit);
  refuseNamesakes([...others, ...group.combatant], [...others, ...after]);
  group.combatant = after;
  changed();
}

export const overtaken = () => new Error('The adventure was changed meanwhile, perhaps in another tab. Close this, and try again.');

/**
 * Namesakes that are there already may stay, so that they can be renamed one at a time.
 * @param {Entry[]} before
 * @param {Entry[]} after
 */
function refuseNamesakes(before, after) {
  const folded = (/** @type {Entry} */ { name }) => String(name).trim().toLowerCase();
  /** @type {(entries: Entry[], like: Entry) => number} */
  const count = (entries, like) => entries.filter((entry) => folded(entry) === folded(like)).length;
  const twin = after.find((entry) => count(after, entry) > Math.max(count(before, entry), 1));
  if (!twin) return;
  const text = `There is a ${twin.name} already. Give another name.`;
  throw new ApiError(text, 400, [{ message: text, help: null, line: null, field: { table: null, entry: null, key: 'name', text } }]);
}

/** The stages that have somebody in them, or a trap. Those still empty are left out of every sum. */
export const readyStages = () => draft.adventure.stage.filter((stage) => stage.combatant.length > 0 || stage.trap);

/** What the service is sent. An aim that is half typed must not stop the odds. */
export const ready = () => ({ ...draft.adventure, aim: undefined, played: undefined, stage: readyStages() });

/** What the service is told of play, with each stage's place among those that it is sent. */
export function playedSoFar() {
  const latest = visits().filter(({ party }) => party).pop();
  return visits().map((visit) => {
    const place = readyStages().indexOf(draft.adventure.stage[visit.stage ?? -1]);
    return { stage: place < 0 ? undefined : place, fight: visit.fight, left_with: visit.left_with, party: visit === latest ? visit.party : undefined };
  });
}

/**
 * Asks the service about the adventure as it stands.
 * @param {string} route
 * @param {object} question
 * @param {AbortSignal} [signal]
 */
export function ask(route, question, signal) {
  if (draft.adventure.combatant.length === 0) return Promise.reject(new Error('Add a party first.'));
  const played = route === 'sheet' ? undefined : playedSoFar();
  return api('POST', `/api/workshop/${route}`, { adventure: ready(), played, ...question }, signal);
}

/** The aim as its field shows it. */
export const aimText = () => String(draft.adventure.aim ?? USUAL_AIM).replace('%', '');

/** The chance that balancing and ratings aim for, from 0 to 1. */
export function aim() {
  const percent = Number(aimText());
  if (percent >= 1 && percent <= 99) return percent / 100;
  throw new Error('“Aim for” must be a chance between 1% and 99%.');
}
