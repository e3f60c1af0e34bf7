// Keeps the whole site for use offline. The build puts `VERSION` and `FILES` before this.
//
// A new version takes over only once all of it is here. Open pages keep their own assets, and meet it when they reload.

/* global VERSION, FILES */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const PREFIX = `affray ${scope} `;
const CACHE = PREFIX + VERSION;

/** @param {string} file */
async function download(file) {
  // Only the assets' addresses change with the version.
  const response = await fetch(file, { cache: file.includes(VERSION) ? 'default' : 'reload' });
  const [type, isPage] = [response.headers.get('Content-Type') ?? '', file.endsWith('.html')];
  // Some hosts answer for a missing file with the home page.
  if (!response.ok || (!isPage && type.includes('text/html'))) throw new Error(`${file} is missing`);
  const body = await response.blob();
  if (isPage && !(await body.text()).includes(VERSION)) throw new Error(`${file} is another version's`);
  // A new response, because one that was redirected may not answer a visit.
  return new Response(body, { headers: { 'Content-Type': type } });
}

/** Any app on the same host can clear the cache at any time. */
async function missing() {
  const held = new Set((await (await caches.open(CACHE)).keys()).map(({ url }) => url));
  return FILES.filter((file) => !held.has(scope + file));
}

/** Each file is kept as it arrives, so that a poor connection gets there over several tries. */
async function complete() {
  const cache = await caches.open(CACHE);
  await Promise.allSettled((await missing()).map(async (file) => cache.put(file, await download(file))));
  const [lacking] = await missing();
  if (lacking) throw new Error(`${lacking} could not be kept`);
}

/**
 * Earlier versions stay for as long as an open page may be running one.
 * @param {string} version That of the page which has just been heard from.
 */
async function tidy(version) {
  const pages = (await worker.clients.matchAll({ includeUncontrolled: true })).filter(({ url }) => url.startsWith(scope));
  if (version !== VERSION || pages.length > 1) return;
  // Caches are listed as they were made, so a later one is an update on its way.
  const names = await caches.keys();
  const earlier = names.slice(0, names.indexOf(CACHE)).filter((name) => name.startsWith(PREFIX));
  await Promise.all(earlier.map((name) => caches.delete(name)));
}

/**
 * Mends the copy if it can, and tells a page how that goes.
 * @param {ExtendableMessageEvent} event
 */
async function check({ data: version, source }) {
  const tell = (/** @type {string} */ state) => source?.postMessage({ state, version: VERSION });
  try {
    if ((await missing()).length > 0) tell('fetching');
    await complete();
    await tidy(version);
    tell('ready');
  } catch {
    tell('failed');
  }
}

/** @param {Request} request */
async function answer(request) {
  const { origin, pathname } = new URL(request.url);
  const file = origin + pathname.replace(/\/$/, '/index.html');
  const own = (/** @type {string} */ name) => caches.match(name, { cacheName: CACHE });
  return (await own(file)) ?? (await own(`${file}.html`)) ?? (await caches.match(file)) ?? fetch(request);
}

worker.addEventListener('install', (event) => event.waitUntil(complete().then(() => worker.skipWaiting())));
worker.addEventListener('activate', (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener('message', (event) => event.waitUntil(check(event)));
worker.addEventListener('fetch', (event) => {
  if (event.request.method === 'GET' && event.request.url.startsWith(scope)) event.respondWith(answer(event.request));
});
