// Several handlers share RPC 230. The first whose filter fits owns a packet,
// and answers on RPC 231 with its name. Try:
//
//   knight-client -customrpc 230 -payload 41410005

SetGameModeText("Knight: handler chain");
AddPlayerClass(0, 1958.33, 1343.12, 15.36, 269.15);

/** @param {string} name */
const answer = (name) => (/** @type {RPC} */ rpc) => {
  Log(`${name} took ${RPCHex(rpc.payload)} from ${GetPlayerName(rpc.playerid)}`);
  SendCustomRPC(rpc.playerid, 231, RPCPack("z", name));
};

// Highest priority first, so "AA" alone never reaches the prefix handler.
HandleRPC(230, answer("exact"), { priority: 20, filter: { match: "exact", bytes: "AA" } });
HandleRPC(230, answer("prefix"), { priority: 10, filter: { bytes: "AA" }, max_size: 16 });
HandleRPC(230, answer("contains"), { filter: { match: "contains", bytes: "{0x05}", offset: 1 } });

// The plain handler gets the rest. CheckRPC asks a filter's question without claiming anything.
HandleCustomRPC(230, (rpc) => {
  const tagged = CheckRPC(rpc.id, rpc.payload, { bytes: [0xff], min_size: 2 });
  answer(tagged ? "tagged" : "plain")(rpc);
});

OnRPCDropped((playerid, id, reason, count) => {
  SendClientMessage(playerid, 0xff6347ff, `RPC ${id}: ${count} dropped (${reason})`);
});
