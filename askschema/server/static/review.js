// The owner's review page: the questions that wait, and the lessons.
import { showLessons } from "./lessons.js";
import { asOwner, attempt, lines, takeToken } from "./owner.js";
import { button, element, figure, fill } from "./parts.js";
import { explanation, teachingPanel } from "./teaching.js";

const [problem, desk, form, list, count] = ["problem", "desk", "ask", "questions", "count"].map((id) =>
  document.getElementById(id),
);

// By key: {item, question, isPinned}. A card that the owner added, or has just taught, is pinned: it stays in the list.
const cards = new Map();

/** Bring both lists up to date. A card whose question is as it was is left alone, with any work in it. */
async function refresh() {
  const [{ questions, more }] = await Promise.all([asOwner("questions"), showLessons(refresh)]);
  const waiting = new Set(questions.map(({ key }) => key));
  for (const [key, card] of cards) {
    if (!waiting.has(key) && !card.isPinned) drop(key);
  }
  for (const question of questions) {
    const known = cards.get(question.key);
    if (!known) list.append(draw(question).item);
    else if (known.question?.now.text !== question.now.text) draw(question);
  }
  const total = list.querySelectorAll(":scope > li > details").length;
  count.textContent = `${total ? figure(total) : "Nothing"} to review${more ? `, and up to ${figure(more)} more` : ""}`;
}

function drop(key) {
  cards.get(key).item.remove();
  cards.delete(key);
}

/** Fill a question's card, which is made if there is none. */
function draw(question) {
  const { key, unsure, downvotes } = question;
  const card = cards.get(key) ?? { item: element("li", { class: "card" }) };
  cards.set(key, Object.assign(card, { question }));
  const times = (label, number) => (number > 1 ? `${label} ×${number}` : label);
  const heading = element(
    "div",
    {},
    element("b", { dir: "auto" }, question.question),
    downvotes && element("span", { class: "tag warn" }, times("Down-voted", downvotes)),
    unsure && element("span", { class: "tag" }, times("Unsure", unsure)),
  );
  const details = element("details", {}, element("summary", {}, heading));
  details.addEventListener("toggle", () => details.append(panel(card)), { once: true });
  fill(card.item, details);
  return card;
}

function open({ item }) {
  item.querySelector("details").open = true;
  item.querySelector("summary").focus();
}

function panel(card) {
  const { key, question: q, now, voted_down: votedDown, previous, after, unsure, downvotes } = card.question;
  const isRecorded = unsure || downvotes;

  async function dismiss() {
    if (isRecorded) await asOwner("dismiss", { q });
    (card.item.nextElementSibling?.querySelector("summary") ?? form.q).focus();
    drop(key);
    await refresh();
  }

  return element(
    "div",
    { class: "panel" },
    lines([
      ["Asked after", after && `${after} A lesson would make it a question of its own.`],
      ["A visitor now gets", now.text],
      ["Understood as", now.understood],
      ["Voted down", votedDown === now.text ? "That same answer." : votedDown],
    ]),
    explanation(q, previous),
    teachingPanel(q, (program) => teach(card, program)),
    element(
      "div",
      { class: "actions" },
      button(isRecorded ? "Dismiss" : "Close", attempt(dismiss), { class: "quiet" }),
    ),
  );
}

async function teach(card, program) {
  const q = card.question.question;
  const { text, replaced } = await asOwner("teach", { q, program });

  async function undo() {
    await (replaced ? asOwner("teach", { q, program: replaced }) : asOwner("remove", { lesson: q }));
    open(draw(await asOwner("question", { q })));
    await refresh();
  }

  const taught = element(
    "div",
    { class: "taught", tabindex: "-1" },
    element("p", {}, element("span", { class: "tag good" }, "Taught"), element("b", { dir: "auto" }, q)),
    element("p", { class: "note" }, text),
    element("div", { class: "actions" }, button("Undo", attempt(undo))),
  );
  Object.assign(card, { isPinned: true, question: null });
  fill(card.item, taught);
  taught.focus();
  await refresh();
}

async function add() {
  const q = form.q.value.trim();
  if (!q) return;
  const card = draw(await asOwner("question", { q }));
  card.isPinned = true;
  list.prepend(card.item);
  form.reset();
  open(card);
  await refresh();
}

async function load() {
  takeToken();
  try {
    await refresh();
    list.querySelector("details")?.setAttribute("open", "");
    [problem.textContent, desk.hidden] = ["", false];
  } catch (error) {
    [problem.textContent, desk.hidden] = [error.message, true];
  }
}

form.addEventListener("submit", attempt(add));
addEventListener("hashchange", load);
load();
