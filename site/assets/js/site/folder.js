// Taking turns at the store's folder. No tab holds it while idle, so a frozen or killed tab is in nobody's way.

import { ROOT } from '../client/addresses.js';
import { Folder } from './affray.js';
import { isRefusal, refusal, tell } from './calls.js';

/** Two sites on one host keep their games apart. It names the folder, its lock and the tabs' channel. */
export const NAME = `affray${encodeURIComponent(ROOT.pathname)}`;

/** A turn takes milliseconds, so a wait of this many is worth a word. */
const LONG_WAIT = 5000;
const [RETRY, TRIES] = [25, 800];
/** What browsers call a file that is still open in a worker that has been ended. */
const STILL_OPEN = ['NoModificationAllowedError', 'InvalidStateError'];

/** Why the browser gives this site no files at all, if it gives none. */
export async function whyBlocked() {
  if (!('FileSystemSyncAccessHandle' in self && navigator.storage)) return 'it has no file system for sites';
  return navigator.storage.getDirectory().then(() => undefined, String);
}

/**
 * @template T
 * @param {(folder: Folder) => T} work It must not wait for anything.
 * @returns {Promise<T>}
 */
export async function withFolder(work) {
  const timer = setTimeout(() => tell({ isWaiting: true }), LONG_WAIT);
  try {
    return await navigator.locks.request(NAME, async () => {
      const folder = await take();
      try {
        return work(folder);
      } finally {
        folder.release();
      }
    });
  } finally {
    clearTimeout(timer);
    tell({ isWaiting: false });
  }
}

async function take() {
  for (let tries = 1; ; tries++) {
    try {
      return await Folder.take(NAME);
    } catch (error) {
      if (isRefusal(error)) throw error;
      const { name } = /** @type {Error} */ (error);
      if (name === 'QuotaExceededError') throw refusal(507, 'this browser has no room for games; free some space, and reload');
      if (!STILL_OPEN.includes(name) || tries === TRIES) {
        throw refusal(500, `the browser would not open your games (${error}); nothing was changed, so reload, or restart the browser`);
      }
      await new Promise((resolve) => setTimeout(resolve, RETRY));
    }
  }
}
