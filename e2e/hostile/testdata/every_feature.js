// Has what the bundled gamemodes lack, and passes on to everyone whatever a client tells it,
// as a careless author would.
const [X, Y, Z] = [2040, 1340, 10];

AddPlayerClass(0, X, Y, Z, 0);
// A lorry, two trailers, two cars to tune, a bus, a bike, a jet and a train.
[403, 435, 435, 562, 576, 431, 522, 520, 537].forEach((model, i) => {
  AddStaticVehicleEx(model, X + i, Y, Z, 0, 1, 1, 5);
});
const object = CreateObject(1337, X, Y, Z, 0, 0, 0);
const label = Create3DTextLabel("label", -1, X, Y, Z, 50, 0);
SetActorInvulnerable(CreateActor(7, X, Y, Z, 0), false);
CreatePickup(1240, 1, X, Y, Z);
const menu = CreateMenu("menu", 1, 10, 10, 100);
AddMenuItem(menu, 0, "row");
const button = TextDrawCreate(10, 10, "button");
TextDrawSetSelectable(button, true);

// A function may refuse what a client said. That keeps it from the others just as well.
const attempt = (fn) => {
  try {
    fn();
  } catch (error) {
    if (!(error instanceof RangeError || error instanceof TypeError)) throw error;
  }
};

function repeat(id, text) {
  attempt(() => SendClientMessageToAll(-1, text));
  attempt(() => GameTextForAll(text, 1000, 3));
  attempt(() => SetPlayerChatBubble(id, text, -1, 50, 1000));
  attempt(() => Update3DTextLabelText(label, -1, text));
  attempt(() => TextDrawSetString(button, text));
  attempt(() => SetVehicleNumberPlate(4, text));
  attempt(() => SetPlayerName(id, text));
  for (const other of GetPlayers().filter((other) => other !== id)) {
    attempt(() => ShowPlayerDialog(other, 2, DIALOG_STYLE_LIST, text, text + text, text, text));
  }
}

OnPlayerSpawn((id) => {
  CreatePlayerObject(id, 1337, X, Y, Z, 0, 0, 0);
  SetPlayerAttachedObject(id, 0, 1337, 1);
  TextDrawShowForPlayer(id, button);
  EnablePlayerCameraTarget(id, true);
});
OnPlayerText(repeat);
OnDialogResponse((id, _dialog, _button, _item, text) => repeat(id, text));
OnPlayerDeath((id, killer, reason) => SendDeathMessage(killer, id, reason));
OnPlayerClickMap((id, x, y, z) => attempt(() => SetVehiclePos(GetPlayerVehicleID(id) || 7, x, y, z)));
OnPlayerGiveDamage((_id, victim, _amount, weapon) => attempt(() => GivePlayerWeapon(victim, weapon, 1)));
OnPlayerEditObject((_id, own, edited, _response, x, y, z) => own || attempt(() => SetObjectPos(edited, x, y, z)));
OnPlayerEditAttachedObject((id, _response, ...edit) => attempt(() => SetPlayerAttachedObject(id, ...edit)));

for (const [name, run] of Object.entries({
  ask: (id) => ShowPlayerDialog(id, 1, DIALOG_STYLE_INPUT, "title", "body", "OK", ""),
  edit: (id) => EditObject(id, object),
  select: (id) => SelectObject(id),
  wear: (id) => EditAttachedObject(id, 0),
  menu: (id) => ShowMenuForPlayer(menu, id),
  click: (id) => SelectTextDraw(id, -1),
  check: (id) => SendClientCheck(id, 5, 0x400000, 0, 4),
  watch: (id) => TogglePlayerSpectating(id, GetPlayerState(id) !== PLAYER_STATE_SPECTATING),
})) {
  Command(name, {}, run);
}

HandleCustomRPC(200, (rpc) => repeat(rpc.playerid, rpc.reader.read_string()));
HandleModCall("buy", (_id, payload) => payload);
HandleBlob("buy", (_id, offer) => offer.accept().catch(() => {}));
DefineModStream("buy", { transferable: true });
OnClientModReady((id) => {
  CallMod(id, "buy").catch(() => {});
  SendBlob(id, "buy", new Uint8Array(3000)).catch(() => {});
});
