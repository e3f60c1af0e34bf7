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
  if (!response.ok) throw new Error(`${file}: ${response.status}`);
  const body = await response.blob();
  if (file.endsWith('.html') && !(await body.text()).includes(VERSION)) throw new Error(`${file} is another version's`);
  // A new response, because one that was redirected may not answer a visit.
  return new Response(body, { headers: { 'Content-Type': response.headers.get('Content-Type') ?? '' } });
}

async function install() {
  const responses = await Promise.all(FILES.map(download));
  // Caches are listed as they were made, and after going back to an old version this must be the last.
  await caches.delete(CACHE);
  const cache = await caches.open(CACHE);
  await Promise.all(FILES.map((file, nth) => cache.put(file, responses[nth])));
  await worker.skipWaiting();
}

/** The version before stays, for the pages that are open. */
async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const { origin, pathname } = new URL(request.url);
  const file = origin + pathname.replace(/\/$/, '/index.html');
  const own = (/** @type {string} */ name) => caches.match(name, { cacheName: CACHE });
  return (await own(file)) ?? (await own(`${file}.html`)) ?? (await caches.match(file)) ?? fetch(request);
}

worker.addEventListener('install', (event) => event.waitUntil(install()));
worker.addEventListener('activate', (event) => event.waitUntil(activate()));
worker.addEventListener('fetch', (event) => {
  if (event.request.method === 'GET' && event.request.url.startsWith(scope)) event.respondWith(answer(event.request));
});
