// Loading the service into a worker. It comes packed, and a browser that allows it keeps the latest one unpacked.

import { ROOT } from '../client/addresses.js';
import load from './affray.js';

const PACKED = new URL('affray.bin', import.meta.url);
/** The service worker answers from any cache, so what is unpacked needs an address of its own. */
const UNPACKED = new URL('affray.wasm', import.meta.url);
const CACHE = `unpacked affray ${ROOT}`;

export async function loadService() {
  const kept = await findKept().catch(() => undefined);
  if (kept) return load({ module_or_path: kept });
  const bytes = await fetchAndUnpack();
  await keep(bytes).catch(() => {});
  return load({ module_or_path: bytes });
}

async function findKept() {
  return caches.match(UNPACKED, { cacheName: CACHE });
}

async function fetchAndUnpack() {
  const { default: loadUnpacker, unpack } = await import('./unpack.js');
  const [response] = await Promise.all([fetch(PACKED), loadUnpacker()]);
  if (!response.ok) throw new Error(`${PACKED}: ${response.status}`);
  return unpack(new Uint8Array(await response.arrayBuffer()));
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
async function keep(bytes) {
  await caches.delete(CACHE);
  const cache = await caches.open(CACHE);
  await cache.put(UNPACKED, new Response(bytes, { headers: { 'Content-Type': 'application/wasm' } }));
}
