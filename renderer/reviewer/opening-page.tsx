import { amend } from '../shell/navigation.ts';
import { CommitHash, Loaded, Page, useOperation } from '../ui/index.ts';
import { Gathering } from './gathering.tsx';
import { Opened } from './opened.tsx';

/** One set's test day: gathering its key and then, once it is unsealed, what was found. */
export default function OpeningPage({ set, tab }: { set: string; tab?: string }) {
  const query = useOperation('testDay', { set });
  return (
    <Page
      eyebrow={query.data?.opened ? 'Test day: unsealed' : 'Test day'}
      title={query.data?.set.title ?? 'Test day'}
      lead={<CommitHash hash={set} />}
    >
      <Loaded query={query}>
        {(day) =>
          day.opened ? (
            <Opened day={day} tab={tab} onTab={(tab) => amend('opening', { tab })} />
          ) : (
            <Gathering day={day} />
          )
        }
      </Loaded>
    </Page>
  );
}
