// On the game master's screen, a control acts on what is shown, once.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { blockStorage, doubleTap } from './clumsy.js';
import { PHONE, SERVER_ONLY, setTable } from './harness.js';
import { blows, button, press, roll, row, sees, startFight } from './steps.js';

const PARTY = ['Ann', 'Bo', 'Cy', 'Di'].map((name) => `mage 1, name ${name}, hp 900, ac 9, d4, no powers`);
/** Its AC leaves a first-level mage no chance but a tiny one: 2 × 1 + 5 × 0. */
const WALL = 'monster 0+900, name Wall, ac 0, wait';
const ownDice = (table, device) => startFight(table, [...PARTY, WALL], { by_hand: ['party'], device });
const logOf = (page) => page.getByRole('log').innerText();

test('a typed roll is entered after a click on Roll it or Undo', async (t) => {
  const { gm } = await ownDice(await setTable(t));
  await press(gm, 'Roll the round');
  await roll(gm, "Ann's attack", '00');
  await sees(gm, "Bo's attack");
  await press(gm, 'Roll it');
  await sees(gm, "Undo takes back the program's roll");
  await press(gm, 'Undo');
  await sees(gm, 'Undo takes back the roll of 100');
  await roll(gm, "Bo's attack", 77);
  await sees(gm, "Cy's attack");
  // From the keyboard, the button does have the focus.
  await button(gm, 'Undo').press('Enter');
  await sees(gm, "Bo's attack");
  await gm.keyboard.type('78\n00\n00\n', { delay: 40 });
  await sees(gm, 'Round 2');
  await sees(await blows(gm, 1), 'Di attacks');
  const rolls = [...(await logOf(gm)).matchAll(/rolls (\d+)/g)].map(([, total]) => total);
  assert.deepEqual(rolls, ['00', '78', '00', '00']);
});

test('a double tap spends one roll, plays one round and undoes one step', async (t) => {
  const { gm, state } = await ownDice(await setTable(t), PHONE);
  const { seq } = await state();
  for (const [name, steps] of [['Roll the round', 1], ['Roll it', 2], ['Roll the rest', 3], ['Undo', 2]]) {
    await doubleTap(button(gm, name));
    assert.equal((await state()).seq, seq + steps, name);
  }
});

test('on a slow network, a roll typed again is not spent on the next prompt', SERVER_ONLY, async (t) => {
  const { gm, state } = await ownDice(await setTable(t));
  await press(gm, 'Roll the round');
  await sees(gm, "Ann's attack");
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await gm.route('**/actions', (route) => held.then(() => route.continue()));
  await gm.keyboard.type('55\n55\n');
  await sees(gm.locator('.bar'), 'still on its way');
  release();
  await sees(gm, "Bo's attack");
  assert.equal((await state()).view.prompt.who, 'Bo');
});

test('a refusal is shown in the row that asked, whose list goes back to how things stand', async (t) => {
  const encounter = { field: 'brawl', house_rules: { max_attackers: 1 } };
  const cast = [...PARTY.slice(0, 2), '2 x monster 1, name Orc, hp 9, ac 6, d6'];
  const { gm } = await startFight(await setTable(t), cast, { encounter });
  const [taken, own] = await Promise.all(['Ann', 'Bo'].map((name) => gm.getByLabel(`${name}: target`).inputValue()));
  await gm.getByLabel('Bo: target').selectOption(taken);
  await sees(row(gm, 'Bo'), 'no room');
  assert.equal(await gm.getByLabel('Bo: target').inputValue(), own);
});

test("a side's All… leaves out the fallen and the gone, and takes dice on a phone", async (t) => {
  const cast = [PARTY[0], '4 x monster 1, name Orc, side orcs, hp 9, ac 6, d6'];
  const table = await setTable(t);
  const { gm, state } = await startFight(table, cast, { device: PHONE });
  const amount = gm.getByRole('textbox', { name: 'Hit points' });
  await row(gm, 'Orc 1').getByRole('button').first().click();
  assert.equal(await amount.getAttribute('inputmode'), null);
  await amount.fill('9');
  await press(gm, 'Damage');
  await row(gm, 'Orc 2').getByRole('button').first().click();
  await press(gm, 'Leave the fight');
  await press(gm, 'All of orcs');
  const { version } = await state();
  const action = { type: 'gm', who: 'Orc 4', damage: 9 };
  await table.api('POST', `/api${new URL(gm.url()).pathname}/actions`, { id: 'elsewhere', version, action });
  await gm.getByText('Orc 4 (fallen)').waitFor({ state: 'attached' });
  await amount.fill('2d1');
  await press(gm, 'Damage');
  await sees(gm, 'Undo takes back 2d1 damage to Orc 3');
  const orcs = (await state()).view.sides[1].combatants;
  assert.deepEqual(orcs.map(({ figures }) => figures.hp), [0, 9, 7, 0]);
});

test('undo leaves a secret kept, and hiding reaches old lines on an open phone', async (t) => {
  const table = await setTable(t);
  const cast = [PARTY[0], WALL, 'monster 0+900, name Lurker, ac 0, damage 1'];
  const { gm, links } = await startFight(table, cast);
  const player = await table.open(links.watcher, PHONE);
  for (let round = 2; round <= 25; round += 1) {
    await gm.keyboard.press('r');
    await player.getByRole('heading', { name: `Round ${round}` }).waitFor();
    await gm.locator('.play:not([aria-busy])').waitFor();
  }
  await sees(await blows(player, 24), 'Lurker attacks');
  await row(gm, 'Lurker').getByRole('button').first().click();
  await press(gm, 'Hide from players');
  await row(player, 'Lurker').waitFor({ state: 'detached' });
  await sees(gm, 'Undo takes back round 24');
  await press(gm, 'Undo');
  await player.getByRole('heading', { name: 'Round 24' }).waitFor();
  await sees(await blows(player, 23), 'Ann attacks');
  assert.doesNotMatch(await player.locator('body').innerText(), /Lurker/);
  assert.equal(await player.locator('a[href]').count(), 0, "no link may lead towards the game master's screen");

  await row(gm, 'Wall').getByRole('button').first().click();
  await press(gm, 'Edit…');
  await gm.getByRole('dialog', { name: 'Edit Wall' }).getByLabel('Name').fill('Curtain');
  await press(gm, 'Save');
  await row(player, 'Curtain').waitFor();
  await press(gm, 'Undo');
  await sees(row(gm, 'Wall'), 'known to the players as Curtain');
  await player.reload();
  await row(player, 'Curtain').waitFor();
  assert.doesNotMatch(await player.locator('body').innerText(), /Wall/);
  await row(gm, 'Wall').getByRole('button').first().click();
  await press(gm, 'Tell players the name Wall');
  await row(player, 'Wall').waitFor();
});

test('every page of a fight works with storage blocked', async (t) => {
  const table = await setTable(t);
  const { links } = await startFight(table, [PARTY[0], WALL]);
  const page = await table.device(PHONE);
  await blockStorage(page);
  for (const link of [links.watcher, links.gm]) {
    await page.goto(link);
    await row(page, 'Ann').waitFor();
    await page.getByLabel('Working').check();
  }
  await page.goto('/new/fight');
  await page.getByLabel('Class, then details').fill('8 orcs');
  await press(page, 'Add');
  await sees(page, 'Orc × 8');
});
