// Saving and clearing a damaged store. It goes straight to the files, which their own library may refuse to open.

import { NAME } from './folder.js';

/** The library keeps its files in this folder, each after a header of this many bytes. An empty file is a free one. */
const [POOL, HEADER] = ['.opaque', 4096];

/**
 * @template T
 * @param {(files: any[]) => Promise<T>} work
 * @returns {Promise<T>}
 */
async function withFiles(work) {
  return navigator.locks.request(NAME, async () => {
    /** @type {any} */
    let folder = await navigator.storage.getDirectory();
    for (const name of [NAME, POOL]) folder = await folder.getDirectoryHandle(name);
    const files = [];
    for await (const file of folder.values()) files.push(file);
    return work(files);
  });
}

/** @returns {Promise<ArrayBuffer>} The store as it stands. The other file is its journal. */
export function salvage() {
  return withFiles(async (files) => {
    const contents = await Promise.all(files.map((file) => file.getFile()));
    return contents.sort((a, b) => b.size - a.size)[0].slice(HEADER).arrayBuffer();
  });
}

export function erase() {
  return withFiles(async (files) => {
    for (const file of files) {
      const open = await file.createSyncAccessHandle();
      try {
        open.truncate(0);
        open.flush();
      } finally {
        open.close();
      }
    }
  });
}
