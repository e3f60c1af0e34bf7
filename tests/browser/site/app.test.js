// The static site as an app: small, installed, offline and updated.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { setServerTable } from '../harness.js';
import { press, sees } from '../steps.js';
import { SITE, readSite, withScript } from './host.js';
import { newProfile } from './profile.js';
import { TEMPLE } from './temple.js';

const VERSION = readdirSync(SITE).find((name) => /^v\d+$/.test(name));

test('the whole site is at most 4.5 MB, compressed', (t) => {
  const files = readdirSync(SITE, { recursive: true }).map((name) => join(SITE, name));
  const size = files.filter((it) => statSync(it).isFile()).reduce((sum, it) => sum + gzipSync(readFileSync(it)).length, 0);
  t.diagnostic(`${size} bytes`);
  assert.ok(size <= 4_500_000);
});

/** What a browser tells a tab whose user has come back to it. */
const comeBack = (page) => page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));

test('a slow first visit shows its progress, and an action waits for it', async (t) => {
  const profile = await newProfile(t);
  let release;
  const released = new Promise((resolve) => (release = resolve));
  async function* halves(bytes) {
    yield bytes.subarray(0, bytes.length >> 1);
    await released;
    yield bytes.subarray(bytes.length >> 1);
  }
  const slowly = (bytes) => Object.assign(halves(bytes), { length: bytes.length });
  profile.host.read = (name) => readSite(name).then((bytes) => (name.endsWith('.bin') ? slowly(bytes) : bytes));
  const page = await profile.open();
  await page.clock.install();
  await press(page, 'Try an example fight');
  await page.waitForFunction(() => Math.round(100 * document.querySelector('progress')?.value) === 50);
  for (let tries = 0; tries < 3; tries++) await page.clock.fastForward(60_000);
  release();
  await page.getByRole('button', { name: 'Roll the round' }).waitFor();
  await page.getByRole('progressbar').waitFor({ state: 'detached' });
});

test('it says when it is ready for offline, mends its copy, and then a bout and the manual need no network', async (t) => {
  const profile = await newProfile(t);
  const lacking = (lost) => (name) => readSite(name.endsWith(lost) ? 'nothing' : name);
  profile.host.read = lacking('tutorial.md');
  let page = await profile.open();
  await sees(page, 'Not ready for use offline');
  profile.host.read = readSite;
  await press(page, 'Try now');
  await page.getByText('Ready for use offline.', { exact: true }).waitFor();

  // As another app on the host may.
  await page.evaluate(async () => Promise.all((await caches.keys()).map((name) => caches.delete(name))));
  profile.host.read = lacking('.bin');
  await comeBack(page);
  await sees(page, 'Not ready for use offline');
  await assert.rejects(page.api('POST', '/api/tools/import', 'Orc: AC 6, HD 1'));
  await sees(page, 'Part of affray could not be loaded');
  profile.host.read = readSite;
  await page.reload();
  await page.getByText('Ready for use offline.', { exact: true }).waitFor();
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

test('an open tab finds updates, takes no half of one, and works on until it is reloaded', async (t) => {
  const profile = await newProfile(t);
  const page = await profile.open('sorry.html');
  await page.clock.install();
  await page.goto(profile.host.root);
  await page.getByText('Ready for use offline.', { exact: true }).waitFor();
  const running = () => page.evaluate(() => document.querySelector('script').src.match(/\/(v\d+)\//)[1]);
  const kept = () => page.evaluate(async () => (await caches.keys()).map((name) => name.split(' ').pop()));
  /** Resolves to what comes of the update that `cause` makes the page find. */
  async function update(cause) {
    const watched = await page.evaluateHandle(async () => {
      const registration = await navigator.serviceWorker.ready;
      const settle = (worker, resolve) => (worker.onstatechange = () => /activated|redundant/.test(worker.state) && resolve(worker.state));
      return { outcome: new Promise((resolve) => (registration.onupdatefound = () => settle(registration.installing, resolve))) };
    });
    await cause();
    return watched.evaluate(({ outcome }) => outcome);
  }
  const as = (version) => async (name) => {
    if (/^v\d+\//.test(name) && !name.startsWith(`${version}/`)) throw new Error('it has gone');
    const body = await readSite(name.replace(`${version}/`, `${VERSION}/`));
    return name.includes('/') ? body : String(body).replaceAll(VERSION, version);
  };

  // A look for updates that is still under way would swallow the next one.
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  profile.host.read = (name) => (name === 'ladder.html' ? readSite(name) : as('v00')(name));
  assert.equal(await update(() => comeBack(page)), 'redundant');
  profile.host.read = as('v00');
  assert.equal(await update(() => page.clock.fastForward('05:00')), 'activated');
  await sees(page, 'A new version is ready');
  profile.host.read = as('v01');
  assert.equal(await update(() => comeBack(page)), 'activated');
  profile.host.stop();

  // This needs a worker that the page has not yet started.
  await page.api('POST', '/api/tools/import', 'Orc: AC 6, HD 1');
  assert.equal(await running(), VERSION);
  await Promise.all([page.waitForEvent('load'), press(page, 'Reload')]);
  await page.getByText('Ready for use offline.', { exact: true }).waitFor();
  assert.equal(await running(), 'v01');
  assert.deepEqual(await kept(), ['v01']);
});

test('two copies on one host keep their drafts apart, and one from before they did is still read', async (t) => {
  const profile = await newProfile(t);
  profile.host.read = (name) => readSite(name.replace(/^other\//, ''));
  const [one, other] = [await profile.open('sorry.html'), await profile.open('other/sorry.html')];
  const keep = (page, value) => withScript(page, 'storage.js', ({ deviceStorage }, value) => deviceStorage.set('draft', value), value);
  const read = (page) => withScript(page, 'storage.js', ({ deviceStorage }) => deviceStorage.get('draft'));
  await one.evaluate(() => localStorage.setItem('draft', '"old"'));
  assert.equal(await read(one), 'old');
  await keep(one, 'one’s');
  await keep(other, 'the other’s');
  assert.deepEqual([await read(one), await read(other)], ['one’s', 'the other’s']);
  await keep(one, undefined);
  assert.equal(await read(one), undefined);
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
