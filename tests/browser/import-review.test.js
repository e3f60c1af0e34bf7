// Checking an imported list against its source, and mending it on the page.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PHONE, setTable } from './harness.js';
import { attend } from './steps.js';

const LIST = `Mud Imp: AC 7; HD 1; Atk spear (1d6); SA <b>hums loudly</b>
Bog Beast: HD 3; D 2d4`;

async function importing(t, device) {
  const table = await setTable(t);
  const page = await table.open('/new/fight', device);
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  await press('Import');
  const read = async (list) => {
    await page.getByLabel('Paste stat blocks').fill(list);
    await press('Read');
  };
  return { table, page, press, read, sees: (text) => page.getByText(text).first().waitFor() };
}

test('each monster stands beside its text, a skipped one is completed, and each has its own side', async (t) => {
  const { table, page, press, read, sees } = await importing(t, PHONE);
  await read(LIST);
  await sees('Read 1, and skipped 1');
  const imp = page.getByRole('article', { name: 'Mud Imp' });
  assert.match(await imp.locator('blockquote').textContent(), /Line 1: .*AC 7; HD 1; Atk spear \(1d6\)/);
  assert.match((await imp.locator('mark').allTextContents()).join(), /hums loudly/);
  assert.ok(await page.evaluate('document.documentElement.scrollWidth <= 375'));

  await press('Complete Bog Beast');
  const form = page.getByRole('dialog');
  assert.equal(await form.locator('[name=hd]').inputValue(), '3');
  await press('Save');
  await form.locator('.failure').waitFor();
  await form.locator('[name=ac]').fill('4');
  await press('Save');
  await sees('Read 2, and skipped 0');

  await page.getByLabel('Side: Bog Beast').fill('swamp');
  await page.getByLabel('Its armour class').selectOption('ac=descending');
  await press('Correct Mud Imp');
  await form.locator('[name=damage]').fill('1d8');
  await press('Save');
  await imp.getByText('corrected').waitFor();
  await press('Keep as a roster');
  await sees('Added 2 to Bestiary');
  const { combatants } = (await table.api('GET', '/api/rosters')).rosters[0];
  assert.deepEqual(
    combatants.map(({ name, side, ac, damage }) => [name, side, Number(ac), damage]),
    [
      ['Mud Imp', 'monsters', 7, '1d8'],
      ['Bog Beast', 'swamp', 4, '2d4'],
    ],
  );
});

test('a completed monster keeps its figures, through another reading and a reload', async (t) => {
  const { table, page, press, read, sees } = await importing(t);
  const gnoll = 'Gnoll (3): AC 5; hp 9, 8, 7; Atk spear (1d6); Save 14';
  await read(gnoll);
  await press('Complete Gnoll');
  await page.getByRole('dialog').locator('[name=hd]').fill('2');
  await press('Save');
  await page.getByLabel('Side: Gnoll').fill('pack');

  await read(`Wolf: AC 7; HD 2; D 1d6\n${gnoll}`);
  await sees('Read 2, and skipped 0');
  await page.reload();
  await press('Import');
  await read('Only prose.');
  await sees('holds no monsters');
  await page.getByLabel('Paste stat blocks').fill('Rat: AC 8; HD 1; D 1d3');
  const answer = (how) => Promise.all([page.waitForEvent('dialog').then((it) => it[how]().then(() => it.message())), press('Read')]);
  assert.match((await answer('dismiss'))[0], /changes to Gnoll/);

  await press('Keep as a roster');
  await sees('Added 2 to Bestiary');
  const { side, hd, count, hp, save, armed } = (await table.api('GET', '/api/rosters')).rosters[0].combatants[1];
  assert.deepEqual([side, Number(hd), count, hp, save, armed], ['pack', 2, 3, [9, 8, 7], '35%', true]);
  await answer('accept');
  await sees('Read 1, and skipped 0');
});

test('a choice of ascending armour class holds for its own list alone', async (t) => {
  const { page, press, read, sees } = await importing(t);
  await read('Boar: AC 13; HD 3; D 2d4');
  await sees('looks ascending');
  await page.getByLabel('Its armour class').selectOption('ac=ascending');
  await sees('monster 3, ac 6');
  await read('Wolf: AC 7; HD 2; D 1d6');
  await sees('monster 2, ac 7');
  assert.equal(await page.getByLabel('Its armour class').inputValue(), '');

  await page.getByLabel('Its armour class').selectOption('ac=ascending');
  const file = { name: 'rats.txt', mimeType: 'text/plain', buffer: Buffer.from('Rat: AC 8; HD 1; D 1d3') };
  await page.getByLabel('Or upload a list').setInputFiles(file);
  await sees('monster 1, ac 8');

  await page.getByLabel('Its armour class').selectOption('ac=ascending');
  await sees('monster 1, ac 11');
  await page.reload();
  await press('Import');
  await read('Wolf: AC 7; HD 2; D 1d6');
  await sees('monster 2, ac 7');
});

test('an incomplete monster is marked beside the odds until the game master settles it', async (t) => {
  const { page, press, read, sees } = await importing(t, PHONE);
  await read('Ann (Fighter 3): AC 4; hp 18; D 1-8\nMud Imp: AC 7; HD 1; D 1-6; SA wails');
  await sees('Incomplete: “wails” was not understood');
  await page.getByLabel('Side: Ann').fill('party');
  await press('Add Ann');
  await press('Add Mud Imp');
  await page.getByRole('button', { name: 'Edit Mud Imp' }).waitFor();
  await press('Start the fight');
  await sees('Incomplete: Mud Imp may have a power');
  await attend(page, 'Mud Imp');
  await press('Edit…');
  await page.getByLabel('I have checked its powers').check();
  await press('Save');
  await page.getByText('Incomplete: Mud Imp may have a power').waitFor({ state: 'detached' });
});
