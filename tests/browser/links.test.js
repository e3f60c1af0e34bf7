import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PHONE, setServerTable, setTable } from './harness.js';

/** The review is not what is tested. */
const QUICK = { flags: ['--effort', '1'] };

const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const see = (page, text) => page.getByText(text).first().waitFor();
const linkOn = (page, label = /^Send this/) => page.getByLabel(label).inputValue();
/** The two tables are at different addresses, and only what follows the `#` matters. */
const follow = (page, link) => page.goto(`/link${new URL(link).hash}`);

async function seal(page, set) {
  await page.fill('#typed', set);
  await page.click('#seal');
  return linkOn(page);
}

// The friend always has a server, so on the site this is a bout between the two.
test('two browsers that share only links fight a whole bout', async (t) => {
  const [here, there] = [await setTable(t, QUICK), await setServerTable(t, QUICK)];
  const [lin, osho] = [await here.open('/', PHONE), await there.device(PHONE)];
  await lin.getByRole('link', { name: 'Challenge a friend by link' }).click();
  await lin.fill('[name="challenger.name"]', 'Lin');
  await press(lin, 'Make the challenge');
  const challenge = await linkOn(lin);
  await press(lin, 'QR code');
  await lin.getByAltText('The link as a QR code').waitFor();

  await follow(osho, challenge.slice(0, -20));
  await see(osho, 'cut short');
  await osho.fill('#pasted', `Fight me! ${challenge}.`);
  await press(osho, 'Open the link');
  await see(osho, 'Lin challenges you');
  // With 11 DPT, he dies of the first kick.
  for (const [key, value] of Object.entries({ name: '<b>Osho</b>', str: '1', con: '1', level: '1' })) await osho.fill(`[name="incumbent.${key}"]`, value);
  await press(osho, 'Accept the challenge');
  const sealed = await seal(osho, 'R R R R R R');

  await lin.fill('#pasted', sealed);
  await press(lin, 'Open the link');
  await lin.getByRole('heading', { level: 1, name: 'Lin challenges <b>Osho</b>' }).waitFor();
  await lin.goto('/');
  await lin.getByRole('link', { name: /Your move/ }).click();
  await follow(osho, await seal(lin, 'FK/noreturn SK FK SK R FK'));
  await see(osho, 'Lin wins');
  const last = await linkOn(osho);

  await follow(lin, sealed);
  await see(lin, 'opened this link before');
  await follow(lin, last);
  await see(lin, 'Lin wins');
  assert.equal(await lin.locator('.verdict').textContent(), await osho.locator('.verdict').textContent());

  await press(lin, 'Share it as a link to watch');
  await follow(osho, await linkOn(lin, /^Anyone can watch/));
  await see(osho, 'Lin wins');
  await press(lin, 'Rematch');
  await follow(osho, await linkOn(lin));
  assert.equal(await osho.inputValue('[name="incumbent.name"]'), '<b>Osho</b>');
});
