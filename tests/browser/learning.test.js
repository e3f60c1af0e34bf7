// The lessons, a bout's review and rematch, the help on a slip, and a season.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { doubleTap } from './clumsy.js';
import { PHONE, SERVER_ONLY, setTable } from './harness.js';
import { button, press, sees } from './steps.js';

const LIN = { name: 'Lin', str: 15, con: 14, dex: 16, int: 11, level: 7 };
const OSHO = { ...LIN, name: '<b>Osho</b>' };

test('a lesson is failed, solved and remembered', async (t) => {
  const table = await setTable(t);
  const page = await table.open('/', PHONE);
  await page.getByRole('link', { name: 'Learn it in six lessons' }).click();
  for (const code of ['FK', 'FK', 'FK', 'RP', 'R', 'FK']) await page.tap(`#key-${code}`);
  await press(page, 'Try it');
  await sees(page, 'You landed 3.');
  await sees(page, 'a kick needs kicking range');

  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  for (const unit of [2, 3]) {
    await page.tap(`#slot-${unit}`);
    await page.tap('#key-RP');
  }
  assert.equal(await page.inputValue('#typed'), 'FK RP RP RP R FK');
  await press(page, 'Try it');
  await page.getByRole('link', { name: 'Next: The rest' }).waitFor();
  await page.reload();
  await page.getByRole('link', { name: 'Solved: Range' }).waitFor();

  await page.fill('#typed', 'HK HK HK KB KB');
  await sees(page, 'The other keys are grey: every set after the first needs a rest');
  assert.ok(await page.isDisabled('#key-FK'));

  await page.getByRole('link', { name: 'Being unreadable' }).click();
  for (const verb of ['Next set', 'Next set', 'Try it']) {
    await page.getByText('A hint').click();
    await press(page, 'Show me a solution');
    await press(page, verb);
  }
  await page.getByRole('link', { name: 'Now fight a bout' }).waitFor();
});

for (const isGuest of [false, true]) {
  test(`lessons solved in two tabs add up, with those that the device held (guest: ${isGuest})`, isGuest ? SERVER_ONLY : {}, async (t) => {
    const table = await setTable(t, { lan: isGuest });
    const first = await table.open('/lessons#range');
    await first.evaluate(() => localStorage.setItem('lessons solved', '["grab"]'));
    const second = await table.tabBeside(first);
    await second.goto('/lessons#rest');
    for (const page of [first, second]) {
      await page.getByText('A hint').click();
      await press(page, 'Show me a solution');
      await press(page, 'Try it');
      await page.getByRole('link', { name: 'Next:' }).waitFor();
    }
    await first.reload();
    for (const name of ['Range', 'The rest', 'The grab']) await first.getByRole('link', { name: `Solved: ${name}` }).waitFor();
    assert.deepEqual((await table.api('GET', '/api/progress')).solved, isGuest ? [] : ['grab', 'range', 'rest']);
  });
}

test('the example bout’s first hint gives way once it is followed', async (t) => {
  const page = await (await setTable(t)).open('/', PHONE);
  await press(page, 'Try a novice bout');
  const hint = page.getByRole('note', { name: 'Hint' });
  await sees(hint, '1 of 4');
  await page.fill('#typed', 'HK HK JB HK HK FK');
  await press(page, 'Seal the set');
  await sees(hint, '2 of 4');
});

test('a bout ends in a review and a record, and a rematch is one tap away', async (t) => {
  const table = await setTable(t, { flags: ['--effort', '1'] });
  const [challenger, incumbent] = [
    { ...LIN, sets: ['LB LB R R R R', 'R concede'] },
    { ...OSHO, sets: ['FK FK R R R R', 'R R R R R R'] },
  ];
  const { links } = await table.api('POST', '/api/bouts', { book: 'novice', challenger, incumbent });
  const page = await table.open(links.challenger, PHONE);
  await sees(page, 'A front kick does normal damage against a low block.');
  await page.getByRole('img', { name: /^Lin’s chance goes from \d+% to 0%/ }).waitFor();
  await sees(page, 'The costliest was set 1');
  await sees(page, '1 bout: 0 won and 1 lost.');
  await press(page, '<b>Osho</b>');
  await page.getByRole('img', { name: /to 100%/ }).waitFor();
  assert.ok(await page.evaluate('document.documentElement.scrollWidth <= 375'));

  await doubleTap(button(page, 'Rematch'));
  await sees(page, 'Write set 1');
  await sees(page, 'DPT is the damage that a monk can still take');
  assert.equal((await table.api('GET', '/api/games')).games.length, 2);
  await page.goto('/records');
  await sees(page, '1 bout: 1 won and 0 lost.');
});

test('a season passes, and is undone whole', async (t) => {
  const table = await setTable(t, { flags: ['--effort', '1'] });
  const monks = [
    { ...LIN, level: 16, style: 'tiger' },
    { ...OSHO, level: 17, style: 'crane' },
  ];
  await table.api('POST', '/api/ladder/entries', { type: 'joined', monks });
  const page = await table.open('/ladder', PHONE);
  await press(page, 'Let a season pass');
  await page.getByLabel('Days', { exact: true }).fill('300');
  await doubleTap(button(page, 'Let it pass'));
  const chronicle = page.getByRole('dialog', { name: 'The chronicle' });
  await sees(chronicle, 'Lin challenges <b>Osho</b>');
  await sees(chronicle, 'A season of 300 days ends.');
  await sees(page, 'Challenges on day 300');
  await press(page, 'Undo the season');
  await sees(page, 'Challenges on day 0');
  assert.equal((await table.api('GET', '/api/ladder')).history.length, 1);

  await page.getByText("Among the computer's monks").click();
  await page.getByRole('button', { name: 'Watch: Lin challenges' }).click();
  await press(page, 'Enter the arena');
  const skip = button(page, 'Skip to the result');
  await sees(page.locator('.stage'), 'Set 1, unit 1');
  await press(page, 'Pause');

  // It is over by the time that a slow phone has loaded it, and is still shown from the start.
  const [{ links }] = (await table.api('GET', '/api/games')).games;
  while (!(await table.api('GET', `/api${links.watcher}`)).over) await page.waitForTimeout(100);
  const late = await table.open(links.watcher, PHONE);
  await sees(late.locator('.stage'), 'Set 1, unit 1');
  assert.equal(await late.locator('.verdict').count(), 0);
  await page.addLocatorHandler(skip, () => skip.click(), { noWaitAfter: true });
  await page.getByRole('link', { name: 'Back to the ladder' }).click();
  await page.getByRole('button', { name: 'Replay entry 2' }).waitFor();
});
