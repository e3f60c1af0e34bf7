// What `site/unpack` exports. The build writes `unpack.js`.

export default function load(): Promise<unknown>;
export function unpack(packed: Uint8Array): Uint8Array<ArrayBuffer>;
