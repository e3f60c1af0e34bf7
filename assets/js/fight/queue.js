// Sends a game master's actions one at a time, so that quick play is not refused as stale.

/** Milliseconds that an action may wait for the one ahead. Any longer, and it would act on a state not yet seen. */
const PATIENCE = 700;

export function actionQueue() {
  /** @type {Promise<unknown> | undefined} */
  let last;

  /**
   * An action is dropped if the one ahead of it fails, or is slow.
   * @param {() => Promise<unknown>} request
   */
  return function inTurn(request) {
    const ahead = last;
    const sent = ahead ? inTime(ahead).then(request) : request();
    const settled = (last = Promise.allSettled([ahead, sent]).then(() => sent));
    settled.catch(() => {}).then(() => last === settled && (last = undefined));
    return sent;
  };
}

/** @param {Promise<unknown>} ahead */
function inTime(ahead) {
  return new Promise((resolve, reject) => {
    ahead.then(resolve, reject);
    setTimeout(() => reject(new Error('Not done: the last action is still on its way.')), PATIENCE);
  });
}
