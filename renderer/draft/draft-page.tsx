import './draft.css';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'react';
import type { Failure } from '../../main/base/errors.ts';
import { ITEM_FILES } from '../import/item-files.ts';
import { amend, go, scrollToTop } from '../shell/navigation.ts';
import {
  Button,
  FailureNotice,
  type Output,
  Page,
  readOptions,
  refetchAll,
  Tabs,
  useDroppedFile,
  Waiting,
} from '../ui/index.ts';
import { DeskContext, openDesk, type View } from './desk.ts';
import { DeskNotices, DeskTools } from './desk-status.tsx';
import { useShortcuts } from './shortcuts.ts';
import { DRAFT_TABS, type DraftTabProps } from './tabs.ts';

type Props = DraftTabProps & { tab?: string };

/** How often to look for edits from the command line. */
const WATCH_MS = 1300;

function Workbench({ view, tab, ...props }: Props & { view: View }) {
  const desk = useMemo(() => openDesk(view.id), [view.id]);
  const readOnly = view.commit !== undefined;
  const [opening] = useState(view.items > 0 ? 'items' : 'brief');
  const seen = useRef(view.revision);
  useEffect(() => {
    if (seen.current !== view.revision) refetchAll();
    seen.current = view.revision;
  }, [view.revision]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: each tab starts at its top, with no news of the last
  useLayoutEffect(() => {
    scrollToTop();
    if (desk.notice.get().text) desk.notice.set({});
  }, [tab]);
  useDroppedFile(readOnly ? [] : ITEM_FILES, (path) => go('import', { path, draft: view.name }));

  function jumpTo(at: number) {
    amend('draft', { tab: DRAFT_TABS[at]?.id });
    document.querySelectorAll<HTMLElement>('main [role="tab"]')[at]?.focus();
  }
  useShortcuts(Object.fromEntries(DRAFT_TABS.map((_, at) => [`mod+${at + 1}`, () => jumpTo(at)])));

  return (
    <DeskContext value={{ ...desk, view, readOnly }}>
      <Page
        eyebrow={readOnly ? 'Sealed set' : 'Draft'}
        title={view.name}
        lead={readOnly && 'A sealed set is never edited. You can still read it here.'}
        width="full"
        actions={<DeskTools />}
      >
        <Tabs
          label="Steps"
          selected={tab ?? opening}
          onSelect={(id) => amend('draft', { tab: id })}
          tabs={DRAFT_TABS.map(({ View, ...rest }) => ({ ...rest, content: <View {...props} draft={view.name} /> }))}
        />
        <DeskNotices />
      </Page>
    </DeskContext>
  );
}

export default function DraftPage(props: Props) {
  const [id, holdOn] = useState<string>();
  const {
    data: view,
    error,
    isFetchedAfterMount,
  } = useQuery<Output<'showDraft'>, Failure>({
    ...readOptions('showDraft', { draft: id ?? props.draft, details: true }),
    placeholderData: keepPreviousData,
    refetchInterval: WATCH_MS,
  });
  // What is remembered under a name may be another draft that once had it.
  const isKnown = view !== undefined && (id !== undefined || isFetchedAfterMount);
  useEffect(() => {
    if (!isKnown || error) return;
    holdOn(view.id);
    if (view.name !== props.draft) amend('draft', { draft: view.name });
  }, [isKnown, error, view, props.draft]);

  if (error && (id === undefined || error.code === 'not-found')) {
    return (
      <Page eyebrow="Draft" title={props.draft}>
        <FailureNotice
          failure={{ ...error, hint: undefined }}
          actions={<Button onClick={() => go('drafts')}>See your drafts</Button>}
        />
      </Page>
    );
  }
  return isKnown ? <Workbench {...props} view={view as View} /> : <Waiting />;
}
