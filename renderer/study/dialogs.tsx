import { Play } from 'lucide-react';
import { useState } from 'react';
import { ForGoodDialog } from '../keeper/for-good-dialog.tsx';
import { Columns, Dialog, Form, NumberField, TextArea, TextField, useAction } from '../ui/index.ts';
import { type StatusProps, useStudyConditions } from './conditions.tsx';
import type { StudyProps } from './report.tsx';

type DialogProps = StudyProps & { onClose(): void };

export function DeviationDialog({ set, plan, onClose }: DialogProps) {
  const note = useAction('noteDeviation');
  const [reason, setReason] = useState('');
  return (
    <Dialog
      title="Note a deviation"
      lead="It is signed into the ledger for good, and the report shows it."
      onClose={onClose}
    >
      <Form
        action={note}
        submit="Sign it"
        disabled={!reason.trim()}
        onSubmit={async () => (await note.run({ set, plan, reason })) && onClose()}
      >
        <TextArea label="What did not go as planned" name="reason" autoFocus value={reason} onChange={setReason} />
      </Form>
    </Dialog>
  );
}

const AFTER_A_STOP = {
  practice: 'The study itself has not begun. Running it will make the practice runs afresh.',
  registered: 'A study that is stopped short of its size gives its counts, and never a verdict.',
  later: 'The registered verdict stands as it is.',
};

export function StopDialog({ set, plan, stage, onClose }: DialogProps & { stage: keyof typeof AFTER_A_STOP }) {
  const stop = useAction('stopStudy');
  return (
    <ForGoodDialog
      title={`Stop the ${stage} batch for good?`}
      after={AFTER_A_STOP[stage]}
      submit="Stop it"
      action={stop}
      onSubmit={async () => (await stop.run({ set, plan })) && onClose()}
      onClose={onClose}
    />
  );
}

export function LaterBatchDialog({ set, plan, status, onClose }: DialogProps & StatusProps) {
  const run = useAction('runLaterBatch');
  const { input, fields, lacks } = useStudyConditions(status);
  const [modelVersion, setModelVersion] = useState('');
  const [seeds, setSeeds] = useState('');
  const [size, setSize] = useState<number>();
  async function submit() {
    if (await run.run({ set, plan, ...input, modelVersion, size, seeds: seeds.trim() || undefined })) onClose();
  }
  return (
    <Dialog
      wide
      title="Add a later batch"
      lead="The same arms, on variants that the study has not used. It stands apart from the registered verdict."
      onClose={onClose}
    >
      <Form
        action={run}
        icon={Play}
        submit="Run the batch"
        lacks={modelVersion.trim() ? lacks : 'First give the model version.'}
        onSubmit={submit}
      >
        <Columns min={150}>
          <TextField
            label="Model version"
            name="modelVersion"
            autoFocus
            value={modelVersion}
            onChange={setModelVersion}
          />
          <TextField label="Seeds" name="seeds" placeholder="the lowest unused" value={seeds} onChange={setSeeds} />
          <NumberField label="Size" name="size" placeholder="the plan's" min={1} value={size} onChange={setSize} />
        </Columns>
        {fields}
      </Form>
    </Dialog>
  );
}
