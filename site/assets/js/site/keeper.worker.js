// The worker that runs this tab's service. An answer is sent only once its change has been flushed.

import { Keeper, Stream } from './affray.js';
import { answerCalls, isRefusal, tell } from './calls.js';
import { Blocked, NAME, withFolder } from './folder.js';
import { isNearlyFull } from './room.js';

/** @typedef {{work: (keeper: Keeper) => unknown, resolve: (value: any) => void, reject: (cause: unknown) => void}} Task */

/** @type {Keeper | undefined} */
let keeper;
/** @type {Keeper | undefined} */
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
  if (withoutStorage) return doWaiting(withoutStorage);
  try {
    await withFolder((folder) => {
      if (keeper) keeper.resume(folder);
      else keeper = Keeper.open(folder);
      doWaiting(keeper);
      keeper.suspend();
    });
  } catch (error) {
    if (keeper || !(error instanceof Blocked)) throw error;
    tell({ blocked: error.message });
    doWaiting((withoutStorage = Keeper.without_storage()));
  }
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
  else if (cause.isDamaged) tell({ isDamaged: true });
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

isNearlyFull().then((isNearlyFull) => tell({ isNearlyFull }));
otherTabs.onmessage = () => streams.size > 0 && look().catch(() => {});

answerCalls({
  request(method, path, body) {
    const bytes = typeof body === 'string' ? new TextEncoder().encode(body) : new Uint8Array(body);
    return (method === 'GET' ? inTurn : change)((keeper) => keeper.handle(method, path, bytes));
  },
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
  salvage: () => withFolder((folder) => folder.salvage()),
  erase: () => withFolder((folder) => folder.erase()),
});
