// Rows as cards.
import { element, unseen } from "./parts.js";

/** Only a web address becomes a link, so a crawled `javascript:` or `data:` one stays text. */
export function webLink(content, address) {
  try {
    const url = new URL(address);
    if (["http:", "https:"].includes(url.protocol)) return element("a", { href: url.href, target: "_top" }, content);
  } catch {
    // not an address
  }
  return content;
}

/** Every second piece of a text is marked. */
export function marked(pieces) {
  return pieces.map((piece, at) => (at % 2 ? element("mark", {}, piece) : piece));
}

/** The name stands beside it, so it needs no words of its own. One that fails to load leaves no gap. */
export function picture({ picture: src }) {
  const onerror = ({ target }) => target.remove();
  return src && element("img", { alt: "", referrerpolicy: "no-referrer", loading: "lazy", onerror, src });
}

function value({ style, text }) {
  const whole = text.join("");
  if (["url", "image"].includes(style) && !whole.includes(" ")) return webLink(whole, whole);
  if (style === "phone" && /^\+?[\d ().-]+$/.test(whole)) {
    return element("a", { href: `tel:${whole.replace(/[^+\d]/g, "")}`, target: "_top" }, whole);
  }
  if (style !== "money") return marked(text);
  const [price, former] = whole.split(", down from ");
  return [price, former && [" ", unseen("down from "), element("s", {}, former)]];
}

function fact(each) {
  const label = element("dt", { class: !each.is_labelled && "unseen" }, each.label);
  return element("div", { class: each.style }, label, element("dd", { dir: "auto" }, value(each)));
}

/** Only the first card's are open. */
function passage({ label, items, is_numbered }, isOpen) {
  const list = element(
    is_numbered ? "ol" : "ul",
    {},
    items.map((item) => element("li", { dir: "auto" }, item)),
  );
  const content = items.length > 1 ? list : element("p", { dir: "auto" }, items[0]);
  return element("details", { class: "passage", open: isOpen }, element("summary", {}, label), content);
}

function card(row, at) {
  return element(
    "li",
    { class: "card" },
    element("div", { class: "picture" }, picture(row)),
    element(
      "div",
      { class: "about" },
      element("h3", { dir: "auto" }, webLink(marked(row.name), row.url)),
      row.facts.length && element("dl", { class: "facts" }, row.facts.map(fact)),
    ),
    row.passages.map((each) => passage(each, at === 0)),
  );
}

export function cardList(cards, attributes = {}) {
  const list = element("ol", attributes, cards.map(card));
  const hasPictures = 2 * cards.filter((row) => row.picture).length > cards.length;
  list.classList.add("cards");
  list.classList.toggle("gallery", hasPictures && cards.length > 1 && !cards.some((row) => row.passages.length));
  return list;
}
