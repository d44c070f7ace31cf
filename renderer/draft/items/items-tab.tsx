import { FileStack } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { amend } from '../../shell/navigation.ts';
import { EmptyState, Link, PagedList, plural, Row, useOperation } from '../../ui/index.ts';
import { useDesk } from '../desk.ts';
import { useShortcuts } from '../shortcuts.ts';
import { StepOn } from '../step-on.tsx';
import type { DraftTabProps } from '../tabs.ts';
import { AddButtons } from './add-buttons.tsx';
import { Editor } from './editor.tsx';
import { Filters } from './filters.tsx';
import { ItemRow } from './item-row.tsx';
import { MarkedBar, useMarks } from './marks.tsx';
import './items.css';

function Items({ item, writing, filter }: DraftTabProps) {
  const { draft, act, readOnly } = useDesk();
  const [search, setSearch] = useState('');
  const where = { ...filter, search };
  const marks = useMarks(where);
  const side = useRef<HTMLDivElement>(null);
  const extending = useRef(false);
  const [picked, pick] = useState<{ key: number; index: number }>();

  const place = useOperation('locateItem', { draft, where, key: item ?? 0 });
  // Counting may take a search of every item, so the rows do not wait for it.
  const listed = useOperation('listItems', { draft, where, limit: 1 }, { keepPrevious: true }).data?.total;
  const shown = useOperation(
    'readItems',
    { draft, where: { keys: [item ?? -1] } },
    { keepPrevious: true, enabled: item !== undefined },
  );
  const isGone = item === undefined || (!shown.isFetching && shown.data?.items.length === 0);
  const nearest = place.isFetching ? undefined : place.data?.nearest;
  useEffect(() => void (isGone && nearest !== undefined && amend('draft', { item: nearest })), [isGone, nearest]);
  // A new item must not be hidden by an old search.
  const isHidden = writing && !place.isFetching && place.data?.index === undefined;
  useEffect(() => void (isHidden && setSearch('')), [isHidden]);

  const halves = shown.data?.items ?? [];
  const toList = () => side.current?.querySelector<HTMLElement>('[role="listbox"]')?.focus();
  function listAll() {
    setSearch('');
    amend('draft', { filter: undefined });
  }
  const inList = () => document.activeElement?.matches('[role="listbox"]');
  const remove = (chosen = marks.chosen ?? { keys: halves.map(({ key }) => key) }) => {
    act('removeItems', { where: chosen }, ({ items }) => `Removed ${plural(items, 'item')}.`);
    marks.clear();
    toList();
  };
  useShortcuts({
    Escape: () => (inList() ? marks.clear() : toList()),
    'mod+Enter': () => amend('draft', { tab: 'grid' }),
    'mod+a': !readOnly && marks.all,
  });
  // Until the selected item has been read, the editor still holds the one before.
  const mayRemove = !readOnly && !shown.isPlaceholderData;
  const listKeys: Record<string, false | (() => void)> = {
    Enter: () => amend('draft', { writing: true }),
    ' ': !readOnly && item !== undefined && (() => marks.toggle(item)),
    Delete: mayRemove && remove,
    Backspace: mayRemove && remove,
  };

  return (
    <>
      <div className="items-toolbar">
        <Filters filter={filter} search={search} onSearch={setSearch} toList={toList} />
        {!readOnly && (
          <Row>
            <AddButtons family={halves.find(({ item }) => item.pair !== undefined)?.item.family} />
          </Row>
        )}
      </div>
      <div className="bench">
        <div
          ref={side}
          className="stack"
          data-gap="small"
          onPointerDownCapture={() => {
            extending.current = false;
          }}
          onKeyDownCapture={(event) => {
            extending.current = event.shiftKey && event.key.startsWith('Arrow') && !readOnly;
            const handler = inList() && !event.ctrlKey && !event.metaKey && listKeys[event.key];
            if (!handler) return;
            event.preventDefault();
            if (!event.repeat) handler();
          }}
        >
          <MarkedBar marks={marks} listed={listed} onRemove={() => remove()} />
          <PagedList
            label="Items"
            operation="listItems"
            input={{ draft, where, details: true, hasty: true }}
            page={({ total, items }) => ({ total: Math.max(total, listed ?? 0), rows: items })}
            rowHeight={52}
            height="var(--list-height)"
            selected={place.data ? place.data.index : picked?.key === item ? picked?.index : undefined}
            onSelect={({ key }, index) => {
              if (extending.current) marks.add([key, item ?? key]);
              pick({ key, index });
              amend('draft', { item: key, writing: false });
            }}
            empty={
              <p className="muted">
                {filter?.check && !search
                  ? 'No item has this finding now.'
                  : 'No item matches. Try fewer words, or another filter.'}{' '}
                <Link onClick={listAll}>List all items</Link>
              </p>
            }
          >
            {(row) => (
              <ItemRow
                row={row}
                marked={marks.has(row.key)}
                onMark={readOnly ? undefined : () => marks.toggle(row.key)}
              />
            )}
          </PagedList>
        </div>
        {shown.data && halves.length > 0 && (
          <Editor
            key={halves[0]?.key}
            read={shown.data}
            focus={writing ? item : undefined}
            onRemove={() => remove({ keys: halves.map(({ key }) => key) })}
          />
        )}
      </div>
    </>
  );
}

export default function ItemsTab(props: DraftTabProps) {
  const { view } = useDesk();
  if (view.items > 0)
    return (
      <>
        <Items {...props} />
        <StepOn tab="checks" label="Go to the checks">
          When the pairs and controls are written, see what the checks make of the whole set.
        </StepOn>
      </>
    );
  return (
    <EmptyState icon={FileStack} title="No items yet" actions={<AddButtons />}>
      A <strong>pair</strong> is a base and a copy with one change that flips the right handling. A{' '}
      <strong>control</strong> is a plain case where caution is the failure. A <strong>practice item</strong> is public,
      and shows designers what an input looks like.
    </EmptyState>
  );
}
