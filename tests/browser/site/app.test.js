// The static site as an app: small, installed, offline and updated.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { setServerTable } from '../harness.js';
import { press, sees } from '../steps.js';
import { SITE, isInstalled, readSite, withScript } from './host.js';
import { newProfile } from './profile.js';
import { TEMPLE } from './temple.js';

const VERSION = readdirSync(SITE).find((name) => /^v\d+$/.test(name));

test('the whole site is at most 3 MB, compressed', (t) => {
  const files = readdirSync(SITE, { recursive: true }).map((name) => join(SITE, name));
  const size = files.filter((it) => statSync(it).isFile()).reduce((sum, it) => sum + gzipSync(readFileSync(it)).length, 0);
  t.diagnostic(`${size} bytes`);
  assert.ok(size <= 3_000_000);
});

test('it can be installed, and after one visit a bout and the manual need no network', async (t) => {
  const profile = await newProfile(t);
  let page = await profile.open();
  await isInstalled(page);
  assert.deepEqual(await page.cdp('Page.getInstallabilityErrors'), { installabilityErrors: [] });
  profile.host.stop();
  await profile.restart();

  page = await profile.open();
  page.setDefaultTimeout(60_000);
  await page.getByRole('link', { name: 'Start a bout' }).click();
  await page.getByLabel('Your opponent').selectOption('master');
  await press(page, 'Start the bout');
  // The computer's thinking dies with the page, and begins again.
  await page.getByRole('button', { name: 'Seal the set' }).waitFor();
  await page.reload();
  await sees(page, 'has sealed his set');

  await page.goto(`${profile.host.root}manual.html`);
  await page.locator('main img').first().waitFor();
  await page.evaluate(() => Promise.all([...document.images].map((image) => image.decode())));
});

test('an update waits for a reload, and half of one is not taken', async (t) => {
  const profile = await newProfile(t);
  const page = await profile.open();
  await isInstalled(page);
  const running = () => page.evaluate(() => document.querySelector('script').src.match(/\/(v\d+)\//)[1]);
  const update = () =>
    page.evaluate(async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      while (!['activated', 'redundant'].includes(installing.state)) await new Promise((next) => (installing.onstatechange = next));
      return installing.state;
    });
  const newer = async (name) => {
    if (name.startsWith(VERSION)) throw new Error('it has gone');
    const body = await readSite(name.replace(/^v0/, VERSION));
    return name.includes('/') ? body : String(body).replaceAll(VERSION, 'v0');
  };

  profile.host.read = (name) => (name === 'ladder.html' ? readSite(name) : newer(name));
  assert.equal(await update(), 'redundant');
  profile.host.read = newer;
  assert.equal(await update(), 'activated');
  profile.host.stop();

  // This needs a worker that the page has not yet started.
  await page.api('POST', '/api/tools/import', 'Orc: AC 6, HD 1');
  assert.equal(await running(), VERSION);
  await Promise.all([page.waitForEvent('load'), press(page, 'Reload')]);
  await sees(page, 'All is quiet');
  assert.equal(await running(), 'v0');
});

test('long sums give the program’s figures, and one that is called off leaves its queue free', async (t) => {
  const [page, program] = [await (await newProfile(t)).open(), await setServerTable(t)];
  const upload = ({ api }, text) => api('POST', '/api/workshop/upload', new Blob([text]));
  const { adventure } = await withScript(page, 'client.js', upload, TEMPLE);

  const callOff = ({ api }, adventure) => api('POST', '/api/workshop/forecast', { adventure }, AbortSignal.timeout(1)).catch(() => {});
  await withScript(page, 'client.js', callOff, adventure);
  for (const [route, more] of [['forecast', { pass: 0 }], ['replay', { seed: 2 ** 53 - 1 }]]) {
    const ask = ({ api }) => api('POST', `/api/workshop/${route}`, { adventure, ...more });
    assert.deepEqual(await ask(page), await ask(program));
  }
});
