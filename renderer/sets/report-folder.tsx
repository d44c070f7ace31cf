import { type Action, ActionStatus, SavedFile } from '../ui/index.ts';

export const chooseReportFolder = (name: string): Promise<string | undefined> =>
  window.trapseal.chooseSavePath({ title: 'Name a new folder for the report', defaultPath: name });

export const SavedReport = ({ action }: { action: Action<'writeOpened'> | Action<'writeStudyReport'> }) => (
  <>
    <ActionStatus action={action} />
    {action.result && (
      <SavedFile path={action.result.out}>
        Open <code>report.html</code> in any browser.
      </SavedFile>
    )}
  </>
);
