// A real server and real devices for one test. All are cleared away when it ends.
// With `AFFRAY_SITE` set, the static site takes the server's place.
//
//   test('…', async (t) => {
//     const table = await setTable(t);
//     const { links } = await table.api('POST', '/api/fights', setup);
//     const page = await table.open(links.gm, PHONE);
//   });

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { LAPTOP, watch } from './browsers.js';
import { newContexts } from './contexts.js';
import { SITE } from './site/host.js';
import { setSiteTable } from './site/table.js';

export const PROGRAM = process.env.AFFRAY ?? fileURLToPath(new URL('../../target/debug/affray', import.meta.url));
export { LAPTOP, PHONE } from './browsers.js';

/** The test fails if any page throws, or breaks the content security policy. */
export const setTable = SITE ? setSiteTable : setServerTable;
export const IS_SERVED = !SITE;
/** The options of a test that is about the network or the server itself. */
export const SERVER_ONLY = { skip: !IS_SERVED && 'it needs a server' };

export async function setServerTable(t, { lan = false, flags = [] } = {}) {
  const data = mkdtempSync(join(tmpdir(), 'affray-'));
  const [contexts, complaints] = [newContexts(), []];
  let server;
  t.after(async () => {
    await contexts.close();
    await server?.kill();
    rmSync(data, { recursive: true });
    assert.deepEqual(complaints, []);
  });
  server = await serve(data, 0, lan, flags);
  const { port, key } = server;
  const url = `http://127.0.0.1:${port}`;

  return {
    url,
    key,
    data,
    /** As the host. Resolves to JSON or text, and throws on a refusal. */
    async api(method, path, body) {
      const headers = { Connection: 'close', ...(key && { Authorization: `Bearer ${key}` }) };
      const response = await fetch(url + path, { method, headers, body: JSON.stringify(body) });
      const text = await response.text();
      assert.ok(response.ok, `${method} ${path}: ${response.status} ${text}`);
      return response.headers.get('Content-Type').includes('json') ? JSON.parse(text) : text;
    },
    /** A blank page on a device of its own, for a test that must listen before it loads. */
    async device(options = LAPTOP) {
      return watch(await (await contexts.open({ baseURL: url, ...options })).newPage(), complaints);
    },
    /** A blank page on this one's device. */
    tabBeside: async (page) => watch(await page.context().newPage(), complaints),
    /** A path or link, on a device of its own. */
    async open(link, options) {
      const page = await this.device(options);
      const { pathname, search, hash } = new URL(link, url);
      await page.goto(pathname + search + hash);
      return page;
    },
    /** As a power cut would. */
    kill: () => server.kill(),
    async restart() {
      await server.kill();
      server = await serve(data, port, lan, flags);
    },
  };
}

async function serve(data, port, lan, more) {
  const flags = ['serve', '--json', '--data', data, '--port', String(port), ...(lan ? ['--lan'] : []), ...more];
  const child = spawn(PROGRAM, flags, { stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(child, 'exit');
  const failed = exited.then(([code]) => assert.fail(`affray serve exited with ${code}`));
  const [line] = await Promise.race([once(createInterface(child.stdout), 'line'), failed]);
  const kill = async () => {
    child.kill('SIGKILL');
    await exited;
  };
  return { ...JSON.parse(line), kill };
}
