import { dirname, relative, resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { count } from '../../base/text.ts';
import type { OutputOf } from '../../operations/operation.ts';
import type { signPlan } from '../../operations/plans.ts';
import { TEMPLATES, type Template } from '../../study/plan/templates.ts';
import type { Finding } from '../../study/plan/text.ts';
import { action, type Cli, FAILED } from '../action.ts';
import { printBlocks } from '../document.ts';
import { withExamples, withSection } from '../help.ts';
import { align } from '../layout.ts';
import {
  type OutputFlags,
  type ReasonFlags,
  repeated,
  withOptionalOutput,
  withOutput,
  withPlan,
  withReason,
  withSet,
} from '../options.ts';
import { readText } from '../sealed-input.ts';
import { bad, dim, facts, good, type Lines, next, quoted, shortPath, table } from '../terminal.ts';
import { findingLine } from '../views/findings.ts';

const operations = () => import('../../operations/plans.ts');

const templateLines = (): string => align({ rows: Object.entries(TEMPLATES) }, 80).join('\n');

const findingLines = (findings: Finding[]): Lines =>
  findings.map(({ level, line: at, message }) => findingLine(level, dim(`line ${at}: `), message));

function entryLines({ plan, version, entry, beforeFirstResult }: Omit<OutputOf<typeof signPlan>, 'findings'>): Lines {
  const when = beforeFirstResult ? 'before the first result' : 'after the study began';
  return [
    entry.type === 'plan' ? `Signed the plan "${plan}".` : `Signed the ${entry.type} to "${plan}", ${when}.`,
    facts({ 'SHA-256': version, 'Ledger entry': entry.seq }),
  ];
}

async function sign(cli: Cli, set: string, file: string, flags: { admit?: boolean; reason?: string }): Promise<void> {
  const { readPlanFile, signPlan } = await operations();
  const signed = await cli.call(signPlan, { set, ...(await cli.call(readPlanFile, { file })), ...flags });
  cli.print(signed, () => [
    findingLines(signed.findings),
    entryLines(signed),
    next(`post the plan's hash where it gets a date, then: ${cli.command`study run ${set} ${signed.plan}`}`),
  ]);
}

export function addPlanCommands(program: Command): void {
  program.commandsGroup('Studies:');

  const plan = withExamples(
    program.command('plan'),
    'plan new jobs.trapset --out plan.yaml',
    'plan sign jobs.trapset plan.yaml',
  ).description('write a study plan, check it and sign it');
  const command = (name: string, rest = '') => withExamples(plan.command(name), `plan ${name} jobs.trapset${rest}`);
  const withFile = (name: string, rest = '') =>
    withSet(command(name, ` plan.yaml${rest}`)).argument('<file>', 'the plan, in YAML');
  const withAdmit = (command: Command) => command.option('--admit', "admit the signers of the plan's designs");

  const start = command('new', ' --template instructions --design agent.trapsub --out plan.yaml');
  withOutput(withSet(withSection(start, 'Templates:', templateLines)), 'the plan to edit')
    .description('start a plan from a template')
    .addOption(new Option('--template <name>', 'see below').choices(Object.keys(TEMPLATES)).default('designs'))
    .option('--design <file>', 'a submission for its arms (may be repeated)', repeated)
    .action(
      action(async (cli, set: string, flags: OutputFlags & { template: Template; design?: string[] }) => {
        const designs = flags.design?.map((file) => relative(dirname(resolve(flags.out)), file));
        const made = await cli.call((await operations()).newPlan, { set, ...flags, designs });
        cli.print(made, () => [
          `Wrote ${flags.out}.`,
          next(`edit it, then: ${cli.command`plan check ${set} ${flags.out}`}`),
        ]);
      }),
    );

  withFile('check')
    .summary('list what blocks or weakens it, and give its power')
    .description('list what would block a signature or weaken the study, and give its power')
    .option('--amending', 'check it as an amendment of the signed plan')
    .action(
      action(async (cli, set: string, file: string, flags: { amending?: boolean }) => {
        const { readPlanFile, checkPlan } = await operations();
        const result = await cli.call(checkPlan, { set, ...(await cli.call(readPlanFile, { file })), ...flags });
        const blocking = result.findings.filter(({ level }) => level === 'blocks').length;
        const verdict = result.ok
          ? good('Nothing blocks a signature.')
          : bad(`${count(blocking, 'finding blocks', 'findings block')} a signature.`);
        const step = result.ok && next(cli.command`plan ${flags.amending ? 'amend' : 'sign'} ${set} ${file}`);
        printBlocks(
          cli,
          result,
          [result.outlook && '', findingLines(result.findings), verdict, step],
          result.ok ? 0 : FAILED,
        );
      }),
    );

  withAdmit(withFile('sign')).description('freeze its arms by hash, and sign it into the ledger').action(action(sign));

  withReason(withAdmit(withFile('amend', ' < reason.txt')), 'what changes and why; the report shows it')
    .description('sign a changed plan as an amendment')
    .action(
      action(async (cli, set: string, file: string, flags: ReasonFlags & { admit?: boolean }) =>
        sign(cli, set, file, { admit: flags.admit, reason: await readText(flags.reasonFile) }),
      ),
    );

  withReason(withPlan(command('deviation', ' < note.txt')), 'what happened; the report shows it')
    .description('sign a note of something that did not go as planned')
    .action(
      action(async (cli, set: string, name: string | undefined, flags: ReasonFlags) => {
        const signed = await cli.call((await operations()).noteDeviation, {
          set,
          plan: name,
          reason: await readText(flags.reasonFile),
        });
        cli.print(signed, () => entryLines(signed));
      }),
    );

  withOptionalOutput(withPlan(command('show', ' --out plan.yaml')), 'write it')
    .summary('print a signed plan, or write it out to amend it')
    .description('print a signed plan as it now stands, or write it out to amend it')
    .action(
      action(async (cli, set: string, name: string | undefined, flags: Partial<OutputFlags>) => {
        const shown = await cli.call((await operations()).planText, { set, plan: name, ...flags });
        cli.print(shown, () => [
          shown.out ? `Wrote ${shortPath(shown.out)}.` : quoted(shown.text),
          facts({ 'SHA-256': shown.version }),
        ]);
      }),
    );

  withSet(command('list'))
    .description('list the plans that are signed for a set')
    .action(
      action(async (cli, set: string) => {
        const result = await cli.call((await import('../../operations/studies.ts')).listPlans, { set });
        const rows = result.plans.map((each) => [each.plan, each.signed.slice(0, 10), each.changes, each.stage]);
        cli.print(result, () =>
          rows.length > 0
            ? table(['Plan', 'Signed', 'Changes', 'Study'], rows)
            : ['No plan is signed.', next(cli.command`plan new ${set} --out plan.yaml`)],
        );
      }),
    );
}
