// Nothing is lost on the static site.

import assert from 'node:assert/strict';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setServerTable } from '../harness.js';
import { button, press, sees } from '../steps.js';
import { withScript } from './host.js';
import { fileOf, newProfile, overwriteStore } from './profile.js';

const FIGHT = {
  file: `title = "The ford"
  combatant = [
    { name = "Brand", side = "party", class = "fighter", level = 5, hp = 900, ac = 4, damage = "1d8" },
    { name = "Ogre", side = "ogres", hd = "4+1", hp = 900, ac = 5, damage = "1d10" },
  ]`,
};
/** With its header marked as the site's are, as needing no write-ahead log. */
const OLD_STORE = readFileSync('tests/server/fixtures/version-1.sqlite').fill(1, 18, 20);

const wounds = async (page, links) => 900 - (await page.api('GET', `/api${links.gm}`)).view.sides[0].combatants[0].figures.hp;

/** Wounds Brand by one point until so many have been acknowledged, and tells each to `window.heard`. */
function wound(page, links, times) {
  const work = async ({ api }, [base, times]) => {
    for (let done = 0; done < times; ) {
      const { version } = await api('GET', base);
      const request = { id: crypto.randomUUID(), version, action: { type: 'gm', who: 'Brand', damage: 1 } };
      const status = await api('POST', `${base}/actions`, request).then(() => 200, (error) => error.status);
      if (status === 200) await Promise.resolve(++done).then(window.heard);
      else if (status !== 409) return { done, status };
    }
  };
  return withScript(page, 'client.js', work, [`/api${links.gm}`, times]);
}

test('every acknowledged action survives a browser that is killed in mid-play', async (t) => {
  const profile = await newProfile(t);
  let page = await profile.open();
  const { links } = await page.api('POST', '/api/fights', FIGHT);
  let acknowledged = 0;
  await page.exposeFunction('heard', (done) => void (acknowledged = done));
  wound(page, links, 800).catch(() => {});
  while (acknowledged < 10) await page.waitForTimeout(20);
  await profile.killAndRestart();

  page = await profile.open();
  // The last action may have been saved before its answer was heard.
  assert.ok([0, 1].includes((await wounds(page, links)) - acknowledged));
});

test('two tabs play at once, a frozen one is in nobody’s way, and the players’ window follows', async (t) => {
  const profile = await newProfile(t);
  const [home, other] = [await profile.open(), await profile.open()];
  const { links } = await home.api('POST', '/api/fights', FIGHT);
  await Promise.all([wound(home, links, 10), wound(other, links, 10)]);
  assert.equal(await wounds(home, links), 20);
  await home.cdp('Page.setWebLifecycleState', { state: 'frozen' });

  const gm = await profile.open(fileOf(links.gm));
  await press(gm, 'Share');
  await sees(gm, 'affray serve --lan');
  const [players] = await Promise.all([gm.context().waitForEvent('page'), press(gm, 'Players: open a window')]);
  await press(gm, 'Close');
  await press(gm, 'Roll the round');
  await sees(players.getByRole('log'), 'Round 1');
  assert.equal(await button(players, 'Roll the round').count(), 0);

  await gm.close();
  await other.api('DELETE', '/api/games/1');
  await sees(players, 'no game has this link');
});

test('a backup goes to the program and back, and a fight goes on alike in both', async (t) => {
  const [profile, program] = [await newProfile(t), await setServerTable(t)];
  const home = await profile.open();
  const { links } = await home.api('POST', '/api/fights', { file: readFileSync('examples/crypt.toml', 'utf8') });
  const file = join(program.data, 'backup');
  const [saved] = await Promise.all([home.waitForEvent('download'), press(home, 'Save a backup')]);
  await saved.saveAs(file);
  assert.ok((await fetch(`${program.url}/api/restore`, { method: 'POST', body: readFileSync(file) })).ok);

  const play = async ({ api }) => {
    let state = await api('GET', `/api${links.gm}`);
    for (let round = 0; round < 4 && !state.over; round++) {
      state = await api('POST', `/api${links.gm}/actions`, { id: `${round}`, version: state.version, action: { type: 'round' } });
    }
    return [state.view, state.log];
  };
  assert.deepEqual(await play(home), await play(program));

  await program.api('POST', '/api/fights', FIGHT);
  writeFileSync(file, Buffer.from(await (await fetch(`${program.url}/api/backup`)).arrayBuffer()));
  const answers = [true, false, true, true];
  home.on('dialog', (dialog) => (answers.shift() ? dialog.accept() : dialog.dismiss()));
  const isAskedOfTheCopy = home.waitForEvent('dialog', (dialog) => dialog.message().includes('only if that file was saved'));
  await Promise.all([isAskedOfTheCopy, home.waitForEvent('download'), home.getByLabel('A backup').setInputFiles(file)]);
  const titles = (await home.api('GET', '/api/games')).games.map((game) => game.title);
  assert.ok(!titles.includes('The ford'), 'nothing is replaced unless the copy was saved');
  const [kept] = await Promise.all([home.waitForEvent('download'), home.getByLabel('A backup').setInputFiles(file)]);
  await sees(home, 'The ford');
  await sees(home, kept.suggestedFilename());
});

test('an older store is upgraded, and a damaged one can be saved, started afresh or restored over', async (t) => {
  const profile = await newProfile(t);
  const home = await profile.open();
  await sees(home, 'All is quiet');
  await overwriteStore(home, OLD_STORE);
  await home.reload();
  await home.getByRole('link', { name: 'Lin challenges Osho' }).click();
  await sees(home, 'Hand out the links');

  const damaged = Buffer.from(OLD_STORE).fill(7, 8192, 40_000);
  await overwriteStore(home, damaged);
  await home.goto(profile.host.root);
  const [saved] = await Promise.all([home.waitForEvent('download'), press(home, 'Save the damaged file')]);
  assert.equal(statSync(await saved.path()).size, damaged.length);
  home.once('dialog', (dialog) => dialog.accept());
  await press(home, 'Start afresh');
  await sees(home, 'All is quiet');

  await overwriteStore(home, OLD_STORE, { isHeaderDamaged: true });
  await home.reload();
  await sees(home, 'Save the damaged file');
  const choose = (buffer) => home.getByLabel('A backup').setInputFiles({ name: 'backup', mimeType: 'text/plain', buffer });
  home.on('dialog', (dialog) => dialog.accept());
  await choose(damaged);
  await sees(home, 'no backup that affray can read');
  const [kept] = await Promise.all([home.waitForEvent('download'), choose(OLD_STORE)]);
  assert.ok(readFileSync(await kept.path()).equals(OLD_STORE));
  await sees(home, 'Lin challenges Osho');
  assert.equal(await button(home, 'Start afresh').count(), 0);
});

test('a store that will not open is not taken for an empty one, and is tried again', async (t) => {
  const profile = await newProfile(t);
  const home = await profile.open();
  await home.api('POST', '/api/fights', FIGHT);
  // A folder where its lock file should be.
  const obstruct = async ({ NAME }, isInTheWay) => {
    const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle(NAME);
    await navigator.locks.request(NAME, () => folder.removeEntry('.lock'));
    if (isInTheWay) await folder.getDirectoryHandle('.lock', { create: true });
  };
  await withScript(home, 'site/folder.js', obstruct, true);
  await home.reload();
  await sees(home.getByLabel('This browser'), 'would not open your games');
  await press(home, 'Save a backup');
  await sees(home.getByRole('region', { name: 'Backup' }), 'would not open your games');
  await withScript(home, 'site/folder.js', obstruct, false);
  assert.equal((await home.api('GET', '/api/games')).games.length, 1);
  await home.getByLabel('This browser').getByText('would not open').waitFor({ state: 'detached' });
});

test('a browser that is filling up says so, and when full keeps all that it acknowledged and can remove a game', async (t) => {
  const profile = await newProfile(t);
  const home = await profile.open();
  await home.goto(`${profile.host.root}ladder.html`);
  await sees(home, 'The ladder');
  await sees(home, 'A private window loses them');
  assert.ok((await home.getByText('A private window loses them').boundingBox()).y < 100, 'the warning heads the page');
  await home.goto(profile.host.root);
  const { links } = await home.api('POST', '/api/fights', FIGHT);
  await home.api('POST', '/api/fights', { file: readFileSync('examples/crypt.toml', 'utf8').replace(/^title = .*/m, 'title = "Old"') });
  await home.getByText('Ready for use offline.', { exact: true }).waitFor();
  const { origin } = new URL(profile.host.root);
  const { usage } = await home.cdp('Storage.getUsageAndQuota', { origin });
  await home.cdp('Storage.overrideQuotaForOrigin', { origin, quotaSize: usage + 50_000 });
  await home.reload();
  await sees(home, 'little room left');

  const { done, status } = await wound(home, links, 800);
  assert.equal(status, 507);
  // Not a byte is left.
  await home.cdp('Storage.overrideQuotaForOrigin', { origin, quotaSize: (await home.cdp('Storage.getUsageAndQuota', { origin })).usage });
  home.once('dialog', (dialog) => dialog.accept());
  await press(home, 'Remove Old');
  await sees(home, 'Removed Old');
  await home.cdp('Storage.overrideQuotaForOrigin', { origin });
  await home.reload();
  await wound(home, links, 1);
  assert.equal(await wounds(home, links), done + 1);
});

test('a browser that blocks storage says so, starts no game, and still calculates', async (t) => {
  const profile = await newProfile(t, { profile: { default_content_setting_values: { cookies: 2 } } });
  const page = await profile.open('bestiary.html');
  await sees(page, 'lets affray keep nothing, so no game can be started');
  await sees(page, 'Kobold');
  await assert.rejects(page.api('POST', '/api/fights', FIGHT), /keep nothing, so that was not done/);
  await assert.rejects(page.api('GET', '/api/backup'), /will not open its storage/);
});
