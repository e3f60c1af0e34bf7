// Starting a browser, and watching its pages for faults.

import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

export const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true };
export const LAPTOP = { viewport: { width: 1366, height: 820 } };

export const chromiumOptions = () => ({
  executablePath: find('CHROMIUM', 'chromium', 'chromium-browser', 'google-chrome'),
  args: ['--disable-quic'],
});
/** For what needs no profile, the headless shell does the same in two thirds of the time. */
export function launchChromium() {
  const shell = !process.env.CHROMIUM && onPath('chromium-headless-shell');
  return chromium.launch({ ...chromiumOptions(), ...(shell && { executablePath: shell }) });
}
export const firefoxPath = () => find('FIREFOX', 'firefox-esr', 'firefox');
export const webkitDriverPath = () => find('WEBKIT_DRIVER', 'WebKitWebDriver');

const onPath = (name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)).find(existsSync);

function find(variable, ...names) {
  const found = process.env[variable] ?? names.map(onPath).find(Boolean);
  assert.ok(found, `${names[0]} is not on the PATH: install it, or set ${variable} to its path`);
  return found;
}

/** Notes whatever the page throws, and each breach of the content security policy. */
export function watch(page, complaints) {
  page.setDefaultTimeout(15_000);
  page.on('pageerror', (error) => complaints.push(error.stack));
  page.on('console', (line) => /Content.Security.Policy/i.test(line.text()) && complaints.push(line.text()));
  return page;
}
