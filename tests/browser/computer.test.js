import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { IS_SERVED, PHONE, PROGRAM, setTable } from './harness.js';

const button = (page, name) => page.getByRole('button', { name });

test('a whole bout is fought against the master, on his own advice', async (t) => {
  const table = await setTable(t, { flags: ['--effort', '1'] });
  const page = await table.open('/new/bout', PHONE);
  page.setDefaultTimeout(60_000);
  await page.getByLabel('Your opponent').selectOption('master');
  await page.getByLabel('It fights to the death').check();
  await page.getByText('Your club’s switches').click();
  await page.selectOption('[name=order_changes]', 'true');
  await page.getByLabel('Turns before it is stopped').fill('1');
  await button(page, 'Start the bout').click();
  await page.getByText('Osho (computer: master) has sealed his set.').waitFor();

  // From the home page it reopens at the slip, and its links are a tap away.
  await page.goto('/');
  await page.getByRole('link', { name: 'Lin challenges Osho' }).click();
  await page.getByRole('link', { name: 'Share' }).click();
  await page.getByRole('link', { name: 'play as Lin' }).click();

  await page.getByText('Ask the master’s advice').click();
  await page.getByText('Chance of winning').waitFor();
  await page.getByText('is a lower bound').waitFor();
  const drawn = await page.textContent('.drawn .orders');
  await button(page, 'Copy this set into the slip').click();
  await button(page, `Unit 6: ${drawn.split(' ')[5]}`).waitFor();
  const [slip, sent] = [await page.$('#typed'), IS_SERVED && page.waitForRequest('**/actions')];
  await button(page, 'Seal the set').click();
  if (IS_SERVED) assert.equal((await sent).postDataJSON().action.set, drawn);
  await slip.waitForElementState('hidden');

  // Whatever the dice bring, one of these moves the bout on.
  const next = button(page, /^(Skip to the result|Keep |Take the blow)/).or(page.locator('#typed, .verdict'));
  while (!(await page.locator('.verdict').isVisible())) {
    const control = await next.first().elementHandle();
    if ((await control.getAttribute('id')) === 'typed') {
      await control.fill('R R R R R R');
      await button(page, 'Seal the set').click();
    } else if ((await control.getAttribute('class')) === 'verdict') break;
    else await control.evaluate((it) => it.click());
    await control.waitForElementState('hidden');
  }

  const seat = `/api${new URL(page.url()).pathname}`;
  const [{ view }, saved] = [await table.api('GET', seat), await table.api('GET', `${seat}/export`)];
  const file = join(table.data, 'bout.toml');
  writeFileSync(file, saved);
  const { outcome, challenger, incumbent } = JSON.parse(execFileSync(PROGRAM, ['arena', 'bout', file, '--json']));
  assert.deepEqual([outcome.winner, outcome.by], [view.state.outcome.winner, view.state.outcome.by]);
  assert.deepEqual({ challenger: challenger.dpt_left, incumbent: incumbent.dpt_left }, view.state.dpt);
});
