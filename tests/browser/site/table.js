// The harness's table, on the static site and offline. Its devices are tabs of one browser, which share the games.
//
// Tests go on speaking of the server's paths.

import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { LAPTOP, watch } from '../browsers.js';
import { newContexts } from '../contexts.js';
import { apiOf, isInstalled, startHost, withScript } from './host.js';

function needsServer() {
  assert.fail('this test reaches for the network or the server, so give it the option SERVER_ONLY');
}

/** Installing the site costs more than most tests, so a file's tests take turns at one copy. */
let installed;
let isInUse = false;

async function install() {
  const [host, context] = [await startHost(), await newContexts().open({ hasTouch: true })];
  const page = await context.newPage();
  await page.goto(`${host.root}sorry.html`);
  await isInstalled(page);
  await page.close();
  host.stop();
  context.setOffline = needsServer;
  return { root: host.root, context };
}

/** Leaves only the installed site. */
async function forget(context, origin) {
  await Promise.all(context.pages().map((page) => page.close()));
  const page = await context.newPage();
  const session = await context.newCDPSession(page);
  await session.send('Storage.clearDataForOrigin', { origin, storageTypes: 'local_storage,file_systems,indexeddb' });
  await page.close();
}

export async function setSiteTable(t, { lan = false, flags = [] } = {}) {
  const effort = flags[0] === '--effort' && flags.length === 2 && flags[1];
  if (lan || (flags.length > 0 && !effort)) needsServer();
  assert.ok(!isInUse, 'the site has one table at a time');
  const { root, context } = await (installed ??= install());
  const [url, data, complaints] = [new URL(root).origin, mkdtempSync(join(tmpdir(), 'affray-')), []];
  isInUse = true;
  t.after(async () => {
    isInUse = false;
    await forget(context, url);
    rmSync(data, { recursive: true });
    assert.deepEqual(complaints, []);
  });
  const own = watch(await context.newPage(), complaints);
  await own.goto(`${root}sorry.html`);
  await own.getByRole('button', { name: 'I understand' }).click();
  if (effort) await withScript(own, 'storage.js', ({ deviceStorage }, effort) => deviceStorage.set('effort', effort), Number(effort));

  const addressOf = (path) => withScript(own, 'client.js', ({ addressOf }, path) => addressOf(path), path);
  return {
    url,
    data,
    api: apiOf(own),
    async device(options = LAPTOP) {
      const page = watch(await context.newPage(), complaints);
      await emulate(page, options);
      return withServersPaths(page, root, addressOf);
    },
    tabBeside() {
      return this.device();
    },
    async open(link, options) {
      const page = await this.device(options);
      await page.goto(link);
      return page;
    },
    kill: needsServer,
    restart: needsServer,
  };
}

async function emulate(page, { viewport = LAPTOP.viewport, hasTouch = false, colorScheme, reducedMotion }) {
  await page.setViewportSize(viewport);
  await page.emulateMedia({ colorScheme, reducedMotion });
  const session = await page.context().newCDPSession(page);
  await session.send('Emulation.setTouchEmulationEnabled', { enabled: hasTouch });
}

function withServersPaths(page, root, addressOf) {
  const { goto, url, waitForURL } = Object.getPrototypeOf(page);
  const asServed = (address) =>
    String(address)
      .replace(new URL(root).pathname, '/')
      .replace(/game\.html\?g=(\w+)(&?)/, (_, token, more) => `g/${token}${more && '?'}`)
      .replace('/new-', '/new/')
      .replace('.html', '');
  const matches = (wanted, address) => {
    if (typeof wanted === 'function') return wanted(new URL(address));
    const glob = () => wanted.replace(/[.?+]/g, '\\$&').replace(/\*+/g, (stars) => (stars === '*' ? '[^/]*' : '.*'));
    return (wanted instanceof RegExp ? wanted : new RegExp(`${glob()}$`)).test(address);
  };
  return Object.assign(page, {
    goto: async (link, options) => goto.call(page, await addressOf(link.replace(new URL(root).origin, '')), options),
    url: () => asServed(url.call(page)),
    waitForURL: (wanted, options) => waitForURL.call(page, (address) => matches(wanted, asServed(address)), options),
    route: needsServer,
    waitForRequest: needsServer,
    waitForResponse: needsServer,
  });
}
