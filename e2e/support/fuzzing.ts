/** Settings for fast-check: seeded and quick, unless `npm run fuzz` asks for more. */
export const fuzzing = (numRuns) => ({
  numRuns: Math.max(numRuns, Number(process.env.TRAPSEAL_FUZZ_RUNS ?? 0)),
  seed: Number(process.env.TRAPSEAL_FUZZ_SEED ?? 1),
});
