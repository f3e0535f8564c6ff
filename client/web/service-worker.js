// Caches a room's page and all the files that it may load, so that a game goes on, and reloads, with no signal.
// The page comes from the network when it can, so that the cache does not hide an upgrade.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const CACHE = `binrace ${scope}`;
/** Every room has the same page. */
const PAGE = `${scope}r/-`;
/** On a weak signal, a request hangs instead of failing. */
const TIMEOUT_MS = 2000;

/** @param {string} url @returns {string | null} null for what is never cached */
function keyOf(url) {
  if (url.startsWith(`${scope}r/`)) return PAGE;
  return url.startsWith(`${scope}assets/`) ? url : null;
}

/** Each build's scripts and styles are in a folder named by their hash. @param {string} text a URL or a page */
const buildIn = (text) => text.match(/assets\/([0-9a-f]{12})\//)?.[1];

/** Both parts of each language that has been cached, in any build. @param {Cache} cache */
async function languageFiles(cache) {
  const names = (await cache.keys()).flatMap(({ url }) => url.match(/languages\/[a-z]+(?=\.js$)/) ?? []);
  return [...new Set(names)].flatMap((name) => [`${name}.js`, `${name}-rest.js`]);
}

/** Waits for the whole body, which can stall too. @param {Request | string} request @param {RequestInit} [options] */
async function fetchWhole(request, options) {
  const response = await fetch(request, options);
  await response.clone().arrayBuffer();
  return response;
}

/** The page is replaced only once its files are cached, so that the cache always holds one whole build.
 * @param {Cache} cache @param {Response} page */
async function cachePage(cache, page) {
  const build = buildIn(await page.clone().text());
  const files = [...ROOM_FILES, ...(await languageFiles(cache))].map(async (path) => {
    const url = `${scope}assets/${build}/${path}`;
    if (await cache.match(url)) return;
    const response = await fetch(url);
    if (response.ok) await cache.put(url, response);
    // During an upgrade, this worker's list may name a file that the page's build lacks.
    else if (response.status !== 404) throw new Error(`${url} answered ${response.status}`);
  });
  await Promise.all(files);
  await cache.put(PAGE, page);
  const outdated = (await cache.keys()).filter(({ url }) => buildIn(url) && buildIn(url) !== build);
  await Promise.all(outdated.map((request) => cache.delete(request)));
}

/** @param {ExtendableEvent} event @param {Request | string} request @param {string} key */
async function fetchOrCached(event, request, key) {
  const cache = await caches.open(CACHE);
  const cached = await cache.match(key);
  // A build's files never change.
  if (cached && buildIn(key)) return cached;
  const options = cached && { signal: AbortSignal.timeout(TIMEOUT_MS) };
  const response = await fetchWhole(request, options).catch(() => Response.error());
  if (response.ok) {
    const caching = key === PAGE ? cachePage(cache, response.clone()) : cache.put(key, response.clone());
    // If the disk is full or the signal drops, the earlier copy stays.
    const settled = caching.catch(() => {});
    if (key === PAGE) event.waitUntil(settled);
    else await settled;
  }
  const failed = response.type === "error" || response.status >= 500;
  return (failed && cached) || response;
}

worker.addEventListener("install", () => worker.skipWaiting());

// The tab that registered this worker needs it too, for the code that it loads later.
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const key = keyOf(request.url);
  if (!key) return;
  // The cached page's relative `<base>` is right only for a path without a trailing slash.
  const plain = request.url.replace(/^([^?#]*[^/?#])\/+(?=$|[?#])/, "$1");
  event.respondWith(plain === request.url ? fetchOrCached(event, request, key) : Response.redirect(plain));
});

// The tab that registered this worker was loaded without it, and sends the URLs that it loaded.
worker.addEventListener("message", (event) => {
  const urls = /** @type {string[]} */ (event.data);
  /** @param {boolean} pages */
  const copy = (pages) =>
    Promise.all(
      urls.map((url) => {
        const key = keyOf(url);
        return key && (key === PAGE) === pages && fetchOrCached(event, url, key);
      }),
    );
  // The page comes last, since it goes with the language that is cached by then.
  event.waitUntil(copy(false).then(() => copy(true)));
});
