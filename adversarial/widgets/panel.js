// The front end of every widget. It shows the HTML that Python sends. When the reader uses a
// control, which is any element with a `data-action`, it sends Python that action and a value.

// An element that starts this near to the right edge of its pane counts as out of sight.
const EDGE_PIXELS = 30;

// Make `node` equal to `wanted` by changing only what differs. If we replaced the whole page,
// the reader would lose the focus, any half-typed text, and a slider that they are dragging.
function morph(node, wanted) {
  if (node.nodeName !== wanted.nodeName) {
    node.replaceWith(wanted);
    return;
  }
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.nodeValue !== wanted.nodeValue) node.nodeValue = wanted.nodeValue;
    return;
  }
  const valueChanged = node.getAttribute("value") !== wanted.getAttribute("value");
  morphAttributes(node, wanted);
  // What the reader is typing stays, unless Python has given the input a new value.
  if (node.nodeName === "INPUT" && (valueChanged || node !== document.activeElement)) {
    node.value = wanted.getAttribute("value");
  }
  morphChildren(node, wanted);
}

function morphAttributes(node, wanted) {
  for (const { name } of [...node.attributes]) {
    if (!wanted.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
}

function morphChildren(node, wanted) {
  const oldChildren = [...node.childNodes];
  const newChildren = [...wanted.childNodes];
  for (const [index, child] of newChildren.entries()) {
    if (index < oldChildren.length) {
      morph(oldChildren[index], child);
    } else {
      node.append(child);
    }
  }
  for (const extra of oldChildren.slice(newChildren.length)) extra.remove();
}

// Bring an element into sight by scrolling its own pane, and never the page.
function follow(element) {
  const pane = element.closest(".adv-scroll");
  const inner = element.getBoundingClientRect();
  const outer = pane.getBoundingClientRect();
  if (inner.top < outer.top || inner.bottom > outer.bottom) {
    pane.scrollTop += inner.top - outer.top - outer.height / 2;
  }
  if (inner.left < outer.left || inner.left > outer.right - EDGE_PIXELS) {
    pane.scrollLeft += inner.left - outer.left - outer.width / 2;
  }
}

// Show new HTML in the panel.
function show(panel, html) {
  const hadFocus = panel.contains(document.activeElement);
  const wanted = document.createElement("div");
  wanted.innerHTML = html;
  morphChildren(panel, wanted);
  panel.querySelectorAll("[data-follow]").forEach(follow);
  // If the focused control has gone, the panel takes the focus, so that its keys still work.
  if (hadFocus && !panel.contains(document.activeElement)) panel.focus({ preventScroll: true });
}

// Call `send(control)` whenever the reader uses one of the panel's controls.
function listen(panel, send) {
  function press(control) {
    if (!control.matches("input, textarea, [aria-disabled]")) send(control);
  }

  panel.addEventListener("click", ({ target }) => {
    const control = target.closest("[data-action]");
    if (control) press(control);
  });
  panel.addEventListener("change", ({ target }) => {
    if (target.type === "text" || target.type === "textarea") send(target);
  });
  panel.addEventListener("input", ({ target }) => {
    if (target.type === "range") send(target);
  });
  panel.addEventListener("focusin", ({ target }) => {
    if (target.type === "text") target.select();
  });
  panel.addEventListener("keydown", (event) => {
    // Outside a form, Enter does not always raise "change".
    if (event.key === "Enter" && event.target.type === "text") send(event.target);
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target.matches("input, textarea")) {
      // The notebook would take an input's arrow keys, and move to another cell.
      if (event.key.startsWith("Arrow")) event.stopPropagation();
      return;
    }
    // A control with a `data-key` is pressed by that key.
    const control = panel.querySelector(`[data-key="${CSS.escape(event.key)}"]`);
    if (!control) return;
    event.preventDefault();
    event.stopPropagation();
    press(control);
  });
}

// anywidget calls this for each view of the widget. It returns a function that tidies up.
function render({ model, el }) {
  const panel = el.appendChild(document.createElement("div"));
  panel.className = "adv-panel";
  panel.tabIndex = -1;
  panel.dataset.lmSuppressShortcuts = "true"; // Keys pressed here are not JupyterLab's.

  listen(panel, (control) => {
    // Buttons and inputs have a `value`. Any other control keeps its value in `data-value`.
    const value = control.value ?? control.dataset.value;
    model.send({ action: control.dataset.action, value });
  });

  const update = () => show(panel, model.get("_html"));
  model.on("change:_html", update);
  update();
  return () => model.off("change:_html", update);
}

export default { render };
