// The browser's storage, which may be blocked or full. Then nothing is remembered, and the page carries on.
//
// Copies of the site on one host share it, so each has keys of its own. A key that a copy has never set reads as the bare one.

import { COPY } from './client/addresses.js';

/** @param {() => Storage} open Even naming a blocked storage throws. */
function guarded(open) {
  return {
    /**
     * @param {string} key
     * @returns {any} What was set, or `undefined`.
     */
    get(key) {
      try {
        return JSON.parse(open().getItem(COPY + key) ?? open().getItem(key) ?? '');
      } catch {
        return undefined;
      }
    },
    /**
     * @param {string} key
     * @param {unknown} value Anything that JSON can hold. `undefined` forgets the key.
     */
    set(key, value) {
      try {
        if (value !== undefined) open().setItem(COPY + key, JSON.stringify(value));
        else if (COPY && open().getItem(key)) open().setItem(COPY + key, '');
        else open().removeItem(COPY + key);
      } catch {
        // Nothing that is kept here is needed for play.
      }
    },
    /**
     * @param {string} key
     * @param {() => void} listener Is called when another tab sets the key.
     */
    watch(key, listener) {
      addEventListener('storage', (event) => event.key === COPY + key && listener());
    },
  };
}

/** Lasts on this device. */
export const deviceStorage = guarded(() => localStorage);
/** Lasts as long as this tab, through reloads. */
export const tabStorage = guarded(() => sessionStorage);
