// Bringing in a list of monsters, pasted or uploaded.

import { ApiError, api } from '../client.js';
import { el, faults, fill, toast } from '../dom.js';
import { attempt, button, field, form, input } from './controls.js';
import { picker } from './pick.js';

/** @import { Entry } from './recruit.js' */

/**
 * @typedef {{line: number, name: string, reason: string}} Remark
 * @typedef {{combatants: Entry[], skipped: Remark[], remarks: Remark[], notes: string[]}} Import
 */

const SCALES = {
  '': 'Not sure',
  'ac=descending': 'Descending',
  'ac=ascending': 'Ascending, from 10 unarmoured',
  'ac=ascending&unarmoured=11': 'Ascending, from 11 unarmoured',
};

/**
 * @param {(entries: Entry[]) => Promise<boolean>} add
 * @param {() => unknown} onsaved Told when the rosters have changed.
 */
export function byImport(add, onsaved) {
  /** @type {File | string} */
  let list = '';
  let readings = 0;
  const result = el('div', { class: 'stack' });
  const paste = el('textarea', { rows: 4, required: true, placeholder: 'Gnoll (6): AC 5; HD 2; #AT 1; D 2-8' });
  const upload = el('input', { type: 'file', onchange: () => take(upload.files?.[0]) });
  const scale = el(
    'select',
    { onchange: () => take(list) },
    Object.entries(SCALES).map(([value, words]) => el('option', { value }, words)),
  );

  /** @param {File | string} [given] */
  async function take(given) {
    if (!given) return;
    [list, upload.value] = [given, ''];
    const mine = ++readings;
    const title = typeof given === 'string' ? '' : given.name.replace(/\.\w+$/, '');
    const shown = await read(given, scale.value).then((found) => report(found, title, add, onsaved), faults);
    if (mine === readings) fill(result, shown);
  }
  const controls = form(
    'stack',
    () => take(paste.value),
    field('Paste stat blocks, or cells from a sheet', paste),
    el('div', { class: 'row' }, el('button', { class: 'primary' }, 'Read')),
    field('Or upload a list: text, CSV, xlsx or JSON', upload),
    field('Its armour class', scale),
  );
  return el('div', { class: 'stack' }, controls, result);
}

/**
 * A file goes as bytes, because the server knows more encodings than a page does.
 * @param {File | string} body
 * @param {string} query
 * @returns {Promise<Import>}
 */
async function read(body, query) {
  const response = await fetch(`/api/tools/import?${query}`, { method: 'POST', body }).catch(() => {
    throw new Error('The list could not be sent. It may be too large, or affray may have stopped.');
  });
  const answer = await response.json();
  if (!response.ok) throw new ApiError(answer.error.message, response.status, answer.error.faults);
  return answer;
}

/** The reader names the command line's flags, which are choices on this page. */
const unflagged = (/** @type {string} */ text) => text.replaceAll(/--(\w+scending)/g, '“$1”');

/**
 * @param {Import} found
 * @param {string} title
 * @param {(entries: Entry[]) => Promise<boolean>} add
 * @param {() => unknown} onsaved
 */
function report({ combatants, skipped, remarks, notes }, title, add, onsaved) {
  const told = [
    el('h3', { role: 'status' }, `Read ${combatants.length}, and skipped ${skipped.length}`),
    lines('Skipped', skipped),
    lines('To check', remarks),
    el('p', { class: 'small faint' }, unflagged(notes.join(' '))),
  ];
  if (combatants.length === 0) return told;
  const all = button('Add them all', () => add(combatants));
  return [...told, picker(combatants, add), keeper(combatants, title, onsaved, all)];
}

/**
 * @param {string} heading
 * @param {Remark[]} remarks
 */
function lines(heading, remarks) {
  const items = remarks.map(({ line, name, reason }) =>
    el('li', {}, el('strong', {}, `Line ${line}${name && `, ${name}`}: `), unflagged(reason)),
  );
  const list = el('ul', { class: 'pickings small' }, items);
  return items.length > 0 && el('details', { open: true }, el('summary', {}, `${heading} (${items.length})`), list);
}

/**
 * Adds to a roster those whose names it lacks, so that importing twice makes no duplicates.
 * @param {Entry[]} entries
 * @param {string} title
 * @param {() => unknown} onsaved
 * @param {HTMLElement} beside
 */
function keeper(entries, title, onsaved, beside) {
  const [name, trouble] = [input({ required: true, value: title || 'Bestiary' }), el('div')];
  const folded = (/** @type {Entry} */ entry) => String(entry.name).trim().toLowerCase();
  async function keep() {
    /** @type {{rosters: {name: string, combatants: Entry[]}[]}} */
    const { rosters } = await api('GET', '/api/rosters');
    const fresh = { name: name.value.trim(), combatants: [] };
    const roster = rosters.find((it) => folded(it) === folded(fresh)) ?? fresh;
    const known = new Set(roster.combatants.map(folded));
    const added = entries.filter((entry) => !known.has(folded(entry)));
    await api('PUT', `/api/rosters/${encodeURIComponent(roster.name)}`, [...roster.combatants, ...added]);
    toast(`Added ${added.length} to ${roster.name}; it had ${entries.length - added.length} already.`);
    onsaved();
  }
  const buttons = el('div', { class: 'row' }, el('button', {}, 'Keep as a roster'), beside);
  return form('stack', () => attempt(trouble, keep), field('Roster to keep them in', name), buttons, trouble);
}
