// A worker's end of `remote.js`.

import { loadService } from './load.js';

/** @import { Answer } from './affray.js' */

/** @param {Record<string, (...args: any[]) => unknown>} functions */
export function answerCalls(functions) {
  const loaded = loadService((progress) => postMessage({ loading: { state: 'loading', ...progress } }));
  loaded.then(() => postMessage({ loading: { state: 'loaded' } }), () => postMessage({ isBroken: true }));
  /** @param {{id: number, name: string, args: unknown[]}} call */
  async function answer({ id, name, args }) {
    try {
      postMessage({ id, value: await functions[name](...args) });
    } catch (error) {
      // After a panic, nothing in the module's memory can be trusted.
      postMessage(isRefusal(error) ? { id, refusal: error } : { id, refusal: refusal(500, `affray went wrong: ${error}`), isBroken: true });
    }
  }
  addEventListener('message', ({ data }) => loaded.then(() => answer(data), () => {}));
}

/** @param {object} notice */
export function tell(notice) {
  postMessage({ notice });
}

/**
 * @param {unknown} thrown
 * @returns {thrown is Answer}
 */
export function isRefusal(thrown) {
  return thrown instanceof Object && 'status' in thrown;
}

/**
 * To be thrown, as the service throws its own.
 * @param {number} status
 * @param {string} message
 */
export function refusal(status, message) {
  const error = { message, faults: [] };
  return { status, type: 'application/json', bytes: new TextEncoder().encode(JSON.stringify({ error })).buffer };
}
