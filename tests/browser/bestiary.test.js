import assert from 'node:assert/strict';
import { test } from 'node:test';
import { IS_SERVED, PHONE, setTable } from './harness.js';

test('the bestiary is searched as one types, and a slow answer does not outlast a newer search', async (t) => {
  const table = await setTable(t);
  const page = await table.open('/', PHONE);
  await page.getByRole('link', { name: 'Bestiary' }).click();
  const [search, monster] = [page.getByRole('searchbox'), (name) => page.getByText(name, { exact: true })];
  await monster('Ogre').waitFor();

  let release;
  const held = new Promise((resolve) => (release = resolve));
  if (IS_SERVED) await page.route('**/api/bestiary?*', (route) => held.then(() => route.continue()), { times: 1 });
  await search.fill('orc');
  await search.fill('trolls');
  release();
  await page.getByText('fire or acid').first().waitFor();
  assert.equal(await monster('Orc').count(), 0);

  await search.fill('undead');
  await page.getByLabel('Hit dice').selectOption('2 to 3');
  await page.waitForURL('**/bestiary?search=undead&hd=2-3');
  await page.reload();
  await monster('Ghoul').click();
  await page.locator('details[open]').getByText('A save against paralysis').waitFor();
  await page.locator('details[open]').getByText('move 30').waitFor();
  assert.equal(await monster('Vampire').count(), 0);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));

  await search.fill('<b>');
  await search.fill('zzzz');
  await page.getByText('No monster fits that').waitFor();
});

test('the cards page has saves, spells and powers', async (t) => {
  const page = await (await setTable(t)).open('/cards');
  for (const name of ['fireball', 'regeneration', 'parry']) await page.getByRole('cell', { name, exact: true }).waitFor();
  await page.getByRole('heading', { name: 'Saving throws' }).waitFor();
});
