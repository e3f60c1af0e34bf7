// A round is quick to read, on a phone and among a crowd.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PHONE, setTable } from './harness.js';
import { blows, press, roll, row, sees, startFight } from './steps.js';

/** Whether a line of the log is what a finger would meet there. */
const isInSight = (page, text) =>
  page.getByRole('log').getByText(text).evaluate((line) => {
    const { left, top, height } = line.getBoundingClientRect();
    return line.contains(document.elementFromPoint(left + 2, top + height / 2));
  });

test('on a phone, a spoiled spell is in sight after the roll, and its working is a tap away', async (t) => {
  const table = await setTable(t);
  const cast = ['mage 3, name Pell, hp 20, ac 9, d4, sleep', 'monster 3, name Bear, hp 9, ac 6, d4', '9 x monster 1, name Rat, ac 9, wait'];
  const { gm, links } = await startFight(table, cast, { by_hand: ['Bear'], device: PHONE });
  const player = await table.open(links.watcher, PHONE);
  await gm.getByLabel('Pell does').selectOption('use:sleep');
  await sees(gm, 'the order for Pell');
  for (const page of [gm, player]) await row(page, 'Rat 9').scrollIntoViewIfNeeded();
  await press(gm, 'Roll the round');
  await roll(gm, "Bear's attack", 1);
  await roll(gm, 'd4', 3);
  for (const page of [gm, player]) {
    assert.ok(await isInSight(page, 'Spoiled:'));
    assert.ok(await isInSight(page, 'Pell (−3)'));
    assert.doesNotMatch(await page.getByRole('log').innerText(), /Bear attacks/);
  }
  await sees(await blows(player, 1), 'Bear attacks Pell. Hit for 3.');
  await gm.getByLabel('Working').check();
  await sees(gm.getByRole('log'), '45 (5 × AC 9)');

  await gm.getByLabel('Working').uncheck();
  await press(gm, 'Undo');
  await gm.getByRole('log').getByText('Spoiled:').waitFor({ state: 'detached' });
});

test("in a crowd, a row's targets are listed as it is reached for, and an order moves no row", async (t) => {
  const cast = ['fighter 6, name Brand, hp 34, ac 4, d8', '40 x monster 1, name Orc, ac 6, d6'];
  const { gm, state } = await startFight(await setTable(t), cast);
  const targets = gm.getByLabel('Brand: target');
  assert.equal(await targets.locator('option').count(), 1);
  await targets.focus();
  await targets.selectOption('Orc 33');
  await sees(gm, 'the order for Brand to attack Orc 33');
  assert.deepEqual((await state()).view.sides[0].combatants[0].plan.targets, ['Orc 33']);

  const far = gm.getByLabel('Orc 30 does');
  async function place() {
    for (let frame = 0; frame < 3; frame++) await gm.evaluate(() => new Promise(requestAnimationFrame));
    return (await far.boundingBox()).y;
  }
  await far.focus();
  const before = await place();
  await far.selectOption('wait');
  await sees(gm, 'the order for Orc 30');
  assert.ok(Math.abs((await place()) - before) < 5, 'the row stays under the finger');
});
