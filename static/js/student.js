// Who is working, which variants are theirs, and how far they have come.

const student = {
  read: () => store.read("student") ?? { name: "", id: "" },

  /** Python turns a name into the bucket that picks variants, so that the page and the marking cannot disagree. */
  async findBucket() {
    const { name, id, bucket: known } = this.read();
    if (!(name + id).trim()) return;
    const bucket = await python.call("bucket_of", { name, student_id: id }).catch(() => known);
    if (name !== this.read().name || id !== this.read().id || bucket === known) return;
    store.write("student", { name, id, bucket });
    this.showVariants(main);
  },

  /** Put the student's own form in place of each exercise that has variants. */
  showVariants(root) {
    for (const box of root.querySelectorAll(".varied")) {
      const index = syllabus().items.find(({ id }) => id === box.dataset.id).assignment[this.read().bucket];
      if (box.dataset.shown === String(index)) continue;
      box.dataset.shown = index;
      box.querySelector(":scope > form")?.remove();
      box.firstElementChild.hidden = index !== undefined;
      if (index === undefined) continue;
      box.append(box.querySelectorAll("template")[index].content.cloneNode(true));
      if (box.isConnected) exercises.restore(box.lastElementChild);
    }
  },

  /** Return how many of a page's exercises are done, and how many it has. */
  progress(route) {
    const items = syllabus().items.filter((item) => item.route === route);
    const isDone = (saved) => saved?.checked || saved?.fields?.text?.trim();
    return [items.filter(({ id }) => isDone(store.read(`answer:${id}`))).length, items.length];
  },

  showProgress() {
    for (const link of document.querySelectorAll("#contents ol a, .syllabus a")) {
      const [done, total] = this.progress(link.getAttribute("href").slice(1));
      link.querySelector(".progress")?.remove();
      if (!done) continue;
      const mark = made("span", done === total ? "progress done" : "progress", done === total ? "✓" : `${done}/${total}`);
      link.append(Object.assign(mark, { role: "img", ariaLabel: `${done} of ${total} exercises done` }));
    }
  },
};

function syllabus() {
  return (syllabus.parsed ??= JSON.parse(find("#syllabus").textContent));
}

document.addEventListener("input", ({ target }) => {
  if (target.form?.getAttribute("id") !== "student") return;
  store.write("student", Object.fromEntries(new FormData(target.form)));
  student.findBucket();
});
document.addEventListener("submit", (event) => event.preventDefault());
python.events.addEventListener("ready", () => student.findBucket());
store.events.addEventListener("change", ({ detail }) => {
  student.showProgress();
  if (detail.elsewhere) student.showVariants(main);
});
