// The browser's storage, which may be blocked or full. Then nothing is remembered, and the page carries on.

/** @param {() => Storage} open Even naming a blocked storage throws. */
function guarded(open) {
  return {
    /**
     * @param {string} key
     * @returns {any} What was set, or `undefined`.
     */
    get(key) {
      try {
        return JSON.parse(open().getItem(key) ?? '');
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
        if (value === undefined) open().removeItem(key);
        else open().setItem(key, JSON.stringify(value));
      } catch {
        // Nothing that is kept here is needed for play.
      }
    },
  };
}

/** Lasts on this device. */
export const deviceStorage = guarded(() => localStorage);
/** Lasts as long as this tab, through reloads. */
export const tabStorage = guarded(() => sessionStorage);
