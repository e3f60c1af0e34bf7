import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PHONE, SERVER_ONLY, setTable } from './harness.js';

const FIGHT = {
  file: `title = "<i>The ford</i>"
  combatant = [
    { name = "Brand", side = "party", class = "fighter", level = 5, hp = 900, ac = 4, damage = "1d8" },
    { name = "Ogre", side = "ogres", hd = "4+1", hp = 900, ac = 5, damage = "1d10" },
  ]`,
};

const roll = (gm) => gm.getByRole('button', { name: 'Roll the round' }).click();
const logged = (page, round) => page.getByRole('log').getByText(`Round ${round}`, { exact: true });
const isOffline = (page, state) => page.getByText('Out of touch').waitFor({ state });

test('a fight outlives a restart, and a tap made meanwhile counts once', SERVER_ONLY, async (t) => {
  const table = await setTable(t);
  const { links } = await table.api('POST', '/api/fights', FIGHT);
  const [gm, player] = [await table.open(links.gm), await table.open(links.watcher, PHONE)];
  await roll(gm);
  await logged(player, 1).waitFor();
  const before = await table.api('GET', `/api${links.gm}`);

  await table.kill();
  await isOffline(gm, 'visible');
  await isOffline(player, 'visible');
  await roll(gm);
  await table.restart();

  for (const page of [gm, player]) {
    await logged(page, 2).waitFor();
    await isOffline(page, 'hidden');
  }
  const after = await table.api('GET', `/api${links.gm}`);
  assert.equal(after.seq, 3);
  assert.deepEqual(after.log.slice(0, -1), before.log);
});

test('an action whose answer is lost is sent again, and counts once', SERVER_ONLY, async (t) => {
  const table = await setTable(t);
  const { links } = await table.api('POST', '/api/fights', FIGHT);
  const gm = await table.open(links.gm);
  await gm.route('**/actions', (route) => route.fetch().then(() => route.abort()), { times: 1 });
  const answered = gm.waitForResponse('**/actions');
  await roll(gm);
  const repeat = await answered;
  assert.deepEqual([repeat.status(), (await repeat.json()).seq], [200, 2]);
});

test('a phone that slept through an undo catches up', async (t) => {
  const table = await setTable(t);
  const { links } = await table.api('POST', '/api/fights', FIGHT);
  let version = 1;
  const send = (route, action) =>
    table.api('POST', `/api${links.gm}/${route}`, { id: `${version}`, version: version++, action });
  const player = await table.open(links.watcher, PHONE);
  const sleep = (asleep) =>
    player.evaluate((value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }, asleep);
  await send('actions', { type: 'round' });
  await logged(player, 1).waitFor();

  await sleep(true);
  await send('undo');
  await send('actions', { type: 'gm', who: 'Brand', damage: 123 });
  assert.equal(await logged(player, 1).count(), 1);
  await sleep(false);
  await player.getByRole('log').getByText('123').waitFor();
  assert.equal(await logged(player, 1).count(), 0);
});

test('on a LAN the printed address signs the host in, and he can remove a game', SERVER_ONLY, async (t) => {
  const table = await setTable(t, { lan: true });
  const { links } = await table.api('POST', '/api/fights', FIGHT);
  const player = await table.open('/', PHONE);
  await player.getByText('this is for the host').waitFor();
  await player.goto(links.watcher);
  await player.getByText('Brand').first().waitFor();

  const host = await table.open(`/?key=${table.key}`);
  await host.getByRole('region', { name: 'In progress' }).getByText('<i>The ford</i>').waitFor();
  assert.equal(host.url(), `${table.url}/`);
  host.once('dialog', (dialog) => dialog.accept());
  await host.getByRole('button', { name: 'Remove' }).click();
  await host.getByText('All is quiet').waitFor();
  await player.getByText('no game has this link').waitFor();
});
