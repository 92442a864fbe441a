/**
 * Shows a list with a row for each item, and resolves to the one that the player picks. There is
 * none if they cancel, or have left or died in the meantime.
 */
export async function choose<T>(
  playerid: PlayerId,
  title: string,
  items: readonly T[],
  row: (item: T) => string[],
): Promise<T | undefined> {
  const answer = await ShowDialog(playerid, {
    style: "tablist",
    title,
    body: items.map(row),
    buttons: ["Select", "Cancel"],
  });
  return answer?.ok && IsPlayerSpawned(playerid) ? items[answer.index] : undefined;
}
