// The instructor's page: hands files to lab/course/marking.py one at a time, and shows its report.

let marking = Promise.resolve();

async function markFiles(files, page) {
  const say = (text) => page.isConnected && notify("marking", text);
  try {
    say("Starting…");
    if (!page.dataset.begun) await python.call("new_gradebook", { syllabus: syllabus() });
    page.dataset.begun = "yes";
    for (const [index, file] of files.entries()) {
      say(`Marking ${index + 1} of ${files.length}…`);
      await python.call("add_hand_in", { file: file.name, text: await textOf(file).catch(() => "") });
    }
    page.innerHTML = await python.call("gradebook_report", {});
    say("");
  } catch (error) {
    delete page.dataset.begun;
    say(`The files could not be marked. ${error.message}`);
  }
}

/** Return the files that were dropped, with those inside any folder. */
async function filesIn(entry) {
  if (entry.isFile) return entry.name.startsWith(".") ? [] : [await new Promise((...ends) => entry.file(...ends))];
  const [reader, files] = [entry.createReader(), []];
  for (let batch; (batch = await new Promise((...ends) => reader.readEntries(...ends))).length; ) {
    for (const inner of batch) files.push(...(await filesIn(inner)));
  }
  return files;
}

main.addEventListener("lab-page", () => {
  const [zone, page] = [find("#drop"), find("#report")];
  if (!zone) return;
  const queue = (files) => (marking = marking.then(async () => markFiles(await files, page)));
  zone.onchange = ({ target }) => (queue([...target.files]), (target.value = ""));
  zone.parentElement.ondragover = (event) => event.preventDefault();
  zone.parentElement.ondrop = (event) => {
    event.preventDefault();
    const found = [...event.dataTransfer.items].map((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      return entry?.isDirectory ? filesIn(entry).catch(() => [file]) : file ? [file] : [];
    });
    queue(Promise.all(found).then((lists) => lists.flat()));
  };
});
