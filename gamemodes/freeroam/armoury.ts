import { tell } from "./chat";
import { choose } from "./choose";

const gun = (weapon: Weapon, ammo: number) => (playerid: PlayerId) =>
  GivePlayerWeapon(playerid, weapon, ammo);

const GOODS = [
  { name: "Desert Eagle", price: 300, give: gun(WEAPON_DEAGLE, 70) },
  { name: "Shotgun", price: 400, give: gun(WEAPON_SHOTGUN, 40) },
  { name: "M4", price: 800, give: gun(WEAPON_M4, 300) },
  { name: "Sniper rifle", price: 1500, give: gun(WEAPON_SNIPER, 20) },
  { name: "Armour", price: 200, give: (playerid: PlayerId) => SetPlayerArmour(playerid, 100) },
];

async function shop(playerid: PlayerId) {
  const item = await choose(playerid, "Weapons", GOODS, ({ name, price }) => [name, `$${price}`]);
  if (!item) return;
  // Checked after the dialog, since the money may have changed while it was open.
  if ((GetPlayerMoney(playerid) ?? 0) < item.price) {
    return tell(playerid, `You need $${item.price} for that.`);
  }
  GivePlayerMoney(playerid, -item.price);
  item.give(playerid);
}

Command("weapons", {}, shop, { description: "Buy weapons and armour", allow: IsPlayerSpawned });
