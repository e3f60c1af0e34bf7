import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { PHONE, SERVER_ONLY, setTable } from './harness.js';

const fight = (title) => ({
  file: `title = "${title}"
  combatant = [
    { name = "Brand", side = "party", class = "fighter", level = 5, hp = 900, ac = 4, damage = "1d8" },
    { name = "Ogre", side = "ogres", hd = "4+1", hp = 900, ac = 5, damage = "1d10" },
  ]`,
});

async function choose(home, file) {
  const chooser = home.waitForEvent('filechooser');
  await home.getByRole('button', { name: 'Restore a backup' }).click();
  await (await chooser).setFiles(file);
}

test('a backup is saved and restored from the home page, and open pages follow', async (t) => {
  const table = await setTable(t);
  const { links } = await table.api('POST', '/api/fights', fight('The ford'));
  const home = await table.open('/', PHONE);
  const saving = home.waitForEvent('download');
  await home.getByRole('button', { name: 'Save a backup' }).click();
  const file = join(table.data, (await saving).suggestedFilename());
  await (await saving).saveAs(file);

  await table.api('POST', '/api/fights', fight('The gate'));
  await table.api('POST', `/api${links.gm}/actions`, { id: 'a', version: 1, action: { type: 'round' } });
  const player = await table.open(links.watcher, PHONE);
  const round = player.getByRole('log').getByText('Round 1', { exact: true });
  await round.waitFor();
  await home.reload();

  await choose(home, { name: 'list.txt', mimeType: 'text/plain', buffer: Buffer.from('eggs') });
  await home.getByRole('region', { name: 'Backup' }).getByText('some other kind of file').waitFor();

  const asked = home.waitForEvent('dialog');
  await choose(home, file);
  assert.match((await asked).message(), /2 games/);
  await (await asked).dismiss();
  assert.equal((await table.api('GET', '/api/games')).games.length, 2);

  home.on('dialog', (dialog) => dialog.accept());
  await choose(home, file);
  await home.getByText(/before-restore-[\d-]+\.sqlite/).waitFor();
  await home.getByText('The gate').waitFor({ state: 'hidden' });
  await home.getByText('The ford').waitFor();
  await round.waitFor({ state: 'hidden' });
});

test('after a restore elsewhere, the list follows, and Remove takes only the game that it names', async (t) => {
  const table = await setTable(t);
  const titles = async () => (await table.api('GET', '/api/games')).games.map((game) => game.title);
  const home = await table.open('/');
  home.on('dialog', (dialog) => dialog.accept());
  const remove = async (title) => home.getByRole('button', { name: `Remove ${title}` }).click();
  await table.api('POST', '/api/fights', fight('The ford'));
  const [saved] = await Promise.all([home.waitForEvent('download'), home.getByRole('button', { name: 'Save a backup' }).click()]);
  await home.reload();
  await remove('The ford');
  await home.getByText('All is quiet').waitFor();
  await table.api('POST', '/api/fights', fight('The gate'));

  const [beside, far] = [await table.tabBeside(home), await table.device()];
  // This one hears nothing from other tabs, as on another device.
  await far.addInitScript(() => addEventListener('storage', (event) => event.stopImmediatePropagation()));
  for (const page of [beside, far]) {
    await page.goto('/');
    await page.getByText('The gate').waitFor();
  }
  await choose(home, await saved.path());
  await beside.getByRole('link', { name: 'The ford' }).waitFor();
  far.once('dialog', (dialog) => dialog.accept());
  await far.getByRole('button', { name: 'Remove The gate' }).click();
  await far.getByText('The gate had already gone').waitFor();
  await far.getByRole('link', { name: 'The ford' }).waitFor();
  assert.deepEqual(await titles(), ['The ford']);
});

test('"cannot be reached" clears when the server is back', SERVER_ONLY, async (t) => {
  const table = await setTable(t);
  await table.api('POST', '/api/fights', fight('The ford'));
  const home = await table.open('/');
  await home.getByText('The ford').waitFor();
  await table.kill();
  await home.getByRole('button', { name: 'Save a backup' }).click();
  await home.getByText('cannot be reached').waitFor();
  await table.restart();
  await home.getByText('cannot be reached').waitFor({ state: 'hidden' });
});

test("the host's key link works from another site", SERVER_ONLY, async (t) => {
  const table = await setTable(t, { lan: true });
  const page = await table.device();
  // The other site is made up here, and no request leaves the browser for it.
  const body = `<a href="${table.url}/?key=${table.key}">the table</a>`;
  await page.route('http://mail.test/', (route) => route.fulfill({ contentType: 'text/html', body }));
  await page.goto('http://mail.test/');
  await page.getByRole('link').click();
  await page.getByText('All is quiet').waitFor();
});

for (const flags of [[], ['--address', 'table.test']]) {
  test(`a QR code is offered only where a phone can use it (${flags})`, SERVER_ONLY, async (t) => {
    const table = await setTable(t, { flags });
    const { links } = await table.api('POST', '/api/fights', fight('The ford'));
    const gm = await table.open(links.gm);
    await gm.getByRole('button', { name: 'Share' }).click();
    const [code, note] = [gm.locator('img[alt="Players: QR code"][src]'), gm.getByText('a phone cannot use them')];
    const [shown, absent] = flags.length > 0 ? [code, note] : [note, code];
    await shown.waitFor();
    assert.equal(await absent.count(), 0);
  });
}

test('one click starts an example fight, whose hints are in it alone and stay dismissed', async (t) => {
  const table = await setTable(t);
  const page = await table.open('/', PHONE);
  const hint = page.getByRole('note', { name: 'Hint' });
  await page.getByRole('button', { name: 'Try an example fight' }).dblclick();
  await hint.getByText('1 of 5').waitFor();
  assert.equal((await table.api('GET', '/api/games')).games.length, 1);
  await page.getByRole('button', { name: 'Roll the round' }).click();
  await page.getByRole('heading', { name: 'Round 2' }).waitFor();
  await hint.getByRole('button', { name: 'Next hint' }).click();
  await page.reload();
  await hint.getByText('3 of 5').waitFor();
  const example = page.url();

  const { links } = await table.api('POST', '/api/fights', fight('The ford'));
  await page.goto(links.gm);
  await page.getByRole('heading', { name: 'Round 1' }).waitFor();
  assert.equal(await hint.count(), 0);

  await page.goto(example);
  await hint.getByRole('button', { name: 'No more hints' }).click();
  await page.reload();
  await page.getByRole('heading', { name: 'Round 2' }).waitFor();
  assert.equal(await hint.count(), 0);
});

test('one click starts a novice bout, where the set that the hint offers does harm', async (t) => {
  const table = await setTable(t);
  const page = await table.open('/');
  await page.getByRole('button', { name: 'Try a novice bout' }).click();
  const offered = (await page.getByRole('note', { name: 'Hint' }).textContent()).match(/\b[A-Z]{2}\b/g);
  for (const code of offered) await page.locator(`#key-${code}`).click();
  await page.getByRole('button', { name: 'Seal the set' }).click();
  await page.getByRole('button', { name: 'Skip to the result' }).click();
  await page.locator('.story').getByText(/Lin's front kick lands/).waitFor();

  await page.getByRole('link', { name: 'affray' }).click();
  await page.getByRole('link', { name: 'Lin challenges Osho' }).click();
  await page.getByText('challenger · you').waitFor();
});
