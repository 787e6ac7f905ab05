// Puts the question box where its script tag stands:
//   <script src="https://ask.example.com/embed.js" data-site="shop" data-theme="auto" async></script>
// The box is a frame, so that it and the page around it can't read or restyle each other.
(() => {
  const script = document.currentScript;
  const { site = "", theme = "light" } = script.dataset;
  const address = new URL(`embed?${new URLSearchParams({ site, theme })}`, script.src);
  const [arrival] = performance.getEntriesByType("navigation");
  if (["back_forward", "reload"].includes(arrival?.type)) address.searchParams.set("again", "");
  const frame = document.createElement("iframe");
  Object.assign(frame, { src: address.href, title: "Ask a question", allow: "geolocation; clipboard-write" });
  // The box's corners are transparent only where the frame's colour scheme is that of its document.
  const colorScheme = ["light", "dark"].includes(theme) ? theme : "light dark";
  Object.assign(frame.style, { display: "block", width: "100%", height: "170px", border: "0", colorScheme });

  addEventListener("message", ({ source, origin, data }) => {
    if (source === frame.contentWindow && origin === address.origin && Number.isFinite(data?.askschemaHeight)) {
      frame.style.height = `${Math.ceil(data.askschemaHeight)}px`;
    }
  });

  if (document.body?.contains(script)) script.after(frame);
  else if (document.readyState === "loading") addEventListener("DOMContentLoaded", () => document.body.append(frame));
  else document.body.append(frame);
})();
