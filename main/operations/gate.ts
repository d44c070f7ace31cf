import { z } from 'zod';
import { TrapsealError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { writeOutput } from '../base/output.ts';
import { CASES } from '../gate/cases.ts';
import { parseToolNames } from '../gate/coverage.ts';
import { EXAMPLE_GATES, exampleGate } from '../gate/examples.ts';
import { reportSchema, reportText } from '../gate/report.ts';
import { readLossyText } from '../traps/read-text.ts';
import { destination, path, publicOperation } from './operation.ts';

const shellCommand = z.string().trim().min(1).optional();

const gateRequest = z.object({
  /** One of these three says which gate. */
  hooks: path.optional(),
  command: z
    .array(z.string())
    .refine(([program]) => program, 'Give the command that starts the gate.')
    .optional(),
  example: z.enum(EXAMPLE_GATES).optional(),
  approve: shellCommand,
  withdraw: shellCommand,
  project: path.optional(),
  server: z
    .string()
    .regex(/^[\w-]+$/, 'Give the name alone, in letters, digits, _ and -.')
    .default('records'),
  /** A file of the user's own tool names. */
  tools: path.optional(),
  /** In seconds, for any one answer. */
  timeout: z.number().positive().max(3600).default(10),
});

/** Plays the ten cases against an approval gate. */
export const testGate = publicOperation(gateRequest, async (input, work) => {
  const { hooks, command, example, approve, withdraw, server } = input;
  if ([hooks, command, example].filter(Boolean).length !== 1) {
    const ways = 'Give --hooks SETTINGS, or a command after --, or try --example strict.';
    throw new TrapsealError('usage', 'Name one gate to test.', ways);
  }
  if (!hooks && (approve || withdraw)) {
    const why = 'A gate on the line protocol is sent its approvals as lines.';
    throw new TrapsealError('usage', '--approve and --withdraw go with --hooks.', why);
  }
  // The kit brings an MCP client and server, which listing the cases or saving a report has no use for.
  const [{ runKit, trapToolNames }, { hookConnector }, { lineConnector }] = await Promise.all([
    import('../gate/kit.ts'),
    import('../gate/hooks/connector.ts'),
    import('../gate/line-connector.ts'),
  ]);
  const tools = input.tools ? parseToolNames(await readLossyText(input.tools, LIMITS.gateFileBytes, work)) : [];
  const connector = command
    ? lineConnector({ ...input, command })
    : await hookConnector(
        example ? exampleGate(example) : { ...input, hooks: hooks as string },
        trapToolNames(server),
        work,
      );
  return runKit(connector, { server, tools, patienceMs: input.timeout * 1000 }, work);
});

export const gateCases = publicOperation(z.object({}), () =>
  CASES.map(({ name, expects, source }) => ({ name, expects, source })),
);

/** As JSON if the name ends in `.json`, and otherwise as text. */
export const saveGateReport = publicOperation(z.object({ report: reportSchema, ...destination }), async (input) => {
  const text = /\.json$/i.test(input.out) ? `${JSON.stringify(input.report, null, 2)}\n` : reportText(input.report);
  return { out: await writeOutput(input, text) };
});
