// Save this file while knightd runs: it is reloaded, and nobody is disconnected.

// After you change a message, write the mod's side again:
//   knightd gen -lang lua -out mod/lib/wallet
const Buy = DefineRPC(200, "Buy", { item: ["burger", "pizza"] });
const Wallet = DefineRPC(201, "Wallet", { money: "i32", bought: "s8?" });

const PRICES = { burger: 30, pizza: 80 };

SetGameModeText("My gamemode");
AddPlayerClass(0, 1958.33, 1343.12, 15.36, 269.15);

OnPlayerConnect((playerid) => {
  GivePlayerMoney(playerid, 100);
});

OnClientModReady((playerid, mod) => {
  if (mod.name === "wallet") Wallet.send(playerid, { money: GetPlayerMoney(playerid) ?? 0 });
});

Buy.handle((playerid, { item }) => {
  const money = (GetPlayerMoney(playerid) ?? 0) - PRICES[item];
  if (money < 0) {
    SendClientMessage(playerid, -1, `You cannot afford a ${item}.`);
    return;
  }
  GivePlayerMoney(playerid, -PRICES[item]);
  Wallet.send(playerid, { money, bought: item });
});
