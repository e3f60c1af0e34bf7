// Every page passes axe in light and dark, and fits 320 px. A fight and a bout can be played by keyboard alone.

import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import axe from 'axe-core';
import { setTable } from './harness.js';

const NARROW = { viewport: { width: 320, height: 640 } };
const ELSEWHERE = ['index', 'fight', 'watch', 'bout', 'sorry'];
/** A new page is checked without being listed. */
const PAGES = readdirSync(new URL('../../assets', import.meta.url))
  .flatMap((file) => file.match(/^(.+)\.html$/)?.[1] ?? [])
  .filter((name) => !ELSEWHERE.includes(name))
  .map((name) => `/${name.replace(/^new-/, 'new/')}`);

/** Runs in the page. */
async function violations(options) {
  const found = await globalThis.axe.run({ resultTypes: ['violations'], ...options });
  return found.violations.flatMap(({ id, nodes }) => nodes.slice(0, 3).map(({ html }) => `${id}: ${html.slice(0, 120)}`));
}

/** What is wrong with the page as it stands. */
async function flaws(page) {
  // A colour is judged only when it has stopped changing.
  await page.emulateMedia({ colorScheme: 'light', reducedMotion: 'reduce' });
  if (await page.evaluate(() => !globalThis.axe)) await page.evaluate(axe.source);
  const found = await page.evaluate(violations, { rules: { 'target-size': { enabled: true } } });
  await page.emulateMedia({ colorScheme: 'dark' });
  found.push(...(await page.evaluate(violations, { runOnly: ['color-contrast'] })).map((it) => `in the dark, ${it}`));
  const isWide = () => [...document.querySelectorAll('html, dialog[open]')].some((it) => it.scrollWidth > it.clientWidth);
  if (await page.evaluate(isWide)) found.push('it scrolls sideways');
  return found;
}

/** Gives the function that checks the page, once `ready` is on it. All that it finds fails the test at its end. */
function auditor(page) {
  const found = [];
  async function audit(name, ready) {
    await page.locator(ready).first().waitFor();
    found.push(...(await flaws(page)).map((flaw) => `${name}: ${flaw}`));
  }
  return { audit, found };
}

/** Presses Tab until the control with this name has the focus, which must be seen. Then presses `key`. */
async function operate(page, name, key = 'Enter') {
  const focused = () => {
    const control = document.activeElement;
    const { left, top, width, height } = control.getBoundingClientRect();
    return {
      label: control.ariaLabel ?? (control.labels?.[0] ?? control).textContent,
      isSeen: control.contains(document.elementFromPoint(left + width / 2, top + height / 2)),
      isRinged: getComputedStyle(control).outlineStyle !== 'none',
    };
  };
  for (let presses = 0; presses < 100; presses++) {
    const { label, ...shown } = await page.evaluate(focused);
    if (label.startsWith(name)) {
      assert.deepEqual(shown, { isSeen: true, isRinged: true }, name);
      return page.keyboard.press(key);
    }
    await page.keyboard.press('Tab');
  }
  assert.fail(`Tab never reaches ${name}`);
}

test('each page of its own', async (t) => {
  const page = await (await setTable(t)).device(NARROW);
  const { audit, found } = auditor(page);
  for (const path of ['/', ...PAGES]) {
    await page.goto(path);
    await audit(path, 'main :is(h2, summary)');
  }
  await page.goto('/g/nothing');
  await audit('the apology', 'h1');
  assert.deepEqual(found, []);
});

test('a fight, by keyboard alone', async (t) => {
  const table = await setTable(t);
  const page = await table.open('/', NARROW);
  const { audit, found } = auditor(page);
  await page.getByText('All is quiet').waitFor();
  await operate(page, 'Try an example fight');
  await page.getByRole('heading', { name: 'Round 1' }).waitFor();
  await operate(page, 'Roll the round');
  await operate(page, 'Round 1');
  await audit('a round, blow by blow', '.round [open] .line:not(.working)');
  await operate(page, 'Brand does', 'h');
  await page.locator('.grapple').waitFor();
  await operate(page, 'Ogre');
  await audit("the game master's word", 'dialog');
  await page.keyboard.type('3\n');
  await page.locator('dialog').waitFor({ state: 'detached' });
  await operate(page, 'party: Own dice');
  await page.getByRole('button', { name: 'party: Own dice', pressed: true }).waitFor();
  await operate(page, 'Roll the round');
  await audit('a roll', '#roll');
  await operate(page, 'Roll the rest');
  await page.getByRole('heading', { name: 'Round 3' }).waitFor();

  await operate(page, 'Reinforce');
  await operate(page, 'Form');
  await audit('the form', 'dialog');
  await operate(page, 'Import');
  await operate(page, 'Paste', 'End');
  await page.keyboard.insertText('Gnoll (6): AC 5; HD 2; #AT 1; D 2-8; SA howls\n\nBlob: AC soft; HD 3');
  await operate(page, 'Read');
  await audit('an imported list', '.reviewed');

  const { games } = await table.api('GET', '/api/games');
  await page.goto(games[0].links.watcher);
  await audit("the players' view", '.combatant');
  assert.deepEqual(found, []);
});

test('a bout, by keyboard alone', async (t) => {
  const page = await (await setTable(t)).open('/', NARROW);
  const { audit, found } = auditor(page);
  await page.getByText('All is quiet').waitFor();
  await operate(page, 'Try a novice bout');
  await audit('the slip', '#seal');
  for (const key of ['HK', 'HK', 'JB', 'HK', 'HK', 'FK']) await operate(page, key);
  await operate(page, 'Seal the set');
  await page.getByRole('button', { name: 'Skip to the result' }).waitFor();
  await operate(page, 'Skip to the result');
  await operate(page, 'The table and the book');
  await audit('after a set', '.story h3');
  assert.deepEqual(found, []);
});

test('a review and a lesson, by keyboard alone', async (t) => {
  const table = await setTable(t, { flags: ['--effort', '1'] });
  const monk = (name, set) => ({ name, str: 15, con: 14, dex: 16, int: 11, level: 7, sets: [set] });
  const monks = { challenger: monk('Lin', 'LB LB concede'), incumbent: monk('Osho', 'FK FK R R R R') };
  const { links } = await table.api('POST', '/api/bouts', { book: 'novice', ...monks });
  const page = await table.open(links.challenger, NARROW);
  const { audit, found } = auditor(page);
  await page.locator('.chances').waitFor();
  await operate(page, 'Set by set');
  await operate(page, 'His bouts');
  await audit('the review', '.ledger');
  await page.goto('/lessons');
  await page.locator('#seal').waitFor();
  for (const key of ['FK', 'RP', 'RP', 'RP', 'R rest', 'FK', 'Try it']) await operate(page, key);
  await audit('a lesson, solved', 'text=Next: The rest');
  assert.deepEqual(found, []);
});
