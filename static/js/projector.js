// One figure on its own: filling the screen for a projector, or in another site's frame.

const projector = {
  figure: null,

  toggle(figure) {
    const shown = this.figure;
    this.figure = shown ? null : figure;
    const changed = shown ?? figure;
    if (!changed) return;
    changed.classList.toggle("projected", !shown);
    changed.querySelector("[data-action=project]").textContent = shown ? "Full screen" : "Leave full screen";
    // What lies behind must not take the keyboard's focus.
    for (let inner = changed; inner.parentElement && inner !== document.body; inner = inner.parentElement) {
      for (const other of inner.parentElement.children) other.inert = !shown && other !== inner && !other.matches("dialog");
    }
    document.documentElement.classList.toggle("projecting", !shown);
    if (!shown) document.documentElement.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
    if (shown) shown.scrollIntoView({ block: "center" });
  },

  leave() {
    if (this.figure) this.toggle();
  },

  frameFor(element) {
    const figure = figures.all.get(element);
    const route = ["/embed", router.page.replace(/\/$/, ""), figure.spec.id && `/${figure.spec.id}`].join("");
    const query = String(figures.query([figure]));
    const frame = document.createElement("iframe");
    const src = `${location.href.split("#")[0]}#${route}${query && "?"}${query}`;
    Object.assign(frame, { src, title: SITE.title, width: "100%", height: element.offsetHeight + 40, allow: "fullscreen" });
    return frame.outerHTML;
  },

  /** Return the page and the parts that a route under /embed names: one figure, with any code that races in it. */
  embedded(route, templates) {
    for (const template of route.startsWith("/embed/") ? templates : []) {
      for (const figure of template.content.querySelectorAll("[data-figure]")) {
        const { id } = JSON.parse(figure.dataset.figure);
        if (route !== `/embed${template.dataset.route.replace(/\/$/, "")}${id && "/"}${id}`) continue;
        const forms = [...template.content.querySelectorAll("[data-code]")];
        return { template, parts: [...forms.filter((form) => JSON.parse(form.dataset.code).widget === id), figure] };
      }
    }
    return null;
  },
};

document.addEventListener("fullscreenchange", () => document.fullscreenElement || projector.leave());
document.addEventListener("keydown", ({ key }) => key === "Escape" && projector.leave());
