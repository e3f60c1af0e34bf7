// What this device remembers of its example games: which they are, and how far their hints have been read.

import { pathOf } from '../client.js';
import { deviceStorage } from '../storage.js';

/**
 * @param {string} listed The link by which the home page lists the game.
 * @param {string} played The link by which the newcomer plays it.
 */
export function offerHints(listed, played) {
  deviceStorage.set(`example:${pathOf(listed)}`, pathOf(played));
  deviceStorage.set(`hint:${pathOf(played)}`, 0);
}

/**
 * Where a game is played, if it is an example.
 * @param {string} listed
 * @returns {string | undefined}
 */
export const examplePath = (listed) => deviceStorage.get(`example:${pathOf(listed)}`);

/** @returns {number | undefined} The hint that this page's game has reached, unless it has none left. */
export const hintReached = () => deviceStorage.get(`hint:${pathOf()}`);

/** @param {number | undefined} place */
export const noteHintReached = (place) => deviceStorage.set(`hint:${pathOf()}`, place);
