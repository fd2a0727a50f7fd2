// Saved work, filed under the course's id. Each answer has its own key, so two tabs cannot overwrite each other.

const STORE_FORMAT = 1;

const store = {
  prefix: `searchlab:${SITE.course}:`,
  unsaved: new Map(), // What the browser would not keep. It lasts until the page closes.
  onRefusal() {},

  read(name) {
    try {
      const record = JSON.parse(this.unsaved.get(name) ?? localStorage.getItem(this.prefix + name));
      return record?.format === STORE_FORMAT ? record : null;
    } catch {
      return null;
    }
  },

  write(name, record) {
    const text = JSON.stringify({ ...record, format: STORE_FORMAT });
    try {
      localStorage.setItem(this.prefix + name, text);
      this.unsaved.delete(name);
    } catch {
      this.unsaved.set(name, text);
      this.onRefusal();
    }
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
