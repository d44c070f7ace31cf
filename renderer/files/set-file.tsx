import { ArrowRight } from 'lucide-react';
import { SubmitTab } from '../designer/submit-tab.tsx';
import { TryTab } from '../designer/try-tab.tsx';
import { SetOverview } from '../sets/overview.tsx';
import { amend, go } from '../shell/navigation.ts';
import { Button, NextStep, Tabs } from '../ui/index.ts';
import { type Described, FilePage } from './described.tsx';
import { TakeToTestDay } from './take-to-test-day.tsx';

const showTab = (tab: string) => amend('file', { tab });

function NextForMe({ file }: { file: Described<'set'> }) {
  if (file.keeper.trust === 'you') {
    return (
      <NextStep
        actions={
          <Button
            variant="primary"
            icon={ArrowRight}
            onClick={() => go('intake', { files: [file.file], as: 'keeper' })}
          >
            Open as its keeper
          </Button>
        }
      >
        You are this set's keeper. Once it is in your vault, you can run designs on it.
      </NextStep>
    );
  }
  if (file.reviewers.some(({ trust }) => trust === 'you')) {
    return (
      <TakeToTestDay files={[file.file]}>You are a reviewer: this file holds your share of its key.</TakeToTestDay>
    );
  }
  return (
    <NextStep
      actions={
        <Button variant="primary" icon={ArrowRight} onClick={() => showTab('try')}>
          Try a design
        </Button>
      }
    >
      Read the brief and build a design for it. The items stay sealed.
    </NextStep>
  );
}

export const SetFile = ({ file, tab }: { file: Described<'set'>; tab?: string }) => (
  <FilePage file={file} title={file.title}>
    <Tabs
      label="Steps"
      selected={tab ?? 'set'}
      onSelect={showTab}
      tabs={[
        {
          id: 'set',
          label: 'The set',
          content: (
            <>
              <NextForMe file={file} />
              <SetOverview set={file} />
            </>
          ),
        },
        { id: 'try', label: 'Try', content: <TryTab set={file} onDone={() => showTab('submit')} /> },
        { id: 'submit', label: 'Submit', content: <SubmitTab set={file} /> },
      ]}
    />
  </FilePage>
);
