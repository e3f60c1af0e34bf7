// The room that the browser gives a worker. Some is held in reserve, because even removing a game needs a journal.

import { NAME } from './folder.js';

/** Bytes enough for an evening's play. The reserve is as large again. */
const LITTLE = 5 << 20;

const noRoom = () => new DOMException('there is no more room', 'QuotaExceededError');

/** SQLite knows a full disk only by the standard error. Firefox throws its own, or writes less than it was given. */
export function standardiseErrors() {
  const handle = /** @type {any} */ (self).FileSystemSyncAccessHandle?.prototype;
  if (!handle) return;
  for (const name of ['write', 'truncate']) {
    const original = handle[name];
    handle[name] = function (/** @type {any[]} */ ...args) {
      try {
        const written = original.apply(this, args);
        if (name === 'write' && written !== args[0].byteLength) throw noRoom();
        return written;
      } catch (error) {
        throw /** @type {Error} */ (error).name === 'NS_ERROR_FILE_NO_DEVICE_SPACE' ? noRoom() : error;
      }
    };
  }
}

/**
 * It takes a turn, so that trying the room out cannot refuse another tab's action.
 * @template T
 * @param {(held: number, resize: (size: number) => boolean) => T} work
 * @returns {Promise<T | undefined>} Nothing, where the browser keeps nothing.
 */
async function withReserve(work) {
  try {
    return await navigator.locks.request(NAME, async () => {
      const folder = await navigator.storage.getDirectory();
      /** @type {any} */
      const file = await folder.getFileHandle(`${NAME}-reserve`, { create: true });
      const reserve = await file.createSyncAccessHandle();
      const resize = (/** @type {number} */ size) => {
        try {
          reserve.truncate(size);
          return true;
        } catch {
          return false;
        }
      };
      try {
        return work(Math.min(reserve.getSize(), LITTLE), resize);
      } finally {
        reserve.close();
      }
    });
  } catch {
    return undefined;
  }
}

/** Tries the room out, because Chrome's estimate is always generous. Up to half of what it finds becomes the reserve. */
export function isNearlyFull() {
  return withReserve((held, resize) => {
    let room = 2 * LITTLE;
    while (room > held && !resize(room)) room >>= 1;
    resize(Math.max(held, room >> 1));
    return room < 2 * LITTLE;
  });
}

/**
 * Gives up the reserve for as long as the work takes.
 * @template T
 * @param {() => Promise<T>} work
 */
export async function onReserve(work) {
  const lent = await withReserve((held, resize) => (resize(0) ? held : 0));
  return work().finally(() => withReserve((_, resize) => resize(lent ?? 0)));
}
