// Commands for admins, beside any gamemode. An admin is a player who has logged in with
// /rcon login, one who plays from an address in the setting admin_addresses, or one whom the
// gamemode accepts: system.expose("admin.allows", (playerid) => ...).

const GREY = 0xaaaaaaff;
const ORANGE = 0xff9900ff;
const MINUTE = 60_000;

/** When each mute ends, by name, so that it lasts through a reconnect. */
const mutedUntil = system.state("muted", () => new Map<string, number>());

/** The setting is a list, or text with commas. */
const adminAddresses = new Set(String(system.settings.admin_addresses ?? "").split(/[\s,]+/));

function isAdmin(playerid: PlayerId): boolean {
  if (IsPlayerAdmin(playerid) || adminAddresses.has(GetPlayerIp(playerid) ?? "none")) return true;
  return system.isExposed("admin.allows") && system.call("admin.allows", playerid) === true;
}

const nameOf = (playerid: PlayerId): string => GetPlayerName(playerid) ?? "";
const muteKey = (playerid: PlayerId): string => nameOf(playerid).toLowerCase();
const forAdmins = (description: string): CommandOptions => ({ description, allow: isAdmin });

/** Tells everyone, and the log, what an admin has done. */
function report(admin: PlayerId, action: string, reason?: string): void {
  const text = `${nameOf(admin)} ${action}${reason ? `: ${reason}` : "."}`;
  SendClientMessageToAll(ORANGE, text);
  console.log(text);
}

/** Puts a player next to another. A driver takes the vehicle along. */
function moveTo(admin: PlayerId, moved: PlayerId, target: PlayerId): void {
  const pos = GetPlayerPos(target);
  if (!pos || !IsPlayerSpawned(moved) || !IsPlayerSpawned(target)) {
    SendClientMessage(admin, GREY, "Both players must have spawned.");
    return;
  }
  const interior = GetPlayerInterior(target) ?? 0;
  const world = GetPlayerVirtualWorld(target) ?? 0;
  SetPlayerInterior(moved, interior);
  SetPlayerVirtualWorld(moved, world);
  if (GetPlayerState(moved) !== PLAYER_STATE_DRIVER) {
    SetPlayerPos(moved, pos.x + 1, pos.y, pos.z);
    return;
  }
  const vehicle = GetPlayerVehicleID(moved) ?? 0;
  LinkVehicleToInterior(vehicle, interior);
  SetVehicleVirtualWorld(vehicle, world);
  SetVehiclePos(vehicle, pos.x + 4, pos.y, pos.z);
}

Command(
  "kick",
  { player: "player", reason: "text?" },
  (admin, { player, reason }) => {
    report(admin, `kicked ${nameOf(player)}`, reason);
    Kick(player);
  },
  forAdmins("Disconnect a player"),
);

Command(
  "ban",
  { player: "player", hours: "int(0..87600)", reason: "text?" },
  (admin, { player, hours, reason }) => {
    report(admin, `banned ${nameOf(player)} ${hours ? `for ${hours} h` : "for ever"}`, reason);
    BanPlayer(player, { reason, duration_ms: hours ? hours * 60 * MINUTE : undefined });
  },
  forAdmins("Ban a player's address; 0 hours is for ever"),
);

Command(
  "mute",
  { player: "player", minutes: "int(1..10080)", reason: "text?" },
  (admin, { player, minutes, reason }) => {
    for (const [name, until] of mutedUntil) {
      if (until <= Date.now()) mutedUntil.delete(name);
    }
    mutedUntil.set(muteKey(player), Date.now() + minutes * MINUTE);
    report(admin, `muted ${nameOf(player)} for ${minutes} min`, reason);
  },
  forAdmins("Keep a player out of the chat"),
);

Command(
  "unmute",
  { player: "player" },
  (admin, { player }) => {
    if (mutedUntil.delete(muteKey(player))) report(admin, `unmuted ${nameOf(player)}`);
    else SendClientMessage(admin, GREY, `${nameOf(player)} is not muted.`);
  },
  forAdmins("Let a player chat again"),
);

// A script hears the chat before the gamemode, so the gamemode never sees a muted line.
OnPlayerText((playerid) => {
  const left = (mutedUntil.get(muteKey(playerid)) ?? 0) - Date.now();
  if (left <= 0) return true;
  SendClientMessage(playerid, GREY, `You are muted for another ${Math.ceil(left / MINUTE)} min.`);
  return false;
});

Command(
  "freeze",
  { player: "player" },
  (admin, { player }) => {
    TogglePlayerControllable(player, false);
    report(admin, `froze ${nameOf(player)}`);
  },
  forAdmins("Stop a player from moving"),
);

Command(
  "unfreeze",
  { player: "player" },
  (admin, { player }) => {
    TogglePlayerControllable(player, true);
    report(admin, `unfroze ${nameOf(player)}`);
  },
  forAdmins("Let a player move again"),
);

Command(
  "visit",
  { player: "player" },
  (admin, { player }) => moveTo(admin, admin, player),
  forAdmins("Go to a player"),
);

Command(
  "bring",
  { player: "player" },
  (admin, { player }) => moveTo(admin, player, admin),
  forAdmins("Bring a player to you"),
);

Command(
  "announce",
  { text: "text" },
  (admin, { text }) => report(admin, "announces", text),
  forAdmins("Tell everyone something"),
);
