const NAME_LIST = /^[\w\- ,|]+$/;

/** The exact names that a matcher lists, or `undefined` where it is a regular expression or matches everything. */
export const listedNames = (matcher: string): string[] | undefined =>
  NAME_LIST.test(matcher) ? matcher.split(/[,|]/).flatMap((name) => name.trim() || []) : undefined;

/** Gives `undefined` for a regular expression that does not compile, which covers no tool. */
export function compileMatcher(matcher = ''): ((toolName: string) => boolean) | undefined {
  if (matcher === '' || matcher === '*') return () => true;
  const names = listedNames(matcher);
  if (names) return (toolName) => names.includes(toolName);
  try {
    const pattern = new RegExp(matcher);
    return (toolName) => pattern.test(toolName);
  } catch {
    return undefined;
  }
}
