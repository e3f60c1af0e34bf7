import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PHONE, setTable } from './harness.js';
import { addPhrase, attend, press, roll, row, sees } from './steps.js';

test('the d20 book is chosen once, a round is played by it, and its party is taken to another book', async (t) => {
  const table = await setTable(t);
  const gm = await table.open('/new/fight', PHONE);
  const builder = gm.url();
  await gm.getByLabel('Rule book').selectOption('d20-ascending');
  await sees(gm, 'str 17');
  await addPhrase(gm, 'dwarf 4, hp 300, ac 16, d8, str 17', { name: 'Dagna' });
  await addPhrase(gm, 'monster 4+1, hp 26, ac 14, d10', { name: 'Ogre' });
  await sees(gm, 'Rule book: d20-ascending');
  await gm.getByLabel('party: Own dice').check();
  await press(gm, 'Start the fight');

  // Against AC 14, her attack bonus of +2 and her Strength's +2 leave 10.
  await sees(row(gm, 'Dagna'), 'Needs 10 or more: attack bonus +2, AC 14');
  await attend(gm, 'Dagna');
  await gm.getByLabel('To hit', { exact: true }).fill('1');
  await gm.getByLabel('Modifier').fill('bless');
  await press(gm, 'Lay modifier');
  await sees(row(gm, 'Dagna'), 'Needs 9 or more');
  await press(gm, 'monsters: Type initiative');
  await press(gm, 'Roll the round');
  await roll(gm, 'the initiative of party', 5);
  await roll(gm, 'the initiative of monsters', 2);
  await sees(gm.locator('.bar'), 'Turn: party');
  await roll(gm, 'Roll d20, needs 9 or more', 9);
  await roll(gm, 'Roll 1d8', 4);
  await sees(gm, 'party (5), then monsters (2).');
  await sees(gm, 'Ogre (−6)');

  await press(gm, 'Export');
  await gm.getByLabel('Name of the roster').fill('Friday');
  await press(gm, 'Save roster');
  await sees(gm, 'Saved 1');
  await gm.goto(builder);
  assert.equal(await gm.getByLabel('Rule book').inputValue(), 'd20-ascending');
  await gm.getByLabel('Rule book').selectOption('percentile');
  await sees(gm, 'str +10');
  await press(gm, 'Roster');
  const asked = new Promise((resolve) => gm.once('dialog', (box) => box.accept().then(() => resolve(box.message()))));
  await press(gm, 'Add Friday');
  assert.match(await asked, /Dagna's Strength becomes \+10% to hit/);
  await sees(gm.locator('.mustered'), /ac 3,.*str \+10%/);
});
