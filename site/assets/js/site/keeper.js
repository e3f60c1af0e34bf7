// This tab's service, and the computer's seat at its bouts.

import { workOut } from './queues.js';
import { Remote } from './remote.js';

/** How long the computer waits when its move could not be made, as on a full disk. */
const PAUSE = 3000;

export const keeper = new Remote('keeper.worker.js');

/** @type {Map<bigint, Promise<unknown>>} */
const latestMoves = new Map();

/**
 * Two tabs may both think. The service takes the first move, and drops the other.
 * @param {bigint} game
 */
function playComputer(game) {
  const move = Promise.resolve(latestMoves.get(game)).then(async () => {
    const turn = await keeper.call('computerTurn', [game]);
    if (turn) await keeper.call('playComputer', [await workOut('decide', turn)]);
  });
  latestMoves.set(game, move.catch(() => setTimeout(playComputer, PAUSE, game)));
}

keeper.listen(({ computers }) => computers?.forEach(playComputer));
