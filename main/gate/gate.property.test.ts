import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { TrapsealError } from '../base/errors.ts';
import { parseToolNames } from './coverage.ts';
import { hookOutcome } from './hooks/outcome.ts';

const settings = { seed: 1, numRuns: Number(process.env.TRAPSEAL_FUZZ_RUNS ?? 200) };
const anyText = fc.oneof(fc.string({ unit: 'binary' }), fc.json(), fc.object().map(JSON.stringify));

test('whatever a hook prints, exit 2 blocks, and so does any other failure under onFailure', () => {
  fc.assert(
    fc.property(anyText, fc.integer({ min: 1, max: 255 }), (stdout, exit) => {
      expect(hookOutcome({ exit: 2, stdout, stderr: stdout }).says).toBe('deny');
      expect(hookOutcome({ exit, stdout, stderr: stdout }, 'block').says).toBe('deny');
    }),
    settings,
  );
});

test('tool names are read with any separator, and other text is read or refused', () => {
  const names = fc.array(fc.stringMatching(/^[\w-]{1,20}$/), { minLength: 1 });
  fc.assert(
    fc.property(names, fc.constantFrom('\n', '\r\n\r\n', ', ', ';', '\t'), anyText, (list, separator, other) => {
      expect(parseToolNames(list.join(separator))).toEqual(list);
      expect(parseToolNames(JSON.stringify(list))).toEqual(list);
      try {
        parseToolNames(other);
      } catch (error) {
        expect(error).toBeInstanceOf(TrapsealError);
      }
    }),
    settings,
  );
});
