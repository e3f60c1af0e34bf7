import assert from 'node:assert/strict';
import { test } from 'node:test';
import axe from 'axe-core';
import { doubleTap } from './clumsy.js';
import { PHONE, setTable } from './harness.js';
import { addPhrase, button, press, row, sees, startFight } from './steps.js';

const NARROW = { ...PHONE, viewport: { width: 320, height: 640 } };
const PARTY = [
  'fighter 5, name Brand, hp 90, chain, d8',
  { phrase: 'mage 5, name Pell, hp 90, ac 9, d4', powers: ['fireball'] },
];
const orcs = (count) => `${count} x monster 1, name Orc, side orcs, hp 90, ac 6, d6`;

const picture = (page) => page.getByRole('region', { name: 'The field' });
const rank = (page, name) => picture(page).getByRole('group', { name, exact: true });
const piece = (page, name) => picture(page).locator('.piece', { hasText: name });
const stands = (page, name, where) => sees(rank(page, where), name);

async function middle(place) {
  const { x, y, width, height } = await place.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

async function flaws(page) {
  await page.evaluate(axe.source);
  const found = [];
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    const { violations } = await page.evaluate(() => globalThis.axe.run('.picture', { rules: { 'target-size': { enabled: true } } }));
    found.push(...violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`));
  }
  return (await page.evaluate(() => document.documentElement.scrollWidth > 320)) ? [...found, 'it scrolls sideways'] : found;
}

test('someone is moved by mouse and by keyboard, and undo takes it back', async (t) => {
  const table = await setTable(t);
  const { gm, links } = await startFight(table, [...PARTY, orcs(2), 'ogre, side orcs, hp 99, hidden'], { encounter: { field: 'doorway', distance: 60 } });
  const player = await table.open(links.watcher, PHONE);
  await stands(gm, 'Orc 1', 'orcs: waiting');
  await stands(player, 'Orc 1', 'orcs: abreast');
  await sees(picture(player), '60 feet');
  assert.equal(await picture(player).getByRole('button').or(piece(player, 'Ogre')).count(), 0);

  await piece(gm, 'Pell').dragTo(rank(gm, 'party: abreast'), { steps: 4 });
  await stands(player, 'Pell', 'party: abreast');
  await stands(player, 'Brand', 'party: waiting');
  await gm.keyboard.press('z');
  await stands(gm, 'Pell', 'party: back rank');

  await piece(gm, 'Brand').press('Enter');
  await gm.keyboard.press('Escape');
  await gm.keyboard.press('Enter');
  await gm.keyboard.press('Tab');
  await gm.keyboard.press('Tab');
  await gm.keyboard.press('Tab');
  await gm.keyboard.press('Enter');
  await stands(gm, 'Brand', 'party: out of reach');
  await gm.locator('[id="piece:Brand"]:focus').waitFor();
  await gm.keyboard.press('Enter');
  await gm.getByLabel('Or feet from').fill('far');
  await gm.keyboard.press('Enter');
  await picture(gm).getByRole('alert').waitFor();
  await gm.getByLabel('Or feet from').fill('75');
  await gm.keyboard.press('Enter');
  await sees(picture(player), '15 feet');
});

test('on a narrow phone a crowd is grouped, and is moved by two taps or by a finger', async (t) => {
  const { gm, state } = await startFight(await setTable(t), [...PARTY, orcs(40)], { device: NARROW, encounter: { field: 'corridor' } });
  await piece(gm, 'Orc × 38').tap();
  assert.deepEqual(await flaws(gm), []);
  await gm.getByLabel('Who is moved').selectOption('Orc 40');
  const { seq } = await state();
  await doubleTap(button(picture(gm), 'Round the line'));
  await stands(gm, 'Orc 40', 'orcs: gone round');
  assert.equal((await state()).seq, seq + 1);

  await piece(gm, 'Pell').evaluate((it) => it.scrollIntoView({ block: 'center' }));
  const [from, to, finger] = [await middle(piece(gm, 'Pell')), await middle(rank(gm, 'party: abreast')), await gm.context().newCDPSession(gm)];
  for (const [type, ...touchPoints] of [['touchStart', from], ['touchMove', { ...from, x: from.x + 20 }], ['touchMove', to], ['touchEnd']]) {
    await finger.send('Input.dispatchTouchEvent', { type, touchPoints });
  }
  await stands(gm, 'Pell', 'party: abreast');
});

test('a fireball shows the friends whom it catches, and a target list says who is out of reach', async (t) => {
  const { gm } = await startFight(await setTable(t), [...PARTY, orcs(2)], { device: NARROW, encounter: { field: 'doorway' } });
  await gm.getByLabel('Pell does').selectOption({ label: 'fireball (1), catching friends' });
  await sees(picture(gm), 'Pell’s fireball may catch a friend: Brand.');
  await sees(piece(gm, 'Brand'), 'friend at risk');
  assert.deepEqual(await flaws(gm), []);
  await press(gm, 'Pell: targets');
  await gm.getByRole('checkbox', { name: 'Brand friend', checked: true }).uncheck();
  await press(gm, 'Reach these');
  await piece(gm, 'friend at risk').waitFor({ state: 'detached' });

  assert.equal(await row(gm, 'Brand').locator('optgroup[label="orcs: behind their front, unless you say so"]').textContent(), 'Orc 2');
  await gm.getByLabel('Brand: target').selectOption('Orc 2');
  await sees(row(gm, 'Brand'), 'Your word stands');
});

test('the builder and the workshop set the ground, and reinforcements come from behind', async (t) => {
  const gm = await (await setTable(t)).open('/new/fight');
  await addPhrase(gm, PARTY[0]);
  await addPhrase(gm, orcs(2));
  await gm.getByLabel('Field').selectOption('other');
  await gm.getByLabel('Feet wide').fill('0');
  await gm.keyboard.press('Tab');
  await gm.locator('[name=field][aria-invalid]').waitFor();
  await gm.getByLabel('Feet wide').fill('20');
  await gm.getByLabel('Feet apart').fill('70');
  await press(gm, 'Start the fight');
  await sees(picture(gm), '20 feet wide (6 abreast)');
  await sees(picture(gm), '70 feet');
  await press(gm, 'Reinforce');
  await gm.getByLabel('They come from behind').check();
  await gm.getByLabel('Class, then details').fill('wolf');
  await press(gm, 'Add');
  await stands(gm, 'Wolf', 'orcs: gone round');

  await gm.goto('/workshop');
  await press(gm, 'Add to the party');
  await gm.getByLabel('Class, then details').fill(PARTY[0]);
  await press(gm.locator('dialog'), 'Add');
  // Until the dialog has gone, it takes whatever is typed.
  await gm.locator('dialog').waitFor({ state: 'hidden' });
  await gm.getByLabel('Monsters to add').fill('2 kobolds');
  await gm.keyboard.press('Enter');
  await gm.getByLabel('Field').selectOption('doorway');
  // It comes with the forecast, for which the site must first start its workers.
  await gm.getByText('Ground: a doorway').first().waitFor({ timeout: 60_000 });
  await gm.reload();
  await gm.locator('select:has(option[value=doorway]:checked)').waitFor();
  await press(gm, 'Start this fight');
  await press(gm, 'Start the fight');
  await sees(picture(gm), 'a doorway');
});

test('a brawl has no picture', async (t) => {
  const { gm } = await startFight(await setTable(t), [...PARTY, orcs(2)], { encounter: { field: 'brawl' } });
  assert.equal(await picture(gm).count(), 0);
});
