// The way from a finished fight back to the adventure that it is a stage of.

import { api, pathOf } from '../client.js';
import { el, fill } from '../dom.js';

export function onwardLink() {
  const node = el('div', { class: 'row', hidden: true });
  let wasOver = false;

  /** @param {{over: boolean}} state */
  async function update({ over }) {
    if (over === wasOver) return;
    [wasOver, node.hidden] = [over, true];
    if (!over) return;
    // Only the host has adventures, and a game master need not be he.
    /** @type {{adventures: {name: string, adventure: any}[]}} */
    const { adventures } = await api('GET', '/api/adventures').catch(() => ({ adventures: [] }));
    const own = adventures.find(({ adventure }) => [adventure.played].flat().at(-1)?.fight === pathOf());
    if (!own) return;
    const href = `/workshop?${new URLSearchParams({ adventure: own.name })}`;
    fill(node, el('a', { class: 'button primary', href }, 'On to cures and the next stage'));
    node.hidden = !wasOver;
  }
  return { node, update };
}
