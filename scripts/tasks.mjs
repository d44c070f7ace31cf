import { join } from 'node:path';
import { packageBuild } from './package.mjs';
import { mendGlobalGitInstall, runTool } from './setup/dependencies.mjs';
import { ensureElectron, rootSwitches } from './setup/electron.mjs';
import { root, run, say } from './setup/shell.mjs';
import { ensureSystemPackages, requireSystemPackages } from './setup/system.mjs';

const CLI = join(root, 'dist/cli.js');
const onBuiltCli = { env: { TRAPSEAL_TEST_CLI: CLI } };

// Its output goes to stderr, because `npm pack` prints its result on stdout.
const build = () => runTool('vite', ['build'], { stdio: ['ignore', 2, 2] });

async function start(args) {
  const cwd = process.env.INIT_CWD;
  const hasDisplay = process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY;
  ensureSystemPackages('sandbox');
  build();
  if (!hasDisplay) {
    say('There is no display, so the window cannot open. Running "trapseal demo" in the terminal instead.\n');
    return run(process.execPath, [CLI, 'demo'], { cwd });
  }
  requireSystemPackages('window');
  const { program } = await ensureElectron();
  // The terminals of some editors set this, and Electron would then act as Node.
  run(program, [root, ...rootSwitches, ...args], { cwd, env: { ELECTRON_RUN_AS_NODE: undefined } });
}

/** With arguments, runs only the test files that they name. */
async function test(files) {
  requireSystemPackages('sandbox', 'window', 'archive', 'tests');
  await ensureElectron();
  build();
  const specs = files.filter((file) => /\.spec\b/.test(file));
  const others = files.filter((file) => !specs.includes(file));
  if (files.length === 0 || others.length > 0) runTool('vitest', ['run', ...others], onBuiltCli);
  if (files.length === 0 || specs.length > 0) runTool('@playwright/test', ['test', ...specs], onBuiltCli);
}

function lint() {
  runTool('@biomejs/biome', ['ci', '--error-on-warnings', '.']);
  runTool('dependency-cruiser', ['main', 'preload', 'renderer', 'store']);
  runTool('knip', []);
}

export const tasks = {
  start,
  test,
  lint,
  build,
  prepare() {
    build();
    mendGlobalGitInstall();
  },
  typecheck: () => runTool('typescript', []),
  async package(args) {
    build();
    await packageBuild(args);
  },
  async bench(args) {
    requireSystemPackages('sandbox', 'window', 'tests', 'peers');
    await ensureElectron();
    build();
    run(process.execPath, ['e2e/bench/index.ts', ...args], onBuiltCli);
  },
  'test:install': () => run(process.execPath, ['e2e/install/index.ts']),
  fuzz: (args) => run(process.execPath, ['e2e/fuzz/index.ts', ...args]),
};
