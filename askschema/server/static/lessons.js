// The list of lessons on the review page.
import { asOwner, attempt } from "./owner.js";
import { button, element, figure, fill } from "./parts.js";

const SHOWN = 20; // the filter finds the others
const [list, count, filter] = ["lessons", "lesson-count", "lesson-filter"].map((id) => document.getElementById(id));

let lessons = [];
let removed = null; // the last lesson that was, which can be put back
let onChange = null;

/** `changed()` is called once a lesson has been removed or put back. */
export async function showLessons(changed) {
  onChange = changed;
  lessons = (await asOwner("lessons")).lessons.reverse();
  draw();
}

function draw() {
  const words = filter.value.toLowerCase().split(/\s+/);
  const fitting = lessons.filter(({ question, meaning }) =>
    words.every((word) => `${question} ${meaning}`.toLowerCase().includes(word)),
  );
  const total = `${lessons.length ? figure(lessons.length) : "No"} lesson${lessons.length === 1 ? "" : "s"}`;
  count.textContent = fitting.length > SHOWN ? `The latest ${SHOWN} of ${total}` : total;
  filter.hidden = lessons.length <= SHOWN && !filter.value;
  fill(list, removed && removedRow(removed), fitting.slice(0, SHOWN).map(row));
}

async function change(path, body, nowRemoved) {
  await asOwner(path, body);
  removed = nowRemoved;
  await onChange();
  (list.querySelector(".removed button") ?? count).focus();
}

function row(lesson) {
  const { id, question, meaning, holds_for: holdsFor, is_in_force: isInForce } = lesson;
  const reach = isInForce
    ? element("small", {}, `Holds for ${holdsFor}`)
    : element("span", { class: "tag warn" }, holdsFor);
  const remove = button(
    "Remove",
    attempt(() => change("remove", { lesson: id }, lesson)),
    { "aria-label": `Remove: ${question}` },
  );
  const about = element("div", {}, element("b", { dir: "auto" }, question), element("p", {}, meaning), reach);
  return element("li", { class: "card" }, about, remove);
}

function removedRow({ question, program, is_in_force: wasInForce }) {
  const undo = button(
    "Undo",
    attempt(() => change("teach", { q: question, program }, null)),
  );
  const about = element("div", {}, element("span", { class: "tag" }, "Removed"), " ", element("bdi", {}, question));
  return element("li", { class: "card removed" }, about, wasInForce && undo);
}

filter.addEventListener("input", draw);
