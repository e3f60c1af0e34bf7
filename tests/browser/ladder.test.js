import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { doubleTap } from './clumsy.js';
import { PHONE, PROGRAM, SERVER_ONLY, setTable } from './harness.js';

const press = (page, name) => page.getByRole('button', { name }).first().click();
const see = (page, text) => page.getByText(text).first().waitFor();

test('a lone player founds a ladder, fights for a seat, and undoes the bout', async (t) => {
  const table = await setTable(t);
  const page = await table.open('/', PHONE);
  await page.getByRole('link', { name: 'Open the ladder' }).click();
  await press(page, 'Add a monk');
  for (const [label, value] of Object.entries({ Name: '<b>Lin</b>', Level: 7, Str: 0, Con: 14, Dex: 16, Int: 11 })) {
    await page.getByLabel(label, { exact: true }).fill(String(value));
  }
  await press(page, 'Add him');
  await see(page, 'is not a whole number from 1 to 100');
  await page.getByLabel('Str', { exact: true }).fill('15');
  await press(page, 'Add him');
  await see(page, '<b>Lin</b> joins as a monk of level 7.');
  await press(page, 'Fill the empty seats');
  await see(page, "Among the computer's monks");
  await press(page, '30 more days');
  await see(page, 'Challenges on day 30');
  assert.ok(await page.evaluate('document.documentElement.scrollWidth <= 375'));

  await press(page, 'Fight: <b>Lin</b> challenges');
  await press(page, 'Enter the arena');
  await page.waitForURL('**/g/*');
  const seat = `/api${new URL(page.url()).pathname}`;
  const { version, question, view } = await table.api('GET', seat);
  assert.equal(view.computer.corner, 'incumbent');
  assert.equal(view.book.switches.guard, 'stepped');
  await table.api('POST', `${seat}/actions`, { id: 'yield', version, question, action: { type: 'concede' } });

  await page.getByRole('link', { name: 'Back to the ladder' }).click();
  await see(page, 'Day 30 · entry 3');
  await press(page, 'Replay entry 3');
  await see(page, '<b>Lin</b> has conceded');
  await press(page, 'Close');
  await press(page, 'Undo entry 3');
  await press(page, 'Strike it out');
  await page.getByText('Day 30 · entry 3').waitFor({ state: 'detached' });
  assert.equal((await table.api('GET', '/api/ladder')).history.length, 2);
});

const monk = (name, level) => ({ name, level, str: 15, con: 14, dex: 16, int: 11 });

async function found(t, ...monks) {
  const table = await setTable(t);
  await table.api('POST', '/api/ladder/entries', { type: 'joined', monks });
  const history = async () => (await table.api('GET', '/api/ladder')).history;
  return { table, history };
}

test('a challenge is called off, and one on one device keeps the way back to the ladder', async (t) => {
  const { table } = await found(t, monk('Lin', 8), monk('Osho', 9));
  const challenge = () => table.api('POST', '/api/ladder/challenges', { challenger: 'Lin', incumbent: 'Osho' });
  const { id } = await challenge();
  const page = await table.open('/ladder', PHONE);
  await press(page, 'Call off');
  await table.api('DELETE', `/api/games/${id}`);
  await challenge();
  await press(page, 'Call it off');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  assert.equal((await table.api('GET', '/api/ladder')).open.length, 1, 'a stale page calls off no later challenge');
  await press(page, 'Call off');
  await press(page, 'Call it off');

  await press(page, 'Fight: Lin challenges');
  await press(page, 'Enter the arena');
  await page.getByRole('link', { name: 'play on this one device' }).click();
  await press(page, 'I am Lin');
  await page.fill('#typed', 'R R R R R R');
  await press(page, 'Seal the set');
  await page.click('#pass');
  await press(page, 'I am Osho');
  page.on('dialog', (dialog) => dialog.accept());
  await page.getByText('Standing instructions, and conceding').click();
  await press(page, 'Concede the bout');
  const skip = page.getByRole('button', { name: 'Skip to the result' });
  await page.addLocatorHandler(skip, () => skip.click(), { noWaitAfter: true });
  await page.getByRole('link', { name: 'Back to the ladder' }).click();
  await see(page, 'Day 0 · entry 2');
});

test('a cure is entered on the day in the box, though Enter was never pressed', async (t) => {
  const { table, history } = await found(t, monk('Lin', 8), monk('Osho', 9));
  const corner = (role, name, level, set) => `[${role}]\nname = "${name}"\nlevel = ${level}\nstr = 15\ncon = 14\ndex = 16\nint = 11\nsets = ["${set}"]\n`;
  const file = corner('challenger', 'Lin', 8, 'FK R R R R R') + corner('incumbent', 'Osho', 9, 'HB concede');
  await table.api('POST', '/api/ladder/bouts', { day: 190, file });
  const page = await table.open('/ladder', PHONE);
  await see(page, 'Challenges on day 190');
  await page.fill('#day', '200');
  await page.getByRole('button', { name: /^Osho/ }).tap();
  await press(page, 'Light cure');
  await see(page, 'Day 200 · entry 3');
  assert.equal((await history()).at(-1).day, 200);

  await page.fill('#day', '-1');
  await press(page, 'Add a monk');
  await see(page, 'Give the day as a whole number');
});

test('Promote raises one monk one level, for a double tap, a lost answer or a page that is out of date', SERVER_ONLY, async (t) => {
  const { table, history } = await found(t, monk('Ash', 7), monk('Birch', 7));
  const page = await table.open('/ladder', PHONE);
  await doubleTap(page.getByRole('button', { name: 'Promote Ash' }));
  await see(page, 'Day 0 · entry 2');
  assert.equal((await history()).length, 2);

  await page.route('**/entries', (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await press(page, 'Promote Birch');
  await see(page, 'Day 0 · entry 3');
  assert.equal(await page.locator('.failure').count(), 0);

  await table.api('POST', '/api/ladder/entries', { type: 'promoted', monk: 'Ash' });
  await press(page, 'Promote Ash');
  await see(page, 'has changed since you last saw it');
  assert.equal((await history()).length, 4);
});

test('a damaged entry is struck out on the page', SERVER_ONLY, async (t) => {
  const { table } = await found(t, monk('Lin', 8));
  await table.api('POST', '/api/ladder/entries', { type: 'scroll', monk: 'Lin' });
  await table.kill();
  // Any command that closes the store leaves all of it in the one file.
  execFileSync(PROGRAM, ['ladder', 'show', '--data', table.data]);
  const store = join(table.data, 'affray.sqlite');
  writeFileSync(store, readFileSync(store, 'latin1').replaceAll('"scroll"', '"scr~ll"'), 'latin1');
  await table.restart();
  const page = await table.open('/ladder', PHONE);
  await see(page, 'Entry 2 is damaged');
  await press(page, 'Undo entry 2');
  await press(page, 'Strike it out');
  await see(page, 'Challenges on day 0');
});
