// Whether the browser has promised to keep what is stored in it.

let hasAsked = false;

/** Some browsers put this to the user, so it waits until there is something to keep. */
export function askToKeep() {
  if (!hasAsked) navigator.storage?.persist?.().catch(() => {});
  hasAsked = true;
}

export async function isKept() {
  return (await navigator.storage?.persisted?.().catch(() => false)) ?? false;
}
