// What the master has found of clubs' books, kept in the browser's cache. A cache that fails costs only time.

import { tell } from './calls.js';

/** Not named as the service worker's are, which it clears away. */
const CACHE = 'affray-books';

/** @param {URL} address */
async function read(address) {
  const kept = await (await caches.open(CACHE)).match(address);
  return kept && new Uint8Array(await kept.arrayBuffer());
}

/**
 * @param {URL} address
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
async function write(address, bytes) {
  await (await caches.open(CACHE)).put(address, new Response(bytes));
}

/**
 * One tab's workers take turns, so that the second finds what the first has kept. None waits for another tab, which may be asleep.
 * @param {import('./affray.js').Survey | undefined} survey
 * @param {string} tab
 */
export async function prepare(survey, tab) {
  if (!survey) return;
  const address = new URL(`/${CACHE}/${survey.name()}`, location.origin);
  async function inTurn() {
    const made = survey?.prepare(await read(address).catch(() => undefined));
    if (!made) return;
    await write(address, made).catch(() => {});
    tell({ survey: null });
  }
  await navigator.locks.request(`${tab} ${address}`, inTurn).finally(() => survey.free());
}
