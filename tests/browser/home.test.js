import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { PHONE, setTable } from './harness.js';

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

  home.once('dialog', (dialog) => dialog.accept());
  await choose(home, file);
  await home.getByText('before-restore-1.sqlite').waitFor();
  await home.getByText('The gate').waitFor({ state: 'hidden' });
  await home.getByText('The ford').waitFor();
  await round.waitFor({ state: 'hidden' });
});

test('"cannot be reached" clears when the server is back', async (t) => {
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

test("the host's key link works from another site", async (t) => {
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
  test(`a QR code is offered only where a phone can use it (${flags})`, async (t) => {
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
