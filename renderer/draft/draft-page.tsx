import { amend } from '../shell/navigation.ts';
import { Page, Tabs } from '../ui/index.ts';
import { DRAFT_TABS, type DraftTabProps } from './tabs.ts';

export default function DraftPage({ tab, ...props }: DraftTabProps & { tab?: string }) {
  return (
    <Page eyebrow="Draft" title={props.draft} width="full">
      <Tabs
        label="Steps"
        selected={tab ?? DRAFT_TABS[0]?.id}
        onSelect={(id) => amend('draft', { tab: id })}
        tabs={DRAFT_TABS.map(({ View, ...rest }) => ({ ...rest, content: <View {...props} /> }))}
      />
    </Page>
  );
}
