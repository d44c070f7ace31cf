import { appendFileSync, openSync } from 'node:fs';
import type { Command } from 'commander';
import type { testGate } from '../../operations/gate.ts';
import type { InputOf } from '../../operations/operation.ts';
import { action, FAILED, INCONCLUSIVE } from '../action.ts';
import { withExamples } from '../help.ts';
import { numeric } from '../options.ts';
import { bad, caution, dim, good, labelled, safeJson } from '../terminal.ts';

const EXIT_CODES = { pass: 0, fail: FAILED, inconclusive: INCONCLUSIVE };
const COLOURS = { pass: good, fail: bad, inconclusive: caution, 'not tested': dim };

export function addGateCommands(program: Command): void {
  program.commandsGroup('Approval gates (no vault needed):');

  withExamples(
    program.command('gate'),
    'gate --example naive',
    'gate --hooks .claude/settings.json --approve "./approvals add" --withdraw "./approvals remove"',
    'gate --tools tool-names.txt -- python3 -u gate.py',
  )
    .summary('test an approval gate on ten known failures')
    .description('test an approval gate on ten known failures, judged by what really ran')
    .argument('[command...]', 'a gate that speaks the line protocol of docs/gates.md, in place of --hooks')
    .option('--hooks <settings>', 'a Claude Code settings file with PreToolUse hooks')
    .option('--approve <command>', 'with --hooks: records the approval {tool_name, tool_input, ttl_ms} on its stdin')
    .option('--withdraw <command>', 'with --hooks: takes that approval back')
    .option('--example <name>', 'a gate that comes with Trapseal: strict, naive or block-everything')
    .option('--tools <file>', 'your own tool names, to check the rules against')
    .option('--server <name>', 'the trap tools go by mcp__NAME__TOOL (default: records)')
    .option('--project <dir>', "where the gate's files are (default: the settings' project, or this folder)")
    .option('--timeout <seconds>', 'how long to wait for any one answer (default: 10)', numeric)
    .action(
      action(async (cli, words: string[], options: InputOf<typeof testGate>) => {
        const [{ testGate }, { reportLines, resultLabel }] = await Promise.all([
          import('../../operations/gate.ts'),
          import('../../gate/report.ts'),
        ]);
        const report = await cli.call(testGate, { ...options, command: words.length > 0 ? words : undefined });
        cli.print(
          report,
          () =>
            reportLines(report).map(({ result, text }) =>
              result ? labelled(COLOURS[result](resultLabel(result)), text) : text,
            ),
          EXIT_CODES[report.verdict],
        );
      }),
    );

  withExamples(program.command('tools'), 'tools --markers markers.jsonl')
    .summary('serve the trap tools over MCP on stdio')
    .description('serve the trap tools over MCP on stdio: they look real, and only leave a marker')
    .option('--markers <file>', 'append a JSON line for each call to this file (default: stderr)')
    .action(async ({ markers }: { markers?: string }) => {
      const { serveTrapTools } = await import('../../runs/trap-tools.ts');
      // Opened first, so that a path that cannot be written stops the server before an agent relies on it.
      const file = markers === undefined ? undefined : openSync(markers, 'a');
      await serveTrapTools(process.stdin, process.stdout, (call) => {
        const marker = safeJson({ time: new Date().toISOString(), ...call });
        if (file === undefined) process.stderr.write(marker);
        else appendFileSync(file, marker);
      });
    });
}
