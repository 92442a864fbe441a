// Two teams fight for the Strip in Las Venturas. Kills and held zones score.
import { endRound, round, secondsLeft, startRound } from "./round";
import { drawScoreboard, fighter, forgetFighters } from "./scoreboard";
import { teamOf } from "./teams";
import { contestZones, freeZones } from "./zones";

SetGameModeText("Knight Team Deathmatch");
UsePlayerPedAnims();
DisableInteriorEnterExits();

OnPlayerConnect((playerid) => {
  SendClientMessage(playerid, -1, "Hold the zones on your map, and shoot the other team. /scores");
});

OnPlayerDeath((playerid, killerid, reason) => {
  SendDeathMessage(killerid, playerid, reason);
  if (!round.playing) return;
  fighter(playerid).deaths++;
  const team = teamOf(killerid);
  if (!team || team === teamOf(playerid)) return;
  SetPlayerScore(killerid, ++fighter(killerid).kills);
  round.points[team.id]++;
});

// A reload cancels timers. So this timer keeps no data, and all deadlines are in the state.
setInterval(() => {
  if (round.playing) contestZones();
  if (secondsLeft() === 0) advance();
  drawScoreboard();
}, 1000);

function advance() {
  if (round.playing) return endRound();
  freeZones();
  forgetFighters();
  startRound();
}
