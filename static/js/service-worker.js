// Keeps one whole version of the site. The build puts VERSION, CHANGING and FILES, with their hashes, above this.

// Courses on one domain share the cache storage, so each touches only the caches named for its own address.
const FAMILY = `searchlab ${registration.scope} `;
const CACHE = FAMILY + VERSION;

async function fetchPage() {
  const response = await fetch("index.html", { cache: "no-cache" });
  const text = await response.text();
  // Some hosts add to a page, so it is known by its version and its last tag rather than by a hash.
  if (!response.ok || !text.includes(`"${VERSION}"`) || !text.includes("</html>")) throw new Error("Not this version");
  return new Response(text, { headers: { "content-type": "text/html; charset=utf-8" } });
}

async function fetchFile(path) {
  const integrity = FILES[path];
  const kept = path.startsWith("runtime/") && (await caches.match(path));
  const response =
    kept || (await fetch(path, { integrity, cache: "force-cache" }).catch(() => fetch(path, { integrity, cache: "reload" })));
  const type = path.endsWith(".js") ? "text/javascript" : "text/plain; charset=utf-8";
  return new Response(await response.blob(), { headers: { "content-type": type } });
}

/** Nothing is stored until every file has come and passed its check. Otherwise the old version stays. */
async function install() {
  const paths = Object.keys(FILES);
  const [page, ...files] = await Promise.all([fetchPage(), ...paths.map(fetchFile)]);
  const cache = await caches.open(CACHE);
  await Promise.all([cache.put("index.html", page), ...paths.map((path, index) => cache.put(path, files[index]))]);
  await skipWaiting();
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await clients.claim();
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", (event) => event.source.postMessage(VERSION));
addEventListener("fetch", (event) => {
  const path = event.request.url.split(/[?#]/)[0].replace(registration.scope, "") || "index.html";
  if (event.request.method !== "GET" || (path !== "index.html" && !(path in FILES))) return;
  const kept = () => caches.match(path, { cacheName: CACHE }).then((copy) => copy ?? fetch(event.request));
  // While an author edits, a reload must show the edit, so the copy serves only when the server is gone.
  event.respondWith(CHANGING && path === "index.html" ? fetch(event.request).catch(kept) : kept());
});
