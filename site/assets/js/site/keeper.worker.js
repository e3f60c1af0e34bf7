// The worker that runs this tab's service. An answer is sent only once its change has been flushed.

import { Keeper, Stream } from './affray.js';
import { answerCalls, isRefusal, refusal, tell } from './calls.js';
import { erase, salvage } from './damage.js';
import { NAME, whyBlocked, withFolder } from './folder.js';
import { isReading } from './reading.js';
import { Refusal } from './refusal.js';
import { isNearlyFull, onReserve, standardiseErrors } from './room.js';

/** @typedef {{work: (keeper: Keeper) => unknown, resolve: (value: any) => void, reject: (cause: unknown) => void}} Task */

/** @type {Keeper | undefined} */
let keeper;
/** @type {Keeper | undefined} For a browser that keeps nothing. It refuses every change, so no work can be lost in it. */
let withoutStorage;
/** @type {Task[]} */
const waiting = [];
/** @type {Map<number, Stream>} */
const streams = new Map();
const otherTabs = new BroadcastChannel(NAME);

/**
 * Does the work at this tab's next turn, with whatever else is waiting by then.
 * @template T
 * @param {(keeper: Keeper) => T} work
 * @returns {Promise<T>}
 */
function inTurn(work) {
  return new Promise((resolve, reject) => {
    if (waiting.push({ work, resolve, reject }) === 1) takeTurn().catch(refuseAll);
  });
}

async function takeTurn() {
  const cause = keeper ? undefined : await whyBlocked();
  if (cause) {
    tell({ store: { trouble: 'blocked', cause } });
    (withoutStorage ??= Keeper.in_memory()).forbid_changes();
    return doWaiting(withoutStorage);
  }
  await withFolder((folder) => {
    if (keeper) keeper.resume(folder);
    else keeper = Keeper.open(folder);
    tell({ store: {} });
    doWaiting(keeper);
    keeper.suspend();
  });
}

/** @param {Keeper} keeper */
function doWaiting(keeper) {
  for (const { work, resolve, reject } of waiting.splice(0)) {
    try {
      resolve(work(keeper));
    } catch (error) {
      reject(error);
      if (!isRefusal(error)) throw error;
    }
  }
  for (const [id, stream] of streams) {
    try {
      const news = keeper.news(stream);
      if (news) tell({ stream: id, news });
    } catch {
      unfollow(id);
      tell({ stream: id });
    }
  }
  const computers = new Set(keeper.computers());
  if (computers.size > 0) tell({ computers });
}

/** @param {unknown} cause */
function refuseAll(cause) {
  waiting.splice(0).forEach(({ reject }) => reject(cause));
  if (!isRefusal(cause)) setTimeout(() => postMessage({ isBroken: true }));
  else tell({ store: { trouble: cause.isDamaged ? 'damaged' : 'unopened', cause: new Refusal(cause).message } });
}

/** @param {(keeper: Keeper) => unknown} work */
function change(work) {
  return inTurn(work).finally(() => otherTabs.postMessage('changed'));
}

/** Every turn ends with the streams' news. */
const look = () => inTurn(() => {});

/** @param {number} id */
function unfollow(id) {
  streams.get(id)?.free();
  streams.delete(id);
}

const tellOfRoom = () => isNearlyFull().then((isNearlyFull) => tell({ isNearlyFull }));

/**
 * @param {string} method
 * @param {string} path
 * @param {Uint8Array} bytes
 */
function ask(method, path, bytes) {
  return (isReading(method, path) ? inTurn : change)((keeper) => {
    // An empty answer would pass for all that there is.
    if (keeper === withoutStorage && /^\/api\/(backup|games)\b/.test(path)) {
      throw refusal(500, 'this browser will not open its storage, so no games can be listed or backed up');
    }
    return keeper.handle(method, path, bytes);
  });
}

/**
 * The remedies for a full or a damaged store must not be refused by it.
 * @param {string} method
 * @param {string} path
 * @param {string | ArrayBuffer} body
 */
async function request(method, path, body) {
  const bytes = typeof body === 'string' ? new TextEncoder().encode(body) : new Uint8Array(body);
  // The manual tells what to do about a store that will not open, so it must not wait for the store.
  if (path === '/api/tools/markdown') return (withoutStorage ??= Keeper.in_memory()).handle(method, path, bytes);
  const isRestore = path.startsWith('/api/restore');
  try {
    return await ask(method, path, bytes);
  } catch (error) {
    if (!isRefusal(error)) throw error;
    if (error.status === 507) {
      // A read needs room only if the store must first be upgraded.
      if (isRestore || method === 'DELETE' || isReading(method, path)) return onReserve(() => ask(method, path, bytes)).finally(tellOfRoom);
      tell({ isNearlyFull: true });
    }
    if (error.isDamaged && isRestore) return restoreOverDamage(path, bytes);
    if (error.isDamaged && path === '/api/backup?even_damaged') return { status: 200, type: 'application/vnd.sqlite3', bytes: await salvage() };
    throw error;
  }
}

/**
 * @param {string} path
 * @param {Uint8Array} backup It is tried out before anything is erased.
 */
async function restoreOverDamage(path, backup) {
  const trial = Keeper.in_memory();
  try {
    trial.handle('POST', path, backup);
  } finally {
    trial.free();
  }
  if (!path.endsWith('?replace=true')) throw refusal(409, 'what is here now is damaged');
  await startAfresh();
  return ask('POST', path, backup);
}

/** What any tab remembers of the old store would be wrong of the new. */
async function startAfresh() {
  await erase();
  keeper = undefined;
  otherTabs.postMessage('erased');
}

standardiseErrors();
tellOfRoom();
otherTabs.onmessage = (/** @type {MessageEvent} */ { data }) => {
  if (data === 'erased') postMessage({ isBroken: true });
  else if (streams.size > 0) look().catch(() => {});
};

answerCalls({
  load() {},
  request,
  follow: (id, path) =>
    inTurn((keeper) => {
      const stream = keeper.handle('GET', path, new Uint8Array());
      if (stream instanceof Stream) streams.set(id, stream);
    }),
  // In turn, so that it cannot overtake `follow`.
  unfollow: (id) => inTurn(() => unfollow(id)),
  look,
  pageOf: (token) => inTurn((keeper) => keeper.page_of(token)),
  computerTurn: (game) => inTurn((keeper) => keeper.computer_turn(game)),
  playComputer: (chosen) => change((keeper) => keeper.play_computer(chosen)),
  salvage,
  erase: startAfresh,
});
