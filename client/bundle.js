// Bundles web/ into dist/, which is committed so that building the server needs no Node.
//
//   --check      write nothing, and fail if dist/ is out of date
//   --readable   do not minify, for debugging
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { brotliCompressSync, brotliDecompressSync, gunzipSync, gzipSync } from "node:zlib";
import { build, transform } from "esbuild";
import { rollup } from "rollup";
import { compile, faultsIn, keysIn, readLanguages } from "./catalogue.js";

const WEB = fileURLToPath(new URL("web", import.meta.url));
const DIST = fileURLToPath(new URL("dist", import.meta.url));
const COPIED = ["manifest.webmanifest", "icon.svg", "icon.png", "preview.png"];
const STYLE_SHEETS = ["site", "pages", "full-screen", "replay", "teams", "worksheet"];
/** The oldest browsers that can run the client. styles/old-browser.css tells older ones so. */
const BROWSERS = ["chrome111", "firefox121", "safari16.2"];
const COMPRESSIONS = [
  { suffix: ".br", compress: brotliCompressSync, decompress: brotliDecompressSync },
  { suffix: ".gz", compress: (/** @type {Buffer} */ bytes) => gzipSync(bytes, { level: 9 }), decompress: gunzipSync },
];

/** @typedef {[path: string, content: Buffer]} File */

const { values: flags } = parseArgs({ options: { check: { type: "boolean" }, readable: { type: "boolean" } } });
const options = { minify: !flags.readable, target: BROWSERS };

/** @param {string} folder @param {string} file */
const pathWithin = (folder, file) => relative(folder, file).replaceAll("\\", "/");

/**
 * Gives one file for the entry, and one for each `import()`. Rollup does the splitting, because esbuild would also
 * split off every module that the entry shares with a lazily loaded one, and a first visit would make 20 requests.
 * @param {string} entry
 */
async function link(entry) {
  const bundle = await rollup({
    input: join(WEB, entry),
    preserveEntrySignatures: false,
    onwarn(warning) {
      // Biome reports these, and names the whole cycle.
      if (warning.code !== "CIRCULAR_DEPENDENCY") throw new Error(warning.message);
    },
  });
  // The names need no hash: the server puts one hash of the whole build in each URL.
  const { output } = await bundle.generate({
    chunkFileNames: ({ facadeModuleId }) => (facadeModuleId ? pathWithin(WEB, facadeModuleId) : "shared/[name].js"),
  });
  return output.filter((file) => file.type === "chunk");
}

/** @param {{fileName: string, code: string}} chunk @param {Record<string, string>} [define] @returns {Promise<File>} */
async function minify({ fileName, code }, define) {
  return [fileName, Buffer.from((await transform(code, { ...options, format: "esm", charset: "utf8", define })).code)];
}

/** Each language in two parts, so that a first visit loads only the sentences that the main script names.
 * @param {string} mainScript */
function languageChunks(mainScript) {
  const keys = Object.keys(languages.en);
  const first = keysIn(mainScript, keys);
  const parts = { "": first, "-rest": keys.filter((key) => !first.includes(key)) };
  return Object.entries(languages).flatMap(([language, catalogue]) =>
    Object.entries(parts).map(([suffix, keys]) => ({
      fileName: `languages/${language}${suffix}.js`,
      code: `export default ${JSON.stringify(Object.fromEntries(keys.map((key) => [key, compile(catalogue[key])])))}`,
    })),
  );
}

/** What the page says without its script, it says in every language: a comment that holds a key stands for that.
 * The icon is put in the page, since a browser may ask for it again whenever the address changes. */
function page() {
  const escaped = (/** @type {string} */ text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  const inEach = (/** @type {string} */ key) =>
    Object.entries(languages).map(([language, catalogue]) => `<p lang="${language}">${escaped(catalogue[key])}</p>`);
  const icon = `data:image/svg+xml,${encodeURIComponent(readFileSync(join(WEB, "icon.svg"), "utf8").trim())}`;
  const html = readFileSync(join(WEB, "index.html"), "utf8").replace("assets/icon.svg", icon);
  return Buffer.from(html.replace(/<!--"(.+?)"-->/g, (_, key) => inEach(key).join("")));
}

/** @returns {Promise<File[]>} */
async function styles() {
  const entryPoints = STYLE_SHEETS.map((name) => join(WEB, `styles/${name}.css`));
  const built = await build({ ...options, entryPoints, bundle: true, outbase: WEB, outdir: DIST, write: false });
  return built.outputFiles.map(({ path, contents }) => [pathWithin(DIST, path), Buffer.from(contents)]);
}

/** @param {string} path */
const inDist = (path) => (existsSync(join(DIST, path)) ? readFileSync(join(DIST, path)) : null);

/** A copy in dist/ is kept if it holds the right content, since compressed bytes differ between versions of Node.
 * @param {File} file @returns {File[]} */
const compressed = ([path, content]) =>
  COMPRESSIONS.map(({ suffix, compress, decompress }) => {
    const existing = inDist(path + suffix);
    return [path + suffix, existing && decompress(existing).equals(content) ? existing : compress(content)];
  });

const languages = readLanguages();
const faults = Object.entries(languages).flatMap(([language, catalogue]) =>
  faultsIn(catalogue, languages.en).map((fault) => `${language}.json: ${fault}`),
);
if (faults.length) {
  console.error(faults.join("\n"));
  process.exit(1);
}
const names = Object.entries(languages).map(([language, catalogue]) => [language, catalogue["language.name"]]);

const chunks = await link("main.js");
const [main] = chunks.filter(({ isEntry }) => isEntry);
const roomChunks = chunks.filter(({ isEntry, fileName }) => isEntry || /^(room|play)\//.test(fileName));
const roomFiles = new Set([
  "styles/site.css",
  "styles/teams.css",
  ...roomChunks.flatMap((chunk) => [chunk.fileName, ...chunk.imports]),
]);
const [worker] = await link("service-worker.js");
const code = [
  ...(await Promise.all(
    chunks.map((chunk) => minify(chunk, { LANGUAGES: JSON.stringify(Object.fromEntries(names)) })),
  )),
  ...(await Promise.all(languageChunks(main.code).map((chunk) => minify(chunk)))),
  await minify(worker, { ROOM_FILES: JSON.stringify([...roomFiles].sort()) }),
  ...(await styles()),
];
const wanted = new Map([...code, ...code.flatMap(compressed)]);
wanted.set("index.html", page());
for (const path of COPIED) wanted.set(path, readFileSync(join(WEB, path)));

mkdirSync(DIST, { recursive: true });
const stale = [...wanted].filter(([path, content]) => !inDist(path)?.equals(content));
const unwanted = readdirSync(DIST, { recursive: true, encoding: "utf8" })
  .map((path) => pathWithin(DIST, join(DIST, path)))
  .filter((path) => !wanted.has(path) && statSync(join(DIST, path)).isFile());

if (flags.check) {
  const wrong = [...stale.map(([path]) => path), ...unwanted];
  if (wrong.length) {
    console.error(`client/dist is out of date. Run \`npm run build\`, and commit it.\n  ${wrong.join("\n  ")}`);
    process.exitCode = 1;
  }
} else {
  for (const path of unwanted) rmSync(join(DIST, path));
  for (const [path, content] of stale) {
    mkdirSync(dirname(join(DIST, path)), { recursive: true });
    writeFileSync(join(DIST, path), content);
  }
}
