// A list that has been read: each monster beside its own text, to be checked, corrected and added.

import { api } from '../client.js';
import { button, check, dialog, given, input, tick } from '../controls.js';
import { el, fill } from '../dom.js';
import { book, carried, stamped } from './book.js';
import { caveats, figures } from './pick.js';
import { sheet } from './sheet.js';

/** @import { ImportDoubt, ImportEntry } from '../types.js' */
/** @import { Entry } from './sheet.js' */

/**
 * @typedef {object} Monster
 * @property {ImportEntry} block
 * @property {Entry | undefined} entry It has none while it is skipped.
 * @property {boolean} isCorrected
 * @property {string} [side] As chosen for this one alone.
 */

/** A longer list gets a search box. */
const AT_A_GLANCE = 8;
/** Rows that are drawn at a time. */
const PAGE = 30;

/** The reader names the command line's flags, which are choices on this page, and quotes as a terminal does. */
export const unflagged = (/** @type {string} */ text) =>
  text.replaceAll(/--(\w+scending)/g, '“$1”').replaceAll(/`([^`]*)`/g, '“$1”');

/**
 * @param {Monster[]} monsters
 * @param {(monsters: Monster[], change?: Entry) => Promise<unknown>} add
 * @param {() => void} onChanged Told of each correction, and each side that is chosen.
 */
export function review(monsters, add, onChanged) {
  const rows = el('div', { class: 'review' });
  const search = input({ type: 'search', placeholder: 'Find by name', 'aria-label': 'Find by name', oninput: show });
  const [doubtful, lacking] = [tick(false, { onchange: show }), tick(false, { onchange: show })];
  const more = button('', showMore, { class: 'quiet' });
  /** @type {Monster[]} */
  let waiting = [];

  function show() {
    const wanted = search.value.trim().toLowerCase();
    const isWanted = (/** @type {Monster} */ it) => nameOf(it).toLowerCase().includes(wanted);
    waiting = monsters.filter((it) => isWanted(it) && (!doubtful.checked || needsChecking(it)) && (!lacking.checked || it.entry?.incomplete));
    fill(rows, waiting.length === 0 && el('p', { class: 'faint' }, 'There is none of those.'));
    showMore();
  }
  function showMore() {
    rows.append(...waiting.splice(0, PAGE).map((monster) => row(monster, add, onChanged)));
    more.textContent = `Show more of the other ${waiting.length}`;
    more.hidden = waiting.length === 0;
  }
  show();
  const filters = el('div', { class: 'row' }, search, check('Only those to check', doubtful), check('Only the incomplete', lacking));
  return el('div', { class: 'stack' }, monsters.length > AT_A_GLANCE && filters, rows, more);
}

export const nameOf = (/** @type {Monster} */ { block, entry }) => String(entry?.name ?? (block.name || `Line ${block.line}`));

const needsChecking = (/** @type {Monster} */ { block, entry, isCorrected }) =>
  !isCorrected && (!entry || block.doubts.length > 0);

/**
 * @param {Monster} monster
 * @param {(monsters: Monster[], change?: Entry) => Promise<unknown>} add
 * @param {() => void} onChanged
 */
function row(monster, add, onChanged) {
  const node = el('article', { class: 'reviewed' });
  const amend = () =>
    correct(monster, () => {
      draw();
      onChanged();
    });

  /** @param {Entry} entry */
  function controls(entry) {
    const [name, usual] = [nameOf(monster), String(entry.count ?? 1)];
    const count = input({ class: 'count', inputmode: 'numeric', value: usual, 'aria-label': `How many: ${name}` });
    const side = input({ list: 'sides', value: monster.side, placeholder: 'Side', 'aria-label': `Side: ${name}` });
    side.addEventListener('input', () => {
      monster.side = given(side);
      onChanged();
    });
    // A list of hit points fits only the group that it was written for.
    const hp = Array.isArray(entry.hp) ? undefined : entry.hp;
    const take = () => add([monster], count.value.trim() === usual ? {} : { hp, count: count.value });
    return [count, side, button('Add', take, { 'aria-label': `Add ${name}` })];
  }

  function draw() {
    const [{ block, entry, isCorrected }, name] = [monster, nameOf(monster)];
    const [verb, state] = entry ? ['Correct', isCorrected && 'corrected'] : ['Complete', 'skipped'];
    const id = `correct-${block.line}-${block.name}`;
    const figured = el(
      'div',
      {},
      el('strong', {}, name),
      ' ',
      state && el('span', { class: entry ? 'badge' : 'badge notice' }, state),
      entry && el('div', { class: 'small' }, figures(entry)),
      entry && caveats(entry),
      el('div', { class: 'row' }, entry && controls(entry), button(verb, amend, { id, 'aria-label': `${verb} ${name}` })),
    );
    node.setAttribute('aria-label', name);
    fill(node, figured, source(block, !isCorrected));
  }
  draw();
  return node;
}

/**
 * @param {ImportEntry} block
 * @param {boolean} withDoubts
 */
function source({ line, source: text, doubts }, withDoubts) {
  const open = withDoubts ? doubts : [];
  return el(
    'div',
    { class: 'source small' },
    el('blockquote', { tabindex: 0 }, el('span', { class: 'faint' }, `Line ${line}: `), marked(text, open)),
    open.length > 0 && el('ul', {}, open.map(({ reason }) => el('li', {}, unflagged(reason)))),
  );
}

/**
 * The text, with each doubtful part marked. The source may break a line where a doubt has a space.
 * @param {string} text
 * @param {ImportDoubt[]} doubts
 */
function marked(text, doubts) {
  const parts = doubts.map((doubt) => doubt.text.trim()).filter(Boolean);
  if (parts.length === 0) return [text];
  const literal = (/** @type {string} */ part) =>
    part.replace(/[.*+?^${}()|[\]\\]/g, '\\$&').replace(/\s+/g, '\\s+').replace(/-/g, '[-‐‑–—−]');
  const anyPart = parts.sort((a, b) => b.length - a.length).map(literal).join('|');
  return text.split(new RegExp(`(${anyPart})`, 'i')).map((piece, place) => (place % 2 === 1 ? el('mark', {}, piece) : piece));
}

/**
 * Opens a monster's form under its source. What is saved has passed the referee's checks.
 * @param {Monster} monster
 * @param {() => void} onSaved
 */
async function correct(monster, onSaved) {
  const [start] = await carried([monster.entry ?? { name: monster.block.name, side: 'monsters', ...monster.block.partial }]);
  const side = monster.side ?? start.side;
  /** @param {Entry[]} combatant */
  async function save(combatant) {
    await api('POST', '/api/tools/draft', { rules: book.like, combatant });
    const [entry] = combatant.map(stamped);
    Object.assign(monster, { entry, isCorrected: true, side: entry.side === side ? monster.side : entry.side });
    onSaved();
    box.close();
  }
  const box = dialog(nameOf(monster), source(monster.block, true), sheet({ ...start, side }, 'Save', save));
}
