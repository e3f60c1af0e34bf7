// Bringing in a list of monsters, pasted or uploaded.

import { api } from '../client.js';
import { button, field, form, given, input } from '../controls.js';
import { el, faults, fill } from '../dom.js';
import { tabStorage } from '../storage.js';
import { nameOf, review, unflagged } from './review.js';
import { members, mergeIntoRoster } from './rosters.js';
import { list as inWords } from './view.js';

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
 * @typedef {object} Reading
 * @property {File | string} [source] A file is not kept through a reload.
 * @property {string} scale
 * @property {string} title
 * @property {string[]} notes
 * @property {Monster[]} monsters
 */

/** @type {Reading | undefined} The list on show. With its corrections, it lasts as long as the tab. */
let shown = tabStorage.get('import');

function keepShown() {
  // If the list is too long to keep, an older copy must not come back in its place.
  tabStorage.set('import', undefined);
  tabStorage.set('import', { ...shown, source: pasted() });
}

const pasted = () => (typeof shown?.source === 'string' ? shown.source : undefined);
const isWorkedOn = (/** @type {Monster} */ { isCorrected, side }) => isCorrected || side !== undefined;

addEventListener('beforeunload', (event) => {
  if (shown?.monsters.some(isWorkedOn) && !tabStorage.get('import')) event.preventDefault();
});

/**
 * @param {Add} add
 * @param {HTMLInputElement} side
 */
export function byImport(add, side) {
  /** The list to which the choice of scale belongs. */
  let list = shown?.source;
  let readings = 0;
  const [refusal, result] = [el('div', { hidden: true }), el('div', { class: 'stack' })];
  const placeholder = 'Gnoll (6): AC 5; HD 2; #AT 1; D 2-8';
  const paste = el('textarea', { rows: 4, required: true, placeholder, oninput: leaveList }, pasted());
  const upload = el('input', { type: 'file', onchange: () => take(upload.files?.[0]) });
  const scale = el(
    'select',
    { onchange: rescale },
    Object.entries(SCALES).map(([value, words]) => el('option', { value }, words)),
  );

  /** What was said of one list's armour classes would silently misread the next. */
  function leaveList() {
    if (list !== undefined) scale.value = '';
    list = undefined;
  }

  async function rescale() {
    if (shown && !shown.source && !given(paste)) throw new Error('Upload the list again, to read it in this way.');
    await take(list);
  }

  function show() {
    if (!shown) return;
    // A scale of armour class that was chosen for one list must not be applied to the next.
    [list, scale.value] = [shown.source, shown.source ? shown.scale : ''];
    fill(result, report(shown, add, side));
  }

  /** @param {File | string} [source] */
  async function take(source) {
    if (!source) return;
    if (source !== list) leaveList();
    [list, upload.value] = [source, ''];
    const [mine, ac] = [++readings, scale.value];
    const title = typeof source === 'string' ? '' : source.name.replace(/\.\w+$/, '');
    try {
      // A file goes as bytes, since it may be a workbook or in any encoding.
      const found = await api('POST', `/api/tools/import?${ac}`, new Blob([source]));
      if (mine !== readings) return;
      const { monsters, lost } = monstersOf(found, shown?.monsters ?? []);
      const whose = lost.length > 4 ? `${lost.length} monsters` : inWords(lost.map(nameOf));
      if (lost.length === 0 || confirm(`Your changes to ${whose} do not fit this list. Discard them?`)) {
        shown = { source, scale: ac, title, notes: found.notes, monsters };
        keepShown();
      }
      refusal.hidden = true;
      show();
    } catch (error) {
      if (mine !== readings) return;
      refusal.hidden = false;
      fill(refusal, faults(error));
    }
    // On a phone the answer would arrive below the screen.
    (refusal.hidden ? result : refusal).firstElementChild?.scrollIntoView({ block: 'center' });
  }
  show();
  const controls = form(
    'stack',
    () => take(paste.value),
    field('Paste stat blocks, or cells from a sheet', paste),
    el('div', { class: 'row' }, el('button', { class: 'primary' }, 'Read')),
    field('Or upload a list: text, Markdown, HTML, JSON, CSV or a workbook', upload),
    field('Its armour class', scale),
  );
  return el('div', { class: 'stack' }, controls, refusal, result);
}

/**
 * What was done to a monster stands for as long as its text is the same, wherever in the list that is.
 * @param {ImportView} found
 * @param {Monster[]} earlier
 * @returns {{monsters: Monster[], lost: Monster[]}} The lost were worked on, and are not in this list.
 */
function monstersOf({ combatants, entries }, earlier) {
  const lost = earlier.filter(isWorkedOn);
  // A block that repeats an earlier one names the same combatant.
  const listed = new Set();
  const distinct = entries.filter(({ combatant }) => combatant === null || (!listed.has(combatant) && listed.add(combatant)));
  const monsters = distinct.map((block) => {
    const place = lost.findIndex((old) => old.block.name === block.name && old.block.source === block.source);
    const [old] = place < 0 ? [] : lost.splice(place, 1);
    const entry = block.combatant === null ? undefined : combatants[block.combatant];
    return old?.isCorrected ? { ...old, block } : { block, entry, isCorrected: false, side: old?.side };
  });
  return { monsters, lost };
}

/**
 * @param {Reading} reading
 * @param {Add} add
 * @param {HTMLInputElement} side
 */
function report({ monsters, notes, title }, add, side) {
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
    review(monsters, join, () => {
      count();
      keepShown();
    }),
    keeping,
  ];
}
