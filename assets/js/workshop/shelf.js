// Saving an adventure, and opening one.

import { api, saveAs } from '../client.js';
import { button, dialog, field, takeFile } from '../controls.js';
import { el, fill, toast } from '../dom.js';
import { bookOf, usualBook } from '../fight/book.js';
import { adopt, aim, ask, blank, changed, draft, forgetHistory, keep, ready, speltOut } from './draft.js';
import { EXAMPLE } from './example.js';

/**
 * @import { Entry } from '../fight/sheet.js'
 * @import { Adventure } from './draft.js'
 */

const route = (/** @type {string} */ name) => `/api/adventures/${encodeURIComponent(name)}`;
const text = () => JSON.stringify(draft.adventure);
export const isBlank = () => JSON.stringify({ ...draft.adventure, rules: undefined }) === JSON.stringify(blank());
const mayDiscard = () => draft.saved === text() || isBlank() || confirm('This adventure has changes that are not saved. Discard them?');

/** @returns {Promise<{name: string, adventure: any}[]>} */
const allSaved = async () => (await api('GET', '/api/adventures')).adventures;

/** One saving waits for another, or it would take the other's version for a stranger's. */
let saving = Promise.resolve();

/** Saves the adventure if it has changed. One that is played needs a title, and is given one. */
export function store(isForced = false) {
  return (saving = saving.catch(() => {}).then(async () => {
    if (draft.saved === text() && !isForced) return;
    // An aim that is no chance throws here, and is not saved.
    aim();
    const all = await allSaved();
    if (!draft.adventure.title) {
      const titles = [0, ...all].map((_, nth) => `Adventure ${nth + 1}`);
      draft.adventure.title = titles.find((title) => all.every(({ name }) => name !== title));
      changed();
    }
    const [name, now] = [String(draft.adventure.title), text()];
    const there = all.find((it) => it.name === name);
    const isOurs = !there || [draft.stored, now].includes(JSON.stringify(there.adventure));
    if (!isOurs && !confirm(`Another version of “${name}” is saved. Replace it with this one?`)) {
      throw new Error('Nothing was saved. Give this one another title, or open the other.');
    }
    await api('PUT', route(name), JSON.parse(now));
    draft.saved = draft.stored = now;
    keep();
  }));
}

export async function save() {
  if (!draft.adventure.title) throw new Error('Give the adventure a title to save it under.');
  await store(true);
  toast(`Saved ${draft.adventure.title}.`);
}

/** @type {{played?: string, done: Promise<void>} | undefined} */
let kept;

/** Saves the adventure if what has been played is not in the store. After a failure, it waits for `isRetry` or the next step of play. */
export async function keepPlay(isRetry = false) {
  const played = JSON.stringify(draft.adventure.played);
  if (kept && kept.played === played && !isRetry) return kept.done;
  if (played === JSON.stringify(JSON.parse(draft.saved ?? '{}').played)) return;
  const done = store().catch((error) => toast(`What was played is kept only on this device. ${error.message}`));
  await (kept = { played, done }).done;
}

/**
 * @param {Adventure} adventure
 * @param {import('../fight/book.js').Book} book
 * @param {string} [stored] Its text in the store, if it came from there.
 */
function take(adventure, book, stored) {
  draft.adventure = adventure;
  adopt(book);
  Object.assign(draft, { stored, saved: stored && JSON.stringify(adventure) });
  forgetHistory();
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
    const written = [...entries(tables), ...entries(phrases)];
    const all = written.length > 0 ? await speltOut(written, side, others, adventure) : [];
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

/**
 * @param {unknown} adventure
 * @param {boolean} isSaved
 * @returns {Promise<boolean>} Unless the user would rather keep the one that he has.
 */
async function openIt(adventure, isSaved) {
  const opened = await inTables(adventure);
  const book = await bookOf(opened.rules);
  if (!mayDiscard()) return false;
  take(opened, book, isSaved ? JSON.stringify(adventure) : undefined);
  return true;
}

export const openExample = () => openIt({ ...EXAMPLE, rules: draft.adventure.rules }, false);

/** @param {string} name It is left as it is on this device, unless the store has another version. */
export async function openSaved(name) {
  const { adventure } = (await allSaved()).find((it) => it.name === name) ?? {};
  if (adventure && JSON.stringify(adventure) !== draft.stored) await openIt(adventure, true);
}

export async function offerToOpen() {
  const list = el('div');
  /** @type {(adventure: unknown, isSaved: boolean) => Promise<void>} */
  const open = async (adventure, isSaved) => {
    if (await openIt(adventure, isSaved)) box.close();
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
