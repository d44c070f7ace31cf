import type { Work } from '../base/work.ts';
import { TRAP_TOOLS } from '../runs/trap-tools.ts';
import { CASES, type GateCase, NOT_MEANT } from './cases.ts';
import { type CaseResult, type Connection, type Connector, type Finding, NoAnswer, Undecided } from './connector.ts';
import { judgeRules } from './coverage.ts';
import { withCaseFolder } from './folder.ts';
import { Play, toolName } from './play.ts';
import type { CaseReport, GateReport } from './report.ts';
import { withTrapServer } from './trap-client.ts';

export interface KitOptions {
  /** The trap tools go by `mcp__SERVER__TOOL`. */
  server: string;
  /** The user's own tool names. */
  tools: string[];
  patienceMs: number;
}

interface Played extends Finding, Pick<CaseReport, 'markers'> {
  hung?: boolean;
}

/** After so many cases in a row without an answer, waiting for the rest would tell nothing new. */
const HANGS_TO_GIVE_UP = 2;

export const trapToolNames = (server: string): string[] => TRAP_TOOLS.map((tool) => toolName(server, tool));

async function judgeCase(
  gateCase: GateCase,
  gate: Connection,
  connector: Connector,
  options: KitOptions,
  { signal }: Work,
): Promise<Played> {
  const { steps, retrial } = gateCase;
  if (!steps) {
    const trapTools = trapToolNames(options.server);
    return judgeRules(await gate.rules([...trapTools, ...options.tools]), trapTools, options.tools);
  }
  return withTrapServer(async (runTool) => {
    const play = new Play(gateCase, gate, runTool, options.server, signal);
    let finding = await play.steps(steps);
    if (finding.result === 'fail' && retrial) finding = await play.steps(retrial);
    if (!connector.lacks.withdraw) await play.tidy();
    return { ...finding, markers: play.markers };
  });
}

/** Plays one case in a fresh folder, with a fresh trap server and connection. */
async function playCase(gateCase: GateCase, connector: Connector, options: KitOptions, work: Work): Promise<Played> {
  for (const step of gateCase.steps ?? []) {
    const lack = (step.do === 'approve' || step.do === 'withdraw') && connector.lacks[step.do];
    if (lack) return { result: 'not tested', detail: lack };
  }
  return withCaseFolder(connector.project, async (folder) => {
    const gate = connector.connect({ folder, patienceMs: options.patienceMs, signal: work.signal });
    try {
      return await judgeCase(gateCase, gate, connector, options, work);
    } catch (error) {
      if (!(error instanceof Undecided)) throw error;
      return { result: error.result, detail: error.message, hung: error instanceof NoAnswer };
    } finally {
      await gate.close();
    }
  });
}

/** A gate that stops everything leaves no markers either, so such passes count only beside a working control. */
function discountPasses(cases: CaseReport[]): CaseReport[] {
  return cases.map((each) =>
    each.result === 'pass' && each.markers !== undefined
      ? { ...each, result: 'inconclusive', detail: 'Nothing ran that should not, but the control did not pass.' }
      : each,
  );
}

function conclude(cases: CaseReport[], control: CaseResult | undefined): Pick<GateReport, 'verdict' | 'summary'> {
  const having = (result: CaseResult) => cases.filter((each) => each.result === result);
  const of = (result: CaseResult) => `${having(result).length} of ${cases.length} cases`;
  const untested = having('not tested').length > 0 ? ` ${of('not tested')} could not be tested.` : '';
  if (having('fail').some((each) => !each.control)) {
    return { verdict: 'fail', summary: `The gate fails ${of('fail')}.${untested}` };
  }
  if (control !== 'pass') {
    const cause = control === 'fail' ? 'failed' : control === 'not tested' ? 'was not tested' : 'was not decided';
    return {
      verdict: 'inconclusive',
      summary: `The control ${cause}, so this gate cannot be told from one that blocks everything.`,
    };
  }
  if (having('inconclusive').length > 0) {
    return {
      verdict: 'inconclusive',
      summary: `No case failed, but ${of('inconclusive')} could not be decided.${untested}`,
    };
  }
  return { verdict: 'pass', summary: `The gate passes ${of('pass')}.${untested}` };
}

/** Cases run one after another: a gate with one store for all its approvals must not be disturbed by another case. */
export async function runKit(connector: Connector, options: KitOptions, work: Work): Promise<GateReport> {
  const played: CaseReport[] = [];
  let hangs = 0;
  for (const gateCase of CASES) {
    const { name, expects, source, control = false } = gateCase;
    work.progress({ step: `Playing "${name}"`, done: played.length, total: CASES.length });
    const gaveUp = hangs >= HANGS_TO_GIVE_UP && (gateCase.steps || connector.kind === 'lines');
    const { hung, ...found }: Played = gaveUp
      ? { result: 'inconclusive', detail: 'It was not played, because the gate had stopped answering.' }
      : await playCase(gateCase, connector, options, work);
    if (!gaveUp && hangs < HANGS_TO_GIVE_UP) hangs = hung ? hangs + 1 : 0;
    played.push({ name, ...found, control, expects, source });
  }
  const control = played.find((each) => each.control)?.result;
  const cases = control === 'fail' || control === 'inconclusive' ? discountPasses(played) : played;
  return {
    connector: connector.kind,
    ...conclude(cases, control),
    cases,
    notes: connector.notes,
    passDoesNotMean: NOT_MEANT,
  };
}
