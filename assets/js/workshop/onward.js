// The way from a finished fight back to the adventure that it is a stage of.

import { api, pathOf } from '../client.js';
import { el, fill } from '../dom.js';
import { deviceStorage } from '../storage.js';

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
    const endsHere = (/** @type {any} */ it) => [it?.adventure?.played].flat().at(-1)?.fight === pathOf();
    // A day that was renamed is saved under both titles, and the one in hand is the later.
    const own = endsHere(deviceStorage.get('workshop')) ? adventures.find(({ name }) => name === deviceStorage.get('workshop').adventure.title) : undefined;
    const { name } = own ?? adventures.find(endsHere) ?? {};
    if (!name) return;
    const href = `/workshop?${new URLSearchParams({ adventure: name })}`;
    fill(node, el('a', { class: 'button primary', href }, 'On to cures and the next stage'));
    node.hidden = !wasOver;
  }
  return { node, update };
}
