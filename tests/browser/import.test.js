import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTable } from './harness.js';

const CAVE = `Mud Imp (2): AC 7; HD 1; hp 3, 4; Atk spear (1d6); SA <b>spits</b>
Hydra: HD 5; D 1-6`;
const SHEET = { name: 'Bestiary.csv', mimeType: 'text/csv', buffer: Buffer.from('Name;AC;HD;Dmg\nBoar;13;3;2d4') };

test('lists are pasted and uploaded, kept without duplicates, and picked from later', async (t) => {
  const table = await setTable(t);
  const page = await table.open('/new/fight');
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  const sees = (text) => page.getByText(text).first().waitFor();

  await press('Import');
  await page.getByLabel('Paste stat blocks').fill(CAVE);
  await press('Read');
  await page.getByRole('article', { name: 'Hydra' }).getByText('it has no armour class').waitFor();
  await sees('was taken for a weapon');
  await sees('Not simulated: spits');
  await press('Add Mud Imp');
  await sees('Mud Imp × 2');
  await press('Keep as a roster');
  await sees('Added 1 to Bestiary');
  await press('Keep as a roster');
  await sees('Added 0 to Bestiary');

  await page.getByLabel('Or upload a list').setInputFiles(SHEET);
  await sees('looks ascending');
  await page.getByLabel('Its armour class').selectOption('ac=ascending');
  await sees('monster 3, ac 6');
  await press('Keep as a roster');
  await sees('Added 1 to Bestiary, replaced 0, and left 0');
  await press('Roster');
  await sees('Mud Imp and Boar');
  assert.equal((await table.api('GET', '/api/rosters')).rosters[0].combatants.length, 2);

  await page.reload();
  await press('Roster');
  await press('Pick from Bestiary');
  await page.getByRole('textbox', { name: 'How many: Boar' }).fill('5');
  await press('Add Boar');
  await sees('Boar × 5');
});
