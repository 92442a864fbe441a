// What the runner's Go side offers to streams.js. See streams.go.

interface NativeMod {
  ListStreams(): import("knight:test").ModStream[];
  WatchStreams(...types: string[]): void;
  StartStream(id: number, type: string, state: Uint8Array): void;
  WriteStream(name: string, state: Uint8Array): void;
  PauseStream(name: string): void;
  ResumeStream(name: string): void;
  StopStream(name: string): void;
  TransferStream(name: string, player: number): void;
}

interface StreamEvent extends ModEvent {
  stream: import("knight:test").ModStream;
  action: string;
  name: string;
}
