// A real server and a real Chromium for one test. Both are cleared away when it ends.
//
//   test('…', async (t) => {
//     const table = await setTable(t);
//     const { links } = await table.api('POST', '/api/fights', setup);
//     const page = await table.open(links.gm, PHONE);
//   });

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

export const PROGRAM = process.env.AFFRAY ?? fileURLToPath(new URL('../../target/debug/affray', import.meta.url));
export const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true };
export const LAPTOP = { viewport: { width: 1366, height: 820 } };

/** The test fails if any page throws, or breaks the content security policy. */
export async function setTable(t, { lan = false, flags = [] } = {}) {
  const data = mkdtempSync(join(tmpdir(), 'affray-'));
  const complaints = [];
  let server, browser;
  t.after(async () => {
    await browser?.close();
    await server?.kill();
    rmSync(data, { recursive: true });
    assert.deepEqual(complaints, []);
  });
  server = await serve(data, 0, lan, flags);
  browser = await chromium.launch({ executablePath: findChromium(), args: ['--disable-quic'] });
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
      const page = await (await browser.newContext({ baseURL: url, ...options })).newPage();
      page.setDefaultTimeout(15_000);
      page.on('pageerror', (error) => complaints.push(error.stack));
      page.on('console', (line) => /Content.Security.Policy/i.test(line.text()) && complaints.push(line.text()));
      return page;
    },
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

function findChromium() {
  const folders = process.env.PATH.split(delimiter);
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  const found = process.env.CHROMIUM ?? names.flatMap((name) => folders.map((it) => join(it, name))).find(existsSync);
  assert.ok(found, 'Chromium is not on the PATH: install it, or set CHROMIUM to its path');
  return found;
}
