import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { test } from 'node:test';
import { PHONE, SERVER_ONLY, setTable } from './harness.js';
import { button, press, row, sees } from './steps.js';

const DOCS = new URL('../../docs/', import.meta.url);
const CHAPTERS = readdirSync(DOCS).flatMap((file) => file.match(/^([a-z\d-]+)\.md$/)?.[1] ?? []);

test('every chapter is listed, and has working links and pictures', async (t) => {
  const page = await (await setTable(t)).device({ ...PHONE, viewport: { width: 320, height: 640 } });
  const [places, links] = [new Set(), []];
  for (const chapter of CHAPTERS) {
    await page.goto(`/manual?chapter=${chapter}`);
    await page.locator('main h1').waitFor();
    assert.equal(await page.locator('nav [aria-current]').count(), 1, `docs/README.md should list ${chapter}.md`);
    await page.$$eval('main img', (pictures) => Promise.all(pictures.map((picture) => picture.decode())));
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320, `${chapter} is too wide`);
    const ids = await page.$$eval('main [id]', (headings) => headings.map(({ id }) => `#${id}`));
    for (const id of ['', ...ids]) places.add(`?chapter=${chapter}${id}`);
    const inward = (all) => all.filter(({ origin }) => origin === location.origin).map(({ search, hash }) => search + decodeURI(hash));
    links.push(...(await page.$$eval('.manual a', inward)).map((to) => ({ from: chapter, to })));
  }
  assert.deepEqual(links.filter(({ to }) => !places.has(to)), []);
});

test('the manual opens at the tutorial, is searched, and keeps the place when one comes back', async (t) => {
  const page = await (await setTable(t)).open('/');
  await page.getByRole('link', { name: 'Manual' }).click();
  await page.getByRole('heading', { name: 'Your first fight and bout' }).waitFor();
  const isInSight = (id) =>
    page.waitForFunction((id) => {
      const top = document.getElementById(id)?.getBoundingClientRect().top;
      return scrollY > 0 && top >= 0 && top < innerHeight;
    }, id);

  await page.getByRole('link', { name: 'the full game' }).click();
  await page.getByRole('heading', { name: "The monks' arena" }).waitFor();
  await page.goBack();
  await isInSight('win');

  await page.getByRole('searchbox').fill('PRISONER orc');
  await page.getByRole('search').getByRole('link', { name: 'Take a prisoner' }).click();
  await isInSight('take-a-prisoner');
  await page.getByRole('searchbox').fill('prisoner xyzzy');
  await page.getByText('Nothing found').waitFor();

  await page.goto('/manual?chapter=strategy');
  await page.getByRole('heading', { name: 'Strategy' }).waitFor();
  await page.goto('/manual?chapter=<b>nowhere');
  await page.getByText('no chapter called “<b>nowhere”').waitFor();
});

test('a chapter in a folder finds its links and pictures', SERVER_ONLY, async (t) => {
  const page = await (await setTable(t)).device();
  await page.route('**/docs/README.md', (route) => route.fulfill({ body: '- [Orcs](guides/orcs.md)' }));
  await page.route('**/docs/guides/orcs.md', (route) => route.fulfill({ body: '[Hit](../percentile.md#hitting) ![A row](../images/tutorial-row.png)' }));
  await page.goto('/manual?chapter=orcs');
  await page.getByAltText('A row').evaluate((picture) => picture.decode());
  await page.getByRole('link', { name: 'Hit' }).click();
  await page.waitForURL('/manual?chapter=percentile#hitting');
});

test("the tutorial's prisoner is taken by doing just what it says", async (t) => {
  const section = readFileSync(new URL('tutorial.md', DOCS), 'utf8').split('### ').find((it) => it.startsWith('Take a prisoner'));
  const page = await (await setTable(t)).open('/', PHONE);
  await press(page, 'Try an example fight');
  const settled = () => page.waitForFunction(() => document.querySelector('.combatant') && !document.querySelector(':is(button, select, form)[aria-busy]'));
  const verbs = {
    async press(word, { until, ...where }) {
      const region = where.beside ?? where.under ?? where.in;
      const place = region ? page.getByRole('region', { name: region }) : page;
      const control = place.locator('button:visible', { hasText: word });
      if (!until) return control.first().click();
      const [name, state] = until.split(' is ');
      for (let tries = 0; !(await row(page, name).getByText(state, { exact: true }).isVisible()); tries += 1) {
        assert.ok(tries < 100 && (await button(page, word).isVisible()), `${name} is never ${state}`);
        await button(page, word).press('Enter');
        await settled();
      }
    },
    open: (word) => page.getByText(word).click(),
    untick: (word) => page.getByRole('checkbox', { name: word }).uncheck(),
    async choose(word, { under, for: names }) {
      for (const label of under ? [under] : names.split(' and ').map((name) => `${name} does`)) {
        await page.getByLabel(label).selectOption(word);
        await settled();
      }
    },
  };
  // Each word in bold is a thing to do, and each percentage is the chance of the grapple at that point.
  for (const [, verb, word, joint, rest, chance] of section.matchAll(/(\w+) \*\*(.+?)\*\*(?: (\w+) ([^,.]+))?|(\d+%)/g)) {
    await settled();
    await (chance ? sees(page.locator('.grapple .chance'), chance) : verbs[verb.toLowerCase()](word, { [joint]: rest }));
  }
  await sees(page.getByRole('log'), 'Taken captive: Orc 1.');
  await page.getByRole('heading', { name: 'Winner: party' }).waitFor();
});
