/** Holm's step-down adjustment, in the order given. */
export function holm(pValues: number[]): number[] {
  const adjusted = [...pValues];
  let floor = 0;
  for (const [rank, [at, p]] of [...pValues.entries()].sort((x, y) => x[1] - y[1]).entries()) {
    floor = Math.max(floor, Math.min(1, p * (pValues.length - rank)));
    adjusted[at] = floor;
  }
  return adjusted;
}
