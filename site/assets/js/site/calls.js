// A worker's end of `remote.js`.

import { loadService } from './load.js';

/** @import { Answer } from './affray.js' */

/** @param {Record<string, (...args: any[]) => unknown>} functions */
export function answerCalls(functions) {
  const loaded = loadService();
  loaded.catch(() => postMessage({ isBroken: true }));
  /** @param {{id: number, name: string, args: unknown[]}} call */
  async function answer({ id, name, args }) {
    try {
      postMessage({ id, value: await functions[name](...args) });
    } catch (error) {
      // After a panic, nothing in the module's memory can be trusted.
      postMessage(isRefusal(error) ? { id, refusal: error } : { id, refusal: failure(error), isBroken: true });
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

/** @param {unknown} cause */
function failure(cause) {
  const error = { message: `affray went wrong: ${cause}`, faults: [] };
  return { status: 500, type: 'application/json', bytes: new TextEncoder().encode(JSON.stringify({ error })).buffer };
}
