import { RotateCw } from 'lucide-react';
import { useState } from 'react';
import { BlockList, Card, Details, Form, Loaded, NumberField, useAction, useOperation } from '../ui/index.ts';
import { type Needs, useStudyConditions } from './conditions.tsx';
import type { StudyProps } from './report.tsx';

function RerunForm({ set, plan, needs }: StudyProps & { needs: Needs }) {
  const rerun = useAction('rerunStudy', { refetch: false });
  const { input, fields, lacks } = useStudyConditions(needs);
  const [sample, setSample] = useState<number>();
  return (
    <>
      <Form
        action={rerun}
        icon={RotateCw}
        submit="Run them again"
        lacks={lacks}
        onSubmit={() => rerun.run({ set, plan, sample, ...input })}
      >
        <NumberField
          label="Attempts, chosen at random"
          name="sample"
          placeholder="100"
          min={1}
          value={sample}
          onChange={setSample}
        />
        {fields}
      </Form>
      {rerun.result && <BlockList blocks={rerun.result.blocks} />}
    </>
  );
}

/** The transcript is the keeper's word. This puts a part of it to the test. */
export const RerunStudy = (study: StudyProps) => (
  <Card>
    <Details summary="Run some of its attempts again, on this computer">
      <Loaded query={useOperation('studyGrants', study)}>{(needs) => <RerunForm {...study} needs={needs} />}</Loaded>
    </Details>
  </Card>
);
