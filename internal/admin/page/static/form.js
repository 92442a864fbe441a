/** The longest that a double click takes, in milliseconds. */
const doubleClick = 500;

/**
 * Runs act once for each time that a person means to submit a form: not while it is
 * still running, and not for the second half of a double click.
 * @param {HTMLElement} form
 * @param {() => Promise<void>} act
 * @returns {() => void} to call on a click that may put the form under the pointer
 */
export function onSubmit(form, act) {
  let clickedAt = Number.NEGATIVE_INFINITY;
  form.addEventListener("input", () => {
    clickedAt = Number.NEGATIVE_INFINITY;
  });
  form.addEventListener("keydown", (event) => {
    const held = event.repeat && event.key === "Enter";
    if (held && !(event.target instanceof HTMLTextAreaElement)) event.preventDefault();
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy === "true" || event.timeStamp - clickedAt < doubleClick) return;
    clickedAt = event.timeStamp;
    form.ariaBusy = "true";
    try {
      await act();
    } finally {
      form.ariaBusy = "false";
    }
  });
  return () => {
    clickedAt = performance.now();
  };
}
