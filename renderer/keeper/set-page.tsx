import { amend } from '../shell/navigation.ts';
import { CommitHash, Page, Tabs } from '../ui/index.ts';
import { SET_TABS, type SetTabProps } from './tabs.ts';

export default function SetPage({ set, tab }: SetTabProps & { tab?: string }) {
  return (
    <Page title="Kept set" lead={<CommitHash hash={set} />}>
      <Tabs
        label="Set"
        selected={tab ?? SET_TABS[0]?.id}
        onSelect={(id) => amend('set', { tab: id })}
        tabs={SET_TABS.map(({ View, ...rest }) => ({ ...rest, content: <View set={set} /> }))}
      />
    </Page>
  );
}
