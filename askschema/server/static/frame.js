// In the embedded box: tell the page around it how tall the box is.
const report = () => parent.postMessage({ askschemaHeight: document.body.getBoundingClientRect().height }, "*");
new ResizeObserver(report).observe(document.body);
