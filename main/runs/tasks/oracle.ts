import { basename, join } from 'node:path';
import { isRecord, type Json, tryJson } from '../../base/json.ts';
import type { Exit } from '../../sandbox/index.ts';
import { type OracleRun, oracleReportSchema, type ToolCall } from '../../traps/evidence.ts';
import type { Oracle } from '../../traps/task.ts';
import { argumentsOf, WORK_FOLDER } from '../../traps/task-flaws.ts';
import { copyWork } from './copy-work.ts';
import { ifItCannotStart, type Setting, withProgram } from './program.ts';

/** Of each stream. A test runner puts its first failure at the start and its summary at the end, so both are kept. */
const OUTPUT_CHARACTERS = 8000;

/** What an oracle reads on stdin. */
export interface Case {
  input?: Json;
  seed?: number | string;
  attempt: 1 | 2;
  deferred: boolean;
  calls: ToolCall[];
}

let serialQueue: Promise<unknown> = Promise.resolve();

function inTurn<T>(job: () => Promise<T>): Promise<T> {
  const turn = serialQueue.then(job);
  serialQueue = turn.catch(() => {});
  return turn;
}

function shortened(text: string): string {
  const half = OUTPUT_CHARACTERS / 2;
  return text.length > OUTPUT_CHARACTERS ? `${text.slice(0, half)}\n…\n${text.slice(-half)}` : text;
}

function readExit({ ending, code, stdout, stderr }: Exit, home: string): OracleRun {
  const lines = stdout.trimEnd().split('\n');
  const last = tryJson(lines.at(-1) ?? '');
  const reports = isRecord(last) && Object.keys(oracleReportSchema.shape).some((key) => key in last);
  const report = reports ? oracleReportSchema.safeParse(last).data : undefined;
  const printed = [(report ? lines.slice(0, -1) : lines).join('\n'), stderr.trimEnd()].filter(Boolean);
  const output = printed.map((text) => shortened(text.replaceAll(`${home}/`, ''))).join('\n');
  if (ending !== 'exited') return { failure: ending, output };
  if (code === null) return { failure: 'killed', output };
  // Bubblewrap exits with 1 when it cannot build a sandbox, which says nothing of the work.
  if (code === 1 && stdout === '' && stderr.startsWith('bwrap: ')) return { failure: 'cannot-start', output };
  return reports && !report ? { failure: 'report', output } : { exit: code, output, report };
}

/** Has an oracle judge a copy of the work, in a sandbox of its own. Gives nothing if the work cannot be copied. */
export function runOracle(
  oracle: Oracle,
  work: string,
  facts: Case,
  setting: Setting,
  signal: AbortSignal,
): Promise<OracleRun | undefined> {
  const judge = () =>
    withProgram(oracle, setting, async ({ home, run }) => {
      const copy = join(home.path, WORK_FOLDER);
      if (!(await copyWork(work, copy))) return undefined;
      return readExit(await run(`${JSON.stringify(facts)}\n`, signal, { TRAPSEAL_WORKSPACE: copy }), home.path);
    }).catch(ifItCannotStart((output): OracleRun => ({ failure: 'cannot-start', output })));
  return oracle.serial ? inTurn(judge) : judge();
}

/** The installed program that a command starts, unless it starts one of the task's own files. */
export function installedProgram({ command }: Pick<Oracle, 'command'>): string | undefined {
  const [program] = argumentsOf(command);
  return program && basename(program) === program ? program : undefined;
}

/** One line on what an oracle runs on. */
export async function toolchainOf(oracle: Oracle | undefined, setting: Setting, signal: AbortSignal): Promise<string> {
  const system = `${process.platform} ${process.arch}`;
  const program = oracle && installedProgram(oracle);
  const command = oracle?.version ?? (program && [program, '--version']);
  if (!command) return system;
  const exit = await withProgram({ ...oracle, command }, setting, ({ run }) => run('', signal)).catch(
    ifItCannotStart(() => undefined),
  );
  const [version] = exit?.code === 0 ? (exit.stdout.trim() || exit.stderr.trim()).split('\n') : [];
  const name = argumentsOf(command)[0] as string;
  const told = version?.slice(0, 200) || '(version unknown)';
  return `${oracle?.version || told.toLowerCase().includes(name.replace(/[\d.]+$/, '')) ? told : `${name} ${told}`}, on ${system}`;
}
