// Saved work, filed under the course's id. Each answer has its own key, so two tabs cannot overwrite each other.

const STORE_FORMAT = 1;

const store = {
  prefix: `searchlab:${SITE.course}:`,
  unsaved: new Map(), // What the browser would not keep. It lasts until the page closes.
  events: new EventTarget(),
  onRefusal() {},

  read(name) {
    try {
      const record = JSON.parse(this.unsaved.get(name) ?? localStorage.getItem(this.prefix + name));
      return record?.format === STORE_FORMAT ? record : null;
    } catch {
      return null;
    }
  },

  write(name, record, quietly = false) {
    const text = JSON.stringify({ ...record, format: STORE_FORMAT });
    try {
      localStorage.setItem(this.prefix + name, text);
      this.unsaved.delete(name);
    } catch {
      this.unsaved.set(name, text);
      this.onRefusal();
    }
    if (!quietly) this.tell({});
  },

  tell(detail) {
    this.events.dispatchEvent(new CustomEvent("change", { detail }));
  },

  names() {
    let keys = [];
    try {
      keys = Object.keys(localStorage).filter((key) => key.startsWith(this.prefix));
    } catch {
      // Then all that there is, is unsaved.
    }
    return [...new Set([...keys.map((key) => key.slice(this.prefix.length)), ...this.unsaved.keys()])].sort();
  },

  all() {
    return Object.fromEntries(this.names().map((name) => [name, this.read(name)]).filter(([, record]) => record));
  },

  replace(records) {
    this.unsaved.clear();
    for (const name of this.names()) localStorage.removeItem(this.prefix + name);
    for (const [name, record] of Object.entries(records)) this.write(name, record, true);
    this.tell({});
  },

  works() {
    try {
      localStorage.setItem(`${this.prefix}probe`, "");
      localStorage.removeItem(`${this.prefix}probe`);
      return true;
    } catch {
      return false;
    }
  },
};

addEventListener("storage", ({ key }) => {
  if (key?.startsWith(store.prefix)) store.tell({ elsewhere: key.slice(store.prefix.length) });
});
