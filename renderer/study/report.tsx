import { FileDown } from 'lucide-react';
import {
  ActionStatus,
  Button,
  DocumentView,
  Loaded,
  NextStep,
  SavedFile,
  slug,
  useAction,
  useOperation,
} from '../ui/index.ts';

export interface StudyProps {
  set: string;
  plan: string;
}

/** A study's report as its files give it. `saveFirst` makes saving them the next step. */
export function StudyReport({ set, plan, saveFirst = true }: StudyProps & { saveFirst?: boolean }) {
  const write = useAction('writeStudyReport', { refetch: false });
  async function save(totals: boolean) {
    const out = await window.trapseal.chooseSavePath({
      title: 'Name a new folder for the report',
      defaultPath: `${slug(plan)}-report`,
    });
    if (out) await write.run({ set, plan, out, totals });
  }
  return (
    <Loaded query={useOperation('studyResults', { set, plan })}>
      {({ blocks, sealed }) => (
        <>
          {saveFirst && (
            <NextStep
              actions={
                <>
                  {!sealed && <Button onClick={() => save(true)}>Save totals only…</Button>}
                  <Button variant="primary" icon={FileDown} busy={write.running} onClick={() => save(false)}>
                    Save the report…
                  </Button>
                </>
              }
            >
              Publish the report, whatever it shows. It is saved as HTML, Markdown and JSON,{' '}
              {sealed ? 'with totals only while the set is sealed.' : 'with a table of every attempt.'}
            </NextStep>
          )}
          <ActionStatus action={write} />
          {write.result && (
            <SavedFile path={write.result.out}>
              Open <code>report.html</code> in any browser.
            </SavedFile>
          )}
          <DocumentView blocks={blocks} />
        </>
      )}
    </Loaded>
  );
}
