// Suggestions as one types: an ARIA combobox, in which the focus stays in the input.
import { call, element, fill } from "./parts.js";

/** Calls `choose(text, program)` for the suggestion that is picked. */
export function suggestIn(input, list, choose) {
  let suggestions = [];
  let active = -1;
  let awaited = null; // the text whose suggestions are on their way

  function draw(found) {
    suggestions = found;
    fill(list, found.map(option));
    list.hidden = !found.length;
    input.ariaExpanded = !list.hidden;
    activate(-1);
  }

  function option({ text, kind }, at) {
    const parts = [element("bdi", {}, text), kind && element("small", {}, kind)];
    return element("li", { id: `suggestion-${at}`, role: "option", onclick: () => pick(at) }, parts);
  }

  function activate(at) {
    active = at;
    [...list.children].forEach((item, place) => (item.ariaSelected = place === at));
    if (at < 0) input.removeAttribute("aria-activedescendant");
    else input.setAttribute("aria-activedescendant", list.children[at].id);
  }

  function close() {
    awaited = null;
    draw([]);
  }

  function pick(at) {
    const { text, program } = suggestions[at];
    close();
    choose(text, program);
  }

  async function suggest() {
    const typed = (awaited = input.value);
    activate(-1);
    const reply = typed.trim() ? await call("api/suggest", { q: typed }).catch(() => null) : null;
    if (awaited === typed) draw(reply?.suggestions ?? []);
  }

  input.addEventListener("input", suggest);
  input.addEventListener("blur", close);
  input.form.addEventListener("submit", close);
  list.addEventListener("mousedown", (event) => event.preventDefault()); // so that the input keeps the focus
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const places = suggestions.length + 1; // the typed text is one of them
    if (event.isComposing) return;
    if (step && list.hidden) suggest();
    else if (step) activate(((active + 1 + step + places) % places) - 1);
    else if (event.key === "Enter" && active >= 0) pick(active);
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
  });
}
