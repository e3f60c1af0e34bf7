// Building an encounter, and keeping rosters.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { doubleTap } from './clumsy.js';
import { PHONE, setTable } from './harness.js';
import { addPhrase, button, press, row, sees, startFight } from './steps.js';

const BRAND = 'fighter 6, name Brand, hp 34, ac 4, d8';

/** Fills in the form on show, by its labels, and submits it. */
async function submit(page, values, verb) {
  const form = page.locator('form:visible').last();
  for (const [label, value] of Object.entries(values)) {
    const control = form.getByRole('combobox', { name: label, exact: true }).and(form.locator('select'));
    await ((await control.count()) ? control.selectOption(value) : form.getByLabel(label, { exact: true }).fill(value));
  }
  await press(form, verb);
}

test('the form starts blank for each combatant, and the armoury chosen is what counts', async (t) => {
  const gm = await (await setTable(t)).open('/new/fight');
  await addPhrase(gm, '8 orcs');
  await addPhrase(gm, 'ogre', { name: 'Grok' });
  await press(gm, 'Edit Orc');
  await submit(gm, { Armour: 'plate', Weapon: 'battle axe' }, 'Save');
  await press(gm, 'Form');
  const character = { Class: 'fighter', Level: '1', 'Hit points': '8', Weapon: 'spear' };
  const ann = { Name: 'Ann', Side: 'party', ...character, 'Or AC': '2', 'Strength %': '20', Tactic: 'wait' };
  await submit(gm, ann, 'Add');
  await button(gm, 'Edit Ann').waitFor();
  await submit(gm, { Name: 'Bo', ...character, Armour: 'leather' }, 'Add');
  await button(gm, 'Edit Bo').waitFor();
  await press(gm, 'Start the fight');

  await sees(row(gm, 'Grok'), 'monster 4+1');
  await sees(row(gm, 'Orc 1'), 'AC 3');
  await sees(row(gm, 'Orc 1'), 'for 1d10');
  await sees(row(gm, 'Bo'), 'AC 7');
  await gm.getByLabel('Bo: target').selectOption('Orc 1');
  await sees(row(gm, 'Bo'), `${4 * 1 + 5 * 3}%`);
});

test('a second orc is lettered, and a double tap removes one combatant', async (t) => {
  const page = await (await setTable(t)).open('/new/fight', PHONE);
  for (const phrase of ['orc', 'gnoll', 'orc']) await addPhrase(page, phrase);
  await button(page, 'Remove Orc B').waitFor();
  await doubleTap(button(page, 'Remove Orc'));
  assert.equal(await page.getByRole('button', { name: /^Remove/ }).count(), 2);
});

test("faults are beside their fields, in the form's words", async (t) => {
  const page = await (await setTable(t)).open('/new/fight', PHONE);
  const beside = (name) => page.locator(`.field:has([name="${name}"]):visible + [role=alert]`).innerText();
  await page.getByLabel('Class, then details').fill('fighter 3, chain, d8');
  await press(page, 'Add');
  assert.match(await beside('phrase'), /^Hit points/);
  await press(page, 'Form');
  await submit(page, { Name: 'Wren', Side: 'party', Class: 'scout', Level: '4', Weapon: 'short bow' }, 'Add');
  assert.match(await beside('tactic'), /shoot/);
  assert.doesNotMatch((await beside('tactic')) + (await beside('hp')) + (await beside('ac')), /[=`]/);

  await page.goto('/tools');
  await page.getByLabel('Target: his AC').fill('fighter 2, chian');
  assert.match(await beside('target'), /chain/);
  await page.getByLabel('Target: his AC').fill('AC 5 [14]');
  await sees(page, `Roll ${20 + 10 + 5 + 25} or less`);
  assert.equal(await page.getByRole('alert').count(), 0);
});

test("a villain with a class is not taken for one of the players' own", async (t) => {
  const table = await setTable(t);
  const gm = await table.open('/new/fight');
  await addPhrase(gm, 'fighter 4, name Voss, hp 20, ac 5, d8', { side: 'bandits' });
  await addPhrase(gm, BRAND, { side: 'heroes' });
  await sees(gm, 'Tick Figures shown');
  assert.equal(await gm.getByLabel('bandits: Figures shown').isChecked(), false);
  await gm.getByLabel('heroes: Figures shown').check();

  await press(gm, 'Import');
  await gm.getByLabel('Paste stat blocks').fill('Name\tClass\tLevel\tAC\thp\tDamage\nMorg\tmage\t5\t9\t12\td4');
  await press(gm, 'Read');
  await press(gm, 'Add Morg');
  await sees(gm, 'Friend or foe?');
  await gm.getByLabel('Their side').fill('bandits');
  await press(gm, 'Add Morg');
  await button(gm, 'Edit Morg').waitFor();
  await press(gm, 'Start the fight');

  await press(gm, 'Reinforce');
  await gm.getByLabel('Class, then details').fill('cleric 7, name Zar, hp 30, ac 3, d6');
  await press(gm, 'Add');
  await row(gm, 'Zar').waitFor();
  const { games } = await table.api('GET', '/api/games');
  const { view } = await table.api('GET', `/api${games[0].links.watcher}`);
  const open = view.sides.flatMap((side) => side.combatants).filter(({ figures }) => figures);
  assert.deepEqual(open.map(({ name }) => name), ['Brand']);
});

test('a roster is replaced only when asked, and its members can be corrected', async (t) => {
  const table = await setTable(t);
  const saved = async () => (await table.api('GET', '/api/rosters')).rosters.map((it) => it.combatants);
  const monster = (name, ac) => ({ name, side: 'monsters', hd: '1', ac, damage: '1d6' });
  await table.api('PUT', '/api/rosters/Cave', [monster('Imp', 7), monster('Bat', 6)]);
  const { gm } = await startFight(table, [BRAND, 'orc']);
  const answer = (yes) =>
    gm.waitForEvent('dialog').then((box) => (yes ? box.accept() : box.dismiss()).then(() => box.message()));

  await press(gm, 'Export');
  await gm.getByLabel('Name of the roster').fill('cave');
  const [question] = await Promise.all([answer(false), press(gm, 'Save roster')]);
  assert.match(question, /“Cave”, of Imp and Bat/);
  assert.deepEqual(await saved(), [[monster('Imp', 7), monster('Bat', 6)]]);

  await gm.goto('/new/fight');
  await press(gm, 'Roster');
  await press(gm, 'Pick from Cave');
  await press(gm, 'Edit Imp in Cave');
  await submit(gm, { 'Or damage': '1d8' }, 'Save');
  await sees(gm, 'damage 1d8');
  await Promise.all([answer(true), press(gm, 'Remove Bat from Cave')]);
  await button(gm, 'Add Bat').waitFor({ state: 'detached' });
  assert.deepEqual(await saved(), [[{ ...monster('Imp', 7), damage: '1d8' }]]);

  await press(gm, 'Import');
  await gm.getByLabel('Paste stat blocks').fill('Imp: AC 2; HD 1; D 1-4');
  await press(gm, 'Read');
  await gm.getByLabel('Roster to keep them in').fill('Cave');
  await Promise.all([answer(true), press(gm, 'Keep as a roster')]);
  await sees(gm, 'replaced 1');
  assert.deepEqual((await saved())[0].map(({ ac }) => ac), [2]);
});
