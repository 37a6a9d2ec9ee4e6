import { mkdirSync, writeFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { type BuildOptions, build, type Plugin } from 'esbuild';
import { WRAPPER } from '../helpers/base/compiled.ts';
import { dependencyPath, packagePath } from '../helpers/base/install.ts';
import { EXTENSIONS } from '../helpers/desktop/x11/extensions.ts';

// CommonJS starts about a third faster than ES modules on Node 20.
const COMMON: BuildOptions = {
  absWorkingDir: packagePath(),
  bundle: true,
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  logLevel: 'error',
  supported: { 'dynamic-import': false },
  outExtension: { '.js': '.cjs' },
  define: { 'import.meta.url': '__fileUrl' },
  footer: { js: WRAPPER.end },
  banner: { js: `${WRAPPER.start}"use strict";var __fileUrl=require("node:url").pathToFileURL(__filename).href;` },
};

/**
 * Bundles our code as one file whose modules start on first use, and each library as a file of its own,
 * so that a command reads and parses only the libraries it calls.
 */
export async function bundle(): Promise<void> {
  const libraries = new Set<string>();
  const own = await build({
    ...COMMON,
    entryPoints: { seer: 'helpers/frontends/bundle.ts' },
    outdir: 'dist/lib',
    sourcemap: 'linked',
    plugins: [separateLibraries(libraries)],
    write: false,
  });
  if (libraries.has('typebox'))
    throw new Error('a value is imported from a contract, so every command would build its schemas as it starts');
  const vendor = await build({
    ...COMMON,
    banner: { js: COMMON.banner!.js!.replace('"use strict";', '') },
    entryPoints: [...libraries].map((name) => ({ in: `library:${name}`, out: fileName(name) })),
    outdir: 'dist/lib/vendor',
    minify: true,
    metafile: true,
    alias: {
      // Its default build is UMD, whose own requires a bundler cannot follow.
      'jsonc-parser': 'jsonc-parser/lib/esm/main.js',
      // Under Deno, its ES module sets globals and then requires this file from beside itself.
      'zx/core': dependencyPath('zx/core'),
    },
    plugins: [libraryEntries, withoutUnused],
  });
  const inputs = Object.keys(vendor.metafile.inputs).map(
    (input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0],
  );
  writeFileSync(packagePath('dist/bundled-packages.json'), JSON.stringify([...new Set(inputs)].filter(Boolean).sort()));
  mkdirSync(packagePath('dist/lib'), { recursive: true });
  for (const file of own.outputFiles)
    writeFileSync(file.path, file.path.endsWith('.cjs') ? inAscii(file.text) : file.contents);
}

/** esbuild escapes all but regular expressions. One wide character would double the source in memory, at every start. */
function inAscii(source: string): string {
  return source.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Each holds only the loader, so that Node parses a few lines rather than the whole program. */
export async function bundleStarters(): Promise<void> {
  const starters = {
    api: 'module.exports = seer',
    thread: 'void seer.workAsThread()',
    'log-filter': 'void seer.workAsLogFilter()',
    // scripts/seer passes the name it was called by first, and takes this file to mean that the build is whole.
    boot: "void seer.main(process.argv[2] ?? 'seer', process.argv.slice(3))",
  };
  writeFileSync(
    packagePath('dist/api.js'),
    "import seer from './lib/api.cjs';\n\nexport const { openSeer, assertPass } = seer;\n",
  );
  for (const [name, start] of Object.entries(starters)) {
    const contents = `import { requireCompiled } from './helpers/base/compiled.ts';
      const seer = requireCompiled(__dirname + '/seer.cjs');
      ${start};`;
    await build({
      ...COMMON,
      banner: {},
      footer: {},
      stdin: { contents, resolveDir: packagePath() },
      outfile: `dist/lib/${name}.cjs`,
    });
  }
}

function fileName(library: string): string {
  return library.replace(/\W+/g, '-').replace(/^-/, '');
}

function separateLibraries(found: Set<string>): Plugin {
  return {
    name: 'separate-libraries',
    setup(plugin): void {
      plugin.onResolve({ filter: /^[^./]/ }, ({ path, kind }) => {
        if (kind === 'entry-point' || isBuiltin(path)) return undefined;
        found.add(path);
        return { path: `./vendor/${fileName(path)}.cjs`, external: true };
      });
    },
  };
}

/** Our bundle takes a library's whole export as its default, so an ES module's default becomes that export. */
const libraryEntries: Plugin = {
  name: 'library-entries',
  setup(plugin): void {
    // For Node, fontkit's unicode-properties reads a table from beside its source; its other variant embeds it.
    plugin.onLoad({ filter: /unicode-properties.binaryTrie\.node\.js$/ }, () => ({
      contents: "export * from './binaryTrie.browser.js';",
    }));
    plugin.onResolve({ filter: /^library:/ }, ({ path }) => ({
      path: path.slice('library:'.length),
      namespace: 'library',
    }));
    plugin.onLoad({ filter: /./, namespace: 'library' }, ({ path }) => ({
      resolveDir: packagePath(),
      contents: `import * as all from ${JSON.stringify(path)};
        const { default: main, ...named } = all;
        for (const key in named) if (main && !(key in main)) main[key] = named[key];
        module.exports = main ?? named;`,
    }));
  },
};

/** Every look at an app loads these two libraries, most of which is an X server, key names and an XML parser. */
const withoutUnused: Plugin = {
  name: 'without-unused',
  setup(plugin): void {
    plugin.onLoad({ filter: /node_modules\/(xml2js\/|x11\/lib\/(xserver\/|keysyms|ext\/))/ }, ({ path }) =>
      EXTENSIONS.some((name) => path.endsWith(`/ext/${name}.js`)) ? undefined : { contents: 'module.exports = {};' },
    );
  },
};
