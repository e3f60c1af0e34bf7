// How requests and streams travel. The static site has its own version of this file, and of `addresses.js`.

/** Whether other devices could reach the games. */
export const IS_SERVED = true;
export const NO_ANSWER = 'affray cannot be reached; is it running, and is this device on its network?';

/**
 * Rejects only if no whole answer came.
 * @param {string} method
 * @param {string} path
 * @param {string | Blob | ArrayBuffer} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<{status: number, type: string, name: string | undefined, bytes: ArrayBuffer}>} A file has a `name`.
 */
export async function exchange(method, path, body, signal) {
  const headers = typeof body === 'string' ? { 'Content-Type': 'application/json' } : undefined;
  const response = await fetch(path, { method, headers, body, signal });
  return {
    status: response.status,
    type: response.headers.get('Content-Type') ?? '',
    name: response.headers.get('Content-Disposition')?.match(/filename="(.*)"/)?.[1],
    bytes: await response.arrayBuffer(),
  };
}

/**
 * Opens a stream, and gives the function that closes it.
 * @param {string} path
 * @param {{onMessage: (text: string) => void, onBeat: () => void, onEnd: (refused: boolean) => void}} listeners
 */
export function subscribe(path, { onMessage, onBeat, onEnd }) {
  const source = new EventSource(path);
  source.addEventListener('message', (event) => onMessage(event.data));
  source.addEventListener('beat', onBeat);
  source.addEventListener('error', () => onEnd(source.readyState === EventSource.CLOSED));
  return () => source.close();
}
