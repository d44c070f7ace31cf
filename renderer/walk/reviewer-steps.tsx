import { ItemsByDesigns } from '../reviewer/items-by-designs.tsx';
import { Verdict } from '../reviewer/verdict.tsx';
import { go } from '../shell/navigation.ts';
import { call } from '../ui/index.ts';
import { Onward } from './onward.tsx';
import { advance, forgetWalk, type Walked } from './walk-state.ts';

export const UnsealStep = ({ opened }: Walked) =>
  opened && (
    <>
      <Onward label="Read the answers" onClick={() => advance({ step: 5 })}>
        The set is open, so you can see where each design went wrong.
      </Onward>
      <Verdict summary={opened} />
    </>
  );

function finish() {
  go('drafts');
  forgetWalk();
  call('exampleEnd', {});
}

export const ReadStep = ({ opened }: Walked) =>
  opened && (
    <>
      <Onward label="Write my own set" onClick={finish}>
        That is the whole ceremony. The example's vaults are thrown away when you finish.
      </Onward>
      <ItemsByDesigns summary={opened} operation="exampleItems" />
    </>
  );
