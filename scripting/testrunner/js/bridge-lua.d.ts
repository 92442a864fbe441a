// What the runner's Go side offers for a Lua mod. See lua.go.

interface NativeLuaGame {
  Type(line: string): void;
  /** Returns JSON. */
  Eval(code: string): string;
  Reload(): void;
  /** The lines that have come since its last call. */
  TakeChat(): string[];
  Printed(): string[];
  FrameTime(): number;
}
