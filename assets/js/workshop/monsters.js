// Choosing from the bestiary, with each monster's worth and how many of it the party can take.

import { api } from '../client.js';
import { button, dialog, field, input } from '../controls.js';
import { el, faults, fill } from '../dom.js';
import { aim, aimText, draft } from './draft.js';

/** @import { Monster, Rated } from '../types.js' */

/** @param {(entry: import('../fight/sheet.js').Entry) => Promise<void>} add */
export function browseMonsters(add) {
  const words = input({ type: 'search', autofocus: true, placeholder: 'troll, undead, poison…', oninput: () => void search() });
  const list = el('div');
  const about = `A monster’s worth is the hit dice of a plain monster as dangerous. Its count gives the party, fresh, about ${aimText()}% to win.`;
  const box = dialog('The bestiary', field('Name, kind or power', words), el('p', { class: 'small faint' }, about), list);
  let controller = new AbortController();
  box.addEventListener('close', () => controller.abort());

  async function search() {
    controller.abort();
    const { signal } = (controller = new AbortController());
    const { rules } = draft.adventure;
    try {
      /** @type {import('../types.js').FoundMonsters} */
      const { monsters } = await api('POST', `/api/bestiary?${new URLSearchParams({ search: words.value })}`, { rules }, signal);
      const rows = monsters.map(row);
      fill(list, rows.length > 0 ? rows.map(({ node }) => node) : el('p', { class: 'faint' }, 'No monster fits that.'));
      const { combatant, power, caster, weapon, armor } = draft.adventure;
      const party = combatant.length > 0 ? { combatant, power, caster, weapon, armor } : null;
      while (rows.length > 0) {
        // Those in sight are rated first.
        const inSight = rows.findIndex(({ node }) => node.getBoundingClientRect().bottom > 0);
        const [{ name, show }] = rows.splice(Math.max(inSight, 0), 1);
        show(await api('POST', '/api/workshop/rate', { rules, party, monster: name, chance: aim() }, signal));
      }
    } catch (error) {
      if (!signal.aborted) list.prepend(faults(error));
    }
  }

  /** @param {Monster} monster */
  function row({ name, hd, ac, attack, damage, powers }) {
    const rating = el('div', { class: 'small' }, '…');
    let count = 1;
    const adder = button('Add', () => add({ phrase: `${count} x ${name}` }).then(() => box.close()), { 'aria-label': `Add ${name}` });
    const figures = [`HD ${hd}`, `AC ${ac}`, attack, damage, ...powers.map((power) => power.name)].filter(Boolean).join(', ');
    const node = el(
      'div',
      { class: 'listed', 'data-name': name },
      el('div', {}, el('strong', {}, name), el('div', { class: 'small faint' }, figures), rating),
      adder,
    );
    /** @param {Rated} rated */
    function show(rated) {
      count = Math.max(rated.count ?? 1, 1);
      fill(rating, rated.text);
      fill(adder, `Add ${count}`);
    }
    return { name, node, show };
  }
  search();
}
