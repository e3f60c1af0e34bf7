// Saving an adventure, and opening one.

import { api, saveAs } from '../client.js';
import { button, dialog, field, takeFile } from '../controls.js';
import { el, fill, toast } from '../dom.js';
import { bookOf, usualBook } from '../fight/book.js';
import { adopt, aim, ask, blank, changed, draft, keep, ready, speltOut } from './draft.js';

/**
 * @import { Entry } from '../fight/sheet.js'
 * @import { Adventure } from './draft.js'
 */

const route = (/** @type {string} */ name) => `/api/adventures/${encodeURIComponent(name)}`;
const text = () => JSON.stringify(draft.adventure);
const isBlank = () => JSON.stringify({ ...draft.adventure, rules: undefined }) === JSON.stringify(blank());
const mayDiscard = () => draft.saved === text() || isBlank() || confirm('This adventure has changes that are not saved. Discard them?');

/** @returns {Promise<{name: string, adventure: any}[]>} */
const allSaved = async () => (await api('GET', '/api/adventures')).adventures;

export async function save() {
  const [name, saving] = [draft.adventure.title, text()];
  if (!name) throw new Error('Give the adventure a title to save it under.');
  // An aim that is no chance throws here, and is not saved.
  aim();
  const there = (await allSaved()).find((it) => it.name === name);
  const isOurs = !there || [draft.stored, saving].includes(JSON.stringify(there.adventure));
  if (!isOurs && !confirm(`Another version of “${name}” is saved. Replace it with this one?`)) return;
  await api('PUT', route(name), JSON.parse(saving));
  draft.saved = draft.stored = saving;
  keep();
  toast(`Saved ${name}.`);
}

/**
 * @param {Adventure} adventure
 * @param {import('../fight/book.js').Book} book
 * @param {string} [stored] Its text in the store, if it came from there.
 */
function take(adventure, book, stored) {
  draft.adventure = adventure;
  adopt(book);
  Object.assign(draft, { stored, saved: stored && JSON.stringify(adventure), fight: undefined });
  changed();
}

export const startAfresh = () => void (mayDiscard() && take(blank(), usualBook()));

/**
 * A file may hold phrases, and the page shows only tables.
 * @param {any} adventure
 * @returns {Promise<Adventure>}
 */
async function inTables({ party, ...adventure }) {
  /** @type {(phrases: unknown, tables: unknown, side: string, others: Entry[]) => Promise<Entry[]>} */
  async function spelt(phrases, tables, side, others) {
    const entries = (/** @type {unknown} */ list) => [list ?? []].flat().map((it) => (typeof it === 'string' ? { phrase: it } : Object(it)));
    // As in a file, a phrase comes first, but gives way to a table of the same name.
    const all = await speltOut([...entries(tables), ...entries(phrases)], side, others, adventure);
    return [...all.splice(entries(tables).length), ...all];
  }
  const members = await spelt(party, adventure.combatant, 'party', []);
  const stages = [adventure.stage ?? []].flat().map(async ({ against, combatant, ...stage }, place) => ({
    name: `Stage ${place + 1}`,
    ...stage,
    combatant: await spelt(against, combatant, 'monsters', members),
  }));
  return { ...adventure, stage: await Promise.all(stages), combatant: members };
}

export async function offerToOpen() {
  const list = el('div');
  /** @type {(adventure: unknown, isSaved: boolean) => Promise<void>} */
  const open = async (adventure, isSaved) => {
    const opened = await inTables(adventure);
    const book = await bookOf(opened.rules);
    if (!mayDiscard()) return;
    take(opened, book, isSaved ? JSON.stringify(adventure) : undefined);
    box.close();
  };
  async function load() {
    const rows = (await allSaved()).map(({ name, adventure }) => {
      const remove = () => confirm(`Delete “${name}”?`) && api('DELETE', route(name)).then(load);
      return el(
        'div',
        { class: 'listed' },
        el('div', {}, el('strong', {}, name)),
        button('Open', () => open(adventure, true), { 'aria-label': `Open ${name}` }),
        button('Delete', remove, { class: 'quiet danger', 'aria-label': `Delete ${name}` }),
      );
    });
    fill(list, rows.length > 0 ? rows : el('p', { class: 'faint' }, 'No adventure is saved yet.'));
  }
  async function upload() {
    const file = takeFile(picker);
    if (file) await open((await api('POST', '/api/workshop/upload', file)).adventure, false);
  }
  const picker = el('input', { type: 'file', onchange: upload });
  await load();
  const box = dialog('Open an adventure', list, field('Or an adventure’s file', picker));
}

export async function saveFile() {
  /** @type {import('../types.js').DaySheet} */
  const { file } = await ask('sheet', { adventure: { ...ready(), aim: draft.adventure.aim } });
  saveAs(`${draft.adventure.title ?? 'adventure'}.toml`, new Blob([file], { type: 'application/toml' }));
}
