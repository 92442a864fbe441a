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
  ShakeHands(identity: string | null): void;
  Close(): void;
}

/** An event of package client that concerns one mod. */
interface ModEvent extends BotEvent {
  reason: string;
  mismatches: import("knight:test").Mismatch[];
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
