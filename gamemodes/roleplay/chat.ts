const YELLOW = 0xffe08aff;

export function tell(playerid: PlayerId, text: string) {
  SendClientMessage(playerid, YELLOW, text);
}

export function dismiss(playerid: PlayerId, reason: string) {
  tell(playerid, reason);
  Kick(playerid);
}
