// Bundles the sources in the folder named by the first argument into ./dist, and writes ./version.
// build.rs runs this in a folder of its own, where it has installed the packages.

import { createHash } from "node:crypto";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const web = resolve(process.argv[2]);
const here = process.cwd();
const dist = join(here, "dist");
const packages = join(here, "node_modules");

const filesIn = (folder, ending) =>
  readdirSync(join(web, folder))
    .filter((name) => name.endsWith(ending))
    .sort();

/** Takes packages from the locked install, even if the sources have a node_modules of their own. */
const lockedPackages = {
  name: "locked-packages",
  setup(bundler) {
    bundler.onResolve({ filter: /^[@a-z]/ }, ({ path, kind, resolveDir }) =>
      kind === "entry-point" || resolveDir === here || resolveDir.startsWith(packages)
        ? undefined
        : bundler.resolve(path, { kind, resolveDir: here }),
    );
  },
};

const CREDITS = `Pegboard is under the MIT licence or the Apache License 2.0, as you choose.

It runs Python with CPython (Python Software Foundation License, https://docs.python.org/3/license.html),
and with Wasmtime, wasi-libc and componentize-py (Apache License 2.0 with the LLVM exception).
Cargo.lock, in Pegboard's source, lists its other Rust libraries.

The pages use the libraries below.
`;

/** The licence of each package that has code in the bundle. */
function notices(inputs) {
  const names = inputs.flatMap((path) => path.match(/^node_modules\/((?:@[^/]+\/)?[^/]+)/)?.[1] ?? []);
  return [...new Set(names)].sort().map((name) => {
    const { version, license, author } = JSON.parse(readFileSync(join(packages, name, "package.json"), "utf8"));
    const file = join(packages, name, "LICENSE");
    const text = existsSync(file)
      ? readFileSync(file, "utf8")
      : `By ${author?.name ?? author}. The licence is at https://spdx.org/licenses/${license}.html\n`;
    return `${name} ${version} (${license})\n\n${text}`;
  });
}

// Schools keep tablets and Chromebooks for a long time.
const common = { bundle: true, minify: true, logLevel: "warning", target: ["chrome100", "firefox100", "safari15.4"] };

rmSync(dist, { recursive: true, force: true });
const stylesheets = ["base/index.css", ...filesIn("styles", ".css")];
const [scripts] = await Promise.all([
  build({
    ...common,
    entryPoints: filesIn("src/entries", ".ts").map((name) => join(web, "src/entries", name)),
    outdir: dist,
    format: "esm",
    splitting: true,
    metafile: true,
    plugins: [lockedPackages],
  }),
  build({
    ...common,
    stdin: {
      contents: stylesheets.map((name) => `@import "./${name}";`).join("\n"),
      resolveDir: join(web, "styles"),
      loader: "css",
    },
    outfile: join(dist, "site.css"),
  }),
]).catch((failure) => {
  // esbuild has already printed the errors that it found in the sources.
  if (!failure.errors) throw failure;
  process.exit(1);
});

cpSync(join(web, "static"), dist, { recursive: true });
cpSync(join(packages, "blockly/media"), join(dist, "blockly"), { recursive: true });
writeFileSync(
  join(dist, "licences.txt"),
  [CREDITS, ...notices(Object.keys(scripts.metafile.inputs))].join(`\n${"-".repeat(72)}\n`),
);

const version = createHash("sha256");
for (const name of readdirSync(dist, { recursive: true }).sort()) {
  const path = join(dist, name);
  if (statSync(path).isDirectory()) continue;
  const bytes = readFileSync(path);
  version.update(name).update(bytes);
  if (/\.(js|css|svg|txt)$/.test(name)) writeFileSync(`${path}.gz`, gzipSync(bytes, { level: 9 }));
}
writeFileSync("version", version.digest("hex").slice(0, 12));
