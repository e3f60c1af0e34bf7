// The client alone, in a page of a game, against the real server.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { SERVER_ONLY, setTable } from './harness.js';

const FIGHT = {
  file: `combatant = [
    { name = "Guard", side = "party", count = 3, class = "fighter", level = 5, hp = 9, ac = 4, damage = "1d8" },
    { name = "Orc", side = "orcs", count = 4, hd = 2, hp = 9, ac = 5, damage = "1d6" },
  ]`,
};
const wound = (damage) => ({ type: 'gm', who: 'Guard 1', damage });

/** `window.game` is the connection, and `window.state` what it last showed. */
async function join(table, link) {
  const page = await table.device();
  await page.route(`**${link}`, (route) => route.fulfill({ contentType: 'text/html', body: '' }));
  await page.goto(link);
  await page.evaluate(async () => {
    window.client = await import('/assets/js/client.js');
    await new Promise((shown) => (window.game = window.client.connect({ onState: (state) => shown((window.state = state)) })));
  });
  return page;
}

test('states that are pieced together from news equal whole ones', SERVER_ONLY, async (t) => {
  const table = await setTable(t);
  const { links } = await table.api('POST', '/api/fights', FIGHT);
  const pages = { gm: await join(table, links.gm), watcher: await join(table, links.watcher) };
  const troll = { name: 'Troll', side: 'trolls', hd: 6, ac: 4, damage: '1d4/1d4' };
  const round = ['act', { type: 'round' }];
  const changes = [
    ['act', { type: 'declare', who: 'Orc', does: 'grapple', target: 'Guard 1' }],
    round,
    ['act', { type: 'reinforce', combatants: [troll] }],
    round,
    ['undo'],
    ['undo'],
    ['redo'],
    ['act', { type: 'hide', who: 'Orc 2', hidden: true }],
    round,
  ];
  for (const change of changes) {
    await pages.gm.evaluate(([how, action]) => window.game[how](action), change);
    for (const [role, page] of Object.entries(pages)) {
      const { version, view, log } = await table.api('GET', `/api${links[role]}`);
      await page.waitForFunction((version) => window.state.version === version, version);
      const pieced = await page.evaluate(() => JSON.stringify([window.state.view, window.state.log]));
      assert.equal(pieced, JSON.stringify([view, log]));
    }
  }
});

test('a change that found no server is dropped once another is asked for', SERVER_ONLY, async (t) => {
  const table = await setTable(t);
  const { links } = await table.api('POST', '/api/fights', FIGHT);
  const page = await join(table, links.gm);
  await page.route('**/actions', (route) => route.abort(), { times: 1 });
  const outcomes = await page.evaluate(
    (actions) => Promise.all(actions.map((action) => window.game.act(action).then(() => 'done', (error) => error.status))),
    [wound(1), wound(2)],
  );
  assert.deepEqual(outcomes, [0, 'done']);
  const { seq, view } = await table.api('GET', `/api${links.gm}`);
  assert.deepEqual([seq, view.sides[0].combatants[0].figures.hp], [2, 7]);
});

test('a phone that slept does not send what was asked for before', SERVER_ONLY, async (t) => {
  const table = await setTable(t);
  const { links } = await table.api('POST', '/api/fights', FIGHT);
  const page = await join(table, links.gm);
  const sleep = (route) => page.clock.setSystemTime(Date.now() + 600_000).then(() => route.abort());
  await page.route('**/actions', sleep, { times: 1 });
  assert.equal(await page.evaluate((action) => window.game.act(action).catch((error) => error.status), wound(1)), 0);
  assert.equal((await table.api('GET', `/api${links.gm}`)).seq, 1);
});

test('a game whose answer is lost is started once', SERVER_ONLY, async (t) => {
  const table = await setTable(t);
  const page = await table.open('/');
  await page.route('**/api/fights', (route) => route.fetch().then(() => route.abort()), { times: 2 });
  await page.evaluate(async (setup) => {
    const { apiOnce } = await import('/assets/js/client.js');
    await Promise.all([apiOnce('/api/fights', setup), apiOnce('/api/fights', setup)]);
  }, FIGHT);
  assert.equal((await table.api('GET', '/api/games')).games.length, 1);
});
