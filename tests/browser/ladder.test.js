import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PHONE, setTable } from './harness.js';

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
