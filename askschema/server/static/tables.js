// Answers that are tables: groups with their figures, and a few rows side by side.
import { picture, webLink } from "./cards.js";
import { button, element } from "./parts.js";

/** A wide table scrolls, also by keyboard. */
function table(style, label, headings, lines) {
  const head = element("thead", {}, element("tr", {}, headings));
  const body = element(
    "tbody",
    {},
    lines.map((cells) => element("tr", {}, cells)),
  );
  const frame = { class: "table card", role: "region", "aria-label": label, tabindex: 0 };
  return element("div", frame, element("table", { class: style }, head, body));
}

/** The first figure has a bar, and a group's name leads to its rows. */
export function groupTable({ columns, rows, display, view }, run) {
  const figures = columns.slice(1);
  const amounts = rows.map((row) => row[figures[0]?.key]);

  function line(shown, at) {
    const program = view.group_programs[at];
    const name = program ? button(shown.name, () => run(program), { class: "link" }) : shown.name;
    const cells = figures.map(({ key }) => element("td", {}, shown[key] || "–"));
    if (amounts[at] > 0) {
      cells[0].className = "bar";
      cells[0].style.setProperty("--share", amounts[at] / Math.max(...amounts));
    }
    return [element("th", { scope: "row", dir: "auto" }, name), cells];
  }

  if (!figures.length) {
    const chip = (shown, at) =>
      element(
        "li",
        {},
        button(shown.name, () => run(view.group_programs[at]), { disabled: !view.group_programs[at] }),
      );
    return element("ul", { class: "chips values", "aria-label": "Results" }, display.map(chip));
  }
  const headings = columns.map(({ label }) => element("th", { scope: "col" }, label));
  return table("groups", "Results", headings, display.map(line));
}

/** A column for each row. The properties in which they differ stand out. */
export function comparisonTable({ columns, display, view }) {
  const heading = (row) =>
    element("th", { scope: "col", dir: "auto" }, picture(row), webLink(row.name.join(""), row.url));

  function line({ key, label }) {
    const texts = display.map((shown) => shown[key] || "–");
    const style = new Set(texts).size === 1 && "same";
    return [
      element("th", { scope: "row" }, label),
      texts.map((text) => element("td", { class: style, dir: "auto" }, text)),
    ];
  }

  return table("comparison", "Side by side", [element("td"), view.cards.map(heading)], columns.slice(1).map(line));
}
