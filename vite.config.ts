import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import react from '@vitejs/plugin-react';
import { defineConfig, type EnvironmentOptions, type Plugin } from 'vite';
import manifest from './package.json' with { type: 'json' };

const fromRoot = (path: string) => `${import.meta.dirname}/${path}`;

/** The notices of the libraries that a bundle holds. */
const LICENSES = { fileName: 'licenses.md' };

const THREADS = {
  'chunks/survey-thread': 'main/traps/import/survey-thread.ts',
  'chunks/leaves-thread': 'main/custody/leaves-thread.ts',
  'chunks/root-thread': 'main/custody/root-thread.ts',
};

/** A draft's stored findings count only for the code that found them. */
const SOURCE_HASH = readdirSync(fromRoot('main'), { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.ts'))
  .sort()
  .map((file) => `main/${file}`)
  .concat('package-lock.json')
  .reduce((hash, file) => hash.update(readFileSync(fromRoot(file))), createHash('sha256'))
  .digest('hex');

/** Code for Node or Electron. All is bundled but `dependencies`, which hold native code. */
function program(outDir: string, entries: Record<string, string>, format: 'es' | 'cjs' = 'es'): EnvironmentOptions {
  const extension = format === 'cjs' ? 'cjs' : 'js';
  return {
    consumer: 'server',
    define: { SOURCE_HASH: JSON.stringify(SOURCE_HASH) },
    resolve: { noExternal: true, external: ['electron', ...Object.keys(manifest.dependencies)] },
    build: {
      outDir: fromRoot(outDir),
      emptyOutDir: true,
      target: 'node22',
      license: LICENSES,
      rolldownOptions: {
        // What the command line loads late, the window's worker loads at once.
        checks: { ineffectiveDynamicImport: false },
        input: Object.fromEntries(Object.entries(entries).map(([name, path]) => [name, fromRoot(path)])),
        output: {
          format,
          entryFileNames: `[name].${extension}`,
          chunkFileNames: `chunks/[name]-[hash].${extension}`,
          dynamicImportInCjs: false,
        },
      },
    },
  };
}

/** The command line is CommonJS behind this file, because Node loads that in half the time of modules. */
const launcher: Plugin = {
  name: 'launcher',
  applyToEnvironment: ({ name }) => name === 'cli',
  writeBundle() {
    const code = "import { createRequire } from 'node:module';\ncreateRequire(import.meta.url)('./chunks/cli.cjs');\n";
    writeFileSync(fromRoot('dist/cli.js'), `#!/usr/bin/env node\n${code}`, { mode: 0o755 });
  },
};

export default defineConfig({
  root: fromRoot('renderer'),
  publicDir: false,
  logLevel: 'warn',
  plugins: [react(), launcher],
  environments: {
    cli: program('dist', { 'chunks/cli': 'main/cli/bin.ts', ...THREADS }, 'cjs'),
    desktop: program('dist/desktop', { main: 'main/desktop/main.ts', worker: 'main/desktop/worker.ts', ...THREADS }),
    preload: program('dist/preload', { index: 'preload/index.ts' }, 'cjs'),
    client: {
      build: {
        outDir: fromRoot('dist/renderer'),
        emptyOutDir: true,
        target: 'chrome140',
        license: LICENSES,
        assetsInlineLimit: 0,
        modulePreload: { polyfill: false },
        reportCompressedSize: false,
        chunkSizeWarningLimit: 2000,
      },
    },
  },
  builder: {
    async buildApp(builder) {
      // The command line goes first, because it empties the folder that holds the others.
      const { cli, ...others } = builder.environments;
      if (cli) await builder.build(cli);
      await Promise.all(Object.values(others).map((environment) => builder.build(environment)));
    },
  },
});
