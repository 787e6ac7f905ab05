// Asking where "near me" is.
import { button, element } from "./parts.js";

/** Calls `found({position})` with the browser's coordinates, or `found({near})` with a typed place.
 *  A place that was `rejected` is there to correct. */
export function locationForm(rejected, found) {
  const problem = element("p", { class: "notice", role: "alert" });
  const place = element("input", {
    class: "field",
    "aria-label": "Place",
    placeholder: "Type a city or town",
    autocomplete: "address-level2",
    maxlength: document.body.dataset.maxPlace,
    value: rejected,
    "aria-invalid": rejected ? "true" : null,
    required: true,
  });

  function locate() {
    share.textContent = "Finding you…";
    navigator.geolocation.getCurrentPosition(
      ({ coords }) => found({ position: `${coords.latitude.toFixed(4)},${coords.longitude.toFixed(4)}` }),
      () => {
        share.textContent = "Use my location";
        problem.textContent = "Your browser didn’t give your location. Type a place instead.";
        place.focus();
      },
      { timeout: 15000, maximumAge: 300000 },
    );
  }

  function onsubmit(event) {
    event.preventDefault();
    found({ near: place.value.trim() });
  }

  const share = button("Use my location", locate, { class: "primary" });
  return element(
    "div",
    { class: "locate card" },
    isSecureContext && navigator.geolocation && [share, element("span", {}, "or")],
    element("form", { onsubmit }, place, element("button", {}, "Go")),
    problem,
  );
}
