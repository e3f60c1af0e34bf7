// The form's field for a combatant's powers.

import { api } from '../client.js';
import { button, check, field, options, tick } from '../controls.js';
import { el } from '../dom.js';
import { choices } from './choices.js';
import { LABELS } from './labels.js';

/** @import { Entry } from './sheet.js' */

/** A power is a name, or a row of its own. */
const nameOf = (/** @type {string | Entry} */ power) => (typeof power === 'string' ? power : String(power.name));
const split = (/** @type {string} */ text) => text.split(',').map((name) => name.trim()).filter(Boolean);

/**
 * An entry's `powers` in a line.
 * @param {(string | Entry)[] | string | undefined} powers
 */
export const powersText = (powers) => (powers === undefined ? '' : [powers].flat().map(nameOf).join(', ') || 'none');

/**
 * Left blank, it stands for a caster's usual list, which it shows.
 * @param {Entry} entry
 */
export function powerList(entry) {
  const text = el('textarea', { name: 'powers', rows: 3, autocapitalize: 'off', spellcheck: 'false' }, powersText(entry.powers));
  /** @type {string[]} */
  let usual = [];
  let asked = 0;

  function add() {
    const listed = text.value.trim() ? split(text.value).filter((name) => name !== 'none') : usual;
    text.value = [...listed, adder.value].join(', ');
    adder.value = '';
  }
  const adder = el('select', { 'aria-label': 'Add a power', onchange: add }, el('option', { value: '' }, 'Add a power…'));
  choices().then(({ power = [] }) => adder.append(...options(power)));
  const start = button('Start from the usual list', () => (text.value = usual.join(', ')), { hidden: true });
  const rested = tick();

  return {
    node: el(
      'div',
      { class: 'stack powers' },
      field(`${LABELS.powers}: “sleep x2, web”, or “none”`, text),
      el('div', { class: 'row' }, adder, start, entry.used && check('Rested: all uses are back', rested)),
    ),
    /**
     * Shows the usual list of this class and level.
     * @param {string} calling
     * @param {string} level
     */
    async showUsual(calling, level) {
      const mine = ++asked;
      const query = new URLSearchParams({ class: calling, level });
      const answer = calling && level && (await api('GET', `/api/tools/usual-powers?${query}`).catch(() => {}));
      if (mine !== asked) return;
      usual = answer?.powers ?? [];
      text.placeholder = usual.length > 0 ? `usual: ${usual.join(', ')}` : '';
      start.hidden = usual.length === 0;
    },
    /** The keys that have changed. */
    edits() {
      const own = (/** @type {string} */ name) => [entry.powers ?? []].flat().find((it) => nameOf(it) === name) ?? name;
      const names = split(text.value);
      const powers = names.length > 0 ? names.filter((name) => name !== 'none').map(own) : undefined;
      const kept = (/** @type {[string, unknown]} */ [name]) => !powers || powers.some((it) => nameOf(it).startsWith(name));
      const used = entry.used && !rested.checked ? Object.fromEntries(Object.entries(entry.used).filter(kept)) : undefined;
      return text.value === text.defaultValue ? { used } : { powers, used };
    },
  };
}
