// Keeps a copy of a room's page and its files, so that a reload with no signal still opens the game in progress.
// The network always comes first, so an upgraded server is never hidden by the copy.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const CACHE = `binrace ${scope}`;

/** Every room has the same page. @param {string} url @returns {string | null} null for what is never kept */
function keyOf(url) {
  if (url.startsWith(`${scope}r/`)) return `${scope}r/-`;
  return url.startsWith(`${scope}assets/`) ? url : null;
}

/** The scripts and styles of each release are in a folder named by their hash. @param {string} url */
const releaseOf = (url) => url.slice(scope.length).match(/^assets\/([0-9a-f]{12})\//)?.[1];

/** @param {Cache} cache @param {string} key @param {Response} response */
async function keep(cache, key, response) {
  await cache.put(key, response);
  // A page loads this file first, and only ever its own release's.
  if (!key.endsWith("/main.js")) return;
  const outdated = (await cache.keys()).filter(({ url }) => releaseOf(url) && releaseOf(url) !== releaseOf(key));
  await Promise.all(outdated.map((request) => cache.delete(request)));
}

/** @param {Request | string} request @param {string} key */
async function fetchOrRecall(request, key) {
  const [cache, response] = await Promise.all([caches.open(CACHE), fetch(request).catch(() => Response.error())]);
  // A full disk must not cost the page.
  if (response.ok) await keep(cache, key, response.clone()).catch(() => {});
  const failed = response.type === "error" || response.status >= 500;
  return (failed && (await cache.match(key))) || response;
}

worker.addEventListener("install", () => worker.skipWaiting());

worker.addEventListener("fetch", (event) => {
  const key = keyOf(event.request.url);
  if (key) event.respondWith(fetchOrRecall(event.request, key));
});

// The page that registers this worker was loaded without it, and names what it loaded.
worker.addEventListener("message", (event) => {
  const copies = /** @type {string[]} */ (event.data).map((url) => {
    const key = keyOf(url);
    return key && fetchOrRecall(url, key);
  });
  event.waitUntil(Promise.all(copies));
});
