// An amount is health, armour or ammunition. A client may lower it, but not raise it.
// All times here are on the player's own clock.

import { MAX_LAG } from "./settings";

export interface Amount {
  /** The server's value. */
  kept: number;
  /** Above this value the game does not count down, or a report cannot show it. */
  endless: number;
  /** Until then, a lower report may be older than the last change. */
  settledAt: number;
  /** Earlier values that a late report may still have. The highest is first. */
  earlier: { value: number; until: number }[];
}

const MAX_EARLIER = 32;

export function newAmount(kept: number, endless: number): Amount {
  return { kept, endless, settledAt: 0, earlier: [] };
}

function replace(amount: Amount, value: number, clock: number): void {
  const { earlier, kept } = amount;
  const until = clock + MAX_LAG;
  while (earlier.length > 0 && earlier[0].until < clock) earlier.shift();
  while (earlier.length > 0 && earlier[earlier.length - 1].value <= kept) earlier.pop();
  if (earlier.length < MAX_EARLIER) earlier.push({ value: kept, until });
  else earlier[MAX_EARLIER - 1].until = until;
  amount.kept = value;
}

/** Stores a value that a script or the game has given. */
export function set(amount: Amount, value: number, clock: number): void {
  replace(amount, value, clock);
  amount.settledAt = clock + MAX_LAG;
}

/** Returns whether the client must have the last change by now, and counts down from it. */
export function isSettled(amount: Amount, clock: number): boolean {
  return clock >= amount.settledAt && amount.kept < amount.endless;
}

/** Stores a loss. */
export function lower(amount: Amount, value: number, clock: number): void {
  if (value < amount.kept && isSettled(amount, clock)) replace(amount, value, clock);
}

/** Returns the most that an honest report can have. */
export function highest(amount: Amount, clock: number): number {
  const earlier = amount.earlier.find(({ until }) => until >= clock);
  return Math.max(amount.kept, earlier?.value ?? 0);
}
