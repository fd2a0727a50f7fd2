// The "check this computer" page. Each check tries the real thing.

const CHECKS = {
  async browser() {
    return missingFeature() ? [false, missingFeature()] : [true, "It has WebAssembly and web workers."];
  },
  async python() {
    try {
      const versions = await python.call("versions", {});
      return [true, `${versions}, started in ${(python.startedAt / 1000).toFixed(1)} seconds.`];
    } catch (error) {
      return [false, error.message];
    }
  },
  async figures() {
    await Promise.all([...figures.all.values()].map((figure) => figure.mount()));
    const drawn = main.querySelector("[data-figure][data-live]");
    return drawn ? [true, "The figure below is live."] : [false, "Students can read the lessons, but not run them."];
  },
  async storage() {
    return store.works() ? [true, "Answers survive a reload."] : [false, "Answers last only until the page is closed."];
  },
  async offline() {
    if (offline.obstacle()) return [location.protocol === "file:" || null, offline.obstacle()];
    await python.ready.catch(() => {});
    const kept = await offline.kept;
    return kept ? [true, "A whole copy is stored."] : [false, "The copy could not be stored; a network is needed."];
  },
  async clipboard() {
    return navigator.clipboard
      ? [true, "Available. If the browser refuses, the link is shown to copy by hand."]
      : [null, "Not available here. Links are shown to copy by hand."];
  },
};

main.addEventListener("lab-page", () => {
  for (const row of main.querySelectorAll("[data-check]")) {
    // Wait a turn, until the router has set up the page's figure.
    setTimeout(async () => {
      const [works, detail] = await CHECKS[row.dataset.check]();
      row.cells[1].textContent = works ? "✓ Works" : works === null ? "– Limited" : "✕ Fails";
      row.cells[1].className = works ? "right" : works === null ? "" : "wrong";
      row.cells[2].textContent = detail;
    });
  }
});
