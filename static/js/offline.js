// Asks the service worker to keep a copy of a hosted site, and says when a newer one has arrived whole.

const offline = {
  /** Return why no offline copy can be kept here, or null if one can. */
  obstacle() {
    if (location.protocol === "file:" || SITE.singleFile) return "None is needed: this copy is a file.";
    if (!isSecureContext) return "Browsers keep offline copies only of https sites.";
    try {
      return navigator.serviceWorker ? null : "This browser has no service workers, or they are switched off.";
    } catch {
      return "This frame may not use a service worker.";
    }
  },

  async keep() {
    if (this.obstacle()) return false;
    const { serviceWorker } = navigator;
    const askVersion = () => serviceWorker.controller?.postMessage("version");
    serviceWorker.onmessage = ({ data }) => {
      document.querySelector("#offline").hidden = false;
      document.querySelector("#update").hidden = data === SITE.version || SITE.changing;
    };
    serviceWorker.oncontrollerchange = askVersion;
    askVersion();
    try {
      const registration = await serviceWorker.register("offline.js", { updateViaCache: "none" });
      if (registration.active && navigator.onLine) registration.update().catch(() => {});
      const worker = registration.active ?? registration.waiting ?? registration.installing;
      while (!["activated", "redundant"].includes(worker.state)) {
        await new Promise((changed) => worker.addEventListener("statechange", changed, { once: true }));
      }
      return worker.state === "activated";
    } catch {
      return Boolean(serviceWorker.controller);
    }
  },
};
