// The owner's review page.
import { button, call, element, site } from "./parts.js";

const SHOWN = 5;
const [problem, desk, list, count] = ["problem", "desk", "questions", "count"].map((id) => document.getElementById(id));

// The token comes in the URL's fragment, which no server, proxy or log sees. It lasts as long as the tab.
function takeToken() {
  if (location.hash) sessionStorage.setItem("askschema-token", location.hash.slice(1));
  history.replaceState(null, "", location.pathname + location.search);
}

function asOwner(path, body) {
  return call(`review/${path}`, body, { Authorization: `Bearer ${sessionStorage.getItem("askschema-token")}` });
}

function recount() {
  const waiting = list.querySelectorAll("details").length;
  count.textContent = waiting ? `${waiting.toLocaleString("en")} to review` : "Nothing to review";
}

function card({ question, unsure, downvotes }) {
  const times = (label, number) => (number > 1 ? `${label} ×${number}` : label);
  const heading = element(
    "div",
    {},
    element("b", { dir: "auto" }, question),
    downvotes && element("span", { class: "tag warn" }, times("Down-voted", downvotes)),
    unsure && element("span", { class: "tag" }, times("Unsure", unsure)),
  );
  const details = element("details", {}, element("summary", {}, heading));
  const item = element("li", { class: "card" }, details);
  details.addEventListener("toggle", () => details.append(panel(question, item)), { once: true });
  return item;
}

/** A question's readings, each with the answer that it would give. */
function panel(q, item) {
  let readings = [];
  let shown = SHOWN;
  const rows = new Map();
  const failure = element("p", { class: "notice", role: "alert" });
  const choices = element("ul", { class: "readings" });
  const filter = element("input", { class: "field", type: "search", oninput: draw, "aria-label": "Filter the readings" });
  const more = button("More readings", () => ((shown += 2 * SHOWN), draw()), { class: "quiet", hidden: true });

  const attempt = (work) => async () => {
    item.inert = true;
    await work().catch((error) => (failure.textContent = error.message));
    item.inert = false;
    item.querySelector(".taught")?.focus();
    recount();
  };

  async function teach(program) {
    const answer = await asOwner("teach", { q, program });
    const lesson = element("p", {}, element("span", { class: "tag good" }, "Taught"), element("b", {}, q));
    const result = element("p", { class: "note" }, answer.text);
    item.replaceChildren(element("div", { class: "taught", tabindex: "-1" }, lesson, result));
  }

  async function dismiss() {
    await asOwner("dismiss", { q });
    item.nextElementSibling?.querySelector("summary")?.focus();
    item.remove();
  }

  function row({ understood, program }) {
    if (!rows.has(program)) {
      const preview = element("p", { class: "note" });
      call("api/query", { program, limit: 1 })
        .then((answer) => answer.text, (error) => error.message)
        .then((text) => (preview.textContent = text));
      const pick = button("Teach", attempt(() => teach(program)), { "aria-label": `Teach: ${understood}` });
      rows.set(program, element("li", {}, element("div", {}, element("p", { title: program }, understood), preview), pick));
    }
    return rows.get(program);
  }

  function draw() {
    const words = filter.value.toLowerCase().split(/\s+/);
    const fitting = readings.filter(({ understood }) => words.every((word) => understood.toLowerCase().includes(word)));
    choices.replaceChildren(...fitting.slice(0, shown).map(row));
    failure.textContent = fitting.length ? "" : "No reading has those words.";
    more.hidden = fitting.length <= shown;
  }

  asOwner("readings", { q }).then(
    (reply) => {
      readings = reply.readings;
      filter.placeholder = `Filter ${readings.length} readings by their words`;
      filter.hidden = readings.length <= SHOWN;
      draw();
    },
    (error) => (failure.textContent = error.message),
  );
  const tools = element("div", { class: "tools" }, more, button("Dismiss", attempt(dismiss), { class: "quiet" }));
  return element("div", { class: "panel" }, filter, choices, failure, tools);
}

async function load() {
  takeToken();
  try {
    const { questions } = await asOwner(`questions?${new URLSearchParams({ site })}`);
    list.replaceChildren(...questions.map(card));
    list.querySelector("details")?.setAttribute("open", "");
    [problem.textContent, desk.hidden] = ["", false];
    recount();
  } catch (error) {
    [problem.textContent, desk.hidden] = [error.message, true];
  }
}

document.getElementById("ask").addEventListener("submit", (event) => {
  event.preventDefault();
  const question = new FormData(event.target).get("q").trim();
  if (!question) return;
  list.prepend(card({ question }));
  list.querySelector("details").open = true;
  event.target.reset();
  recount();
});
addEventListener("hashchange", load);
load();
