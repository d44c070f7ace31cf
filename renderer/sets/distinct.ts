/** Runs can share a design's name. Those after the first are numbered, so that their columns can be told apart. */
export function distinctName(names: string[], at: number): string {
  const earlier = names.slice(0, at).filter((name) => name === names[at]).length;
  return earlier > 0 ? `${names[at]} (${earlier + 1})` : (names[at] ?? '');
}
