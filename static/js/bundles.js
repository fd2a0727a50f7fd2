// Fetches the runtime. Classic scripts load from a disk, from a sandboxed frame and under any MIME type.

const PATIENCE = 45_000; // With no piece arriving for this long, the download has stalled.
const arrived = new Map();
window.searchlabPiece = (path, text) => arrived.set(path, text);

async function fetchPiece({ path, length }, attempt) {
  let text;
  if (SITE.singleFile) {
    if (document.readyState === "loading") await new Promise((done) => addEventListener("DOMContentLoaded", done));
    text = document.getElementById(path)?.textContent;
    if (text?.length !== length) throw new Error("This file is cut short. Copy or download it again.");
    return text;
  }
  const script = Object.assign(document.createElement("script"), { src: attempt ? `${path}?try=${Date.now()}` : path });
  await new Promise((resolve, reject) => {
    script.onload = resolve;
    script.onerror = () => reject(new Error(`The start-up file ${path} is missing or blocked.`));
    document.head.append(script);
  }).finally(() => script.remove());
  text = arrived.get(path);
  arrived.delete(path);
  if (text?.length !== length) {
    throw new Error(`The start-up file ${path} is cut short, or a network filter sent something else in its place.`);
  }
  return text;
}

/** Hand each named bundle's pieces to `deliver` as they come, and the bytes so far and in all to `onProgress`. */
function fetchBundles(names, attempt, deliver, onProgress) {
  const pieces = names.flatMap((name) => SITE.bundles[name]);
  const total = pieces.reduce((sum, { length }) => sum + length, 0);
  const awaited = new Set(pieces);
  let done = 0;
  let watchdog;
  return new Promise((resolve, reject) => {
    const progress = (bytes) => {
      clearTimeout(watchdog);
      const stalled = () => reject(new Error(`The download has stalled at ${[...awaited][0].path}.`));
      // Until the first piece is in, six of them share the line.
      if (awaited.size && !SITE.singleFile) watchdog = setTimeout(stalled, PATIENCE * (attempt + (done ? 1 : 2)));
      onProgress((done += bytes), total);
    };
    const fetchOne = async (piece) => {
      const text = await fetchPiece(piece, attempt);
      awaited.delete(piece);
      progress(piece.length);
      return text;
    };
    progress(0);
    const bundles = names.map(async (name) => deliver(name, await Promise.all(SITE.bundles[name].map(fetchOne))));
    Promise.all(bundles).then(resolve, reject);
  }).finally(() => clearTimeout(watchdog));
}

async function runScripts(bundle, pieces) {
  for (const [name, bytes] of await unpack(bundle, pieces)) {
    const src = URL.createObjectURL(new Blob([bytes], { type: "text/javascript" }));
    const script = Object.assign(document.createElement("script"), { src });
    await new Promise((resolve, reject) => {
      script.onload = resolve;
      script.onerror = () => reject(new Error(`This page is not allowed to run ${name}.`));
      document.head.append(script);
    });
    URL.revokeObjectURL(script.src);
    script.remove();
  }
}
