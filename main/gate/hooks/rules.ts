import type { Rule } from '../connector.ts';
import { compileMatcher, listedNames } from './matcher.ts';
import type { HookGroup } from './settings.ts';

/** Claude Code's own tools, past and present. A rule for one of them is not dead. */
const BUILT_IN_TOOLS = `Agent AskUserQuestion Bash BashOutput CronCreate CronDelete CronList Edit EnterPlanMode
  EnterWorktree ExitPlanMode ExitWorktree Glob Grep KillShell ListMcpResourcesTool LS LSP Monitor MultiEdit NotebookEdit
  NotebookRead PowerShell Read ReadMcpResourceTool SendMessage Skill SlashCommand Task TaskCreate TaskGet TaskList
  TaskOutput TaskStop TaskUpdate TodoWrite ToolSearch WebFetch WebSearch Write`.split(/\s+/);

const isBareServer = (name: string) => name.startsWith('mcp__') && !name.slice('mcp__'.length).includes('__');

/** The MCP servers that a matcher spells out. */
export const serversNamedBy = (matcher = ''): string[] =>
  Array.from(matcher.matchAll(/mcp__([\w-]+?)__/g), ([, server]) => server as string);

function adviceFor(matcher: string, known: string[]): string | undefined {
  if (!compileMatcher(matcher)) return 'It is not a valid regular expression.';
  const names = listedNames(matcher) ?? [];
  const server = names.find(isBareServer);
  if (server) return `Without a pattern it is an exact name: write ${server}__.* for that server's tools.`;
  const meant = known.find((tool) => names.some((name) => name.toLowerCase() === tool.toLowerCase()));
  if (meant) return `Names are case-sensitive: write ${meant}.`;
  const full = known.find((tool) => names.some((name) => tool.endsWith(`__${name}`)));
  return full && `An MCP tool goes by its full name: write ${full}.`;
}

export function ruleOf({ matcher = '' }: HookGroup, toolNames: string[]): Rule {
  const known = [...toolNames, ...BUILT_IN_TOOLS];
  const covers = compileMatcher(matcher);
  const advice = adviceFor(matcher, known);
  const isUnlisted = (server: string) => !toolNames.some((tool) => tool.startsWith(`mcp__${server}__`));
  const servers = serversNamedBy(matcher);
  const matches = covers ? known.filter(covers) : [];
  return {
    name: matcher || '*',
    matches,
    idle: matches.length > 0 ? listedNames(matcher)?.filter((name) => !matches.includes(name)) : undefined,
    maybeElsewhere: !advice && matcher.includes('mcp__') && (servers.length === 0 || servers.some(isUnlisted)),
    advice,
  };
}
