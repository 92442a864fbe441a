/** What `system.start` and `system.stop` hand to their function. */
interface LifeInfo {
  /** Whether one version is replacing another, rather than the server starting or stopping. */
  reload: boolean;
}

/** The id of a new dynamic item. Only one that is for a single player, who may be gone, can be `null`. */
type DynamicId<P> = P extends -1 ? number : number | null;

/** The types of `RPCPack` and `RPCUnpack`, and what each is read as. */
interface PackValues {
  u8: number;
  i8: number;
  u16: number;
  i16: number;
  u32: number;
  i32: number;
  u64: bigint;
  i64: bigint;
  f32: number;
  f64: number;
  /** One byte. */
  bool: boolean;
  /** One bit. */
  bit: boolean;
  /** A two-byte count, then UTF-8. */
  s: string;
  /** A one-byte count, then UTF-8. */
  s8: string;
  /** A four-byte count, then UTF-8. */
  s32: string;
  /** UTF-8, then a zero byte. */
  z: string;
  /** Raw bytes. */
  bytes: Uint8Array;
}

/** The name of a type of `RPCPack`. */
type PackType = keyof PackValues;

/** What `RPCPack` takes for a type. */
type PackInput<T extends PackType> = PackValues[T] extends boolean
  ? Flag
  : PackValues[T] extends string
    ? TextValue
    : T extends "bytes"
      ? Bytes
      : number | bigint;

/** Any argument of `RPCPack`. Naming the types keeps `"u8"` from widening to `string`. */
type PackArgument = PackType | TextValue | Flag | Bytes;

/** The pair that `RPCPack` wants, given its first half. */
type PackPair<T> = [T] extends [PackType] ? [type: T, value: PackInput<T>] : [PackType, unknown];

/** The arguments that `RPCPack` wants, given those that it got. A spread array goes unchecked. */
type PackArguments<A extends readonly unknown[]> = A extends readonly [
  infer T,
  unknown,
  ...infer Rest,
]
  ? [...PackPair<T>, ...PackArguments<Rest>]
  : A extends readonly [infer T]
    ? PackPair<T>
    : A;

/** The type of one argument of a `Command`, without its `?`. */
type CommandType =
  "player" | "word" | "text" | `${"int" | "float"}${"" | `(${string}..${string})`}`;

/** The arguments of a `Command`, in the order in which a player types them. */
type CommandSpec = {
  readonly [name: string]: CommandType | `${CommandType}?` | readonly string[];
};

/** What a command's handler gets for an argument of a type. */
type CommandValue<T> = T extends readonly (infer Choice)[]
  ? Choice
  : T extends `player${string}`
    ? PlayerId
    : T extends `${"int" | "float"}${string}`
      ? number
      : string;

/** The name of an argument that may be left out, or else `never`. */
type CommandOptional<Key, T> = Key extends `${infer Name}?`
  ? Name
  : T extends `${string}?`
    ? Key
    : never;

/** What a command's handler gets for a spec. */
type CommandArgs<S extends CommandSpec> = {
  -readonly [K in keyof S as [CommandOptional<K, S[K]>] extends [never] ? K : never]: CommandValue<
    S[K]
  >;
} & { -readonly [K in keyof S as CommandOptional<K, S[K]>]?: CommandValue<S[K]> };

/**
 * Why a call or a blob failed. A handler throws one to tell the mod; the mod
 * learns nothing of any other throw.
 */
declare class ModError extends Error {
  constructor(code: ModName, message?: string);
  /** A name for programs, such as `"timeout"`. */
  readonly code: string;
}

/** What the handler of a call may return. Nothing is an empty result. */
// biome-ignore lint/suspicious/noConfusingVoidType: a handler may end without a return
type ModResult = Bytes | void;

declare module "*.txt" {
  const text: string;
  export default text;
}

declare module "*.md" {
  const text: string;
  export default text;
}

declare module "*.sql" {
  const text: string;
  export default text;
}
