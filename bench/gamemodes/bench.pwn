// bench.js for a server that runs Pawn. It lacks the custom RPCs, which Pawn cannot send or handle.
#include <open.mp>

new car[MAX_PLAYERS];
new lines[MAX_PLAYERS];

main() {}

public OnGameModeInit()
{
	AddPlayerClass(0, 1958.33, 1343.12, 15.36, 269.15);
	LimitGlobalChatRadius(200.0);
	return 1;
}

GiveCar(playerid)
{
	new Float:x, Float:y, Float:z;
	if (!GetPlayerPos(playerid, x, y, z) || car[playerid]) return;
	car[playerid] = CreateVehicle(411, x, y, z, 0.0, 1, 1, -1);
	PutPlayerInVehicle(playerid, car[playerid], 0);
}

public OnPlayerCommandText(playerid, cmdtext[])
{
	if (!strcmp(cmdtext, "/ping ", false, 6))
	{
		new reply[32];
		format(reply, sizeof reply, "pong %s", cmdtext[6]);
		SendClientMessage(playerid, 0xFFFFFFFF, reply);
	}
	else if (!strcmp(cmdtext, "/car ", false, 5))
	{
		GiveCar(playerid);
	}
	else
	{
		return 0;
	}
	return 1;
}

public OnPlayerText(playerid, text[])
{
	lines[playerid]++;
	return strfind(text, "www.") == -1;
}

public OnPlayerDisconnect(playerid, reason)
{
	if (car[playerid]) DestroyVehicle(car[playerid]);
	car[playerid] = 0;
	lines[playerid] = 0;
	return 1;
}
