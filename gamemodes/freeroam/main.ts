// Drive, shoot and travel round San Andreas. Each module declares its own commands.
import "./armoury";
import "./garage";
import { tell } from "./chat";
import { PLACES } from "./travel";

const SKINS = [0, 7, 12, 29, 46, 56, 93, 170];
const POCKET_MONEY = 1000;
const BOUNTY = 500;

SetGameModeText("Knight Freeroam");
UsePlayerPedAnims();

const home = PLACES.strip;
for (const skin of SKINS) AddPlayerClass(skin, home.x, home.y, home.z, home.angle);

// Scores are kept by name. With no login, whoever takes a name gets its score.
Store.playerRecord("freeroam", () => ({ score: 0 }), {
  onLoad: (playerid, record) => SetPlayerScore(playerid, record.score),
  onSave: (playerid, record) => {
    record.score = GetPlayerScore(playerid) ?? 0;
  },
});

OnPlayerRequestClass((playerid) => {
  SetPlayerPos(playerid, home.x, home.y, home.z);
  SetPlayerFacingAngle(playerid, home.angle);
  SetPlayerCameraPos(playerid, home.x + 4, home.y, home.z + 0.6);
  SetPlayerCameraLookAt(playerid, home.x, home.y, home.z);
});

OnPlayerConnect((playerid) => {
  tell(playerid, "Welcome! Try /car, /tp and /weapons, or /help for more.");
});

OnPlayerSpawn((playerid) => {
  if ((GetPlayerMoney(playerid) ?? 0) >= POCKET_MONEY) return;
  // Reset first, since a client can report a debt too large for one GivePlayerMoney.
  ResetPlayerMoney(playerid);
  GivePlayerMoney(playerid, POCKET_MONEY);
});

OnPlayerDeath((playerid, killerid, reason) => {
  SendDeathMessage(killerid, playerid, reason);
  if (killerid === INVALID_PLAYER_ID) return;
  GivePlayerMoney(killerid, BOUNTY);
  SetPlayerScore(killerid, (GetPlayerScore(killerid) ?? 0) + 1);
});

Command(
  "skin",
  {},
  (playerid) => {
    ForceClassSelection(playerid);
    SetPlayerHealth(playerid, 0);
  },
  { description: "Choose another character", allow: IsPlayerSpawned },
);
