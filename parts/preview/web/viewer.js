function added(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

/** Shows one view at a time, with buttons to choose it. The camera stays when the kit changes. */
class Viewer {
  constructor(root, words) {
    const canvas = document.createElement("canvas");
    const gl = canvas.getContext("webgl2", { preserveDrawingBuffer: true });
    if (!gl) {
      root.classList.add("flat");
      added(root, "p", { className: "no-webgl", textContent: words.no_webgl });
      return;
    }
    const nav = added(root, "nav", { ariaLabel: words.views });
    this.tabButtons = added(nav, "div", { className: "tabs" });
    this.viewButtons = added(nav, "div", { className: "views" });
    this.canvas = root.appendChild(Object.assign(canvas, { tabIndex: 0, role: "img", ariaLabel: words.picture }));
    const foot = added(root, "div", { className: "foot" });
    this.note = added(foot, "p", { className: "note" });
    added(foot, "p", { className: "hint", textContent: words.hint });
    const onclick = () => this.view && this.camera.reset(this.view.tilt);
    added(foot, "button", { type: "button", className: "reset", textContent: words.reset, onclick });
    this.drawing = new Drawing(gl);
    this.camera = new Camera(canvas, () => this.redraw());
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    canvas.addEventListener("webglcontextrestored", () => {
      this.drawing.restore();
      this.redraw();
    });
    new ResizeObserver(() => this.redraw()).observe(canvas);
  }

  /** The keys of the meshes that need not be sent again. */
  get loaded() {
    return [...(this.drawing?.meshes.keys() ?? [])];
  }

  show({ tabs, meshes }) {
    if (!this.drawing) return;
    const views = tabs.flatMap((tab) => tab.views);
    this.drawing.load(new Set(views.flatMap((view) => view.objects.map((object) => object.mesh))), meshes);
    this.offer(this.tabButtons, tabs, (tab) => this.open(tab));
    this.open(tabs.find((tab) => tab.id === this.tab?.id) ?? tabs[0]);
  }

  /** A button for each of these tabs or views. */
  offer(row, choices, choose) {
    const focused = row.contains(document.activeElement) && document.activeElement.value;
    row.replaceChildren();
    for (const choice of choices) {
      const button = added(row, "button", { type: "button", value: choice.id, onclick: () => choose(choice) });
      for (const shade of choice.shades ?? []) added(button, "i").style.background = shade;
      button.append(choice.label);
      if (choice.id === focused) button.focus();
    }
  }

  open(tab) {
    const isNew = tab.id !== this.tab?.id;
    this.tab = tab;
    for (const button of this.tabButtons.children) button.ariaPressed = button.value === tab.id;
    this.offer(this.viewButtons, tab.views.filter((view) => view.label), (view) => this.select(view));
    this.select(tab.views.find((view) => view.id === this.view?.id) ?? tab.views[0]);
    if (isNew) this.camera.reset(this.view.tilt);
  }

  select(view) {
    this.view = view;
    for (const button of this.viewButtons.children) button.ariaPressed = button.value === view.id;
    this.note.textContent = view.note ?? "";
    this.camera.framing = framed(this.drawing.sample(view), view.tilt);
    this.redraw();
  }

  redraw() {
    this.frame ??= requestAnimationFrame(() => {
      this.frame = null;
      if (this.view) this.drawing.draw(this.view, this.camera.framing, this.camera);
    });
  }
}
