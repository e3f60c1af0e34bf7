// What `site/src` exports. The build writes `affray.js`. A method of `Keeper` or `Sums` refuses by throwing an `Answer`.

export type Answer = { status: number; type: string; name: string | undefined; bytes: ArrayBuffer; isDamaged?: boolean };
/** For `Sums`. Its text may hold a game's secrets. */
export type Work = { queue: string; work: string };

export default function load(from: { module_or_path: Response }): Promise<unknown>;

export class Folder {
  static take(name: string): Promise<Folder>;
  release(): void;
}

export class Keeper {
  static open(folder: Folder): Keeper;
  static in_memory(): Keeper;
  free(): void;
  forbid_changes(): void;
  suspend(): void;
  resume(folder: Folder): void;
  handle(method: string, address: string, body: Uint8Array): Answer | Work | Stream;
  news(stream: Stream): string | undefined;
  page_of(token: string): string;
  computers(): BigInt64Array;
  computer_turn(game: bigint): Work | undefined;
  play_computer(chosen: string): void;
}

export class Stream {
  free(): void;
}

export class Survey {
  free(): void;
  name(): string;
  prepare(kept: Uint8Array | undefined): Uint8Array<ArrayBuffer> | undefined;
}

export class Sums {
  constructor(effort?: number);
  survey_for(job: string): Survey | undefined;
  survey_for_turn(turn: string): Survey | undefined;
  run(job: string): Answer;
  decide(turn: string): string;
}
