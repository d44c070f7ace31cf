import { go } from '../shell/navigation.ts';
import { Button, Callout, Card, count, Figures, fileName, NextStep, type Output, plural } from '../ui/index.ts';

export function Imported({ done, onMore }: { done: Output<'importItems'>; onMore(): void }) {
  const { set, items, skipped, source } = done;
  const title = items > 0 ? `Added ${plural(items, 'item')} to “${set}”` : `“${set}” has no new items`;
  const notes = [
    done.replaced > 0 && `Replaced ${plural(done.replaced, 'item')}.`,
    skipped > 0 && `${plural(skipped, 'item')} of the file ${skipped === 1 ? 'was' : 'were'} in the draft already.`,
    done.settings.length > 0 && `Settings taken from the file: ${done.settings.join(', ')}.`,
    ...done.notes,
  ];
  return (
    <>
      <Card>
        <Callout tone="good" title={title}>
          {notes.filter(Boolean).join(' ')}
        </Callout>
        <Figures
          figures={{
            'Items in the draft': count(done.total),
            'Pairs added': count(done.pairs),
            'Practice items added': done.practice > 0 && count(done.practice),
          }}
        />
        {source && (
          <Callout
            tone="warn"
            title={`${fileName(source)} is still plain text`}
            actions={
              <Button small onClick={() => window.trapseal.showInFolder(source)}>
                Show in folder
              </Button>
            }
          >
            The draft is encrypted in your vault. Keep the file from designers and their agents, or delete it.
          </Callout>
        )}
      </Card>
      <NextStep
        actions={
          <>
            <Button onClick={onMore}>Import another file</Button>
            <Button variant="primary" autoFocus onClick={() => go('draft', { draft: set })}>
              Open the draft
            </Button>
          </>
        }
      >
        Write the brief, and see what the checks find.
      </NextStep>
    </>
  );
}
