// A short run in Firefox. Puppeteer drives it, because Playwright asks for more than the long-term release can do.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import puppeteer from 'puppeteer-core';
import { firefoxPath } from '../browsers.js';
import { isInstalled, startHost } from './host.js';

const press = (page, name) => page.locator(`::-p-xpath(//button[starts-with(., "${name}")])`).click();
const sees = (page, within, text) => page.waitForFunction((within, text) => document.querySelector(within)?.textContent.includes(text), {}, within, text);

test('in Firefox and offline, a fight is played, followed in a second tab and kept, and the computer moves', async (t) => {
  const [host, browser, complaints] = [await startHost(), await puppeteer.launch({ browser: 'firefox', executablePath: firefoxPath() }), []];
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
});
