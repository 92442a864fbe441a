// Text only ever enters the page as text nodes.

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function byId(id, type) {
  /** @type {unknown} */
  const found = document.getElementById(id);
  const fits = found instanceof (type ?? HTMLElement);
  if (!fits) throw new Error(`the page lacks #${id}`);
  return /** @type {T} */ (found);
}

/** @param {string} id */
export const input = (id) => byId(id, HTMLInputElement);

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function el(tag, className = "", ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * Leaves a text that has not changed alone, and with it the reader's selection.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Keeps a box scrolled to its end as it grows, unless the reader has scrolled up.
 * @param {HTMLElement} box
 */
export function follower(box) {
  const state = {
    following: true,
    settle() {
      if (state.following) box.scrollTop = box.scrollHeight;
      top = box.scrollTop;
    },
  };
  let top = 0;
  box.addEventListener("scroll", () => {
    const atEnd = box.scrollHeight - box.scrollTop - box.clientHeight < 8;
    if (atEnd || box.scrollTop < top) state.following = atEnd;
    top = box.scrollTop;
  });
  new ResizeObserver(state.settle).observe(box);
  return state;
}
