// The question box: it turns what a visitor does into requests, and shows their answers.
import { answerParts } from "./answer.js";
import { suggestIn } from "./suggest.js";
import { button, element, fill, kept, site } from "./parts.js";
import { addressOf, answerTo, embedded, requestInAddress, threadAfter } from "./requests.js";

const SLOW = 400; // milliseconds, after which a visitor is told that the answer is on its way
const [form, input, output, status] = ["ask", "question", "answer", "status"].map((id) => document.getElementById(id));
const title = document.title;
const lastInBox = kept(`box ${site}`);

let latest = null;
let thread = {};

/** `entry` is what becomes of the browser's history: "push", "replace", or "keep" for a request that came from it. */
async function show(request, entry = "push") {
  latest = request;
  input.value = request.q ?? "";
  const asked = Boolean(request.q || request.program);
  document.body.classList.toggle("asked", asked);
  document.title = request.q ? `${request.q} · ${title}` : title;
  setBusy(asked);
  if (!asked) {
    thread = {};
    remember(request, entry);
    return fill(output);
  }
  const slow = setTimeout(() => latest === request && (status.textContent = "Searching…"), SLOW);
  const [sent, answer, failure] = await answerTo(request).catch((error) => [request, null, error.message]);
  clearTimeout(slow);
  if (latest !== request) return;

  remember(sent, entry);
  if (answer) thread = threadAfter(sent, answer);
  const focused = entry !== "keep" && document.hasFocus() && document.activeElement;
  fill(output, answer ? answerParts(sent, answer, show) : failureParts(request, failure));
  setBusy(false);
  status.textContent = failure ?? answer.text;
  if (focused && focused !== input) moveFocus(focused.id);
}

function setBusy(isBusy) {
  output.setAttribute("aria-busy", isBusy);
  form.classList.toggle("busy", isBusy);
}

function remember(request, entry) {
  if (embedded) lastInBox.set(request);
  else if (entry === "push" && addressOf(request) !== location.href) history.pushState(null, "", addressOf(request));
  else if (request.q || request.program) history.replaceState(null, "", addressOf(request));
}

/** What was clicked is gone: go to its successor, or else to the start of the answer. */
function moveFocus(id) {
  (document.getElementById(id) ?? output.querySelector(".locate input[aria-invalid]") ?? output).focus({
    preventScroll: true,
  });
  (embedded ? input : document.documentElement).scrollIntoView({ block: embedded ? "nearest" : "start" });
}

function failureParts(request, message) {
  const retry = button("Try again", () => show(request, "replace"), { id: "retry" });
  return element("div", { class: "notice failure" }, element("p", {}, message), retry);
}

function ask(q, program) {
  show(program ? { q, program } : { q, ...thread });
  if (matchMedia("(pointer: coarse)").matches) input.blur(); // the keyboard would cover the answer
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const q = input.value.trim();
  if (q && q === latest?.q)
    show({ q, previous: latest.previous, after: latest.after }); // not a follow-up to itself
  else if (q) ask(q);
});
suggestIn(input, document.getElementById("suggestions"), ask);
for (const example of document.querySelectorAll("#examples button")) {
  example.addEventListener("click", () => show({ q: example.textContent }));
}
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("input, select")) return;
  event.preventDefault();
  input.focus();
  input.select();
});

if (embedded) {
  // The box keeps out of its page's history. When a visitor comes back to that page, it shows what it last did.
  if (new URLSearchParams(location.search).has("again") && lastInBox.get()) show(lastInBox.get(), "keep");
} else {
  addEventListener("popstate", () => show(requestInAddress(), "keep"));
  const request = requestInAddress();
  if (request.q || request.program)
    show(request, "keep"); // whatever text the browser has restored to the box
  else if (matchMedia("(pointer: fine)").matches) input.focus();
}
