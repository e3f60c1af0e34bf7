// Pieces that the workshop's cards share.

import { button, dialog } from '../controls.js';
import { el, faults, fill, table } from '../dom.js';
import { figures } from '../fight/pick.js';
import { incompleteMark, sheet } from '../fight/sheet.js';
import { ask, changed, overtaken, recast } from './draft.js';

/**
 * @import { Child } from '../dom.js'
 * @import { Entry } from '../fight/sheet.js'
 */

/**
 * A line for one of the party or of a stage.
 * @param {{combatant: Entry[]}} group
 * @param {Entry} entry
 * @param {string} id
 * @param {{about?: string, controls?: Child[], more?: Child}} [parts] `about` stands in for its figures.
 */
export function member(group, entry, id, { about, controls = [], more } = {}) {
  const { name, count } = entry;
  function edit() {
    /** @param {Entry[]} edited */
    async function replace([edited]) {
      await recast(group, (all) => {
        if (!all.includes(entry)) throw overtaken();
        return all.map((other) => (other === entry ? edited : other));
      });
      box.close();
    }
    const box = dialog(name, sheet(entry, 'Save', replace));
  }
  function remove() {
    group.combatant = group.combatant.filter((other) => other !== entry);
    changed();
  }
  const [unsaid, asleep] = [{ wanted_alive: false, tags: false, arrives: false, wakes: false }, more && String(entry.conditions) === 'asleep'];
  const figured = el('div', { class: 'small faint' }, about ?? figures({ ...entry, ...unsaid, ...(asleep && { conditions: false }) }));
  return el(
    'div',
    { class: 'listed', 'data-name': name, 'data-failures': true },
    el('div', {}, el('strong', {}, name, controls.length === 0 && count > 1 && ` × ${count}`), figured, incompleteMark(entry)),
    controls,
    el(
      'div',
      { class: 'row' },
      button('Edit', edit, { id: `${id}:edit`, class: 'quiet', 'aria-label': `Edit ${name}` }),
      button('Remove', remove, { class: 'quiet danger', 'aria-label': `Remove ${name}` }),
    ),
    more,
  );
}

/** The ids of the folds that are open, so that they stay so when the page is drawn afresh. */
const unfolded = new Set();

/**
 * @param {string} id
 * @param {Child} title
 * @param {...Child} contents
 */
export function fold(id, title, ...contents) {
  const ontoggle = () => void (node.isConnected && (node.open ? unfolded.add(id) : unfolded.delete(id)));
  const node = el('details', { class: 'fold', open: unfolded.has(id), ontoggle }, el('summary', {}, title), el('div', { class: 'stack' }, contents));
  return node;
}

/**
 * A dialog for an answer that takes a while. Closing it calls the work off.
 * @param {string} title
 * @param {string} className
 * @param {(signal: AbortSignal) => Promise<Child[]>} work
 */
export function showSlowly(title, className, work) {
  const [body, controller] = [el('div', { class: className, tabindex: 0 }, 'Working it out…'), new AbortController()];
  dialog(title, body).addEventListener('close', () => controller.abort());
  work(controller.signal).then(
    (answer) => fill(body, answer),
    (error) => fill(body, faults(error)),
  );
}

/**
 * Figures in a table, set to the right.
 * @param {import('../types.js').Table} figures
 */
export function figureTable({ columns, rows }) {
  /** @type {(tag: 'th' | 'td') => (text: string, place: number) => HTMLElement} */
  const cell = (tag) => (text, place) => el(tag, { class: place > 0 ? 'number' : null }, text);
  return table(columns.map(cell('th')), rows.map((row) => row.map(cell('td'))), { class: 'figures' });
}

/**
 * @param {string} title
 * @param {number} [stage] Without one, the rest of the day.
 */
export function showMatters(title, stage) {
  showSlowly(title, 'stack', async (signal) => {
    /** @type {import('../types.js').Swings} */
    const { table, notes } = await ask('matters', { stage }, signal);
    const joined = (/** @type {string[]} */ [change, figure, margin, ...rest]) => [change, `${figure} ${margin.replace(' ', '\u00a0')}`, ...rest];
    return [figureTable({ columns: joined(table.columns), rows: table.rows.map(joined) }), ...notes.map((note) => el('p', { class: 'small faint' }, note))];
  });
}
