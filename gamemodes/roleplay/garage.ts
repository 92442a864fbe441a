import { type Login, loginOf, placeOf, withAccount } from "./account";
import { charge } from "./bank";
import { tell } from "./chat";

const CARS = [
  { name: "Faggio", model: 462, price: 800 },
  { name: "Perennial", model: 404, price: 3000 },
  { name: "Sultan", model: 560, price: 25_000 },
];

// A player has one car out at a time. Its key finds it again, also after a reload.
function carOf(playerid: PlayerId, create: () => VehicleId = () => INVALID_VEHICLE_ID) {
  return system.keyed(`car:${playerid}`, create);
}

function putAway(playerid: PlayerId) {
  DestroyVehicle(carOf(playerid));
}

OnPlayerDisconnect(putAway);

/** Buys the car unless the player owns it, and resolves to whether they own it afterwards. */
function acquire(login: Login, { model, price }: (typeof CARS)[number]) {
  return DB.transaction(async (tx) => {
    if (await tx.one`select 1 from cars where owner = ${login.name} and model = ${model}`) {
      return true;
    }
    if (!(await charge(tx, login, price))) return false;
    await tx.exec`insert into cars (owner, model) values (${login.name}, ${model})`;
    return true;
  });
}

const onFoot = (playerid: PlayerId) => GetPlayerState(playerid) === PLAYER_STATE_ONFOOT;

Command(
  "car",
  {},
  withAccount(async (playerid, login) => {
    const owned = await DB.query`select model from cars where owner = ${login.name}`;
    if (loginOf(playerid) !== login) return;
    const answer = await ShowDialog(playerid, {
      style: "tablist",
      title: "Cars",
      body: CARS.map(({ name, model, price }) => [
        name,
        owned.some((row) => row.model === model) ? "yours" : `$${price}`,
      ]),
      buttons: ["Take", "Cancel"],
    });
    if (!answer?.ok) return;

    const car = CARS[answer.index];
    const owns = await acquire(login, car);
    if (loginOf(playerid) !== login) return;
    if (!owns) tell(playerid, `You need $${car.price}.`);
    else if (onFoot(playerid)) deliver(playerid, car.model);
  }),
  { description: "Buy a car, or fetch one of yours", allow: onFoot, cooldown_ms: 2000 },
);

function deliver(playerid: PlayerId, model: VehicleModel) {
  putAway(playerid);
  const { x, y, z, angle } = placeOf(playerid);
  const car = carOf(playerid, () => CreateVehicle(model, x, y, z + 0.5, angle, -1, -1, -1));
  PutPlayerInVehicle(playerid, car, 0);
}
