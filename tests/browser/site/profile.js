// A real Chromium profile on disk, with the site on a host of its own. Both are cleared away when the test ends.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { LAPTOP, chromiumOptions, watch } from '../browsers.js';
import { apiOf, startHost, withScript } from './host.js';

/** `preferences` are Chromium's own. */
export async function newProfile(t, preferences = {}) {
  const [folder, host, complaints] = [mkdtempSync(join(tmpdir(), 'affray-')), await startHost(), []];
  mkdirSync(join(folder, 'Default'));
  writeFileSync(join(folder, 'Default', 'Preferences'), JSON.stringify(preferences));
  const launch = () => chromium.launchPersistentContext(folder, { ...chromiumOptions(), ...LAPTOP });
  let context;
  t.after(async () => {
    await context?.close();
    host.stop();
    rmSync(folder, { recursive: true, maxRetries: 10 });
    assert.deepEqual(complaints, []);
  });
  context = await launch();

  return {
    host,
    folder,
    /** A new tab, with `api` to ask its service, and `cdp` to ask the browser. */
    async open(file = '') {
      const page = watch(await context.newPage(), complaints);
      const session = await context.newCDPSession(page);
      await page.goto(host.root + file);
      return Object.assign(page, { api: apiOf(page), cdp: (...request) => session.send(...request) });
    },
    async restart() {
      await context.close();
      context = await launch();
    },
    /** Every process of this browser dies at once, and it is started again. */
    async killAndRestart() {
      const session = await context.browser().newBrowserCDPSession();
      const [{ processInfo }, closed] = [await session.send('SystemInfo.getProcessInfo'), once(context, 'close')];
      // Playwright starts the browser as the leader of its own process group.
      process.kill(-processInfo.find(({ type }) => type === 'browser').id, 'SIGKILL');
      await closed;
      context = await launch();
    },
  };
}

export const fileOf = (link) => link.replace('/g/', 'game.html?g=');

/** Puts these bytes where the store's file is. The library that holds it keeps its name in a header of 4096 bytes. */
export function overwriteStore(page, bytes, { isHeaderDamaged = false } = {}) {
  const overwrite = async ({ NAME }, [bytes, isHeaderDamaged]) => {
    let folder = await navigator.storage.getDirectory();
    for (const name of [NAME, '.opaque']) folder = await folder.getDirectoryHandle(name);
    await navigator.locks.request(NAME, async () => {
      for await (const file of folder.values()) {
        const header = (await file.getFile()).slice(0, 4096);
        if (!(await header.text()).startsWith('affray.sqlite\0')) continue;
        const parts = [isHeaderDamaged ? new Uint8Array(4096).fill(7) : header, new Uint8Array(bytes)];
        const [whole, writer] = [await new Blob(parts).arrayBuffer(), await file.createWritable()];
        await writer.write(whole);
        await writer.close();
      }
    });
  };
  return withScript(page, 'site/folder.js', overwrite, [[...bytes], isHeaderDamaged]);
}
