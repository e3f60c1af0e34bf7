// Ticking some of a fight's combatants.

import { button, check, tick } from '../controls.js';
import { el, fill } from '../dom.js';
import { everyone, isPresent } from './view.js';

/** @import { View } from './view.js' */

/**
 * Its `node` sends a `change` whenever the choice does.
 * @param {View} view
 * @param {string[]} names Those ticked to begin with.
 * @param {string} [user] Of a power that does harm. His friends are marked.
 */
export function chooser(view, names, user) {
  const node = el('div', { class: 'chooser' });
  const boxes = () => [...node.querySelectorAll('input')];
  const chosen = () => boxes().flatMap((box) => (box.checked ? [box.value] : []));

  /** @param {string[]} ticked */
  function draw(ticked) {
    const sides = view.sides.map(({ name: side, combatants }) => {
      const boxes = combatants.map(({ name }) => tick(ticked.includes(name), { value: name }));
      function toggleAll() {
        const wasEmpty = !boxes.some((box) => box.checked);
        boxes.forEach((box, nth) => (box.checked = wasEmpty && isPresent(combatants[nth])));
        node.dispatchEvent(new Event('change', { bubbles: true }));
      }
      const friend = combatants.some(({ name }) => name === user) && (() => el('span', { class: 'badge accent' }, 'friend'));
      const labels = combatants.map((it, nth) => {
        const label = check(isPresent(it) ? it.name : `${it.name} (${it.state})`, boxes[nth]);
        if (friend) label.append(friend());
        return label;
      });
      const heading = button(`${side}: all or none`, toggleAll, { class: 'quiet small' });
      return el('div', { role: 'group', 'aria-label': side }, heading, el('div', { class: 'picks' }, labels));
    });
    fill(node, sides);
  }

  /**
   * Unticks whoever has fallen or left meanwhile.
   * @param {View} latest
   */
  function update(latest) {
    const wasPresent = new Set(everyone(view).filter(isPresent).map(({ name }) => name));
    const gone = everyone(latest).filter((it) => wasPresent.has(it.name) && !isPresent(it));
    view = latest;
    draw(chosen().filter((name) => !gone.some((it) => it.name === name)));
  }

  draw(names);
  return { node, chosen, update };
}
