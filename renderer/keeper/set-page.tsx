import { amend } from '../shell/navigation.ts';
import { Badge, CommitHash, Loaded, Page, Row, Tabs, useOperation } from '../ui/index.ts';
import { OpenSubmission } from './sets-page.tsx';
import { SET_TABS, type SetTabProps } from './tabs.ts';

export default function SetPage({ set, tab }: SetTabProps & { tab?: string }) {
  const status = useOperation('setStatus', { set });
  return (
    <Page
      eyebrow="Kept set"
      title={status.data?.title ?? 'Kept set'}
      lead={
        <Row>
          <CommitHash short hash={set} />
          {status.data?.unsealed && <Badge tone="wax">Unsealed</Badge>}
        </Row>
      }
      actions={<OpenSubmission />}
    >
      <Loaded query={status}>
        {({ oracles }) => (
          <Tabs
            label="Set"
            selected={tab ?? SET_TABS[0]?.id}
            onSelect={(id) => amend('set', { tab: id })}
            tabs={SET_TABS.filter(({ id }) => id !== 'tasks' || oracles).map(({ View, ...rest }) => ({
              ...rest,
              content: <View set={set} />,
            }))}
          />
        )}
      </Loaded>
    </Page>
  );
}
