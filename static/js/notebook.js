// The notebook: everything that is saved, lesson by lesson. Students' text only ever becomes text nodes.

const MOST_RUNS = 8; // For each figure.
const LONGEST_QUERY = 4000;

const notebook = {
  resting: new Map(),

  /** Keep a figure's state once the student has rested on it. A later step of the same run replaces an earlier one. */
  noteRun(figure, status) {
    const key = `runs:${router.page}:${figure.spec.id}`;
    const query = String(figures.query([figure]));
    const run = (text) => text.replace(/(^|&)([\w-]+\.)?(step|presses|route)=[^&]*/g, "").replace(/^&/, "");
    clearTimeout(this.resting.get(key));
    const keep = () => {
      const latest = { query: query.length > LONGEST_QUERY ? "" : query, status: status.slice(0, 500) };
      const earlier = (store.read(key)?.runs ?? []).filter((each) => run(each.query) !== run(latest.query));
      store.write(key, { runs: [...earlier, latest].slice(-MOST_RUNS) });
    };
    this.resting.set(key, setTimeout(keep, 1200));
  },

  answerEntry(form, saved) {
    const labelled = [...form.querySelectorAll("[data-title]")];
    const shown = (box, response) => {
      const text = response[box.dataset.name] ?? "";
      return [...box.querySelectorAll(".option")].find((each) => each.control.value === text)?.textContent.trim() ?? text;
    };
    const rows = labelled.flatMap((box) => {
      const [now, first] = [shown(box, saved.fields), shown(box, saved.first ?? saved.fields)];
      const kind = box.querySelector("textarea.code") ? "code" : box.querySelector("textarea") ? "long" : "";
      const before = first !== now && !kind ? [" ", made("span", "aside", `(at first: ${first})`)] : [];
      return [made("dt", "", box.dataset.title), made("dd", kind, now || "–", ...before)];
    });
    const isCurrent = typeof saved.score === "number" && JSON.stringify(saved.checked) === JSON.stringify(saved.fields);
    const result = isCurrent ? ` · ${saved.score === 1 ? "✓ right" : saved.score ? "partly right" : "✕ not right"}` : "";
    const question = [...form.querySelectorAll(":scope > .prompt > *, :scope > .question")];
    const heading = made("p", "step", form.querySelector(".step").textContent + result);
    return made("section", "entry", heading, ...question, made("dl", "answers", ...rows));
  },

  runsEntry(route, { runs }) {
    const items = runs.map(({ query, status }) => {
      const settings = [...new URLSearchParams(query)].map(([name, value]) => `${name.split(".").at(-1)} ${value}`);
      const link = made("a", "", settings.join(", ").slice(0, 160) || "As in the lesson");
      return made("li", "", Object.assign(link, { href: `#${route}?${query}` }), `: ${status}`);
    });
    return made("section", "entry", made("p", "step", "Runs"), made("ul", "", ...items));
  },

  /** Return a page's entries in the page's own order, taking them out of `records`. */
  entriesOf(template, records) {
    const [page, { route }] = [document.importNode(template.content, true), template.dataset];
    student.showVariants(page);
    return [...page.querySelectorAll("form.exercise, [data-figure]")].flatMap((element) => {
      const isForm = element.matches("form");
      const key = isForm ? exercises.key(element) : `runs:${route}:${JSON.parse(element.dataset.figure).id}`;
      const saved = records[key];
      delete records[key];
      return saved ? [isForm ? this.answerEntry(element, saved) : this.runsEntry(route, saved)] : [];
    });
  },

  show() {
    if (!find("#entries")) return;
    const { student: who, ...records } = store.all();
    for (const field of find("#student").elements) {
      if (field.value !== (who?.[field.name] ?? "")) field.value = who?.[field.name] ?? "";
    }
    const parts = [...document.querySelectorAll("template[data-route]")].flatMap((template) => {
      const entries = this.entriesOf(template, records);
      const [done, total] = student.progress(template.dataset.route);
      const count = made("span", "progress", total ? `${done} of ${total} done` : "");
      return entries.length ? [made("h2", "", template.dataset.title ?? "Home", count), ...entries] : [];
    });
    const leftOver = Object.entries(records).filter(([, saved]) => saved.fields);
    if (leftOver.length) parts.push(made("h2", "", "Answers to exercises that are not shown now"));
    for (const [key, { fields }] of leftOver) {
      const rows = Object.entries(fields).flatMap(([name, text]) => [made("dt", "", name), made("dd", "long", text)]);
      parts.push(made("section", "entry", made("p", "step", key.split(":")[1]), made("dl", "answers", ...rows)));
    }
    find("#entries").replaceChildren(...(parts.length ? parts : [made("p", "", "Nothing yet. Begin with any lesson.")]));
  },
};

main.addEventListener("lab-page", () => notebook.show());
store.events.addEventListener("change", () => notebook.show());
