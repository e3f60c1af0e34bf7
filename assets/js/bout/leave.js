// Going to a bout that has just been started.

import { addressOf } from '../client.js';

/**
 * Resolves only if the user comes back, so the form that started the bout stays busy while the next page loads.
 * @param {string} link
 */
export function leaveFor(link) {
  location.assign(addressOf(link));
  return new Promise((resolve) => addEventListener('pageshow', resolve, { once: true }));
}
