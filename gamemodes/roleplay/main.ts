// A role-play starter with accounts, for one server or many. README.md explains its design.
import "./bank";
import "./garage";
import "./login";
import { loginOf } from "./account";
import { tell } from "./chat";

SetGameModeText("Knight Roleplay");
UsePlayerPedAnims();
DisableInteriorEnterExits(); // a saved place has no interior

// Nothing is allowed before the login. A command that is claimed here reaches no `Command`.
OnPlayerRequestSpawn((playerid) => loginOf(playerid) !== null);
OnPlayerCommandText((playerid) => loginOf(playerid) === null);

OnPlayerText((playerid, text) => {
  if (!loginOf(playerid)) return false;
  Cluster.publish("chat", `${GetPlayerName(playerid)}: ${text}`).catch(() => {
    tell(playerid, "The other servers cannot hear you just now.");
  });
  return true;
});

Cluster.subscribe<string>("chat", (line, from) => {
  if (!from.self) SendClientMessageToAll(-1, `[${from.server}] ${line}`);
});
