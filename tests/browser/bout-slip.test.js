// The slip and the questions, on a phone with a poor connection and a hurried thumb.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { blockStorage, doubleTap } from './clumsy.js';
import { PHONE, SERVER_ONLY, setTable } from './harness.js';

// Lin has 280 DPT, and Osho 130. Each has a DPG of 36.
const LIN = { name: 'Lin', str: 15, con: 14, dex: 16, int: 11, level: 7 };
const OSHO = { ...LIN, name: 'Osho', con: 4 };

const button = (page, name) => page.getByRole('button', { name, exact: true });
const see = (page, text) => page.getByText(text).first().waitFor();
const slots = (page) => page.locator('.slots .orders').allTextContents();

async function begin(t, incumbent = OSHO) {
  const table = await setTable(t);
  const { links } = await table.api('POST', '/api/bouts', { book: 'tournament', challenger: LIN, incumbent });
  const view = async (role) => (await table.api('GET', `/api${links[role]}`)).view;
  const act = async (role, action) => {
    const { version, question } = await table.api('GET', `/api${links[role]}`);
    await table.api('POST', `/api${links[role]}/actions`, { id: `${version}`, version, question, action });
  };
  return { table, links, view, act, passing: `${links.challenger}#pass=${links.incumbent.split('/').at(-1)}` };
}

async function sealTyped(page, set) {
  await page.fill('#typed', set);
  await button(page, 'Seal the set').click();
}

test('the set that is sealed is the set on the screen, whatever was done offline', SERVER_ONLY, async (t) => {
  const { table, links, view } = await begin(t);
  const page = await table.open(links.challenger, PHONE);
  await page.fill('#typed', 'R R R R R R');
  await page.context().setOffline(true);
  await page.fill('#typed', 'FK SK JF RP');
  await see(page, 'cannot be reached');
  await page.tap('#key-R');
  await page.tap('#key-JB');
  assert.deepEqual(await slots(page), ['FK', 'SK', 'JF', 'RP', 'R', 'JB']);
  assert.equal(await page.inputValue('#typed'), 'FK SK JF RP R JB');

  await page.context().setOffline(false);
  await page.getByText('cannot be reached').waitFor({ state: 'detached' });
  await page.tap('#slot-1');
  await page.tap('#key-HB');
  await button(page, 'Seal the set').tap();
  await button(page, 'Withdraw the set').waitFor();
  assert.deepEqual((await view('challenger')).you.set, ['FK+HB', 'SK', 'JF', 'RP', 'R', 'JB']);
});

test('a half-written slip outlives a reload, and is not carried into the next set', async (t) => {
  const { table, links, act } = await begin(t);
  const page = await table.open(links.challenger, PHONE);
  await page.fill('#typed', 'hb _ mb');
  await page.reload();
  await button(page, 'Unit 3: MB').waitFor();
  assert.deepEqual(await slots(page), ['HB', '', 'MB', '', '', '']);
  assert.ok(await page.isDisabled('#seal'));
  await act('incumbent', { type: 'seal', set: 'R R R R R R' });
  await sealTyped(page, 'HB R MB R R R');
  await button(page, 'Skip to the result').click();
  await see(page, 'Write set 2');
  assert.equal(await page.inputValue('#typed'), '');
});

test('a slip comes up by itself after a cut that kept it from loading', SERVER_ONLY, async (t) => {
  const { table, links } = await begin(t);
  const page = await table.device(PHONE);
  await blockStorage(page);
  await page.route('**/reference', (route) => route.abort(), { times: 1 });
  await page.goto(links.challenger);
  await page.tap('#key-FK');
  assert.equal(await page.inputValue('#typed'), 'FK');
  assert.equal(await page.getByText('cannot be reached').count(), 0);
});

test('a standing instruction that was not saved is not left showing', SERVER_ONLY, async (t) => {
  const { table, links, view } = await begin(t);
  const page = await table.open(links.challenger, PHONE);
  await page.getByText('Standing instructions, and conceding').click();
  await page.context().setOffline(true);
  await page.selectOption('#standing-grabs', 'never');
  await page.locator('details', { has: page.locator('#standing-grabs') }).getByText('cannot be reached').waitFor();
  assert.equal(await page.inputValue('#standing-grabs'), 'always');
  await page.context().setOffline(false);
  await page.getByText('cannot be reached').waitFor({ state: 'detached' });
  assert.equal((await view('challenger')).you.standing.grabs, 'always');
});

test('a double tap neither withdraws a set nor concedes the bout', async (t) => {
  const { table, links, view, act } = await begin(t);
  await act('incumbent', { type: 'instruct', standing: { changes: 'never' } });
  const page = await table.open(links.incumbent, PHONE);
  await page.fill('#typed', 'R R R R LB LB');
  await doubleTap(button(page, 'Seal the set'));
  assert.equal((await view('incumbent')).you.set.length, 6);
  // A head kick on a low block is triple, and Osho cannot take two.
  await act('challenger', { type: 'seal', set: 'R R R R HK HK' });
  await doubleTap(button(page, 'Skip to the result'));
  await see(page, 'which would kill you. Concede?');
  assert.equal((await view('incumbent')).phase, 'unfolding');
});

test('a passed device hides the holder’s orders at a question, and shows each player the blow that hit him', async (t) => {
  const { table, passing, act } = await begin(t, { ...OSHO, con: 14 });
  await act('challenger', { type: 'instruct', standing: { changes: 'hurt' } });
  await act('incumbent', { type: 'instruct', standing: { changes: 'always' } });
  const page = await table.open(passing, PHONE);
  const pass = async (name) => {
    await page.click('#pass');
    await button(page, `I am ${name}`).click();
  };
  await button(page, 'I am Lin').click();
  await sealTyped(page, 'LB XBH R R R R');
  await pass('Osho');
  await sealTyped(page, 'HK XBL R R R R');
  await button(page, 'Keep HK').waitFor();
  assert.deepEqual(await slots(page), []);
  await page.getByText('Show my orders').click();
  await page.locator('.slots').getByText('XBL').waitFor();

  await act('incumbent', { type: 'instruct', standing: { changes: 'never' } });
  await pass('Lin');
  await act('incumbent', { type: 'instruct', standing: { changes: 'always' } });
  await button(page, 'Keep LB').click();
  await page.locator('.caption').getByText('Lin has 172 DPT').waitFor();
  // Osho last saw the first unit while it waited, before his kick had landed.
  await pass('Osho');
  await page.locator('.caption').getByText('Lin has 172 DPT').waitFor();
});

test('two monks of one name are told apart when the device is passed', async (t) => {
  const { table, passing } = await begin(t, LIN);
  const page = await table.open(passing, PHONE);
  await button(page, 'I am Lin the challenger').click();
  await sealTyped(page, 'R R R R R R');
  await button(page, 'Hide this, and pass to Lin the incumbent').click();
  await button(page, 'I am Lin the incumbent').waitFor();
});

test('a wrong figure in a new bout is explained beside its field, and a double tap starts one bout', async (t) => {
  const table = await setTable(t);
  const page = await table.open('/new/bout', PHONE);
  const con = page.getByRole('group', { name: 'The incumbent' }).getByLabel('Con');
  await con.fill('0');
  await button(page, 'Start, passing this device').click();
  await page.getByRole('group', { name: 'The incumbent' }).getByText('from 1 to 100').waitFor();
  assert.equal(await con.getAttribute('aria-invalid'), 'true');
  await con.fill('12');
  await doubleTap(button(page, 'Start, passing this device'));
  await see(page, 'Pass the device to Lin');
  assert.equal((await table.api('GET', '/api/games')).games.length, 1);
});
