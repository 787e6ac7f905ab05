// The question box. A request is {q, program, near, page}: all that an answer's URL holds.
import { locationForm } from "./locate.js";
import { button, call, element, site } from "./parts.js";
import { nearMisses, paging, rowList } from "./rows.js";

const embedded = document.documentElement.classList.contains("embedded");
const PAGE_SIZE = embedded ? 5 : 10;
const LONG_SENTENCE = 200;
const STATUS_TAGS = { unsure: "Not sure", no_results: "No results" };
const [input, output, status] = ["question", "answer", "status"].map((id) => document.getElementById(id));
const title = document.title;

// The browser's `position` is never put in a URL, so a shared link doesn't give it away.
let whereabouts = {};
let latest = null;

function addressOf({ q, program, near, page }) {
  const given = Object.entries({ site, q, program, near, page: page > 1 && !embedded && page });
  return new URL(`./?${new URLSearchParams(given.filter(([, value]) => value))}`, location.href);
}

function localTime() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60000).toISOString().slice(0, 19);
}

function fetchAnswer({ q, program, near, page = 1 }, position) {
  const asker = { near: near || position, now: localTime(), offset: (page - 1) * PAGE_SIZE, limit: PAGE_SIZE };
  return program ? call("api/query", { program, ...asker }) : call("api/ask", { q, ...asker });
}

/** A place that was given before is sent only for a question that needs one. */
async function answerTo(request) {
  const answer = await fetchAnswer(request);
  const { near, position } = whereabouts;
  if (answer.status !== "needs_location" || request.near || !(near || position)) return [request, answer];
  return [{ ...request, near, located: true }, await fetchAnswer({ ...request, near }, position)];
}

async function show(request, { remember = true } = {}) {
  latest = request;
  input.value = request.q ?? "";
  const asked = Boolean(request.q || request.program);
  document.body.classList.toggle("asked", asked);
  document.title = request.q ? `${request.q} · ${title}` : title;
  output.setAttribute("aria-busy", asked);
  if (!asked) return output.replaceChildren();

  const [sent, answer] = await answerTo(request).catch((error) => [request, { error: error.message }]);
  if (latest !== request) return;
  const address = addressOf(sent).href;
  if (remember && !embedded && address !== location.href) history.pushState(null, "", address);
  const hadFocus = document.activeElement !== input && document.hasFocus();
  const parts = answer.error ? [element("p", { class: "notice" }, answer.error)] : answerParts(sent, answer);
  output.replaceChildren(...parts.flat().filter(Boolean));
  output.setAttribute("aria-busy", false);
  status.textContent = answer.error ?? answer.text;
  if (remember && hadFocus) {
    output.focus({ preventScroll: true }); // what was clicked is gone
    (embedded ? input : document.documentElement).scrollIntoView({ block: embedded ? "nearest" : "start" });
  }
}

function answerParts(request, answer) {
  const answered = answer.status !== "unsure";
  const readings = answer.alternatives.map(({ understood, program }) => [understood, { q: request.q, program }]);
  return [
    answer.status in STATUS_TAGS && element("p", { class: "tag warn" }, STATUS_TAGS[answer.status]),
    element("h2", { class: answer.text.length > LONG_SENTENCE ? "sentence long" : "sentence" }, answer.text),
    answer.notes.map((note) => element("p", { class: "note" }, note)),
    answered && explanation(request, answer),
    answer.status === "needs_location" && askWhere(request),
    rowList(answer),
    answered && paging(answer, (page) => show({ ...request, page })),
    nearMisses(answer),
    options(answered ? "This finds something" : "Did you mean", "choices", readings),
    options("You could ask", "chips", answer.suggestions.map((q) => [q, { q }])),
  ];
}

function options(heading, style, choices) {
  const items = choices.map(([label, request]) => element("li", {}, button(label, () => show(request))));
  return items.length && [element("h3", { class: "eyebrow" }, heading), element("ul", { class: style }, items)];
}

function askWhere({ q, program }) {
  const found = (place) => {
    whereabouts = place;
    show({ q, program, near: place.near });
  };
  return locationForm(found, output.dataset.maxPlace);
}

function explanation(request, answer) {
  const program = element("pre", { id: "program", class: "program", hidden: true }, answer.program);
  const tool = (label, action, attributes) =>
    button(label, ({ currentTarget }) => action(currentTarget), { class: "quiet", ...attributes });

  function toggleProgram(toggle) {
    program.hidden = !program.hidden;
    toggle.setAttribute("aria-expanded", !program.hidden);
  }

  async function copyLink(copy) {
    const { href } = addressOf(request);
    try {
      await navigator.clipboard.writeText(href);
      copy.textContent = status.textContent = "Link copied";
    } catch {
      const field = element("input", { class: "field", "aria-label": "Link", readonly: true, value: href });
      copy.replaceWith(field);
      field.select();
    }
  }

  function changePlace() {
    whereabouts = {};
    show({ q: request.q, program: request.program });
  }

  async function downvote(vote) {
    vote.disabled = true;
    const sent = call("api/downvote", { q: request.q }).then(() => "Thanks. The owner will see it.");
    vote.textContent = status.textContent = await sent.catch((error) => error.message);
  }

  const located = (request.near || request.located) && answer.status !== "needs_location";
  return [
    element("p", { class: "understood" }, "Understood as: ", element("span", {}, answer.understood)),
    element(
      "div",
      { class: "tools" },
      tool("ThingTalk", toggleProgram, { "aria-expanded": "false", "aria-controls": "program" }),
      tool("Copy link", copyLink),
      located && tool(`Change place (${request.near || "your location"})`, changePlace),
      "recording" in document.body.dataset && request.q && tool("Not what I meant", downvote),
    ),
    program,
  ];
}

function showAddress() {
  const { q, program, near, page } = Object.fromEntries(new URLSearchParams(location.search));
  show({ q, program, near, page: Math.max(1, Number.parseInt(page) || 1) }, { remember: false });
}

document.getElementById("ask").addEventListener("submit", (event) => {
  event.preventDefault();
  if (input.value.trim()) show({ q: input.value.trim() });
  if (matchMedia("(pointer: coarse)").matches) input.blur(); // the keyboard would cover the answer
});
for (const example of document.querySelectorAll("#examples button")) {
  example.addEventListener("click", () => show({ q: example.textContent }));
}
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("input")) return;
  event.preventDefault();
  input.focus();
  input.select();
});

if (embedded) {
  const report = () => parent.postMessage({ askschemaHeight: document.body.getBoundingClientRect().height }, "*");
  new ResizeObserver(report).observe(document.body);
} else {
  addEventListener("popstate", showAddress);
  if (!input.value) showAddress();
  if (!input.value && matchMedia("(pointer: fine)").matches) input.focus();
}
