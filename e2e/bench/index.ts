// Usage: npm run bench -- [cli] [features] [promptfoo] [shapes] [window] [SIZE]…  With no part named, it runs them all.
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { prepareRun, timeCeremony, unlockCost, workplace } from './commands.ts';
import { timeFeatures, timeTasks } from './features.ts';
import { measure, median, medianOf, printTable, showCost } from './measure.ts';
import { byHand, promptfoo } from './peers.ts';
import { benchWindow } from './window.ts';

const args = process.argv.slice(2);
const given = args.map(Number).filter(Boolean);
const sizes = given.length > 0 ? given : [25, 10_000, 100_000];
const TASK_COUNTS = [25, 250];
const root = mkdtempSync(join(tmpdir(), 'trapseal-bench-'));

const ratios = [];
function compare(work, ours, peerName, peer, target, faster = false) {
  const ratio = faster ? peer.seconds / ours.seconds : ours.seconds / peer.seconds;
  const met = target && ((faster ? ratio >= target : ratio <= target) ? 'met' : 'MISSED');
  const words = `${ratio.toFixed(1)} times ${faster ? 'faster' : 'its time'}`;
  ratios.push([work, showCost(ours), peerName, showCost(peer), words, target ? `${target}: ${met}` : '']);
}

async function inPlace(size, shape, use) {
  const place = workplace(root, size, shape);
  try {
    return await use(place);
  } finally {
    place.remove();
  }
}

/** Each command's median over three fresh vaults. */
async function ceremony(size) {
  const rounds = [];
  while (rounds.length < Number(process.env.TRAPSEAL_BENCH_ROUNDS ?? 3)) {
    rounds.push(
      await inPlace(size, {}, async (place) => ({
        ...timeCeremony(place),
        'the unlock alone': await unlockCost(place),
        'sha256sum, age, minisign': byHand(place.folder, 'items.jsonl'),
      })),
    );
  }
  return Object.fromEntries(Object.keys(rounds[0]).map((name) => [name, median(rounds.map((round) => round[name]))]));
}

const costTable = (title, headings, columns, more = () => []) =>
  printTable(
    title,
    ['Command', ...headings],
    Object.keys(columns[0]).map((name) => [name, ...columns.map((costs) => showCost(costs[name])), ...more(name)]),
  );

/** Prints a column for each size, and gives the last. */
async function bySize(title, each, timeAt) {
  const columns = [];
  for (const size of each) columns.push(await timeAt(size));
  const [smaller, largest] = [columns.at(-2) ?? columns.at(-1), columns.at(-1)];
  costTable(title, [...each.map((size) => size.toLocaleString('en')), 'Last growth'], columns, (name) => [
    `${(largest[name].seconds / smaller[name].seconds).toFixed(1)} times`,
  ]);
  return largest;
}

async function features() {
  const inFreshPlace = (time) => (size) => inPlace(size, {}, (place) => time(place, size));
  await bySize('Other features', sizes, inFreshPlace(timeFeatures));
  await bySize('Tasks', TASK_COUNTS, inFreshPlace(timeTasks));
}

async function cli() {
  const largest = await bySize('The command line', sizes, ceremony);
  const peer = 'sha256sum, age, minisign';
  const size = sizes.at(-1).toLocaleString('en');
  const target = (most) => (sizes.at(-1) === 100_000 ? most : undefined);
  const sealing = { ...largest.seal, seconds: largest.seal.seconds - largest['the unlock alone'].seconds };
  compare(`seal, ${size}, less the unlock`, sealing, peer, largest[peer], target(2.5));
  for (const name of ['import', 'unseal']) compare(`${name}, ${size}`, largest[name], peer, largest[peer], target(5));

  await inPlace(25, {}, ({ folder, time }) => {
    time('import items.jsonl --set x');
    time('seal x --out x.trapset');
    const node = medianOf(15, () => measure(folder, [process.execPath, '-e', '0']));
    for (const words of ['--help', 'show x.trapset']) {
      compare(
        words.split(' ')[0],
        medianOf(15, () => time(words)),
        'node -e 0',
        node,
        4,
      );
    }
  });
}

/** The two take turns, so that a slow spell of the computer falls on both. */
const race = (size, streamed, rounds, target) =>
  inPlace(size, {}, (place) => {
    const run = prepareRun(place, streamed);
    const provider = streamed ? 'echo' : 'exec: ./design/each.sh';
    const turns = Array.from({ length: rounds }, () => [run(), promptfoo(place.folder, size, provider)]);
    const [ours, peer] = [0, 1].map((side) => median(turns.map((turn) => turn[side])));
    const work = `run, ${streamed ? 'streamed' : 'a sandbox an item'}, ${size.toLocaleString('en')}`;
    compare(work, ours, `promptfoo, ${streamed ? 'echo' : 'exec'}`, peer, target, true);
  });

async function againstPromptfoo() {
  await race(10_000, true, 3, 25);
  for (const size of [25, 1000]) await race(size, false, 5, 2);
}

async function shapes() {
  const columns = [
    await inPlace(100, { bytes: 1_000_000 }, timeCeremony),
    await inPlace(20_000, { families: 5000 }, timeCeremony),
    await inPlace(1000, {}, (place) => timeCeremony(place, 100)),
  ];
  costTable('Other shapes', ['100 items of 1 MB', '20,000 in 5,000 families', '1,000, with 100 runs'], columns);
}

async function inTheWindow() {
  const { ours, empty } = await benchWindow(root, sizes);
  compare('first usable screen', ours, 'an empty Electron app', empty, 1.5);
}

const PARTS = { cli, features, promptfoo: againstPromptfoo, shapes, window: inTheWindow };

try {
  console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}`);
  const named = Object.keys(PARTS).filter((part) => args.includes(part));
  for (const part of named.length > 0 ? named : Object.keys(PARTS)) await PARTS[part]();
  if (ratios.length > 0)
    printTable('Beside the peers', ['Work', 'Trapseal', 'Peer', 'Its cost', 'Ratio', 'Target'], ratios);
} finally {
  rmSync(root, { recursive: true, force: true });
}
