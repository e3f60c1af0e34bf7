// How long a round among 300 takes to appear on the game master's screen, from the tap to the paint, in Chromium.
//
//   cargo build --release && node benches/round.js

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as pause } from 'node:timers/promises';
import { LAPTOP, PHONE, launchChromium } from '../tests/browser/browsers.js';

const PROGRAM = process.env.AFFRAY ?? 'target/release/affray';
const ROUNDS = 7;
/** Hardy enough that the fight outlasts the rounds. */
const CROWDS = {
  'Blows alone': ['150 x fighter 3, name Guard, hp 60, chain, long sword', '150 x monster 2, name Gnoll, hp 60, ac 5, d8'],
  'Bows, spells and powers': [
    '60 x fighter 3, name Guard, hp 400, chain, spear',
    '60 x scout 3, name Archer, hp 400, leather, long bow',
    '30 x mage 5, name Mage, hp 400, ac 9, dagger',
    '100 gnolls, hp 400',
    '50 trolls, hp 400',
  ],
};

/** Runs in the page. A task that is set from a frame's callback runs once that frame is painted. */
function timeNextRound(heading) {
  const bar = document.querySelector('.bar h2');
  let start;
  addEventListener('pointerdown', ({ timeStamp }) => (start = timeStamp), { once: true, capture: true });
  window.drawn = new Promise((resolve) => {
    const painted = () => setTimeout(() => resolve(performance.now() - start));
    new MutationObserver(() => bar.textContent === heading && requestAnimationFrame(painted)).observe(bar, { childList: true });
  });
}

async function measure(browser, url, combatant, device) {
  const body = JSON.stringify({ encounter: { combatant } });
  const { links } = await (await fetch(`${url}/api/fights`, { method: 'POST', body })).json();
  const page = await browser.newPage(device);
  await page.goto(new URL(links.gm, url).href);
  const times = [];
  for (let round = 1; round <= ROUNDS; round++) {
    await page.locator('.odds:not([aria-busy])').waitFor({ state: 'attached' });
    // The tapped spot is shielded for half a second.
    await pause(600);
    await page.evaluate(timeNextRound, `Round ${round + 1}`);
    await page.locator('.play')[device.hasTouch ? 'tap' : 'click']();
    times.push(await page.evaluate(() => window.drawn));
  }
  await page.close();
  return times.sort((a, b) => a - b);
}

const [browser, data] = [await launchChromium(), mkdtempSync(join(tmpdir(), 'affray-'))];
const server = spawn(PROGRAM, ['serve', '--json', '--data', data, '--port', '0'], { stdio: ['ignore', 'pipe', 'inherit'] });
try {
  const [line] = await once(createInterface(server.stdout), 'line');
  console.log('| Crowd | Screen | Median | Slowest |\n|---|---|---|---|');
  for (const [name, crowd] of Object.entries(CROWDS)) {
    for (const [screen, device] of Object.entries({ Phone: PHONE, Laptop: LAPTOP })) {
      const times = await measure(browser, `http://127.0.0.1:${JSON.parse(line).port}`, crowd, device);
      console.log(`| ${name} | ${screen} | ${times[ROUNDS >> 1].toFixed(0)} ms | ${times.at(-1).toFixed(0)} ms |`);
    }
  }
} finally {
  await browser.close();
  server.kill();
  await once(server, 'exit');
  rmSync(data, { recursive: true });
}
