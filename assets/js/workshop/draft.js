// The adventure that is being worked on. It has the keys of an adventure's file, and outlives the tab.

import { api, ApiError } from '../client.js';
import { PERCENTILE, carried, speak, stamped, usualBook } from '../fight/book.js';
import { reworded, standalone } from '../fight/labels.js';
import { deviceStorage } from '../storage.js';

/**
 * @import { Book } from '../fight/book.js'
 * @import { Entry } from '../fight/sheet.js'
 * @typedef {{name: string, combatant: Entry[], [key: string]: any}} Stage
 * @typedef {{title?: string, aim?: string | number, combatant: Entry[], stage: Stage[], [key: string]: any}} Adventure
 */

const USUAL_AIM = '75';

/** @returns {Adventure} */
export const blank = () => ({ combatant: [], stage: [{ name: 'Stage 1', combatant: [] }] });

/**
 * `saved` is its text when last opened or saved, and `stored` what the store then held. `fight` is the last started from it.
 * @type {{adventure: Adventure, book?: Book, saved?: string, stored?: string, fight?: {id: number, stage: number}}}
 */
export const draft = withAimInside(deviceStorage.get('workshop') ?? { adventure: blank() });

const groups = () => [draft.adventure, ...draft.adventure.stage];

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

/** @type {((isRedrawn: boolean) => void)[]} */
const listeners = [];

/** @param {(isRedrawn: boolean) => void} listener */
export const onChange = (listener) => void listeners.push(listener);

export const keep = () => deviceStorage.set('workshop', draft);

/** @param {boolean} [isRedrawn] False if the control that made the change shows it already. */
export function changed(isRedrawn = true) {
  keep();
  listeners.forEach((listener) => listener(isRedrawn));
}

// Tabs share the one draft, so each follows the others. Otherwise its next change would wipe out theirs.
deviceStorage.watch('workshop', () => {
  const theirs = deviceStorage.get('workshop');
  if (!theirs) return;
  Object.assign(draft, { book: undefined, saved: undefined, stored: undefined, fight: undefined }, theirs);
  speak(draft.book ?? PERCENTILE);
  listeners.forEach((listener) => listener(true));
});

/**
 * Checks some combatants, and makes a table of each phrase. A new monster whose name is taken gets a letter: Orc B.
 * @param {Entry[]} entries
 * @param {string} side For those who name none.
 * @param {Entry[]} others Whose names are taken too.
 * @param {Adventure} adventure Whose own powers and arms they may use.
 * @param {number} [fresh] How many, at the end, are new.
 * @returns {Promise<Entry[]>}
 */
export async function speltOut(entries, side, others, { rules, power, caster, weapon, armor }, fresh = entries.length) {
  /** @type {Entry[]} */
  const combatant = [...others, ...entries.map((entry) => ({ ...entry, side: entry.side ?? side }))];
  const named = reworded((fault) => standalone(fault, combatant[fault.field?.entry ?? -1]?.name));
  const encounter = { rules, power, caster, weapon, armor, combatant };
  return (await api('POST', `/api/tools/draft?new=${fresh}`, encounter).catch(named)).encounter.combatant.slice(others.length);
}

/**
 * Changes who is in the party or a stage, if the service passes each of them.
 * @param {Adventure | Stage} group
 * @param {(entries: Entry[]) => Entry[]} edit
 * @returns {Promise<void>}
 */
export async function recast(group, edit) {
  const [{ adventure }, before, edited] = [draft, JSON.stringify(group.combatant), edit(group.combatant)];
  const isParty = group === adventure;
  const others = isParty ? adventure.stage.flatMap((stage) => stage.combatant) : adventure.combatant;
  const after = await speltOut(edited, isParty ? 'party' : 'monsters', others, adventure, edited.length - group.combatant.length);
  if (!groups().includes(group)) throw overtaken();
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

/** The stages that have somebody in them. Those still empty are left out of every sum. */
export const readyStages = () => draft.adventure.stage.filter((stage) => stage.combatant.length > 0);

/** What the service is sent. An aim that is half typed must not stop the odds. */
export const ready = () => ({ ...draft.adventure, aim: undefined, stage: readyStages() });

/**
 * Asks the service about the adventure as it stands.
 * @param {string} route
 * @param {object} question
 * @param {AbortSignal} [signal]
 */
export function ask(route, question, signal) {
  if (draft.adventure.combatant.length === 0) return Promise.reject(new Error('Add a party first.'));
  return api('POST', `/api/workshop/${route}`, { adventure: ready(), ...question }, signal);
}

/** The aim as its field shows it. */
export const aimText = () => String(draft.adventure.aim ?? USUAL_AIM).replace('%', '');

/** The chance that balancing and ratings aim for, from 0 to 1. */
export function aim() {
  const percent = Number(aimText());
  if (percent >= 1 && percent <= 99) return percent / 100;
  throw new Error('“Aim for” must be a chance between 1% and 99%.');
}
