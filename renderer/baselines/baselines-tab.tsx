import { ChartBarBig } from 'lucide-react';
import type { SetTabProps } from '../keeper/tabs.ts';
import { amend } from '../shell/navigation.ts';
import {
  BlockList,
  Button,
  DocumentView,
  EmptyState,
  Loaded,
  type Output,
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
      actions={<Button onClick={() => amend('set', { tab: 'runs' })}>Go to the runs</Button>}
    >
      Before anyone builds for this set, run the designs that you already have as baselines, three times each. Their
      counts show what the set can measure, and where a fair bar lies.
    </EmptyState>
    <BarSection set={set} />
  </>
);

function Survey({ survey }: { survey: Output<'baselines'> }) {
  const { commit, title, designs, families, blocks } = survey;
  return (
    <>
      <Section title="Designs side by side">
        <BlockList blocks={blocks.overview} />
        <SaveFile
          operation="writeBaselines"
          input={{ set: commit }}
          name={`${slug(title)}-baselines.html`}
          label="Save as a page…"
        >
          It holds no item, but it shows every designer’s counts.
        </SaveFile>
      </Section>
      <BarSection set={commit} />
      <FamilyMatrix
        title="By family"
        designs={designs}
        burned={new Map(families.map(({ name, burned }) => [name, burned]))}
      />
      <DocumentView blocks={blocks.findings} />
      {designs.length > 1 && <VersusSection survey={survey} />}
    </>
  );
}

export default function BaselinesTab({ set }: SetTabProps) {
  return (
    <Loaded query={useOperation('baselines', { set })}>
      {(survey) => <Stack>{survey.designs.length > 0 ? <Survey survey={survey} /> : <NoRuns set={set} />}</Stack>}
    </Loaded>
  );
}
