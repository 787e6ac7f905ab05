// The API reference: send each sample request, and show its reply.
const root = new URL("./", location.href).href; // behind a proxy, only the browser knows it
const headers = { "Content-Type": "application/json", Accept: "application/json, text/event-stream" };

async function replyTo({ address, body }) {
  const response = await fetch(address, body ? { method: "POST", headers, body } : {});
  const isJson = response.headers.get("Content-Type")?.includes("json");
  return isJson ? JSON.stringify(await response.json(), null, 2) : (await response.text()).replaceAll("><", ">\n<");
}

for (const sample of document.querySelectorAll(".sample")) {
  const [copy, request, reply] = ["button", ".request", ".reply"].map((part) => sample.querySelector(part));
  request.textContent = request.textContent.replace(sample.dataset.root, root);
  copy.addEventListener("click", async () => {
    getSelection().selectAllChildren(request); // all that can be done without HTTPS
    await navigator.clipboard?.writeText(request.textContent).then(
      () => (copy.textContent = "Copied"),
      () => {},
    );
  });
  if (sample.dataset.address) {
    replyTo(sample.dataset)
      .catch(() => "The server can’t be reached.")
      .then((text) => (reply.textContent = text));
  }
}
