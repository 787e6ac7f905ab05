// A request is all that an answer's URL holds:
//   q         the question
//   previous  the program that it follows up, and `after`, the questions that led there
//   program   what to run in place of the question: another reading, or a refinement
//   near      a typed place
//   page      counted from 1
import { call, kept, site } from "./parts.js";

export const embedded = document.documentElement.classList.contains("embedded");
const PAGE_SIZE = embedded ? 6 : 12;
const LONGEST_THREAD = 5;

// The last place that the server accepted: {near}, or the browser's {position}, which is never put in a URL.
export const whereabouts = kept("place");

export function addressOf({ q, previous, after = [], program, near, page }) {
  const given = Object.entries({ site, q, previous, program, near, page: page > 1 && !embedded && page });
  const parameters = [...given.filter(([, value]) => value), ...after.map((question) => ["after", question])];
  return new URL(`./?${new URLSearchParams(parameters)}`, location.href).href;
}

export function requestInAddress() {
  const parameters = new URLSearchParams(location.search);
  const { q, previous, program, near, page } = Object.fromEntries(parameters);
  return {
    q,
    previous,
    after: parameters.getAll("after"),
    program,
    near,
    page: Math.max(1, Number.parseInt(page) || 1),
  };
}

/** What the next question follows. One that was not understood changes nothing. */
export function threadAfter(request, answer) {
  const { q, previous, after = [] } = request;
  if (!answer.program) return { previous, after };
  return { previous: answer.program, after: [...after, q].filter(Boolean).slice(-LONGEST_THREAD) };
}

function asker({ near, position }) {
  const now = new Date();
  return { near: near || position, now: new Date(now - now.getTimezoneOffset() * 60000).toISOString().slice(0, 19) };
}

function fetchAnswer(request) {
  const { q, previous, program, page = 1 } = request;
  const settings = { ...asker(request), offset: (page - 1) * PAGE_SIZE, limit: PAGE_SIZE, view: true };
  return program ? call("api/query", { program, ...settings }) : call("api/ask", { q, previous, ...settings });
}

/** The answer, and the request as it turned out. An earlier place is sent only for a question that needs one. */
export async function answerTo(request) {
  let answer = await fetchAnswer(request);
  const isLocated = () => request.near || request.position;
  if (answer.status === "needs_location" && !isLocated() && whereabouts.get()) {
    request = { ...request, ...whereabouts.get() };
    answer = await fetchAnswer(request);
  }
  if (isLocated() && answer.status !== "needs_location")
    whereabouts.set({ near: request.near, position: request.position });
  const isFresh = !request.program && answer.program && !answer.view.is_follow_up;
  return [isFresh ? { ...request, previous: null, after: [] } : request, answer];
}

export async function refinementsOf(request, answer) {
  return (await call("api/refine", { program: answer.program, ...asker(request) })).refinements;
}
