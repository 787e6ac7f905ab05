// An answer's rows, and their paging.
import { button, element } from "./parts.js";

const MAX_PROSE = 320;

/** Only a web address becomes a link, so a crawled `javascript:` or `data:` one stays text. */
function webLink(text, address) {
  try {
    const url = new URL(address);
    if (["http:", "https:"].includes(url.protocol)) return element("a", { href: url.href, target: "_top" }, text);
  } catch {
    // not an address
  }
  return text;
}

function value(column, text) {
  if (column.kind === "url" || column.kind === "image") return text.includes(" ") ? text : webLink(text, text);
  if (column.kind === "phone" && /^\+?[\d ().-]+$/.test(text)) {
    return element("a", { href: `tel:${text.replace(/[^+\d]/g, "")}`, target: "_top" }, text);
  }
  if (text.length <= MAX_PROSE) return text;
  const more = button("More", () => shortened.replaceChildren(text), { class: "quiet" });
  const shortened = element("span", {}, `${text.slice(0, MAX_PROSE).replace(/\s+\S*$/, "")}… `, more);
  return shortened;
}

export function rowList(answer) {
  const items = answer.display.map((shown, at) => {
    const facts = answer.columns
      .slice(1)
      .filter((column) => shown[column.key])
      .map((column) => {
        const text = element("dd", { dir: "auto" }, value(column, shown[column.key]));
        return element("div", { class: column.kind }, element("dt", {}, column.label), text);
      });
    return element(
      "li",
      {},
      element("span", { class: "rank", "aria-hidden": "true" }, String(answer.offset + at + 1)),
      element("h3", {}, webLink(shown.name, answer.rows[at].url)),
      facts.length && element("dl", { class: "facts" }, facts),
    );
  });
  return items.length && element("ol", { class: "rows card", start: answer.offset + 1 }, items);
}

/** The rows that meet the exact conditions, but not all of the words. */
export function nearMisses({ columns, related, related_display: display }) {
  const list = rowList({ columns, rows: related, display, offset: 0 });
  return list && [element("h3", { class: "eyebrow" }, "Near misses"), list];
}

export function paging(answer, turnTo) {
  const { offset, limit, total, rows } = answer;
  if (total <= limit && !offset) return null;
  const page = offset / limit + 1;
  const last = Math.max(1, Math.ceil(total / limit));
  const [from, to, all] = [offset + 1, offset + rows.length, total].map((number) => number.toLocaleString("en"));
  return element(
    "nav",
    { class: "paging", "aria-label": "Pages" },
    element("p", {}, rows.length ? `${from}–${to} of ${all}` : "There are no rows on this page."),
    button("Previous", () => turnTo(Math.min(page - 1, last)), { disabled: page === 1 }),
    button("Next", () => turnTo(page + 1), { disabled: page >= last }),
  );
}
