// Taking turns at the store's folder. No tab holds it while idle, so a frozen or killed tab is in nobody's way.

import { ROOT } from '../client/addresses.js';
import { Folder } from './affray.js';
import { tell } from './calls.js';

/** Two sites on one host keep their games apart. It names the folder, its lock and the tabs' channel. */
export const NAME = `affray${encodeURIComponent(ROOT.pathname)}`;

/** A turn takes milliseconds, so a wait of this many is worth a word. */
const LONG_WAIT = 5000;
const RETRY = 25;
/** What browsers call a file that is still open in a worker that has been ended. */
const STILL_OPEN = ['NoModificationAllowedError', 'InvalidStateError'];

/** The browser would not open the folder. */
export class Blocked extends Error {}

/**
 * @template T
 * @param {(folder: Folder) => T} work It must not wait for anything.
 * @returns {Promise<T>}
 */
export async function withFolder(work) {
  let isTaken = false;
  const timer = setTimeout(() => tell({ isWaiting: true }), LONG_WAIT);
  try {
    return await navigator.locks.request(NAME, async () => {
      const folder = await take();
      isTaken = true;
      try {
        return work(folder);
      } finally {
        folder.release();
      }
    });
  } catch (error) {
    throw isTaken ? error : new Blocked(String(error));
  } finally {
    clearTimeout(timer);
    tell({ isWaiting: false });
  }
}

async function take() {
  for (;;) {
    try {
      return await Folder.take(NAME);
    } catch (error) {
      if (!(error instanceof DOMException && STILL_OPEN.includes(error.name))) throw error;
      await new Promise((resolve) => setTimeout(resolve, RETRY));
    }
  }
}
