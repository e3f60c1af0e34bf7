import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { PHONE, PROGRAM, SERVER_ONLY, setTable } from './harness.js';
import { blows, press, roll, row, sees } from './steps.js';

const CAPTAIN = fileURLToPath(new URL('../../examples/captain.toml', import.meta.url));
const ORCS = fileURLToPath(new URL('../../examples/orcs.toml', import.meta.url));

test('a captain is taken alive, with an undo on the way, and the players learn none of his figures', SERVER_ONLY, async (t) => {
  const table = await setTable(t);
  const gm = await table.open('/new/fight');
  await gm.getByLabel('An encounter, with').setInputFiles(CAPTAIN);
  await gm.getByLabel('party: Own dice').check();
  await press(gm, 'Start the fight');

  await press(gm, 'Share');
  const link = await gm.getByLabel('Players: link').inputValue();
  await press(gm, 'Close');
  const player = await table.open(link, PHONE);

  await gm.getByLabel('Captain Voss does').selectOption('wait');
  await sees(gm, 'together: 108 = 75 + 46/2 + 30/3');
  await sees(gm, 'fights simulated');
  await press(gm, 'Roll the round');
  await roll(gm, 'needs 58 or less', 59);
  await sees(await blows(gm, 1), 'No hold.');

  await gm.keyboard.press('z');
  await roll(gm, 'needs 58 or less', 58);
  await sees(gm, 'is held by Brand, Wren and Dagna');
  assert.doesNotMatch(await (await blows(gm, 1)).innerText(), /No hold/);
  await gm.keyboard.press('r');
  await roll(gm, 'needs 78 or less', 78);
  await sees(player, 'Pell has the rope: 1 of 2');
  await gm.keyboard.press('r');
  await roll(gm, 'needs 78 or less', 3);
  await sees(gm, 'Winner: party, after 3 rounds.');
  await sees(row(player, 'Captain Voss'), 'tied');

  const base = `/api${new URL(link).pathname}`;
  const { view, log } = await table.api('GET', base);
  assert.doesNotMatch(JSON.stringify(log), /needs|defending/);
  assert.equal(view.sides[1].combatants[0].figures, undefined);
  for (const route of ['odds', 'export', 'export/present', 'roster?side=watch']) {
    assert.equal((await fetch(`${table.url}${base}/${route}`)).status, 403, route);
  }
});

test('on a phone, a fight is built from phrases, ruled on, exported, and its party kept', async (t) => {
  const table = await setTable(t);
  const gm = await table.open('/new/fight', PHONE);
  const add = async (phrase, name) => {
    await gm.getByLabel('Class, then details').fill(phrase);
    await gm.getByPlaceholder('Orc', { exact: true }).fill(name);
    await press(gm, 'Add');
  };
  await add('fighter 6, hp 340, chian, d8', '<b>Brand</b>');
  await sees(gm, 'did you mean “chain”?');
  await add('fighter 6, hp 340, chain, d8', '<b>Brand</b>');
  await gm.getByLabel('Edit <b>Brand</b>').waitFor();
  await add('3 x monster 1, ac 6, d6', 'Orc');
  await press(gm, 'Start the fight');

  const brand = row(gm, '<b>Brand</b>');
  await sees(brand, '54%');
  await brand.getByRole('button').click();
  await press(gm, 'To hit %: minus');
  await gm.getByLabel('To hit %', { exact: true }).fill('20');
  await gm.getByLabel('Modifier').fill('darkness');
  await press(gm, 'Lay modifier');
  await sees(brand, '34%');
  await brand.getByRole('button').click();
  await gm.getByRole('textbox', { name: 'Hit points' }).fill('40');
  await press(gm, 'Damage');
  await sees(brand, '300');

  await press(gm, 'Reinforce');
  await add('monster 4+1, ac 5, d10', 'Ogre');
  await row(gm, 'Ogre').waitFor();
  assert.ok(await gm.evaluate(() => document.documentElement.scrollWidth <= 375));

  await press(gm, 'Export');
  const [file] = await Promise.all([gm.waitForEvent('download'), gm.getByText('As things stand').click()]);
  const played = execFileSync(PROGRAM, ['fight', await file.path(), '--seed', '1'], { encoding: 'utf8' });
  assert.match(played, /- 20 \(darkness\)/);
  await gm.getByLabel('Name of the roster').fill('Friday');
  await press(gm, 'Save roster');
  await sees(gm, 'Saved 1');

  await gm.goto('/new/fight');
  await press(gm, 'Roster');
  await press(gm, 'Add Friday');
  await sees(gm, 'hp 300 of 340');
  await press(gm, 'Form');
  const sheet = gm.locator('form:visible');
  const wolf = { Name: 'Wolf', Side: 'wolves', 'Or hit dice': '2', 'Or AC': '7', 'Or damage': 'd6' };
  for (const [label, value] of Object.entries(wolf)) await sheet.getByLabel(label, { exact: true }).fill(value);
  await press(gm, 'Add');
  await press(gm, 'Start the fight');
  await sees(row(gm, 'Wolf'), '45%');
});

test('the calculators answer as you type', async (t) => {
  const page = await (await setTable(t)).open('/tools');
  await page.getByLabel('Attacker').fill('cleric 4');
  await sees(page, 'Roll 42 or less');
  await page.getByLabel('Grapplers').fill('2 x fighter 5');
  await page.getByLabel('Victim').fill('mage 4');
  await sees(page, 'Roll 33 or less');
});

test('house rules are set in the builder, and a double tap starts one fight', SERVER_ONLY, async (t) => {
  const table = await setTable(t);
  const gm = await table.open('/new/fight');
  await gm.getByLabel('An encounter, with').setInputFiles(ORCS);
  await sees(gm, 'Read orcs.toml');
  assert.equal(await gm.getByLabel('orcs: flees at').inputValue(), '2/3');
  await gm.getByLabel('Monsters may run').uncheck();
  await gm.getByLabel('Most who may attack').fill('2');
  await gm.getByLabel('party: flees at').fill('75%');
  await gm.keyboard.press('Tab');

  // A reply with no content leaves the builder on show, as a slow network would.
  await gm.route('/g/*', (route) => route.fulfill({ status: 204 }));
  let starts = 0;
  gm.on('request', (request) => (starts += request.url().endsWith('/api/fights')));
  await Promise.all([gm.waitForRequest(/\/g\//), press(gm, 'Start the fight')]);
  await gm.getByRole('button', { name: 'Start the fight' }).dblclick();
  const { games } = await table.api('GET', '/api/games');
  assert.deepEqual([starts, games.length], [1, 1]);

  const file = await table.api('GET', `/api${games[0].links.gm}/export`);
  for (const rule of [/distance = "?20/, /morale = false/, /max_attackers = 2/, /party = "75%"/, /orcs = "2\/3"/]) {
    assert.match(file, rule);
  }
});

test('the keyboard keeps its place after a wound, and rolls the round from a list', async (t) => {
  const table = await setTable(t);
  const combatant = ['fighter 6, name Brand, hp 340, ac 4, d8', 'monster 1, name Orc, hp 50, ac 6, d6'];
  const gm = await table.open((await table.api('POST', '/api/fights', { encounter: { combatant } })).links.gm);
  await row(gm, 'Orc').getByRole('button').press('Enter');
  await gm.keyboard.type('7\n');
  await sees(row(gm, 'Orc'), '43');
  await gm.locator('[id="who:Orc"]:focus').waitFor();
  await gm.getByLabel('Orc does').press('Control+Enter');
  await gm.getByRole('heading', { name: 'Round 2' }).waitFor();
});
