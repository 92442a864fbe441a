// See replay.go.

interface NativeRecording {
  Name: string;
  DL: boolean;
  Version: string;
  JoinData: ArrayLike<number>;
  ClientMod: boolean;
  MidSession: boolean;
  Prompts: ArrayLike<string>;
  Start(): { Spawned: boolean; Placed: boolean };
  Place(bot: NativeBot): void;
  Run(
    bot: NativeBot,
    ids: Record<string, Record<string, number>>,
    passwords: (string | undefined)[],
    done: (failure: string) => void,
  ): void;
}
