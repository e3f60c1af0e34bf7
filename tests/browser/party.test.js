import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PHONE, setTable } from './harness.js';
import { press, row, sees } from './steps.js';

test('a party is rolled on a phone and joins a day, and then its sheets are printed', async (t) => {
  const table = await setTable(t);
  const page = await table.open('/workshop', PHONE);
  const openRoller = async () => {
    await press(page, 'Add to the party');
    await press(page, 'Roll a party');
  };
  await openRoller();
  await page.getByRole('combobox', { name: 'Level' }).selectOption('5');
  await page.getByRole('combobox', { name: 'How many' }).selectOption('3');
  await page.waitForFunction(() => document.querySelectorAll('.rolled strong').length === 3);
  const titles = await page.locator('.rolled strong').allTextContents();
  assert.deepEqual(titles.map((title) => title.split(', ')[1]), ['fighter 5', 'cleric 5', 'mage 5']);
  await press(page, 'Add them');
  for (const title of titles) await row(page, title.split(',')[0]).waitFor();

  await openRoller();
  await page.evaluate(() => (window.print = () => {}));
  await press(page, 'Print their sheets');
  await page.emulateMedia({ media: 'print' });
  const paper = page.getByRole('article');
  assert.deepEqual(await paper.getByRole('heading', { level: 2 }).allTextContents(), titles);
  await sees(paper, 'fireball');
  assert.equal(await paper.getByRole('table').count(), 3);
  assert.equal(await page.getByRole('dialog').count(), 0);
});
