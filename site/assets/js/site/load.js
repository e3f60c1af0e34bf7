// Loading the service into a worker. It comes packed with gzip.

import load from './affray.js';

const PACKED = new URL('affray.bin', import.meta.url);

/** @param {(progress: {done: number, size: number}) => void} onProgress `size` is 0 if the host does not give it. */
export async function loadService(onProgress) {
  const { ok, status, headers, body } = await fetch(PACKED);
  if (!ok || !body) throw new Error(`${PACKED}: ${status}`);
  const progress = { done: 0, size: Number(headers.get('Content-Length')) };
  const counter = new TransformStream({
    transform(chunk, onward) {
      progress.done += chunk.length;
      onProgress(progress);
      onward.enqueue(chunk);
    },
  });
  // optional: only the site needs it, and that asks for Safari 16.4.
  const unpacked = body.pipeThrough(counter).pipeThrough(new DecompressionStream('gzip'));
  return load({ module_or_path: new Response(unpacked, { headers: { 'Content-Type': 'application/wasm' } }) });
}
