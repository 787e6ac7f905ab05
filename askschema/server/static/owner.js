// What the parts of the review page share.
import { call, element, site } from "./parts.js";

/** The token comes in the URL's fragment, which no server, proxy or log sees. It lasts as long as the tab. */
export function takeToken() {
  if (location.hash) sessionStorage.setItem("askschema-token", location.hash.slice(1));
  history.replaceState(null, "", location.pathname + location.search);
}

/** POST a body, or GET a list. */
export function asOwner(path, body = null) {
  const query = body ? "" : `?${new URLSearchParams({ site })}`;
  return call(`review/${path}${query}`, body, { Authorization: `Bearer ${sessionStorage.getItem("askschema-token")}` });
}

/** A listener that does some work. If that fails, the error is put right after what was clicked, and in view. */
export function attempt(work) {
  let isRunning = false;
  return async (event) => {
    event.preventDefault();
    if (isRunning) return;
    const source = event.currentTarget;
    document.querySelector(".failed")?.remove();
    isRunning = source.ariaBusy = true;
    try {
      await work();
    } catch (error) {
      const failure = element("p", { class: "notice failed", role: "alert" }, error.message);
      (source.closest(".actions, form") ?? source).after(failure);
      failure.scrollIntoView({ block: "nearest" });
    }
    isRunning = source.ariaBusy = false;
  };
}

/** Labelled lines, of which those with no text are left out. */
export function lines(entries) {
  const line = ([label, text]) =>
    element("div", {}, element("dt", { dir: "auto" }, label), element("dd", { dir: "auto" }, text));
  return element("dl", { class: "lines" }, entries.filter(([, text]) => text).map(line));
}
