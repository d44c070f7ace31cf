import { ChartBarBig } from 'lucide-react';
import { useState } from 'react';
import type { SetTabProps } from '../keeper/tabs.ts';
import { go } from '../shell/navigation.ts';
import {
  BlockList,
  Button,
  Checkbox,
  Details,
  DocumentView,
  EmptyState,
  Loaded,
  type Output,
  Row,
  SaveFile,
  Section,
  Stack,
  slug,
  useOperation,
} from '../ui/index.ts';
import { BarSection } from './bar-section.tsx';
import { FamilyMatrix } from './family-matrix.tsx';
import { VersusSection } from './versus-section.tsx';

const NoRuns = ({ set }: SetTabProps) => (
  <>
    <EmptyState
      icon={ChartBarBig}
      title="Baselines first"
      actions={<Button onClick={() => go('design')}>Submit a design of your own</Button>}
    >
      Before anyone builds for this set, submit the designs that you already have, and run each with three repeats.
      Their counts show what the set can measure, and where a fair bar lies.
    </EmptyState>
    <BarSection set={set} />
  </>
);

function Survey({ all }: { all: Output<'baselines'> }) {
  const [hidden, setHidden] = useState<string[]>([]);
  const runs = all.designs.map(({ run }) => run).filter((run) => !hidden.includes(run));
  const input = { set: all.commit, runs: hidden.length > 0 ? runs : undefined };
  const survey = useOperation('baselines', input, { keepPrevious: true }).data ?? all;
  const { commit, title, designs, families, blocks } = survey;
  const save = (extension: string, label: string) => (
    <SaveFile operation="writeBaselines" input={input} name={`${slug(title)}-baselines.${extension}`} label={label}>
      It holds no item, but it shows these designers' counts.
    </SaveFile>
  );
  return (
    <>
      <Section title="Designs side by side">
        <BlockList blocks={blocks.overview} />
        {all.designs.length > 1 && (
          <Details
            summary={hidden.length > 0 ? `Showing ${runs.length} of ${all.designs.length} runs` : 'Leave some runs out'}
          >
            {all.designs.map(({ run, label }) => (
              <Checkbox
                key={run}
                label={label}
                value={runs.includes(run)}
                disabled={runs.length === 1 && runs.includes(run)}
                onChange={(shown) => setHidden(shown ? hidden.filter((other) => other !== run) : [...hidden, run])}
              />
            ))}
          </Details>
        )}
        <Row>
          {save('html', 'Save as a page…')}
          {save('md', 'Save as Markdown…')}
        </Row>
      </Section>
      <BarSection set={commit} />
      <FamilyMatrix
        title="By family"
        designs={designs}
        burned={new Map(families.map(({ name, burned }) => [name, burned]))}
      />
      <DocumentView blocks={blocks.findings} />
      {all.designs.length > 1 && <VersusSection survey={all} />}
    </>
  );
}

export default function BaselinesTab({ set }: SetTabProps) {
  return (
    <Loaded query={useOperation('baselines', { set })}>
      {(survey) => <Stack>{survey.designs.length > 0 ? <Survey all={survey} /> : <NoRuns set={set} />}</Stack>}
    </Loaded>
  );
}
