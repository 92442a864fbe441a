import { ask, whyFailed } from "./api.js";
import { byId, input, setText } from "./dom.js";
import { onSubmit } from "./form.js";
import { showAnswer } from "./log.js";

const dialog = byId("removal", HTMLDialogElement);
const form = byId("removal-form", HTMLFormElement);
const result = byId("removal-result");

/** @type {{ action: "kick" | "ban", session: number } | undefined} */
let pending;

const noteClick = onSubmit(form, async () => {
  const asked = pending;
  if (!asked) return;
  const seconds = Number(byId("removal-term", HTMLSelectElement).value);
  const body = { session: asked.session, reason: input("removal-reason").value.trim(), seconds };
  /** @type {Outcome} */
  const outcome = await ask(`page/${asked.action}`, { body }).catch((error) => ({
    ok: false,
    lines: [whyFailed(error)],
  }));
  showAnswer(outcome);
  if (pending !== asked) return; // the dialog has gone on to another player
  if (outcome.ok) dialog.close();
  else setText(result, outcome.lines.join(" "));
});

/**
 * Asks before it acts. It goes by the session, since a newcomer may get the id meanwhile.
 * @param {"kick" | "ban"} action
 * @param {Player} player
 */
export function confirmRemoval(action, { id, session, name, address }) {
  const verb = action === "ban" ? "Ban" : "Kick";
  pending = { action, session };
  form.reset();
  setText(byId("removal-title"), `${verb} ${name} (${id})?`);
  const effect = action === "ban" ? `This bans the address ${address}.` : "They can join again.";
  setText(byId("removal-effect"), effect);
  setText(byId("removal-confirm"), verb);
  setText(result, "");
  byId("removal-term-label").hidden = action !== "ban";
  noteClick();
  dialog.showModal();
}

byId("removal-cancel").addEventListener("click", () => dialog.close());
