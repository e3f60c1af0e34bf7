// Bringing in a list of monsters, pasted or uploaded.

import { api } from '../client.js';
import { el, faults, fill } from '../dom.js';
import { button, field, form, given, input } from './controls.js';
import { picker } from './pick.js';
import { members, mergeIntoRoster } from './rosters.js';

/** @import { Add, Entry } from './sheet.js' */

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
 * @param {Add} add
 * @param {HTMLInputElement} side
 */
export function byImport(add, side) {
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

  /** @param {File | string} [source] */
  async function take(source) {
    if (!source) return;
    [list, upload.value] = [source, ''];
    const mine = ++readings;
    const title = typeof source === 'string' ? '' : source.name.replace(/\.\w+$/, '');
    // A file goes as bytes, because the server knows more encodings than a page does.
    const reading = api('POST', `/api/tools/import?${scale.value}`, new Blob([source]));
    const shown = await reading.then((found) => report(found, title, add, side), faults);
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

/** The reader names the command line's flags, which are choices on this page. */
const unflagged = (/** @type {string} */ text) => text.replaceAll(/--(\w+scending)/g, '“$1”');

/**
 * @param {Import} found
 * @param {string} title
 * @param {Add} add
 * @param {HTMLInputElement} side
 */
function report({ combatants, skipped, remarks, notes }, title, add, side) {
  const told = [
    el('h3', { role: 'status' }, `Read ${combatants.length}, and skipped ${skipped.length}`),
    lines('Skipped', skipped),
    lines('To check', remarks),
    el('p', { class: 'small faint' }, unflagged(notes.join(' '))),
  ];
  if (combatants.length === 0) return told;
  const namesSides = combatants.some((entry) => !['party', 'monsters'].includes(entry.side));

  /**
   * The reader guesses that anyone with a class is of the party, whose figures the players see. So that is asked.
   * @param {Entry[]} entries
   */
  function sided(entries) {
    const doubtful = entries.filter((entry) => entry.side === 'party' && !namesSides);
    if (!given(side) && (side.required || doubtful.length > 0)) {
      side.focus();
      throw new Error(`Friend or foe? Name the side of ${members(side.required ? entries : doubtful)}, above.`);
    }
    return entries.map((entry) => ({ ...entry, side: given(side) ?? entry.side }));
  }
  /** @type {Add} */
  const join = async (entries) => add(sided(entries));
  const name = input({ required: true, value: title || 'Bestiary' });
  const keep = async () => mergeIntoRoster(name.value, sided(combatants));
  const all = button('Add them all', () => join(combatants));
  const buttons = el('div', { class: 'row' }, el('button', {}, 'Keep as a roster'), all);
  return [
    ...told,
    field('Their side', side),
    picker(combatants, join),
    form('stack', keep, field('Roster to keep them in', name), buttons),
  ];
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
