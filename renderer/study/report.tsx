import { FileDown } from 'lucide-react';
import { chooseReportFolder, SavedReport } from '../sets/report-folder.tsx';
import { Button, DocumentView, Loaded, NextStep, Row, slug, useAction, useOperation } from '../ui/index.ts';

export interface StudyProps {
  set: string;
  plan: string;
}

/** A study's report as its files give it. Saving them is the next step, unless the study is `unfinished`. */
export function StudyReport({ set, plan, unfinished }: StudyProps & { unfinished?: boolean }) {
  const write = useAction('writeStudyReport', { refetch: false });
  async function save(totals: boolean) {
    const out = await chooseReportFolder(`${slug(plan)}-report`);
    if (out) await write.run({ set, plan, out, totals });
  }
  const saveButton = (
    <Button
      variant={unfinished ? undefined : 'primary'}
      icon={FileDown}
      busy={write.running}
      onClick={() => save(false)}
    >
      Save the report…
    </Button>
  );
  return (
    <Loaded query={useOperation('studyResults', { set, plan })}>
      {({ blocks, sealed }) => (
        <>
          {unfinished ? (
            <Row spread>
              <h2>The report so far</h2>
              {saveButton}
            </Row>
          ) : (
            <NextStep
              actions={
                <>
                  {!sealed && <Button onClick={() => save(true)}>Save totals only…</Button>}
                  {saveButton}
                </>
              }
            >
              Publish the report, whatever it shows. It is saved as HTML, Markdown and JSON,{' '}
              {sealed ? 'with totals only while the set is sealed.' : 'with a table of every attempt.'}
            </NextStep>
          )}
          <SavedReport action={write} />
          <DocumentView blocks={blocks} />
        </>
      )}
    </Loaded>
  );
}
