/** Reads a positive number from the [gamemode] table. */
function setting(key: string, fallback: number): number {
  const given: unknown = system.settings[key] ?? fallback;
  const value = typeof given === "boolean" ? Number.NaN : Number(given);
  if (!(value > 0)) {
    throw new Error(`gamemode.${key} must be a number above 0, not ${JSON.stringify(given)}`);
  }
  return value;
}

/** In metres a second. A sprint is about 9. */
export const FOOT_SPEED = setting("anticheat_foot_speed", 15);
/** In metres a second, for all vehicles. */
export const VEHICLE_SPEED = setting("anticheat_vehicle_speed", 110);

/**
 * How long a message may be on its way, in milliseconds. It is longer than the 10 s of silence
 * after which a connection ends.
 */
export const MAX_LAG = setting("anticheat_max_lag_ms", 15_000);

/** Outgoing interceptors run last, to see each message as the client gets it. */
export const LAST = { priority: -1_000_000 };
