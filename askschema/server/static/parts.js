// What the pages share. Text reaches the document only as text nodes, never as HTML.

export const site = document.body.dataset.site;
const PATIENCE = 20000; // milliseconds; the server gives up sooner

/** An element. Attributes that start with "on" are listeners; false, null and empty ones are left out. */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  return fill(node, children);
}

/** Replace a node's children. They may be in lists, and those that are false or empty are left out. */
export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return node;
}

export function button(label, onclick, attributes = {}) {
  return element("button", { type: "button", onclick, ...attributes }, label);
}

/** Text that only a screen reader gets. */
export function unseen(text) {
  return element("span", { class: "unseen" }, text);
}

export function figure(number) {
  return number.toLocaleString("en");
}

/** POST a body as JSON, or GET if it is null. A failure's message is fit to show. */
export async function call(path, body, headers = {}) {
  const response = await fetch(path, {
    method: body ? "POST" : "GET",
    headers: { "Content-Type": "application/json", ...headers },
    body: body && JSON.stringify({ site, ...body }),
    signal: AbortSignal.timeout(PATIENCE),
  }).catch(() => {
    throw new Error("The server can’t be reached. Check your connection.");
  });
  if (response.status === 204) return null;
  const reply = await response.json().catch(() => null);
  if (!response.ok || !reply) throw new Error(reply?.error ?? `The server failed (${response.status}).`);
  return reply;
}

/** A value that lasts as long as the tab. Where a browser denies a frame its storage, it lasts as long as the page. */
export function kept(name) {
  const key = `askschema ${name}`;
  let value = null;
  try {
    value = JSON.parse(sessionStorage.getItem(key));
  } catch {
    // denied
  }
  return {
    get: () => value,
    set(fresh) {
      value = fresh;
      try {
        sessionStorage.setItem(key, JSON.stringify(fresh));
      } catch {
        // denied
      }
    },
  };
}
