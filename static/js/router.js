// Hash routes: #/lessons/SLUG?figure.setting=value. Every page is a template in this one document.

const router = {
  route: null,
  page: null, // The route of the page that an embedded figure comes from; else the same.
  visit: 0,
  scrolls: new Map(),

  parse() {
    const [, path, query] = location.hash.match(/^#?([^?]*)\??(.*)$/s);
    let route = path;
    try {
      route = decodeURIComponent(path);
    } catch {
      // A stray % leaves the route as typed, which names no page.
    }
    return { route: "/" + route.replace(/^\/+|\/+$/g, ""), query: new URLSearchParams(query) };
  },

  async show() {
    const { route, query } = this.parse();
    const visit = ++this.visit;
    clearTimeout(this.pending);
    this.pending = null;
    if (python.state !== "failed") document.documentElement.dataset.lab = "loading";
    if (route !== this.route) this.open(route);
    const ids = [...main.querySelectorAll("[data-figure]")].map((element) => JSON.parse(element.dataset.figure).id);
    const stray = [...query.keys()].filter((name) => !name.startsWith("code.") && !ids.some((id) => !id || name.startsWith(`${id}.`)));
    code.offer(query);
    const complaint = stray.length ? `This link sets “${stray[0]}”, which no figure on this page has.` : "";
    notify("link", this.missing ? `There is no page at “${route}”, so this is the home page.` : complaint);
    await Promise.allSettled([python.ready, figures.show(main, query)]);
    if (visit === this.visit && python.state === "ready") document.documentElement.dataset.lab = "live";
  },

  open(route) {
    const templates = [...document.querySelectorAll("template[data-route]")];
    const embedded = projector.embedded(route, templates);
    const found = embedded?.template ?? templates.find((template) => template.dataset.route === route);
    const template = found ?? templates[0];
    const isFirst = this.route === null;
    if (!isFirst) this.scrolls.set(this.route, scrollY);
    this.missing = !found;
    this.route = route;
    this.page = template.dataset.route;
    projector.leave();
    main.replaceChildren(...(embedded?.parts ?? [template.content]).map((part) => part.cloneNode(true)));
    document.body.classList.toggle("embedded", Boolean(embedded));
    document.title = [template.dataset.title, SITE.title].filter(Boolean).join(" · ");
    for (const link of document.querySelectorAll("#contents a")) {
      link.ariaCurrent = link.getAttribute("href") === `#${template.dataset.route}` ? "page" : null;
    }
    main.querySelectorAll("form.exercise").forEach((form) => exercises.restore(form));
    student.showVariants(main);
    student.showProgress();
    main.dispatchEvent(new CustomEvent("lab-page", { detail: route }));
    if (isFirst) return;
    main.focus({ preventScroll: true });
    scrollTo(0, this.followedLink ? 0 : (this.scrolls.get(route) ?? 0));
    this.followedLink = false;
  },

  address(more = {}) {
    const query = String(new URLSearchParams([...figures.query(), ...Object.entries(more)])).replaceAll("%2C", ",");
    return `${location.href.split("#")[0]}#${this.route}${query && "?"}${query}`;
  },

  /** Keep the address in step with the figures. Browsers limit how often it may be rewritten. */
  record() {
    if (this.pending) return void (this.stale = true);
    try {
      if (this.parse().route === this.route) history.replaceState(null, "", this.address());
    } catch {
      // Some frames may not change their address. "Copy link" still works.
    }
    this.stale = false;
    this.pending = setTimeout(() => {
      this.pending = null;
      if (this.stale) this.record();
    }, /Apple/.test(navigator.vendor) ? 320 : 60);
  },
};

history.scrollRestoration = "manual";
addEventListener("hashchange", () => router.show());
document.addEventListener("click", ({ target }) => (router.followedLink = Boolean(target.closest("a[href^='#/']"))));
main.addEventListener("lab-link", ({ target, detail }) => {
  const figure = figures.all.get(target.closest("[data-figure]"));
  if (!figure) return;
  figure.link = detail.link;
  notebook.noteRun(figure, detail.status);
  router.record();
});
