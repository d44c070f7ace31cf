import { BadgeCheck } from 'lucide-react';
import { useEffect, useEffectEvent, useState } from 'react';
import type { FileVerdict } from '../../main/audit/verify.ts';
import { go } from '../shell/navigation.ts';
import { hintOf } from '../ui/hints.ts';
import {
  Button,
  Callout,
  Card,
  Checklist,
  type ChecklistLine,
  CommitHash,
  Form,
  fileName,
  InView,
  isStranger,
  Page,
  PathList,
  Person,
  plural,
  Section,
  TextField,
  useAction,
  useDroppedFiles,
} from '../ui/index.ts';
import { KIND_NAMES, witnessWords } from './described.tsx';
import { TakeToTestDay } from './take-to-test-day.tsx';

const CHECKABLE = ['trapset', 'trapsub', 'scorecard', 'trapbar', 'traprecord', 'trapshare', 'trapreveal'];

function linesOf(verdict: FileVerdict): ChecklistLine[] {
  const { file, failure, signer, proved, unchecked, firstCommit } = verdict;
  const lines: (ChecklistLine | false | undefined)[] = [
    failure && { state: 'failed', title: failure.message.replaceAll(file, fileName(file)), reason: hintOf(failure) },
    signer && {
      state: isStranger(signer) ? 'warning' : 'passed',
      title: isStranger(signer)
        ? 'It is signed by a key that you do not know. Compare the fingerprint.'
        : 'It is signed by a key that you know.',
      reason: <Person person={signer} />,
    },
    ...proved.map((title) => ({ state: 'passed' as const, title })),
    firstCommit && { state: 'passed', title: `${witnessWords(firstCommit)}.` },
    ...unchecked.map((title) => ({ state: 'skipped' as const, title })),
  ];
  return lines.filter((line) => line !== false && line !== undefined);
}

function Overall({ verdicts }: { verdicts: FileVerdict[] }) {
  const failed = verdicts.filter(({ ok }) => !ok).map(({ file }) => fileName(file));
  if (failed.length > 0) {
    return (
      <Callout tone="bad" title={`${plural(failed.length, 'file')} failed`}>
        Do not rely on {failed.join(', ')}.
      </Callout>
    );
  }
  if (verdicts.some(({ signer }) => isStranger(signer))) {
    return (
      <Callout tone="warn" title="Intact, but signed by a key that you do not know">
        Anyone can sign under any name. Compare the fingerprint, or the commit hash, before you rely on it.
      </Callout>
    );
  }
  if (verdicts.some(({ signerUnchecked }) => signerUnchecked)) {
    return (
      <Callout tone="warn" title="Intact, but not checked against its set">
        Add the set or its record, which says who may sign this file.
      </Callout>
    );
  }
  return <Callout tone="good" title="Intact, and signed by keys that you know" />;
}

export default function VerifyPage({ files: given = [] }: { files?: string[] }) {
  const verify = useAction('verify', { refetch: false });
  const [files, setFiles] = useState(given);
  const [commit, setCommit] = useState('');
  const check = (files: string[]) =>
    files.length > 0 ? verify.run({ files, commit: commit.trim() || undefined }) : verify.reset();
  const checkGiven = useEffectEvent(() => check(given));
  useEffect(() => void checkGiven(), []);
  function list(next: string[]) {
    setFiles(next);
    check(next);
  }
  useDroppedFiles(CHECKABLE, (dropped) => list([...new Set([...files, ...dropped])]));
  const verdicts = verify.result?.files.toSorted((a, b) => Number(a.ok) - Number(b.ok)) ?? [];
  return (
    <Page
      eyebrow="Tools"
      title="Verify files"
      lead="Needs no key and no vault. Files given together are held against each other: a record with designers' scorecards shows any run that was dropped, reordered or rewritten."
    >
      <Card>
        <Form
          action={verify}
          submit="Verify"
          icon={BadgeCheck}
          lacks={files.length === 0 && 'First add a file, or drop some on this window.'}
          onSubmit={() => check(files)}
        >
          <PathList label="Files" add="Add files…" value={files} onChange={list} />
          <TextField
            label="Commit hash that you expect"
            name="commit"
            code
            hint="Optional. Take it from where the sealer posted it, not from these files."
            value={commit}
            onChange={(typed) => {
              setCommit(typed);
              verify.reset();
            }}
          />
        </Form>
      </Card>
      {verify.result && (
        <InView>
          <Overall verdicts={verdicts} />
        </InView>
      )}
      {verify.result?.ok && verdicts.some(({ kind }) => kind === 'record' || kind === 'share') && (
        <TakeToTestDay
          files={verdicts
            .filter(({ kind = '' }) => ['set', 'record', 'share', 'scorecard'].includes(kind))
            .map(({ file }) => file)}
        >
          The items and answers are checked when the set is unsealed.
        </TakeToTestDay>
      )}
      {verdicts.map((verdict) => (
        <Section
          key={verdict.file}
          title={fileName(verdict.file)}
          lead={
            verdict.kind && (
              <>
                {KIND_NAMES[verdict.kind]} {verdict.commit && <CommitHash hash={verdict.commit} />}
              </>
            )
          }
          actions={
            verdict.kind && (
              <Button
                small
                aria-label={`Open ${fileName(verdict.file)}`}
                onClick={() => go('file', { path: verdict.file })}
              >
                Open
              </Button>
            )
          }
        >
          <Checklist label={`Checks of ${fileName(verdict.file)}`} lines={linesOf(verdict)} />
        </Section>
      ))}
    </Page>
  );
}
