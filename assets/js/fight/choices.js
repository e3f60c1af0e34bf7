// The words that the forms' lists offer.

import { api } from '../client.js';

/** @typedef {Partial<import('../types.js').Choices>} Choices */

/** @type {Promise<Choices> | undefined} */
let offered;

/**
 * After a failure the choices are empty, and the next form asks for them again.
 * @returns {Promise<Choices>}
 */
export function choices() {
  offered ??= api('GET', '/api/tools/choices').catch(() => {
    offered = undefined;
    return {};
  });
  return offered;
}
