// The adventure that is being worked on. It has the keys of an adventure's file, and outlives the tab.

import { api } from '../client.js';
import { reworded, standalone } from '../fight/labels.js';
import { deviceStorage } from '../storage.js';

/**
 * @import { Entry } from '../fight/sheet.js'
 * @typedef {{name: string, combatant: Entry[], [key: string]: any}} Stage
 * @typedef {{title?: string, combatant: Entry[], stage: Stage[], [key: string]: any}} Adventure
 */

/** @returns {Adventure} */
export const blank = () => ({ combatant: [], stage: [{ name: 'Stage 1', combatant: [] }] });

/**
 * `saved` is its text when last opened or saved, and `stored` what the store then held. `fight` is the last started from it.
 * @type {{adventure: Adventure, aim: string, saved?: string, stored?: string, fight?: {id: number, stage: number}}}
 */
export const draft = deviceStorage.get('workshop') ?? { adventure: blank(), aim: '75' };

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
addEventListener('storage', ({ key }) => {
  const theirs = key === 'workshop' && deviceStorage.get(key);
  if (!theirs) return;
  Object.assign(draft, { saved: undefined, stored: undefined, fight: undefined }, theirs);
  listeners.forEach((listener) => listener(true));
});

/**
 * Checks some combatants, and makes a table of each phrase.
 * @param {Entry[]} entries
 * @param {string} side For those who name none.
 * @param {Adventure} [adventure] Whose own powers they may use.
 * @returns {Promise<Entry[]>}
 */
export async function speltOut(entries, side, { power } = draft.adventure) {
  const combatant = entries.map((entry) => ({ ...entry, side: entry.side ?? side }));
  const named = reworded((fault) => standalone(fault, entries[fault.field?.entry ?? -1]?.name));
  return (await api('POST', '/api/tools/draft', { power, combatant }).catch(named)).encounter.combatant;
}

/**
 * Changes who is in the party or a stage, if the service passes each of them.
 * @param {Adventure | Stage} group
 * @param {(entries: Entry[]) => Entry[]} edit
 * @returns {Promise<void>}
 */
export async function recast(group, edit) {
  const before = JSON.stringify(group.combatant);
  const after = await speltOut(edit(group.combatant), group === draft.adventure ? 'party' : 'monsters');
  if (JSON.stringify(group.combatant) !== before) return recast(group, edit);
  group.combatant = after;
  changed();
}

/** The stages that have somebody in them. Those still empty are left out of every sum. */
export const readyStages = () => draft.adventure.stage.filter((stage) => stage.combatant.length > 0);

/** What the service is sent. */
export const ready = () => ({ ...draft.adventure, stage: readyStages() });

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

/** The chance that balancing and ratings aim for, from 0 to 1. */
export function aim() {
  const percent = Number(draft.aim.replace('%', ''));
  if (percent > 0 && percent < 100) return percent / 100;
  throw new Error('“Aim for” must be a chance between 1% and 99%.');
}
