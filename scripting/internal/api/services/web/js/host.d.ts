// The host object that ../host.go passes to each module of this folder.

type UrlPart = Exclude<keyof URL, "searchParams" | "toString" | "toJSON">;
type UrlParts = Record<UrlPart, string>;

interface Received {
  status: number;
  statusText: string;
  url: string;
  redirected: boolean;
  headers: [string, string][];
  body: Uint8Array;
}

interface Exchange {
  answer: Promise<Received | { failure: string; timedOut: boolean }>;
  abort(): void;
}

declare const host: {
  /** Registers the module's globals. */
  provide(globals: Partial<WebGlobals>): void;
  /** Returns another module's global, even if the script has replaced it. */
  need<Name extends keyof WebGlobals>(name: Name): WebGlobals[Name];
  encode(text: string): Uint8Array;
  decode(bytes: Uint8Array): string;
  after(ms: number, fn: () => void): void;
  /** Runs a microtask. If it throws, the error is logged. */
  later(fn: () => void): void;
  parseURL(url: string, base?: string): UrlParts;
  changeURL(href: string, part: Exclude<UrlPart, "href" | "origin">, value: string): UrlParts;
  encodeField(text: string): string;
  decodeField(text: string): string;
  send(request: {
    method: string;
    url: string;
    headers: [string, string][];
    body: Uint8Array;
    redirect: string;
  }): Exchange;
  randomise(bytes: Uint8Array): void;
  /** Returns the hash of the data, or its HMAC if the key is not empty. */
  digest(hash: string, key: Uint8Array, data: Uint8Array): Promise<ArrayBuffer>;
  /** Compares in constant time. */
  equal(a: Uint8Array | ArrayBuffer, b: Uint8Array): boolean;
};

interface WebGlobals {
  DOMException: typeof DOMException;
  AbortController: typeof AbortController;
  AbortSignal: Pick<typeof AbortSignal, "timeout" | "abort" | "any"> &
    (abstract new (
      ...args: never
    ) => AbortSignal);
  URL: typeof URL;
  URLSearchParams: typeof URLSearchParams;
  Headers: typeof Headers;
  Request: typeof Request;
  Response: typeof Response;
  fetch: typeof fetch;
  crypto: typeof crypto;
}
