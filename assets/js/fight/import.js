// Bringing in a list of monsters, pasted or uploaded.

import { api } from '../client.js';
import { el, faults, fill } from '../dom.js';
import { button, field, form, given, input } from './controls.js';
import { review, unflagged } from './review.js';
import { members, mergeIntoRoster } from './rosters.js';

/** @import { ImportView } from '../types.js' */
/** @import { Monster } from './review.js' */
/** @import { Add, Entry } from './sheet.js' */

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
  /** @type {File | string | undefined} The list on show, to which the choice of scale belongs. */
  let list;
  /** @type {Monster[]} */
  let monsters = [];
  let readings = 0;
  const result = el('div', { class: 'stack' });
  const placeholder = 'Gnoll (6): AC 5; HD 2; #AT 1; D 2-8';
  const paste = el('textarea', { rows: 4, required: true, placeholder, oninput: leaveList });
  const upload = el('input', { type: 'file', onchange: () => take(upload.files?.[0]) });
  const scale = el(
    'select',
    { onchange: () => take(list) },
    Object.entries(SCALES).map(([value, words]) => el('option', { value }, words)),
  );

  /** What was said of one list's armour classes would silently misread the next. */
  function leaveList() {
    if (list !== undefined) scale.value = '';
    list = undefined;
  }

  /** @param {File | string} [source] */
  async function take(source) {
    if (!source) return;
    const kept = source === list ? monsters : [];
    if (source !== list) leaveList();
    [list, upload.value] = [source, ''];
    const mine = ++readings;
    const title = typeof source === 'string' ? '' : source.name.replace(/\.\w+$/, '');
    try {
      // A file goes as bytes, because the server knows more encodings than a page does.
      const found = await api('POST', `/api/tools/import?${scale.value}`, new Blob([source]));
      if (mine !== readings) return;
      monsters = monstersOf(found, kept);
      fill(result, report(monsters, found.notes, title, add, side));
    } catch (error) {
      if (mine === readings) fill(result, faults(error));
    }
    // On a phone the answer would arrive below the screen.
    if (mine === readings) result.firstElementChild?.scrollIntoView({ block: 'center' });
  }
  const controls = form(
    'stack',
    () => take(paste.value),
    field('Paste stat blocks, or cells from a sheet', paste),
    el('div', { class: 'row' }, el('button', { class: 'primary' }, 'Read')),
    field('Or upload a list: text, Markdown, HTML, JSON, CSV or a workbook', upload),
    field('Its armour class', scale),
  );
  return el('div', { class: 'stack' }, controls, result);
}

/**
 * @param {ImportView} found
 * @param {Monster[]} earlier An earlier reading of the same list, whose corrections and sides stand.
 * @returns {Monster[]}
 */
function monstersOf({ combatants, entries }, earlier) {
  const key = (/** @type {Monster['block']} */ { line, name }) => `${line} ${name}`;
  const before = new Map(earlier.map((monster) => [key(monster.block), monster]));
  // A block that repeats an earlier one names the same combatant.
  const listed = new Set();
  const distinct = entries.filter(({ combatant }) => combatant === null || (!listed.has(combatant) && listed.add(combatant)));
  return distinct.map((block) => {
    const old = before.get(key(block));
    const entry = block.combatant === null ? undefined : combatants[block.combatant];
    return old?.isCorrected ? old : { block, entry, isCorrected: false, side: old?.side };
  });
}

/**
 * @param {Monster[]} monsters
 * @param {string[]} notes
 * @param {string} title
 * @param {Add} add
 * @param {HTMLInputElement} side
 */
function report(monsters, notes, title, add, side) {
  const usable = () => monsters.filter(({ entry }) => entry);
  const namesSides = monsters.some(({ entry }) => entry && !['party', 'monsters'].includes(entry.side));

  /**
   * The reader guesses that anyone with a class is of the party, whose figures the players see. So that is asked.
   * @param {Monster[]} chosen
   * @param {Entry} [change]
   */
  function sided(chosen, change) {
    const unplaced = chosen.filter((monster) => !monster.side).map(({ entry }) => entry ?? {});
    const doubtful = unplaced.filter((entry) => side.required || (entry.side === 'party' && !namesSides));
    if (!given(side) && doubtful.length > 0) {
      side.focus();
      throw new Error(`Friend or foe? Name the side of ${members(doubtful)}, above.`);
    }
    return chosen.map((it) => ({ ...it.entry, ...change, side: it.side ?? given(side) ?? it.entry?.side }));
  }
  /** @type {(chosen: Monster[], change?: Entry) => Promise<unknown>} */
  const join = async (chosen, change) => add(sided(chosen, change));
  const name = input({ required: true, value: title || 'Bestiary' });
  const keep = async () => mergeIntoRoster(name.value, sided(usable()));
  const buttons = el('div', { class: 'row' }, el('button', {}, 'Keep as a roster'), button('Add them all', () => join(usable())));
  const keeping = form('stack', keep, field('Roster to keep them in', name), buttons);
  const heading = el('h3');
  function count() {
    const read = usable().length;
    heading.textContent = `Read ${read}, and skipped ${monsters.length - read}`;
    keeping.hidden = read === 0;
  }
  count();
  return [
    el('div', { role: 'status' }, heading),
    notes.length > 0 && el('p', { class: 'small faint' }, unflagged(notes.join(' '))),
    field('Their side', side),
    review(monsters, join, count),
    keeping,
  ];
}
