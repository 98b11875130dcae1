// Rebuilds static/vendor from the versions pinned in package.json, with each package's licence.
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const OUT = "static/vendor";
const COPIED = ["katex", "@fontsource-variable/inter", "swagger-ui-dist"];

/** @param {string} from @param {string} to @param {RegExp} names */
function copy(from, to, names) {
  for (const name of readdirSync(`node_modules/${from}`).filter((each) => names.test(each))) {
    cpSync(`node_modules/${from}/${name}`, `${OUT}/${to}/${name}`);
  }
}

/** @param {string} name */
function licence(name) {
  const folder = `node_modules/${name}`;
  const { version } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  return [`==== ${name} ${version} ====`, ...files.map((file) => readFileSync(`${folder}/${file}`, "utf8"))].join(
    "\n\n",
  );
}

rmSync(OUT, { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: ["scripts/vendor/*.js"],
  outdir: OUT,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  legalComments: "none",
  metafile: true,
});
copy("katex/dist/fonts", "fonts", /\.woff2$/);
copy("@fontsource-variable/inter/files", "fonts", /^inter-(latin|latin-ext|greek)-wght-normal/);
copy("swagger-ui-dist", "swagger", /^swagger-ui(\.css|-bundle\.js(\.LICENSE\.txt)?)$/);
const katexStyles = readFileSync("node_modules/katex/dist/katex.min.css", "utf8");
writeFileSync(`${OUT}/tex.css`, katexStyles.replace(/,url\([^)]+\.(woff|ttf)\) format\("\w+"\)/g, ""));

const bundled = Object.keys(metafile.inputs).flatMap(
  (path) => /node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? [],
);
writeFileSync(`${OUT}/LICENCES.txt`, [...new Set([...bundled, ...COPIED])].sort().map(licence).join("\n\n"));
