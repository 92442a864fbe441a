const YELLOW = 0xffe08aff;

export function tell(playerid: PlayerId, text: string) {
  SendClientMessage(playerid, YELLOW, text);
}
