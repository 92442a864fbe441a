export const upTo = (n) => Math.floor(Math.random() * (n + 1));
export const pick = (list) => list[upTo(list.length - 1)];
export const chance = (p) => Math.random() < p;
export const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
export const nameOf = GetPlayerName;
export const note = (...words) => console.debug(`note ${words.join(" ")}`);
export const game = system.state("game", () => ({ calm: false, pushed: 0, dialogs: 0, things: [], driven: new Set() }));
