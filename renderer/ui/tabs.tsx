import { type ReactNode, Suspense } from 'react';
import { Tabs as AriaTabs, Tab, TabList, TabPanel } from 'react-aria-components';
import { Waiting } from './notices.tsx';

interface TabsProps<Id extends string> {
  label: string;
  tabs: { id: Id; label: ReactNode; content: ReactNode }[];
  /** Leave both out to let the tabs keep their own place. */
  selected?: Id;
  onSelect?(id: Id): void;
}

/** Only the selected tab's content is mounted. */
export function Tabs<Id extends string>({ label, tabs, selected, onSelect }: TabsProps<Id>) {
  return (
    <AriaTabs className="tabs" selectedKey={selected} onSelectionChange={(id) => onSelect?.(id as Id)}>
      <TabList className="tab-list" aria-label={label}>
        {tabs.map((tab) => (
          <Tab key={tab.id} id={tab.id} className="tab">
            {tab.label}
          </Tab>
        ))}
      </TabList>
      {tabs.map((tab) => (
        <TabPanel key={tab.id} id={tab.id} className="stack">
          <Suspense fallback={<Waiting />}>{tab.content}</Suspense>
        </TabPanel>
      ))}
    </AriaTabs>
  );
}
