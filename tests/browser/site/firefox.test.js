// A short run in Firefox. Puppeteer drives it, because Playwright asks for more than the long-term release can do.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import puppeteer from 'puppeteer-core';
import { firefoxPath } from '../browsers.js';
import { apiOf, isInstalled, startHost } from './host.js';

const press = (page, name) => page.locator(`::-p-xpath(//button[starts-with(., "${name}")])`).click();
const sees = (page, within, text) => page.waitForFunction((within, text) => document.querySelector(within)?.textContent.includes(text), {}, within, text);

/** In a page. It leaves a few pages' worth. */
async function fillDisk() {
  const [{ quota, usage }, folder] = [await navigator.storage.estimate(), await navigator.storage.getDirectory()];
  const filler = await (await folder.getFileHandle('filler', { create: true })).createWritable();
  await filler.truncate(quota - usage - 50_000);
  await filler.close();
}

test('in Firefox and offline, a fight is played, followed in a second tab and kept, the computer moves, and a full disk is named', async (t) => {
  const extraPrefsFirefox = { 'dom.quotaManager.temporaryStorage.fixedLimit': 40_000 };
  const browser = await puppeteer.launch({ browser: 'firefox', executablePath: firefoxPath(), extraPrefsFirefox });
  const [host, complaints] = [await startHost(), []];
  t.after(async () => {
    await browser.close();
    host.stop();
    assert.deepEqual(complaints, []);
  });
  async function open(address) {
    const page = await browser.newPage();
    page.setDefaultTimeout(60_000);
    page.on('pageerror', (error) => complaints.push(String(error)));
    await page.goto(address);
    return page;
  }
  const gm = await open(host.root);
  await isInstalled(gm);
  host.stop();

  await Promise.all([gm.waitForNavigation(), press(gm, 'Try an example fight')]);
  await sees(gm, 'body', 'Odds');
  const second = await open(gm.url());
  await press(second, 'Roll the round');
  await sees(second, '[role=log]', 'Round 1');
  await second.close();
  await gm.bringToFront();
  await sees(gm, '[role=log]', 'Round 1');
  await gm.reload();
  await sees(gm, '[role=log]', 'Round 1');

  await gm.goto(host.root);
  await Promise.all([gm.waitForNavigation(), press(gm, 'Try a novice bout')]);
  await sees(gm, 'body', 'has sealed his set');

  await gm.goto(host.root);
  await sees(gm, '#games', 'Lin challenges Osho');
  await gm.evaluate(fillDisk);
  await gm.reload();
  await sees(gm, '.notices', 'little room left');
  const start = () => apiOf(gm)('POST', '/api/fights', { file: readFileSync('examples/crypt.toml', 'utf8') });
  await assert.rejects(async () => {
    for (let fights = 0; fights < 50; fights++) await start();
  }, /this browser has no more room/);
  gm.once('dialog', (dialog) => dialog.accept());
  await press(gm, 'Remove');
  await sees(gm, 'body', 'Removed ');
});
