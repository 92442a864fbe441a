import { ask, whyFailed } from "./api.js";
import { byId, input, setText } from "./dom.js";
import { whyDropped } from "./fate.js";
import { onSubmit } from "./form.js";
import { spaced, visible } from "./format.js";

const [player, id] = [input("send-player"), input("send-id")];
const kind = byId("send-kind", HTMLSelectElement);
const payload = byId("send-payload", HTMLTextAreaElement);
const result = byId("send-result");

/** @type {NonNullable<State["messages"]>} */
let messages = [];

/**
 * @param {HTMLElement} list
 * @param {{ id: number, name: string }[]} choices
 */
function offer(list, choices) {
  const key = choices.map(({ id, name }) => id + name).join();
  if (list.dataset.key === key) return;
  list.dataset.key = key;
  list.replaceChildren(...choices.map(({ id, name }) => new Option(name, String(id))));
}

function hint() {
  const known = kind.value === "rpc" && messages.find((m) => m.id === id.valueAsNumber);
  const json = known ? `, or JSON for ${known.name} ${known.fields.replaceAll(",", ", ")}` : "";
  setText(byId("send-hint"), `Payload, as hex${json}`);
}

/** @param {State} state */
export function offerChoices(state) {
  messages = state.messages ?? [];
  offer(byId("player-ids"), state.players ?? []);
  offer(byId("message-ids"), messages);
  hint();
}

/** @param {Packet} packet */
export function copyToForm(packet) {
  player.value = String(packet.player?.id ?? "");
  id.value = String(packet.id);
  kind.value = packet.kind;
  payload.value = packet.fields ?? spaced(packet.hex);
  payload.focus();
  payload.dispatchEvent(new Event("input", { bubbles: true }));
}

byId("send").addEventListener("input", () => {
  setText(result, "");
  hint();
});
onSubmit(byId("send"), async () => {
  const text = payload.value.trim();
  const body = {
    player: player.valueAsNumber,
    id: id.valueAsNumber,
    kind: kind.value,
    [text.startsWith("{") ? "fields" : "hex"]: text,
    unreliable: input("send-unreliable").checked,
  };
  result.className = "muted";
  setText(result, "Sending…");
  try {
    /** @type {{ event?: Packet }} */
    const { event } = await ask("api/rpcs", { body });
    result.className = event ? "warn" : "good";
    const dropped = event && `Dropped: ${whyDropped(event)}. ${visible(event.error ?? "")}`;
    setText(result, dropped ?? "Sent.");
  } catch (error) {
    result.className = "bad";
    setText(result, whyFailed(error));
  }
});
