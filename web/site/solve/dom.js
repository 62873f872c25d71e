// Making elements. Users' text reaches the page only as text nodes and as the values of properties.

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function made(tag, properties, ...children) {
  const parent = Object.assign(document.createElement(tag), properties);
  for (const child of children) parent.append(child);
  return parent;
}

/** Leaves equal text alone, since a screen reader would say it again. @type {(holder: Element, text: string) => void} */
export function say(holder, text) {
  if (holder.textContent !== text) holder.textContent = text;
}

/** Leaves an equal value alone, and so the cursor too. @type {(control: {value: string}, value: string) => void} */
export function fill(control, value) {
  if (control.value !== value) control.value = value;
}

/** @param {number} length */
export const range = (length) => Array.from({ length }, (_, index) => index);

/** A picture is shown as an image, in which no script can run. @param {string} svg */
export const pictureAddress = (svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`;
