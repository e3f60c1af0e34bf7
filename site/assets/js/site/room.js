// How much room the browser gives, and whether it has promised to keep what is in it.

/** Bytes enough for an evening's play. */
const LITTLE = 5 << 20;

let hasAsked = false;

/** Some browsers put this to the user, so it waits until there is something to keep. */
export function askToKeep() {
  if (!hasAsked) navigator.storage?.persist?.().catch(() => {});
  hasAsked = true;
}

export async function isKept() {
  return (await navigator.storage?.persisted?.().catch(() => false)) ?? false;
}

/** In a worker. It tries the room out, because Chrome's estimate is always generous. */
export async function isNearlyFull() {
  let spare;
  try {
    const folder = await navigator.storage.getDirectory();
    /** @type {any} */
    const file = await folder.getFileHandle('affray-spare', { create: true });
    spare = await file.createSyncAccessHandle();
    spare.truncate(LITTLE);
    spare.truncate(0);
    return false;
  } catch (error) {
    return error instanceof DOMException && error.name === 'QuotaExceededError';
  } finally {
    spare?.close();
  }
}
