import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { IS_SERVED, PHONE, PROGRAM, SERVER_ONLY, setTable } from './harness.js';

// Lin has 280 DPT, and Osho 130. Each has a DPG of 36.
const LIN = { name: 'Lin', str: 15, con: 14, dex: 16, int: 11, level: 7 };
const OSHO = { ...LIN, name: '<b>Osho</b>', con: 4 };

const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const see = (page, text) => page.getByText(text).first().waitFor();

/** Opens a link, and keeps all that the server sends to it. */
async function wiretap(table, link) {
  const page = await table.device(PHONE);
  const bodies = [];
  page.on('response', (response) => response.url().includes('/events') || bodies.push(response.text()));
  const session = await page.context().newCDPSession(page);
  await session.send('Network.enable');
  let streamed = 0;
  session.on('Network.eventSourceMessageReceived', ({ data }) => (streamed = bodies.push(data)));
  await page.goto(link);
  // A monk is offered every order that he could write himself, which says nothing of the other's.
  const lessOwnChoices = (body) =>
    body.startsWith('{') ? JSON.stringify(JSON.parse(body), (key, value) => (key === 'choices' ? [] : value)) : body;
  const heard = async (orders) => {
    assert.ok(streamed, 'the event stream is tapped');
    await page.evaluate(() =>
      Promise.all(
        ['', '/export', '/log?before=999'].map((route) =>
          fetch(`/api${location.pathname}${route}`).then((it) => it.text()),
        ),
      ),
    );
    const traffic = (await Promise.all(bodies)).map(lessOwnChoices).join('\n');
    return orders.filter((order) => traffic.includes(order));
  };
  return { page, heard };
}

async function tap(page, orders) {
  for (const [place, order] of orders.entries()) {
    await page.click(`#slot-${place + 1}`);
    for (const code of order.split('+')) await page.click(`#key-${code}`);
    await page.getByRole('button', { name: `Unit ${place + 1}: ${order}`, exact: true }).waitFor();
  }
}

async function sealTyped(page, set) {
  await page.fill('#typed', set);
  await press(page, 'Seal the set');
}

test('two phones fight a bout, and neither is sent the other’s unread orders', SERVER_ONLY, async (t) => {
  const table = await setTable(t, { lan: true });
  const { links } = await table.api('POST', '/api/bouts', { book: 'tournament', challenger: LIN, incumbent: OSHO });
  const [lin, osho, crowd] = [
    await wiretap(table, links.challenger),
    await wiretap(table, links.incumbent),
    await wiretap(table, links.watcher),
  ];
  const linSet = ['HK+XBL', 'SK+XBH', 'SW+HB+LB', 'ST+XBL', 'KH+BF', 'RP+LB'];
  const oshoSet = ['LB', 'XBH', 'BF+HB', 'FK+MB+LB', 'SW+XBH', 'KH+MB'];

  await lin.page.getByText('The table and the book', { exact: true }).click();
  await lin.page.getByRole('rowheader', { name: 'ST' }).waitFor();
  await tap(lin.page, linSet);
  await see(lin.page, 'A dashed key replaces');
  assert.match(await lin.page.getAttribute('#key-FK', 'class'), /replaces/, 'a kick cannot join a strike');
  await see(lin.page, 'Unit 5: KH will not reach');
  await press(lin.page, 'Seal the set');
  await press(lin.page, 'Withdraw the set');
  await press(lin.page, 'Seal the set');
  await see(crowd.page, 'Waiting for <b>Osho</b> to write');
  assert.deepEqual(await lin.heard(linSet), linSet);
  assert.deepEqual([await osho.heard(linSet), await crowd.heard(linSet)], [[], []]);

  await osho.page.fill('#typed', 'FK+RP');
  await see(osho.page, 'a strike needs both feet on the ground');
  await sealTyped(osho.page, oshoSet.join(' '));

  // The head kick is triple against a low block, and so would the side kick be against a high X-block.
  await see(osho.page, "Your XBH meets Lin's SK+XBH: you would take 108");
  await see(osho.page, 'One blow could kill <b>Osho</b>');
  assert.equal(await osho.page.textContent('.plate.incumbent .dpt'), '22');
  await press(osho.page, 'Keep XBH');
  await press(osho.page, 'Concede');
  for (const { page } of [lin, osho, crowd]) await see(page, 'Lin wins, and is the new master');
  await see(crowd.page, 'lost 108 DPT: 54 days to recover');

  assert.deepEqual(await osho.heard(linSet), linSet.slice(0, 2));
  assert.deepEqual(await lin.heard(oshoSet.slice(2)), []);
  assert.deepEqual(await crowd.heard([...linSet.slice(2), ...oshoSet.slice(2)]), []);

  await press(crowd.page, 'Previous unit');
  await crowd.page.getByRole('img', { name: 'Lin HK+XBL and <b>Osho</b> LB' }).waitFor();

  const file = join(table.data, 'bout.toml');
  writeFileSync(file, await table.api('GET', `/api${links.watcher}/export`));
  const { outcome, incumbent } = JSON.parse(execFileSync(PROGRAM, ['arena', 'bout', file, '--json']));
  assert.deepEqual([outcome.winner, outcome.by, incumbent.dpt_left], ['challenger', 'concession', 22]);
});

test('one device is passed between two players, and the bout is taken up again from its file', async (t) => {
  const table = await setTable(t);
  const page = await table.open('/new/bout', PHONE);
  await press(page, 'Start, passing this device');
  await press(page, 'I am Lin');
  await sealTyped(page, 'fk hk sw jf kh jb');
  await page.click('#pass');
  await see(page, 'Pass the device to Osho');
  assert.equal(await page.locator('.slots').count(), 0);
  await press(page, 'I am Osho');
  await sealTyped(page, 'R HB MB D MB MB');
  await press(page, 'Skip to the result');
  await see(page, 'Write set 2');
  const left = await page.textContent('.plate.incumbent .dpt');
  assert.equal(left, String(14 * 15 + 80 - 36), 'only the front kick lands');

  const saved = await table.api('GET', `/api${new URL(page.url()).pathname}/export`);
  await page.goto('/new/bout');
  await page.setInputFiles('input[type=file]', {
    name: 'bout.toml',
    mimeType: 'text/plain',
    buffer: Buffer.from(`\ufeff${saved}`, 'utf16le'),
  });
  await press(page, IS_SERVED ? 'Start, each on his own phone' : 'Start, in two windows');
  await see(page, 'Before set 2');
  assert.equal(await page.textContent('.plate.incumbent .dpt'), left);
});

test('the cards print a sheet to a page', async (t) => {
  const page = await (await setTable(t)).open('/cards');
  await see(page, 'Order slips');
  for (const format of ['A4', 'Letter']) {
    const pages = (await page.pdf({ format })).toString('latin1').match(/\/Type \/Page\b/g);
    assert.equal(pages.length, await page.locator('.sheet').count(), format);
  }
});
