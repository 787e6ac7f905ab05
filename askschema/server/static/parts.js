// What the pages share. Text reaches the document only as text nodes, never as HTML.

export const site = document.body.dataset.site;

/** An element. Attributes that start with "on" are listeners; false and empty children are left out. */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...children.flat().filter(Boolean));
  return node;
}

export function button(label, onclick, attributes = {}) {
  return element("button", { type: "button", onclick, ...attributes }, label);
}

/** GET, or POST where there is a body. A failure's message is fit to show. */
export async function call(path, body, headers = {}) {
  const options = { headers: { "Content-Type": "application/json", ...headers } };
  if (body) Object.assign(options, { method: "POST", body: JSON.stringify({ site, ...body }) });
  const response = await fetch(path, options).catch(() => {
    throw new Error("The server can’t be reached. Check your connection, and try again.");
  });
  if (response.status === 204) return null;
  const reply = await response.json().catch(() => null);
  if (!response.ok || !reply) throw new Error(reply?.error ?? `The server failed (${response.status}). Try again.`);
  return reply;
}
