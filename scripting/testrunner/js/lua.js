import { integer, line } from "knight:test/check";
import { matches, sleep, wait } from "knight:test/wait";

/** @import * as api from "knight:test" */

/** @implements {api.LuaGame} */
class LuaGame {
  /** @type {string[]} */ #chat = [];
  /** @type {string[]} */ #unread = [];
  #native;

  /**
   * @param {NativeLuaGame} native
   * @param {api.Bot} bot
   */
  constructor(native, bot) {
    this.#native = native;
    this.bot = bot;
  }

  get chat() {
    this.#fetchChat();
    return this.#chat;
  }

  get log() {
    return [...this.#native.Printed()];
  }

  #fetchChat() {
    for (const text of this.#native.TakeChat()) {
      this.#chat.push(text);
      this.#unread.push(text);
    }
  }

  /** Lets the script send, the server answer, and the script read the answer. */
  settle() {
    return sleep(3 * this.#native.FrameTime() + __bridge.RoundTrip());
  }

  /** @type {api.LuaGame["nextChat"]} */
  async nextChat(pattern = "", options = {}) {
    const take = () => {
      this.#fetchChat();
      const i = this.#unread.findIndex((text) => matches(text, pattern));
      return i >= 0 && this.#unread.splice(i, 1);
    };
    /** @param {number} ms */
    const explain = (ms) =>
      [
        `${this.bot.name} waited for the mod to show ${pattern ? __bridge.Show(pattern) : "a line"}, in vain for ${ms} ms`,
        ...this.#chat.slice(-3).map((text) => `the mod showed ${__bridge.Show(text)}`),
      ].join("\n");
    return (await wait(take, explain, { ...options, polled: true }))[0];
  }

  /** @type {api.LuaGame["type"]} */
  type(text) {
    this.#native.Type(line(text));
    return this.settle();
  }

  /** @type {api.LuaGame["eval"]} */
  eval(code) {
    return JSON.parse(this.#native.Eval(line(code)));
  }

  reload() {
    this.#native.Reload();
    return this.settle();
  }
}

/**
 * @param {api.TestContext["join"]} join
 * @param {string} script
 * @param {api.LuaOptions} [options]
 */
export async function joinWithMod(join, script, { setup = "", plainRPCs = [], ...options } = {}) {
  const ids = RPCPack(
    "bytes",
    plainRPCs.map((id) => integer("an id of plainRPCs", id)),
  );
  const native = __bridge.PrepareLua(line(script), line(setup), ids);
  let joining;
  try {
    joining = join(options);
  } finally {
    __bridge.ForgetLua(); // if the options were refused, no later bot must get the script
  }
  const game = new LuaGame(native, await joining);
  await game.settle();
  return game;
}
