/** A signed bar names baselines by design alone. Namesakes after the first are numbered, to tell their columns apart. */
export function distinctName(names: string[], at: number): string {
  const earlier = names.slice(0, at).filter((name) => name === names[at]).length;
  return earlier > 0 ? `${names[at]} (${earlier + 1})` : (names[at] ?? '');
}
