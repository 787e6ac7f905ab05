// An answer on the page. `show(request, entry)` asks again.
import { cardList, webLink } from "./cards.js";
import { locationForm } from "./locate.js";
import { button, call, element, figure, fill, unseen } from "./parts.js";
import { addressOf, refinementsOf, whereabouts } from "./requests.js";
import { comparisonTable, groupTable } from "./tables.js";

const LONG_SENTENCE = 160;
const STATUS_TAGS = { unsure: "Not sure", no_results: "No results" };
const announcer = document.getElementById("status");

export function answerParts(request, answer, show) {
  const { view } = answer;
  const run = (program) => show({ ...request, program, page: 1 });
  const readings = answer.alternatives.map(({ understood, program }) => [understood, () => run(program)]);
  const examples = answer.suggestions.map((q) => [q, () => show({ q })]);
  const located = (place) => show({ ...request, near: null, position: null, ...place }, "replace");
  return [
    answer.program && threadOf(request, show),
    answer.status in STATUS_TAGS && element("p", { class: "tag warn" }, STATUS_TAGS[answer.status]),
    view.paragraphs.map(paragraph),
    answer.notes.map((note) => element("p", { class: "note" }, note)),
    answer.feed && answer.program.startsWith("monitor(") && feedOffer(answer.feed),
    toolbar(view, run),
    view.is_refinable && refinementList(request, answer, run),
    answer.status === "needs_location" && locationForm(request.near, located),
    rows(answer, run),
    paging(answer, (page) => show({ ...request, page })),
    otherReadings(answer, readings),
    view.near_misses.length && nearMisses(answer),
    options("You could ask", "chips", examples),
    tools(request, answer, located),
  ];
}

/** The first piece of the text is its heading, and every second one is a quotation. */
function paragraph(text, at) {
  if (!text) return null;
  if (at % 2) return element("blockquote", { dir: "auto" }, text);
  if (at) return element("p", { class: "note" }, text);
  return element("h2", { class: text.length > LONG_SENTENCE ? "sentence long" : "sentence" }, text);
}

function threadOf({ q, after = [] }, show) {
  if (!after.length) return null;
  const turns = element(
    "ol",
    { "aria-label": "Earlier questions" },
    after.map((turn) => element("li", { dir: "auto" }, turn)),
  );
  const alone = button("Ask it on its own", () => show({ q }), { class: "quiet" });
  return element("div", { class: "thread" }, element("span", {}, "Following on from"), turns, q && alone);
}

function feedOffer(feed) {
  const link = element("a", { href: feed, target: "_blank", class: "action" }, "Open the feed");
  return element(
    "div",
    { class: "follow card" },
    element("p", {}, "Add this feed to a feed reader to hear of new matches."),
    link,
  );
}

function toolbar({ conditions, sorts }, run) {
  const chip = ({ label, program }) =>
    element(
      "li",
      {},
      button([unseen("Remove "), element("bdi", {}, label)], () => run(program), { class: "removable" }),
    );
  const chips = element("ul", { class: "chips conditions", "aria-label": "Conditions" }, conditions.map(chip));
  const orders = sorts.map(({ label, program, is_current }) =>
    element("option", { value: program, selected: is_current }, label),
  );
  const sort = element("select", { id: "sort", "aria-label": "Sort", onchange: () => run(sort.value) }, orders);
  return (
    (conditions.length || sorts.length) &&
    element("div", { class: "toolbar" }, conditions.length && chips, sorts.length && sort)
  );
}

/** Their counts take longer than the answer, so they come after it, into a line that is kept for them. */
function refinementList(request, answer, run) {
  const list = element("ul", { class: "chips refinements", "aria-label": "Narrow the results" });
  const item = ({ label, count, program }) =>
    element(
      "li",
      {},
      button([element("bdi", {}, label), " ", element("small", {}, figure(count))], () => run(program)),
    );
  refinementsOf(request, answer)
    .catch(() => [])
    .then((found) => (found.length ? fill(list, found.map(item)) : list.remove()));
  return list;
}

function rows(answer, run) {
  const { layout, cards } = answer.view;
  if (!answer.rows.length) return null;
  if (layout === "links")
    return cards[0].url && element("p", { class: "note" }, webLink("Read this on the site", cards[0].url));
  if (layout === "groups") return groupTable(answer, run);
  if (layout === "comparison") return comparisonTable(answer);
  return cardList(cards, { class: "results", start: answer.offset + 1, "aria-label": "Results" });
}

function nearMisses({ view, total }) {
  const isSites = view.layout === "links";
  const why = total ? "These don’t have all of your words." : "These come closest to your words.";
  return element(
    "section",
    { class: "near-misses", "aria-labelledby": "near-misses" },
    element("h2", { id: "near-misses", class: "eyebrow" }, isSites ? "The site also answers" : "Near misses"),
    !isSites && element("p", { class: "note" }, why),
    cardList(view.near_misses),
  );
}

function paging({ offset, limit, total, rows }, turnTo) {
  if (total <= limit && !offset) return null;
  const page = offset / limit + 1;
  const last = Math.max(1, Math.ceil(total / limit));
  const [from, to, all] = [offset + 1, offset + rows.length, total].map(figure);
  return element(
    "nav",
    { class: "paging", "aria-label": "Pages" },
    element("p", {}, rows.length ? `${from}–${to} of ${all}` : "There is nothing on this page."),
    button("Previous", () => turnTo(Math.min(page - 1, last)), { disabled: page === 1 }),
    button("Next", () => turnTo(page + 1), { disabled: page >= last }),
  );
}

function options(heading, style, choices) {
  const items = choices.map(([label, choose]) => element("li", {}, button(label, choose)));
  return items.length && [element("h2", { class: "eyebrow" }, heading), element("ul", { class: style }, items)];
}

/** Where an unsure answer has rows to show, they come first. */
function otherReadings({ status, related }, readings) {
  const parts = options(status === "unsure" ? "Did you mean" : "This finds something", "choices", readings);
  if (!parts || status !== "unsure" || !related.length) return parts;
  return element("details", { class: "readings" }, element("summary", {}, "Choose what you meant"), parts[1]);
}

function tools(request, answer, located) {
  const tool = (label, action) => button(label, ({ currentTarget }) => action(currentTarget), { class: "quiet" });

  async function copyLink(copy) {
    const href = addressOf(request);
    try {
      await navigator.clipboard.writeText(href);
      copy.textContent = announcer.textContent = "Link copied";
    } catch {
      const field = element("input", { class: "field", "aria-label": "Link", readonly: true, value: href });
      copy.replaceWith(field);
      field.select();
    }
  }

  function changePlace() {
    whereabouts.set(null);
    located({});
  }

  async function downvote(vote) {
    if (vote.ariaDisabled) return;
    vote.ariaDisabled = true;
    try {
      await call("api/downvote", { q: request.q, previous: request.previous });
      vote.textContent = announcer.textContent = "Thanks. The owner will see it.";
    } catch (error) {
      vote.ariaDisabled = null;
      vote.textContent = announcer.textContent = `${error.message} Try again`;
    }
  }

  if (answer.status === "unsure") return null;
  const isLocated = (request.near || request.position) && answer.status !== "needs_location";
  const reading = [
    element("p", { class: "understood" }, answer.understood),
    element("pre", { class: "program" }, answer.program),
  ];
  return element(
    "div",
    { class: "tools" },
    isLocated && tool(`Change place (${request.near || "your location"})`, changePlace),
    tool("Copy link", copyLink),
    answer.feed && element("a", { href: answer.feed, target: "_blank", class: "quiet" }, "Follow by feed"),
    "recording" in document.body.dataset && request.q && !request.program && tool("Not what I meant", downvote),
    answer.program && element("details", {}, element("summary", { class: "quiet" }, "How it was understood"), reading),
  );
}
