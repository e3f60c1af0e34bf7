// Rolling a party that is ready to play.

import { api, saveAs } from '../client.js';
import { button, field, form, given, options } from '../controls.js';
import { el, faults, fill } from '../dom.js';
import { printPaper } from '../paper.js';
import { deviceStorage } from '../storage.js';
import { book } from './book.js';

const KEPT = 'rolled party';
const UP_TO_TWENTY = Array.from({ length: 20 }, (_, place) => String(place + 1));

/**
 * The last party is shown again, so that its sheets can be printed after it has joined.
 * @param {import('./sheet.js').Add} add
 * @param {HTMLInputElement} side
 */
export function partyRoller(add, side) {
  const [node, shown] = [el('div', { class: 'stack' }), el('div', { class: 'stack rolled' })];
  let rolls = 0;

  /** @param {{level: number, size: number, seed?: number}} asked */
  async function roll(asked) {
    const nth = ++rolls;
    /** @type {import('../types.js').RolledParty} */
    const { seed, combatants, sheets, file } = await api('POST', '/api/tools/party', { ...asked, rules: book.rules });
    if (nth !== rolls) return;
    deviceStorage.set(KEPT, { ...asked, seed });
    const join = () => side.reportValidity() && add(combatants.map((entry) => ({ ...entry, side: given(side) ?? entry.side })));
    const members = combatants.map(({ hp, armor, shield, weapon, missile }, nth) => {
      const gear = [`${hp} hp`, armor !== 'none' && armor, shield && 'shield', weapon, missile].filter(Boolean).join(', ');
      return el('div', {}, el('strong', {}, sheets.sections[nth].title), el('div', { class: 'small faint' }, gear));
    });
    const choices = el(
      'div',
      { class: 'row' },
      button('Add them', join, { class: 'primary' }),
      button('Print their sheets', () => printPaper(sheets, true)),
      button('Download', () => saveAs('party.toml', new Blob([file], { type: 'application/toml' }))),
    );
    fill(shown, el('div', {}, members), choices, el('p', { class: 'small faint' }, `Rolled by affray’s own method, from seed ${seed}.`));
  }

  function load() {
    if (node.hasChildNodes()) return;
    const last = deviceStorage.get(KEPT);
    const level = el('select', { name: 'level' }, options(UP_TO_TWENTY, String(last?.level ?? 1)));
    const size = el('select', { name: 'size' }, options(UP_TO_TWENTY, String(last?.size ?? 6)));
    const asked = () => ({ level: Number(level.value), size: Number(size.value) });
    const choices = el('div', { class: 'entry' }, field('Level', level), field('How many', size), field('Side', side));
    const asking = form('stack', () => roll(asked()), choices, el('button', {}, 'Roll again'));
    // What is listed is always what the two menus say.
    const afresh = (/** @type {number | undefined} */ seed) => roll({ ...asked(), seed }).catch((error) => fill(shown, faults(error)));
    for (const menu of [level, size]) menu.addEventListener('change', () => afresh(undefined));
    fill(node, asking, shown);
    afresh(last?.seed);
  }
  return { node, load };
}
