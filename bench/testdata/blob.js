const data = new Uint8Array(16 << 20);

HandleCustomRPC(200, (rpc) => SendCustomRPC(rpc.playerid, 201, rpc.payload));
HandleBlob("up", (_playerid, offer) => offer.accept());
HandleModCall("down", (playerid) => {
  SendBlob(playerid, "down", data).catch(() => {});
});
