// What the runner's Go side offers to mod.js. See mod.go.

interface NativeBot {
  SayHello(info: {
    Name: string;
    Version: string;
    Capabilities: readonly string[];
    Definitions: { ID: number; Name: string; Version: number; Digest: number }[];
  }): NativeMod;
}

interface NativeMod {
  ShakeHands(identity: string | null, validFor: number): void;
  Close(): void;
  BeginCall(name: string, payload: Uint8Array, timeout: number): number;
  Answer(id: number, result: Uint8Array): void;
  Fail(id: number, why: { Code: string; Text: string }): void;
  StartBlob(name: string, data: Uint8Array, meta: Uint8Array): number;
  CancelBlob(id: number): void;
  AcceptBlob(id: number): void;
  DeclineBlob(id: number, why: { Code: string; Text: string }): void;
}

/** An event of package client that concerns one mod. */
interface ModEvent extends BotEvent {
  reason: string;
  name: string;
  incoming: boolean;
  size: number;
  transferred: number;
  meta: Uint8Array;
  data: Uint8Array;
  result: Uint8Array;
  failure: { code: string; text: string } | null;
  mismatches: ModMismatch[];
  commands: import("knight:test").ModCommand[];
}

/** What a bot lends to its mods. */
interface ModHost {
  native: NativeBot;
  /** Hands the events of the mod with that name to `listener`, as they come. */
  listen(name: string, listener: (event: ModEvent) => void): void;
  wait<T>(
    what: string,
    condition: () => T,
    options?: import("knight:test").WaitOptions,
  ): Promise<Exclude<T, import("knight:test").Falsy>>;
  /** Removes the oldest unread event that is wanted. */
  take(wanted: (event: ModEvent) => boolean): ModEvent | undefined;
  settle(): Promise<void>;
}
