import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { IS_SERVED, PHONE, PROGRAM, setTable } from './harness.js';
import { button, press, row, sees } from './steps.js';

// Brand cannot be hit and slays one a round, so he wins just if there are no more than the 5 rounds. His foes never think to leave.
const FILE = `title = "<i>Cellars</i>"
max_rounds = 5
morale = false
power = [{ name = "smite", when = "breath", slay = true }]
combatant = [{ name = "Brand", class = "fighter", level = 9, hp = 40, ac = -20, damage = "50", powers = ["smite"] }]
stage = [{ name = "Upper", against = ["2 orcs, target random"], rest = { heal = 4 } }, { name = "Lower", combatant = [{ monster = "kobold", count = 5, target = "random" }] }]`;

// Ratings and balancing are slow in a build that is not optimised.
const LONG = 120_000;

const through = (page) => page.locator('body:not(.is-stale) .headline b').first();
const isSafe = (page) => through(page).filter({ hasText: /^(>\s?99|100)/ }).waitFor();
const isLost = (page) => through(page).filter({ hasText: /^(<|0)/ }).waitFor();
const stage = (page, number) => page.getByRole('region', { name: `Stage ${number}` });

async function openCellars(table, device) {
  const page = await table.open('/workshop', device);
  await press(page, 'Open');
  await page.locator('dialog input[type=file]').setInputFiles({ name: 'day.toml', mimeType: 'text/plain', buffer: Buffer.from(FILE) });
  await isSafe(page);
  return page;
}

test('a day is built on a phone from a roster and the bestiary, and outlives a reload', async (t) => {
  const table = await setTable(t);
  await table.api('PUT', '/api/rosters/Heroes', [{ name: 'Wren', side: 'heroes', class: 'fighter', level: 4, hp: 22, ac: 4, damage: '1d8' }]);
  const page = await table.open('/', PHONE);
  page.setDefaultTimeout(LONG);
  await page.getByRole('link', { name: 'Open the workshop' }).click();
  await press(page, 'Add to the party');
  await press(page, 'Roster');
  await press(page, 'Add Heroes');
  await row(page, 'Wren').waitFor();

  await stage(page, 1).getByLabel('Monsters to add').fill('2 orks');
  await press(stage(page, 1), 'Add');
  await stage(page, 1).getByRole('alert').waitFor();
  await press(stage(page, 1), 'Bestiary');
  await page.getByRole('searchbox').fill('kobold');
  await sees(row(page, 'Kobold'), 'the party wins');
  const count = (await button(page, 'Add Kobold').textContent()).replace('Add ', '');
  await press(page, 'Add Kobold');
  await sees(stage(page, 1), 'The day ends here');

  await page.reload();
  assert.equal(await page.getByLabel('Kobold: how many').inputValue(), count);
  await page.getByRole('img', { name: 'A plot of the day' }).waitFor();
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
});

test('the odds follow a count, stale sums are called off, and Balance mends the day', async (t) => {
  const page = await openCellars(await setTable(t));
  page.setDefaultTimeout(LONG);
  const count = page.getByLabel('Kobold: how many');
  const isStale = (request) => request.postData()?.includes('"count":4');
  if (IS_SERVED) await page.route('**/forecast', () => {}, { times: 1 });
  const [held, calledOff] = IS_SERVED ? [page.waitForRequest(isStale), page.waitForEvent('requestfailed', isStale)] : [];
  await count.fill('4');
  await held;
  await count.fill('9');
  await Promise.all([calledOff, isLost(page)]);

  await press(page.getByRole('region', { name: 'The odds' }), 'Lower');
  await sees(page.getByRole('dialog'), 'smite');
  await press(page, 'Close');

  await count.fill('many');
  await page.locator('.headline').getByRole('alert').waitFor();
  await count.fill('9');
  await press(page, 'Balance Kobold');
  await sees(page, 'Kobold × 5');
  assert.equal(await count.inputValue(), '5');
  await isSafe(page);

  // No count of kobolds can save a day that the orcs have lost.
  await page.getByLabel('Orc: how many').fill('9');
  await press(page, 'Balance Kobold');
  await sees(row(page, 'Kobold'), 'No count reaches the aim');
  assert.equal(await count.inputValue(), '5');
  await page.getByLabel('Orc: how many').fill('2');

  await press(stage(page, 1), 'What matters most?');
  await sees(page.getByRole('dialog'), 'smite');
});

test('one who is wanted alive gets a figure of his own, and keeps the mark', async (t) => {
  const page = await openCellars(await setTable(t));
  const [wanted, taken] = [page.getByLabel('Kobold: wanted alive'), page.locator('.headline').getByText('Lower: Kobold taken alive')];
  await wanted.check();
  await taken.waitFor();
  await page.reload();
  assert.ok(await wanted.isChecked());
  await taken.waitFor();
  await wanted.uncheck();
  await taken.waitFor({ state: 'detached' });
  await isSafe(page);
});

test('namesakes in an older draft are edited one at a time, and no more are made', async (t) => {
  const page = await (await setTable(t)).open('/workshop');
  const orc = (count) => ({ name: 'Orc', side: 'monsters', hd: 1, ac: 6, damage: '1d6', count });
  const adventure = { combatant: [], stage: [{ name: 'Gate', combatant: [orc(2), orc(3)] }] };
  await page.evaluate(async (draft) => {
    const { deviceStorage } = await import(new URL('../storage.js', document.querySelector('script[src*="workshop/"]').src));
    deviceStorage.set('workshop', draft);
  }, { adventure, aim: '60' });
  await page.reload();
  assert.equal(await page.getByLabel('Aim for').inputValue(), '60');
  const rename = async (to) => {
    await page.getByRole('dialog').locator('[name=name]').fill(to);
    await press(page.getByRole('dialog'), 'Save');
  };
  await button(page, 'Edit Orc').last().click();
  await rename('Chief');
  await row(page, 'Chief').waitFor();
  await page.getByLabel('Monsters to add').fill('4 orcs');
  await press(stage(page, 1), 'Add');
  await press(page, 'Edit Orc B');
  await rename('chief');
  await sees(page.getByRole('dialog'), 'There is a Chief already');
  await press(page, 'Close');
  const counts = ['Orc', 'Chief', 'Orc B'].map((name) => page.getByLabel(`${name}: how many`).inputValue());
  assert.deepEqual(await Promise.all(counts), ['2', '3', '4']);
});

test('an adventure is saved, printed and downloaded', async (t) => {
  const table = await setTable(t);
  const page = await openCellars(table);
  await page.getByLabel('Aim for').fill('60');
  assert.equal(await page.getByLabel('Monsters may run').isChecked(), false);
  await press(page, 'Save');
  await sees(page, 'Saved <i>Cellars</i>');

  const other = await table.open('/workshop');
  await press(other, 'Open');
  await press(other, 'Open <i>Cellars</i>');
  await isSafe(other);
  assert.equal(await other.getByLabel('Aim for').inputValue(), '60');
  await other.evaluate(() => (window.print = () => (window.printed = true)));
  await press(other, 'Print');
  await other.waitForFunction(() => window.printed);
  await other.emulateMedia({ media: 'print' });
  await sees(other.getByRole('article'), 'Kobold');
  assert.equal(await other.getByRole('main').count(), 0);

  const [file] = await Promise.all([page.waitForEvent('download'), press(page, 'Download')]);
  assert.equal(JSON.parse(execFileSync(PROGRAM, ['day', await file.path(), '--trials', '50', '--json'])).completed, 1);
  assert.match(readFileSync(await file.path(), 'utf8'), /^aim = "60%"$/m);
});

test('an evening is played from the workshop, and another device takes it up', async (t) => {
  const table = await setTable(t);
  const page = await openCellars(table, PHONE);
  const party = page.getByRole('region', { name: 'The party' });
  const start = async (place, how) => {
    await press(place, how);
    await press(page, 'Start the fight');
    await page.waitForURL((url) => !url.pathname.includes('workshop'));
    return `/api${(await table.api('GET', '/api/adventures')).adventures[0].adventure.played.at(-1).fight}`;
  };
  const fight = await start(stage(page, 1), 'Start this fight');
  await table.api('POST', `${fight}/actions`, { id: 'a', version: 1, action: { type: 'gm', who: 'Brand', damage: 15 } });
  await table.api('POST', `${fight}/actions`, { id: 'b', version: 2, action: { type: 'gm', who: 'Orc', damage: 99 } });
  await page.getByRole('link', { name: 'On to cures' }).click();
  await sees(party, '25 of 40');
  await press(page, 'Cures and rest');
  await sees(party, '29 of 40');
  await sees(stage(page, 1), 'Played');
  await sees(page.locator('.headline'), 'From here on');

  const { title, view } = await table.api('GET', await start(page, 'Next: Lower'));
  assert.deepEqual([title, view.sides[0].combatants[0].figures.hp], ['Lower', 40 - 15 + 4]);
  const other = await table.open('/workshop');
  await press(other, 'Open');
  await press(other, 'Open <i>Cellars</i>');
  await sees(stage(other, 2), 'The fight is not over');
  await sees(row(other, 'Brand'), '29 of 40');
});

test('the example is given a monster of one’s own and a room’s keys, which Undo takes back', async (t) => {
  const table = await setTable(t);
  await table.api('PUT', '/api/rosters/Caves', [{ name: 'Cave ghoul', side: 'monsters', hd: 2, ac: 6, damage: '1d3/1d3' }]);
  const page = await table.open('/workshop', PHONE);
  await press(page, 'Open an example');
  await sees(page.locator('.headline'), 'the party turns back');
  await stage(page, 1).getByLabel('Monsters to add').fill('3 cave ghouls');
  await press(stage(page, 1), 'Add');
  await row(page, 'Cave ghoul').getByText('Late or asleep').click();
  await row(page, 'Cave ghoul').getByLabel('Arrives in round').fill('alarm + 2');
  await stage(page, 1).getByText('Chance, surprise, traps').click();
  await stage(page, 1).getByLabel('Alarm, each round').fill('2 in 6');
  await press(stage(page, 2), 'Remove the stage');
  await press(page, 'Undo');
  await sees(stage(page, 2), 'Pit 1d6');

  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Download')]);
  const file = await download.path();
  assert.match(readFileSync(file, 'utf8'), /^alarm = "2 in 6"$[^]*^name = "Cave ghoul"$[^]*^arrives = "alarm \+ 2"$/m);
  assert.equal(JSON.parse(execFileSync(PROGRAM, ['day', file, '--trials', '10', '--json'])).stages.length, 4);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
});

test('a second tab follows the first, and does not wipe out its work', async (t) => {
  const table = await setTable(t);
  const first = await table.open('/workshop');
  const second = await table.tabBeside(first);
  await second.goto('/workshop');
  await second.locator('input.aim').waitFor();
  await first.getByPlaceholder('The barrow').fill('The mill');
  await second.waitForFunction(() => document.querySelector('[placeholder="The barrow"]').value === 'The mill');
  await second.locator('input.aim').fill('60');
  await first.waitForFunction(() => document.querySelector('input.aim').value === '60');
  await first.reload();
  assert.equal(await first.getByPlaceholder('The barrow').inputValue(), 'The mill');
});
