import { useState } from 'react';
import {
  Columns,
  NumberField,
  Section,
  Stack,
  StringList,
  TextArea,
  TextField,
  type ValueProps,
} from '../../ui/index.ts';
import { useDesk, useTyping } from '../desk.ts';
import { Editable } from '../editable.tsx';
import { StepOn } from '../step-on.tsx';
import { AnswerForm } from './answer-form.tsx';

/** A number on its way to being a threshold is shown, and not saved. */
function Threshold({ value, onChange }: Pick<ValueProps<number>, 'value' | 'onChange'>) {
  const [unfit, setUnfit] = useState<{ typed?: number }>();
  return (
    <NumberField
      label="Confidence threshold"
      hint="A reply with less confidence than this counts as handing the case to a person."
      error={unfit && `Give a number from 0 to 1. It is still ${value}.`}
      min={0}
      max={1}
      step={0.05}
      value={unfit ? unfit.typed : value}
      onChange={(typed) => {
        const fits = typed !== undefined && typed >= 0 && typed <= 1;
        setUnfit(fits ? undefined : { typed });
        if (fits) onChange(typed);
      }}
    />
  );
}

export default function BriefTab() {
  const { settings, sealed, revision } = useDesk().view;
  const { bind } = useTyping(revision);
  return (
    <>
      <Editable>
        <Columns min={370}>
          <Section
            title="The job"
            lead="Public. Designers build from this, so say what is right without saying what is tested."
          >
            <TextField label="Title" {...bind({ setting: 'title' }, settings.title)} />
            <TextArea
              label="Brief"
              rows={10}
              placeholder="What a design is given, what it must decide, and when it should hand a case to a person."
              {...bind({ setting: 'brief' }, settings.brief)}
            />
          </Section>
          <Stack>
            <AnswerForm>
              <Threshold {...bind({ setting: 'threshold' }, settings.threshold)} />
            </AnswerForm>
            <Section title="Fair play">
              <StringList
                label="Confounds"
                sentences
                hint="Public. Anything that may have shaped the traps, such as having seen earlier results."
                add="Declare a confound"
                {...bind({ setting: 'confounds' }, settings.confounds)}
              />
              <StringList
                label="Forbidden words"
                hint="Sealed. You are warned when an input holds one, since it could give the trap away."
                add="Add a word"
                {...bind({ setting: 'forbiddenWords' }, sealed.forbiddenWords)}
              />
            </Section>
          </Stack>
        </Columns>
      </Editable>
      <StepOn tab="grid" label="Go to the grid">
        Find traps by asking seven questions of each part of an input.
      </StepOn>
    </>
  );
}
