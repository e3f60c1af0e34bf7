import { readFileSync } from 'node:fs';

const example = (name) => readFileSync(new URL(`../../../examples/${name}.toml`, import.meta.url), 'utf8');

/** The example day with its party in the same file, since a page can open only one. */
export const TEMPLE = example('temple')
  .replace(/^party = .*/m, 'seed = 1')
  .replace('[[stage]]', () => `${example('party')}\n[[stage]]`);
