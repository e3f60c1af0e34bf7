// How long a round among 300 takes to appear on the game master's screen, from the tap to the paint, in Chromium.
//
//   cargo build --release && node benches/round.js
//
// `SLOWER=4` slows the page's processor fourfold, as Chromium does to mimic a modest phone.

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
/** Hardy enough that all 300 are still there in the last round. */
const CROWD = ['150 x fighter 3, name Guard, hp 60, chain, long sword', '150 x monster 2, name Gnoll, hp 60, ac 5, d8'];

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

async function measure(browser, url, field, device) {
  const body = JSON.stringify({ encounter: { field, combatant: CROWD } });
  const { links } = await (await fetch(`${url}/api/fights`, { method: 'POST', body })).json();
  const page = await browser.newPage(device);
  await page.goto(new URL(links.gm, url).href);
  const session = await page.context().newCDPSession(page);
  await session.send('Emulation.setCPUThrottlingRate', { rate: Number(process.env.SLOWER ?? 1) });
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
  console.log('| Field | Screen | Median | Slowest |\n|---|---|---|---|');
  for (const field of ['open', 'brawl']) {
    for (const [screen, device] of Object.entries({ Phone: PHONE, Laptop: LAPTOP })) {
      const times = await measure(browser, `http://127.0.0.1:${JSON.parse(line).port}`, field, device);
      console.log(`| ${field} | ${screen} | ${times[ROUNDS >> 1].toFixed(0)} ms | ${times.at(-1).toFixed(0)} ms |`);
    }
  }
} finally {
  await browser.close();
  server.kill();
  await once(server, 'exit');
  rmSync(data, { recursive: true });
}
