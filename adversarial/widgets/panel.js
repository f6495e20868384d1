// Shows the HTML that Python sends, and reports clicks, keys and edits on [data-action] elements.

// Change only what differs, so that focus, half-typed text and a dragged slider survive.
function morph(node, wanted) {
  if (node.nodeName !== wanted.nodeName) return node.replaceWith(wanted);
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.nodeValue !== wanted.nodeValue) node.nodeValue = wanted.nodeValue;
    return;
  }
  const valueChanged = node.getAttribute("value") !== wanted.getAttribute("value");
  for (const { name } of [...node.attributes]) {
    if (!wanted.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  if (node.nodeName === "INPUT" && (valueChanged || node !== document.activeElement)) {
    node.value = wanted.getAttribute("value");
  }
  morphChildren(node, wanted);
}

function morphChildren(node, wanted) {
  const have = [...node.childNodes];
  const want = [...wanted.childNodes];
  want.forEach((child, i) => (have[i] ? morph(have[i], child) : node.append(child)));
  have.slice(want.length).forEach((child) => child.remove());
}

// Scroll the element's own pane, and never the page, to bring it into sight.
function follow(element) {
  const pane = element.closest(".adv-scroll");
  const [inner, outer] = [element.getBoundingClientRect(), pane.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) {
    pane.scrollTop += inner.top - outer.top - outer.height / 2;
  }
  if (inner.left < outer.left || inner.left > outer.right - 30) {
    pane.scrollLeft += inner.left - outer.left - outer.width / 2;
  }
}

function render({ model, el }) {
  const panel = el.appendChild(document.createElement("div"));
  panel.className = "adv-panel";
  panel.tabIndex = -1;
  panel.dataset.lmSuppressShortcuts = "true"; // Keys pressed here are not JupyterLab's.

  const send = (control) =>
    model.send({ action: control.dataset.action, value: control.value ?? control.dataset.value });
  const press = (control) => {
    if (control && !control.matches("input, textarea, [aria-disabled]")) send(control);
  };
  panel.addEventListener("click", (event) => press(event.target.closest("[data-action]")));
  panel.addEventListener("change", ({ target }) => target.type.startsWith("text") && send(target));
  panel.addEventListener("input", ({ target }) => target.type === "range" && send(target));
  panel.addEventListener("focusin", ({ target }) => target.type === "text" && target.select());
  panel.addEventListener("keydown", (event) => {
    // Outside a form, Enter does not always raise "change".
    if (event.key === "Enter" && event.target.type === "text") send(event.target);
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    // The notebook would take an input's arrow keys, and move to another cell.
    if (event.target.matches("input, textarea")) return event.key.startsWith("Arrow") && event.stopPropagation();
    const control = panel.querySelector(`[data-key="${CSS.escape(event.key)}"]`);
    if (!control) return;
    event.preventDefault();
    event.stopPropagation();
    press(control);
  });

  const update = () => {
    const focused = panel.contains(document.activeElement);
    const wanted = document.createElement("div");
    wanted.innerHTML = model.get("_html");
    morphChildren(panel, wanted);
    panel.querySelectorAll("[data-follow]").forEach(follow);
    if (focused && !panel.contains(document.activeElement)) panel.focus({ preventScroll: true });
  };
  model.on("change:_html", update);
  update();
  return () => model.off("change:_html", update);
}

export default { render };
