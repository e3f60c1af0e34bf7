// One Chromium for a whole file of tests, since starting it costs more than most of them. Its contexts share nothing.

import { after } from 'node:test';
import { launchChromium } from './browsers.js';

let launched;
after(async () => (await launched)?.close());

/** For one test, which calls `close` when it ends. */
export function newContexts() {
  const opened = [];
  return {
    async open(options) {
      const context = await (await (launched ??= launchChromium())).newContext(options);
      opened.push(context);
      return context;
    },
    close: () => Promise.all(opened.map((it) => it.close())),
  };
}
