// Simulation on the static site, in Chromium, against the program on one thread.
//
//   cargo build --release && scripts/build-site target/pages
//   AFFRAY_SITE=target/pages node benches/site.js
//
// Both play the same days from the same seed. The program is timed as a whole process, and the site from a page's
// request to its answer. The site's first answer, which includes starting its workers, is given apart.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { launchChromium } from '../tests/browser/browsers.js';
import { startHost, withScript } from '../tests/browser/site/host.js';
import { TEMPLE } from '../tests/browser/site/temple.js';

const PROGRAM = process.env.AFFRAY ?? 'target/release/affray';
const RUNS = 7;

const guards = (count) => `combatant = [{ name = "Guard", count = ${count}, class = "fighter", level = 3, hp = 16, ac = 4, damage = "1d8" }]`;
const DAYS = {
  'Plain: 10 guards against orcs, three times': `seed = 1\n${guards(10)}\n${'[[stage]]\nagainst = ["10 orcs"]\n'.repeat(3)}`,
  'Powers: examples/temple.toml': TEMPLE,
};

const median = (times) => times.sort((a, b) => a - b)[times.length >> 1];

async function forecast({ api }, text) {
  const { adventure } = await api('POST', '/api/workshop/upload', new Blob([text]));
  const start = performance.now();
  const { trials, figures } = await api('POST', '/api/workshop/forecast', { adventure });
  return { time: performance.now() - start, trials, completed: figures[0].probability };
}

const [host, browser, folder] = [await startHost(), await launchChromium(), mkdtempSync(join(tmpdir(), 'affray-'))];
try {
  console.log('| Day | Trials | Program | Site | Site, first time | Speed |\n|---|---|---|---|---|---|');
  for (const [name, text] of Object.entries(DAYS)) {
    const [page, file] = [await browser.newPage(), join(folder, 'day.toml')];
    writeFileSync(file, text);
    await page.goto(host.root);
    const first = await withScript(page, 'client.js', forecast, text);
    const [site, program] = [[], []];
    for (let run = 0; run < RUNS; run++) {
      site.push((await withScript(page, 'client.js', forecast, text)).time);
      const start = performance.now();
      const told = execFileSync(PROGRAM, ['day', file, '--trials', String(first.trials), '--threads', '1', '--json']);
      program.push(performance.now() - start);
      assert.equal(JSON.parse(told).completed, first.completed);
    }
    const times = [median(program), median(site), first.time];
    console.log(`| ${name} | ${first.trials} | ${times.map((it) => `${it.toFixed(0)} ms`).join(' | ')} | ${(times[0] / times[1]).toFixed(2)} |`);
    await page.close();
  }
} finally {
  await browser.close();
  host.stop();
  rmSync(folder, { recursive: true });
}
