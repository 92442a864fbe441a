import { round, secondsLeft } from "./round";
import { TEAMS, teamOf } from "./teams";

const fresh = () => ({ kills: 0, deaths: 0 });

/** What a player has done in this round. */
export const fighter = system.playerState("fighter", fresh);

export function forgetFighters() {
  for (const playerid of GetPlayers()) {
    Object.assign(fighter(playerid), fresh());
    SetPlayerScore(playerid, 0);
  }
}

const banner = TextDrawCreate(320, 8, "_");
TextDrawAlignment(banner, TEXT_DRAW_ALIGN_CENTER);
TextDrawFont(banner, TEXT_DRAW_FONT_BANK_GOTHIC);
TextDrawLetterSize(banner, 0.3, 1.4);
TextDrawSetOutline(banner, 1);

export function drawScoreboard() {
  const left = secondsLeft();
  const clock = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  const points = TEAMS.map((team) => `${team.ink}${team.name} ${round.points[team.id]}`);
  TextDrawSetString(banner, points.join(` ~w~${clock} `));
}

system.start(drawScoreboard);
OnPlayerConnect((playerid) => TextDrawShowForPlayer(playerid, banner));
OnPlayerResume((playerid) => TextDrawShowForPlayer(playerid, banner));

Command(
  "scores",
  {},
  (playerid) => {
    const rows = GetPlayers()
      .sort((a, b) => fighter(b).kills - fighter(a).kills)
      .map((id) => [
        GetPlayerName(id) ?? "",
        teamOf(id)?.name ?? "-",
        fighter(id).kills,
        fighter(id).deaths,
      ]);
    ShowDialog(playerid, {
      style: "tablist_headers",
      title: `Round ${round.number}`,
      body: [["Player", "Team", "Kills", "Deaths"], ...rows],
    });
  },
  { description: "See who has the most kills" },
);
