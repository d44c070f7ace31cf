import { ArrowRight } from 'lucide-react';
import { useEffect } from 'react';
import { CommitPlate, Terms } from '../sets/terms.tsx';
import { go, scrollToTop } from '../shell/navigation.ts';
import {
  Button,
  Callout,
  Details,
  Link,
  Loaded,
  NextStep,
  plural,
  SavedFile,
  SaveFile,
  Section,
  slug,
  useOperation,
} from '../ui/index.ts';

interface SealedProps {
  draft: string;
  commit: string;
  plainSources: string[];
  /** Where its file has just been written. */
  out?: string;
}

/** A set file can bring dozens of others with it. */
const SOURCES_SHOWN = 3;

const Paths = ({ paths }: { paths: string[] }) => (
  <ul>
    {paths.map((path) => (
      <li key={path}>
        <Link title="Show in folder" onClick={() => window.trapseal.showInFolder(path)}>
          {path}
        </Link>
      </li>
    ))}
  </ul>
);

const PlainSources = ({ paths }: { paths: string[] }) => (
  <Callout tone="warn" title="The items still lie in plain text">
    <p>You imported them from here. Delete or encrypt what a designer, or a designer's agent, could read.</p>
    <Paths paths={paths.slice(0, SOURCES_SHOWN)} />
    {paths.length > SOURCES_SHOWN && (
      <Details summary={plural(paths.length - SOURCES_SHOWN, 'more file')}>
        <Paths paths={paths.slice(SOURCES_SHOWN)} />
      </Details>
    )}
  </Callout>
);

export function Sealed({ draft, commit, plainSources, out }: SealedProps) {
  // The button that seals lies far down the page, and the commit hash at its top.
  useEffect(scrollToTop, []);
  return (
    <div className="stack measure-wide">
      <CommitPlate commit={commit}>
        Post it, or commit the file to git. That shows on test day that the set came first and never changed.
      </CommitPlate>
      {out && <SavedFile path={out}>It is safe to commit, post or send to anyone.</SavedFile>}
      {plainSources.length > 0 && <PlainSources paths={plainSources} />}
      <Loaded query={useOperation('testDay', { set: commit })}>
        {({ set, kept }) => (
          <>
            <NextStep
              actions={
                kept && (
                  <Button variant="primary" icon={ArrowRight} onClick={() => go('set', { set: commit })}>
                    Go to the kept set
                  </Button>
                )
              }
            >
              {kept
                ? 'Send the file to designers'
                : `Send the file to ${set.keeper.name}, who takes it in as its keeper, and to designers`}
              {set.reviewers.length > 0 && ' and reviewers'}.
              {kept && (
                <>
                  {' '}
                  Then <Link onClick={() => go('vault')}>back up your vault</Link>, which holds the key and the ledger.
                </>
              )}
            </NextStep>
            <Section title="Terms">
              <Terms set={set} />
              <SaveFile
                operation="seal"
                input={{ draft }}
                label="Save the file again…"
                name={`${slug(set.title)}.trapset`}
              />
            </Section>
          </>
        )}
      </Loaded>
    </div>
  );
}
