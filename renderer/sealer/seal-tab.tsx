import { Stamp } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { useDesk } from '../draft/desk.ts';
import { lineOf } from '../draft/finding-line.ts';
import type { DraftTabProps } from '../draft/tabs.ts';
import { PublicFactsView, SetFigures } from '../sets/public-facts.tsx';
import { amend } from '../shell/navigation.ts';
import {
  Button,
  Callout,
  Card,
  Checklist,
  chooseDestination,
  Form,
  Loaded,
  type Output,
  Section,
  Stack,
  slug,
  useAction,
  useOperation,
} from '../ui/index.ts';
import { Sealed } from './sealed.tsx';
import { TermFields } from './term-fields.tsx';
import { USUAL_TERMS, whoOpens } from './terms-asked.ts';

type Preview = Output<'previewSeal'>;

function Findings({ findings }: Pick<Preview, 'findings'>) {
  if (findings.length === 0) return <Callout tone="good" title="The checks find nothing wrong" />;
  const blocked = findings.some(({ level }) => level === 'blocks');
  return (
    <Section
      title={blocked ? 'Not ready to seal' : 'Worth a second look'}
      actions={
        <Button small onClick={() => amend('draft', { tab: 'checks' })}>
          Go to the checks
        </Button>
      }
      lead={
        blocked
          ? 'A sealed set is never edited, so these come first.'
          : 'These do not stop the seal. Reviewers will see them on test day.'
      }
    >
      <Checklist label="Findings" lines={findings.map((finding) => lineOf(finding))} />
    </Section>
  );
}

export default function SealTab({ draft, terms = USUAL_TERMS }: DraftTabProps) {
  // The preview reads the whole draft, so it is read again only when that has changed.
  const preview = useOperation('previewSeal', { draft }, { once: true });
  const seal = useAction('seal');

  const { revision } = useDesk().view;
  const previewed = useRef(revision);
  useEffect(() => {
    if (previewed.current !== revision && !seal.running && !seal.result) preview.refetch();
    previewed.current = revision;
  });

  async function submit(title: string) {
    const destination = await chooseDestination(`${slug(title)}.trapset`);
    // A seal may have been made even where its file could not be written.
    if (destination && !(await seal.run({ draft, ...terms, ...destination }))) preview.refetch();
  }

  if (seal.result) return <Sealed draft={draft} {...seal.result} />;
  return (
    <Loaded query={preview}>
      {({ facts, findings, commit, plainSources }) =>
        commit ? (
          <Sealed draft={draft} commit={commit} plainSources={plainSources} />
        ) : (
          <div className="beside">
            <Stack>
              <Findings findings={findings} />
              <Section
                title="What becomes public"
                lead={
                  <>
                    Anyone with the file can read its title, "{facts.title}", its terms and what is below. All else is
                    encrypted: inputs, targets, ids and notes.
                  </>
                }
              >
                <SetFigures set={facts} />
              </Section>
              <PublicFactsView set={facts} />
            </Stack>
            <Card>
              <h2>Terms</h2>
              <Form
                action={seal}
                submit="Seal and save…"
                icon={Stamp}
                lacks={findings.some(({ level }) => level === 'blocks') && 'A finding blocks it.'}
                onSubmit={() => submit(facts.title)}
              >
                <TermFields value={terms} onChange={(changed) => amend('draft', { terms: changed })} />
                <p className="muted small">
                  <strong>{whoOpens(terms)}</strong> After this, neither the items nor the terms can change.
                </p>
              </Form>
            </Card>
          </div>
        )
      }
    </Loaded>
  );
}
