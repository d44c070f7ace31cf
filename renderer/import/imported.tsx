import { go } from '../shell/navigation.ts';
import { Button, Callout, Card, count, Figures, fileName, NextStep, type Output, plural } from '../ui/index.ts';

const inWords = (setting: string) => setting.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);

export function Imported({ done, onMore }: { done: Output<'importItems'>; onMore(): void }) {
  const { set, items, skipped, source } = done;
  const title = items > 0 ? `Added ${plural(items, 'item')} to "${set}"` : `"${set}" has no new items`;
  const notes = [
    done.replaced > 0 && `Replaced ${plural(done.replaced, 'item')}.`,
    skipped > 0 && `${plural(skipped, 'item')} of the file ${skipped === 1 ? 'was' : 'were'} in the draft already.`,
    done.settings.length > 0 && `Settings taken from the file: ${done.settings.map(inWords).join(', ')}.`,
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
            'items in the draft': count(done.total),
            'pairs added': done.pairs > 0 && count(done.pairs),
            'practice items added': done.practice > 0 && count(done.practice),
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
        {done.settings.includes('brief') ? 'Read the items' : 'Write the brief'}, and see what the checks find.
      </NextStep>
    </>
  );
}
