// A static host of the plainest kind, which keeps the built site under a sub-path.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { Readable } from 'node:stream';

/** The folder that `scripts/build-site` made. */
export const SITE = process.env.AFFRAY_SITE;

const SUB_PATH = '/club/table/';
const TYPES = {
  '.html': 'text/html',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
};

export function readSite(name) {
  return readFile(join(SITE, name));
}

/** Setting `read` changes what is served. It gives a file's bytes, or an iterator of their parts with their `length`. */
export async function startHost() {
  assert.ok(SITE, 'set AFFRAY_SITE to a folder made by scripts/build-site');
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, host.root).pathname.replace(/\/$/, '/index.html');
    const body = path.startsWith(SUB_PATH) && (await host.read(path.slice(SUB_PATH.length)).catch(() => false));
    if (!body) return response.writeHead(404).end();
    const length = typeof body === 'string' ? Buffer.byteLength(body) : body.length;
    response.writeHead(200, { 'Content-Type': TYPES[extname(path)] ?? 'text/plain', 'Content-Length': length });
    Readable.from(body).pipe(response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = {
    root: `http://127.0.0.1:${server.address().port}${SUB_PATH}`,
    read: readSite,
    /** From then on, the site is offline. */
    stop: () => server.close().closeAllConnections(),
  };
  return host;
}

/** Runs a function in a page, with one of the site's scripts and one more argument. */
export async function withScript(page, name, work, argument) {
  const load = (name) => import(new URL(`../${name}`, document.querySelector('script[src$="site/page.js"]').src));
  return page.evaluate(`(${load})(${JSON.stringify(name)}).then((script) => (${work})(script, ${JSON.stringify(argument)}))`);
}

/** Asks the page's own service. Resolves to JSON or text, and throws on a refusal. */
export function apiOf(page) {
  return (...request) => withScript(page, 'client.js', ({ api }, [method, path, body]) => api(method, path, body ?? undefined), request);
}

/** Resolves once the whole site is kept in the browser. */
export async function isInstalled(page) {
  await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
}
