// Taking a fight away: as a file, or a side of it as a roster.

import { api, download } from '../client.js';
import { button, dialog, field, form, input, options } from '../controls.js';
import { el, toast } from '../dom.js';
import { stamped } from './book.js';
import { findRoster, members, saveRoster } from './rosters.js';

/**
 * @param {string} base The fight's routes.
 * @param {string[]} sides
 */
export function exportDialog(base, sides) {
  const [side, name] = [el('select', {}, options(sides)), input({ required: true, placeholder: 'Friday party' })];

  async function keep() {
    const { combatants } = await api('GET', `${base}/roster?${new URLSearchParams({ side: side.value })}`);
    if (combatants.length === 0) throw new Error(`All of ${side.value} have fallen.`);
    const roster = await findRoster(name.value);
    const question = `There is a roster “${roster.name}”, of ${members(roster.combatants)}. Replace it?`;
    if (roster.combatants.length > 0 && !confirm(question)) return name.select();
    await saveRoster({ ...roster, combatants: combatants.map(stamped) });
    box.close();
    toast(`Saved ${combatants.length} as “${roster.name}”.`);
  }
  /** @type {(label: string, route: string) => HTMLElement} */
  const file = (label, route) => button(label, () => download(`${base}/${route}`));
  const box = dialog(
    'Export',
    el('p', {}, 'A file to open under “Start a fight”, or to give to ', el('code', {}, 'affray odds'), '.'),
    el('div', { class: 'row' }, file('As it was set up', 'export'), file('As things stand', 'export/present')),
    el('h3', {}, 'Keep a side for the next fight'),
    el('p', {}, 'They keep their wounds, and the fallen are left out.'),
    form('entry', keep, field('Side', side), field('Name of the roster', name), el('button', {}, 'Save roster')),
  );
}
