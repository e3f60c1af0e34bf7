// WebKitGTK's own small browser, on a screen that nobody sees. Playwright can drive only its own build of WebKit.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { webkitDriverPath } from '../browsers.js';

/** Safari has these, and WebKitGTK leaves them off. */
const AS_SAFARI = '--features=+FileSystem,+AccessHandle,+StorageAPI';

function browserPath() {
  const usual = readdirSync('/usr/lib').map((folder) => `/usr/lib/${folder}/webkit2gtk-4.1/MiniBrowser`);
  const found = process.env.WEBKIT ?? usual.find(existsSync);
  assert.ok(found, 'install webkit2gtk-driver, or set WEBKIT to the path of its MiniBrowser');
  return found;
}

/** With a home of its own, until the test ends. */
function run(t, ...command) {
  const home = mkdtempSync(join(tmpdir(), 'affray-'));
  const env = { PATH: process.env.PATH, HOME: home, TMPDIR: home, NO_AT_BRIDGE: '1', WEBKIT_DISABLE_COMPOSITING_MODE: '1' };
  const child = spawn('xvfb-run', ['--auto-servernum', ...command], { env, detached: true, stdio: 'ignore' });
  const exited = once(child, 'exit');
  t.after(async () => {
    process.kill(-child.pid);
    await exited;
    rmSync(home, { recursive: true, maxRetries: 10 });
  });
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Tries until the attempt succeeds. */
async function eventually(attempt) {
  for (let tries = 600; ; tries--) {
    try {
      return await attempt();
    } catch (error) {
      if (tries === 0) throw error;
      await pause(50);
    }
  }
}

/** A window that WebDriver works. Such a window is always private. */
export async function privateWindow(t) {
  const port = await freePort();
  run(t, webkitDriverPath(), `--port=${port}`);
  async function ask(path, body) {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method: body ? 'POST' : 'GET', body: JSON.stringify(body) });
    const { value } = await response.json();
    assert.ok(response.ok, `${value?.error}: ${JSON.stringify(body)}`);
    return value;
  }
  await eventually(() => ask('/status'));
  const options = { binary: browserPath(), args: ['--automation', AS_SAFARI] };
  const { sessionId } = await ask('/session', { capabilities: { alwaysMatch: { 'webkitgtk:browserOptions': options } } });
  const command = (path, body) => ask(`/session/${sessionId}${path}`, body);
  const find = async (value) => Object.values(await command('/element', { using: 'xpath', value }))[0];
  return {
    command,
    goto: (url) => command('/url', { url }),
    press: (name) => eventually(async () => command(`/element/${await find(`//button[starts-with(., "${name}")]`)}/click`, {})),
    sees: (text) => eventually(() => find(`//body[contains(., "${text}")]`)),
  };
}

/**
 * Plays a scene in an ordinary window, which keeps files but which no driver can work. The scene runs in a page of the
 * host's own, with the site in a frame.
 */
export function inOrdinaryWindow(t, host, scene) {
  const script = `(${scene})((${steps})()).then(() => '', String).then((fault) => fetch('ended/' + encodeURIComponent(fault)))`;
  const { read } = host;
  let isOnline = true;
  return new Promise((resolve, reject) => {
    host.read = async (name) => {
      const [, fault] = name.match(/^ended\/(.*)/) ?? [];
      if (fault === 'index.html') resolve();
      else if (fault) reject(new Error(decodeURIComponent(fault)));
      if (name === 'offline') isOnline = false;
      if (name.endsWith('keeper.worker.js')) return isOnline && `(${supplyAccessHandles})();${await read(name)}`;
      if (name !== 'scene.html') return isOnline && read(name);
      return `<!doctype html><meta charset="utf-8"><iframe width="375" height="740"></iframe><script>${script}</script>`;
    };
    run(t, browserPath(), AS_SAFARI, `${host.root}scene.html`);
  });
}

/**
 * In a worker. WebKitGTK refuses the synchronous files that Safari gives, so these stand in: each is read whole from a
 * cache, and written back before the worker next speaks.
 */
function supplyAccessHandles() {
  const post = self.postMessage.bind(self);
  let written = Promise.resolve();
  self.postMessage = (message) => written.then(() => post(message));
  FileSystemFileHandle.prototype.createSyncAccessHandle = async function () {
    await written;
    const buffer = new ArrayBuffer(0, { maxByteLength: 1 << 24 });
    const bytes = new Uint8Array(buffer);
    let isChanged = false;
    const handle = {
      getSize: () => bytes.length,
      truncate: (size) => ((isChanged = true), buffer.resize(size)),
      read(into, { at }) {
        const part = bytes.slice(at, at + into.length);
        into.set(part);
        return part.length;
      },
      write(from, { at }) {
        handle.truncate(Math.max(bytes.length, at + from.length));
        bytes.set(from, at);
        return from.length;
      },
      flush() {},
      close: () => isChanged && (written = written.then(save)),
    };
    const [cache, key] = [await caches.open('files'), `/files/${this.name}`];
    const save = () => cache.put(key, new Response(bytes.slice()));
    handle.write(new Uint8Array(await (await cache.match(key))?.arrayBuffer()), { at: 0 });
    isChanged = false;
    return handle;
  };
}

/** In the scene's page. */
function steps() {
  const frame = document.querySelector('iframe');
  async function find(selector, text) {
    for (let tries = 600; tries > 0; tries--) {
      const found = [...frame.contentDocument.querySelectorAll(selector)].find((it) => it.textContent.includes(text));
      if (found) return found;
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
    throw new Error(`“${text}” is not in: ${frame.contentDocument.body.innerText}`);
  }
  return {
    goto: (file) => new Promise((onload) => Object.assign(frame, { onload, src: file })),
    press: async (name) => (await find('button, a', name)).click(),
    sees: (text, within = 'body') => find(within, text),
    goOffline: () => fetch('offline'),
  };
}
