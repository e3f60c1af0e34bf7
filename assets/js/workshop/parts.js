// Pieces that the workshop's cards share.

import { button, dialog } from '../controls.js';
import { el, faults, fill, line } from '../dom.js';
import { figures } from '../fight/pick.js';
import { incompleteMark, sheet } from '../fight/sheet.js';
import { changed, overtaken, recast } from './draft.js';

/**
 * @import { Entry } from '../fight/sheet.js'
 * @import { Adventure, Stage } from './draft.js'
 */

/**
 * A line for one of the party or of a stage.
 * @param {Adventure | Stage} group
 * @param {Entry} entry
 * @param {string} id
 * @param {...import('../dom.js').Child} controls
 */
export function member(group, entry, id, ...controls) {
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
  const about = el('div', { class: 'small faint' }, figures({ ...entry, wanted_alive: false, tags: false }));
  return el(
    'div',
    { class: 'listed', 'data-name': name, 'data-failures': true },
    el('div', {}, el('strong', {}, name, controls.length === 0 && count > 1 && ` × ${count}`), about, incompleteMark(entry)),
    controls,
    el(
      'div',
      { class: 'row' },
      button('Edit', edit, { id: `${id}:edit`, class: 'quiet', 'aria-label': `Edit ${name}` }),
      button('Remove', remove, { class: 'quiet danger', 'aria-label': `Remove ${name}` }),
    ),
  );
}

/**
 * A dialog for lines that take a while. Closing it calls the work off.
 * @param {string} title
 * @param {string} className
 * @param {(signal: AbortSignal) => Promise<import('../types.js').Lines>} work
 */
export function showLines(title, className, work) {
  const [body, controller] = [el('div', { class: className, tabindex: 0 }, 'Working it out…'), new AbortController()];
  dialog(title, body).addEventListener('close', () => controller.abort());
  work(controller.signal).then(
    ({ lines }) => fill(body, lines.map(line)),
    (error) => fill(body, faults(error)),
  );
}
