// Keeps a copy of a room's page and its files, so that a reload with no signal still opens the game in progress.
// The page is asked of the network first, so an upgraded server is not hidden by the copy.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const CACHE = `binrace ${scope}`;
/** Every room has the same page. */
const PAGE = `${scope}r/-`;
/** On one bar of signal, a request hangs instead of failing. */
const PATIENCE_MS = 2000;

/** @param {string} url @returns {string | null} null for what is never kept */
function keyOf(url) {
  if (url.startsWith(`${scope}r/`)) return PAGE;
  return url.startsWith(`${scope}assets/`) ? url : null;
}

/** The scripts and styles of each release are in a folder named by their hash. @param {string} text an address or a page */
const releaseIn = (text) => text.match(/assets\/([0-9a-f]{12})\//)?.[1];

/** @param {Cache} cache @param {string} key @param {Response} response */
async function keep(cache, key, response) {
  await cache.put(key, response.clone());
  if (key !== PAGE) return;
  // The page loads its own release's files only.
  const release = releaseIn(await response.text());
  const outdated = (await cache.keys()).filter(({ url }) => releaseIn(url) && releaseIn(url) !== release);
  await Promise.all(outdated.map((request) => cache.delete(request)));
}

/** Waits for the whole body, which can stall too. @param {Request | string} request @param {RequestInit} [options] */
async function fetchWhole(request, options) {
  const response = await fetch(request, options);
  await response.clone().arrayBuffer();
  return response;
}

/** @param {Request | string} request @param {string} key */
async function fetchOrRecall(request, key) {
  const cache = await caches.open(CACHE);
  const copy = await cache.match(key);
  // A release's files never change.
  if (copy && releaseIn(key)) return copy;
  const options = copy && { signal: AbortSignal.timeout(PATIENCE_MS) };
  const response = await fetchWhole(request, options).catch(() => Response.error());
  // A full disk must not cost the page.
  if (response.ok) await keep(cache, key, response.clone()).catch(() => {});
  const failed = response.type === "error" || response.status >= 500;
  return (failed && copy) || response;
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
