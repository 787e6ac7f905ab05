// Teaching one question: pick a reading or reword it, edit the values, see what that changes, and save it.
import { asOwner, attempt, lines } from "./owner.js";
import { button, call, element, figure, fill } from "./parts.js";

const SHOWN = 4; // readings at first

/** `save(program)` teaches the lesson. */
export function teachingPanel(q, save) {
  const trial = element("div", {
    class: "trial",
    role: "group",
    "aria-label": "The lesson",
    tabindex: "-1",
    hidden: true,
  });

  async function tryOut(draft) {
    const tried = await asOwner("try", { q, ...draft });
    fill(trial, trialParts(tried, tryOut, save, back));
    [ways.hidden, trial.hidden] = [true, false];
    trial.focus();
  }

  function back() {
    [ways.hidden, trial.hidden] = [false, true];
    means.focus();
  }

  const means = element("input", {
    class: "field",
    required: true,
    maxlength: 500,
    placeholder: "A question that it answers well",
  });
  const reword = element(
    "form",
    { onsubmit: attempt(() => tryOut({ means: means.value })) },
    element("label", {}, "It means the same as", means),
    element("button", {}, "Try"),
  );
  const ways = element("div", {}, reword, readingList(q, tryOut));
  return [ways, trial];
}

/** The parser's readings, each with the answer that it would give. */
function readingList(q, tryOut) {
  let readings = [];
  let shown = SHOWN;
  const rows = new Map();
  const remark = element("p", { class: "note", role: "status" });
  const choices = element("ul", { class: "readings" });
  const filter = element("input", {
    class: "field",
    type: "search",
    oninput: draw,
    "aria-label": "Filter the readings",
    hidden: true,
  });
  const more = button("More readings", () => ((shown += 2 * SHOWN), draw()), { class: "quiet", hidden: true });

  function row({ understood, program }) {
    if (!rows.has(program)) {
      const preview = element("p", { class: "note" });
      call("api/query", { program, limit: 1 })
        .then(
          (answer) => answer.text,
          (error) => error.message,
        )
        .then((text) => (preview.textContent = text));
      const pick = button(
        "Try",
        attempt(() => tryOut({ program })),
        { "aria-label": `Try: ${understood}` },
      );
      rows.set(
        program,
        element("li", {}, element("div", {}, element("p", { title: program }, understood), preview), pick),
      );
    }
    return rows.get(program);
  }

  function draw() {
    const words = filter.value.toLowerCase().split(/\s+/);
    const fitting = readings.filter(({ understood }) => words.every((word) => understood.toLowerCase().includes(word)));
    fill(choices, fitting.slice(0, shown).map(row));
    remark.textContent = fitting.length ? "" : "No reading has those words.";
    more.hidden = fitting.length <= shown;
  }

  asOwner("readings", { q }).then(
    (reply) => {
      readings = reply.readings;
      filter.placeholder = `Filter ${figure(readings.length)} readings by their words`;
      filter.hidden = readings.length <= SHOWN;
      draw();
    },
    (error) => (remark.textContent = error.message),
  );
  return [element("h3", {}, "Or start from a reading, and edit its values"), filter, choices, remark, more];
}

function trialParts({ program, understood, answer, values, changes, compared }, tryOut, save, back) {
  const teach = button(
    "Teach",
    attempt(() => save(program)),
    { class: "primary" },
  );
  const fields = values.map(({ text }) =>
    element("input", { class: "field", value: text, required: true, maxlength: 500 }),
  );
  const edit = element(
    "form",
    {
      onsubmit: attempt(() => tryOut({ program, values: fields.map((field) => field.value) })),
      oninput: () => (teach.disabled = fields.some((field) => field.value !== field.defaultValue)), // until it is tried
    },
    fields.map((field, at) => element("label", {}, values[at].label, field)),
    element("button", {}, "Try these values"),
  );
  const change = ({ question, before, after }) =>
    element(
      "li",
      {},
      element("b", { dir: "auto" }, question),
      lines([
        ["Now", before.text],
        ["Then", after.text],
      ]),
    );
  const reach = changes.length ? `It would also change ${figure(changes.length)}` : "It would change no other";
  return [
    lines([
      ["It would mean", understood],
      ["A visitor would get", answer.text],
    ]),
    values.length && edit,
    element("h3", {}, `${reach} of the ${figure(compared)} recorded and example questions`),
    changes.length && element("ul", { class: "changes" }, changes.map(change)),
    element("div", { class: "actions" }, teach, button("Back", back)),
  ];
}

/** Why a question gets its present answer. It is fetched when it is first opened. */
export function explanation(q, previous) {
  const content = element("div");
  const reasons = (list) => lines(list.map(({ subject, why }) => [subject, why]));

  function parts({ verdict, readings, words, order, rows }) {
    const reading = ({ likelihood, understood, program }) => [
      `${Math.round(100 * likelihood)}%`,
      [understood, element("code", {}, program)],
    ];
    return [
      element("p", {}, verdict),
      [element("h3", {}, "Readings"), lines(readings.map(reading))],
      [element("h3", {}, "Words"), reasons(words)],
      order && [element("h3", {}, "Order"), element("p", {}, order), rows.length && reasons(rows)],
    ];
  }

  const details = element("details", { class: "why" }, element("summary", {}, "Why?"), content);
  const load = () =>
    asOwner("explain", { q, previous })
      .then(parts, (error) => error.message)
      .then((found) => fill(content, found));
  details.addEventListener("toggle", load, { once: true });
  return details;
}
