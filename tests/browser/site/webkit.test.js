// A short run in WebKit, which every browser on an iPhone is built on.

import { test } from 'node:test';
import { setServerTable } from '../harness.js';
import { startHost } from './host.js';
import { inOrdinaryWindow, privateWindow } from './webkit.js';

test('in WebKit, the program’s fight and bout are played, and a private window says that the site keeps nothing', async (t) => {
  const [page, table, host] = [await privateWindow(t), await setServerTable(t), await startHost()];
  t.after(host.stop);
  await page.goto(table.url);
  await page.press('Try an example fight');
  await page.sees('Brand');
  await page.press('Roll the round');
  await page.sees('Round 2');
  await page.goto(table.url);
  await page.press('Try a novice bout');
  await page.sees('has sealed his set');

  await page.goto(`${host.root}bestiary.html`);
  await page.sees('lets affray keep nothing');
  await page.sees('Kobold');
});

test('in WebKit, the site warns of the week, and offline it keeps a fight and the computer moves', async (t) => {
  const host = await startHost();
  t.after(host.stop);
  await inOrdinaryWindow(t, host, async ({ goto, press, sees, goOffline }) => {
    await goto('./');
    await sees('after a week without a visit');
    await sees('Ready for use offline');
    await goOffline();
    await press('Try an example fight');
    await sees('Brand');
    await press('Roll the round');
    await sees('Round 1', '[role=log]');
    await goto('./');
    await sees('A fight, last played');
    await press('Try a novice bout');
    await sees('has sealed his set');
  });
});
