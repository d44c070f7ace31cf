import { Component, type ComponentType, type ReactNode, useLayoutEffect } from 'react';
import { Button } from '../ui/buttons.tsx';
import { Page } from '../ui/layout.tsx';
import { useOperation } from '../ui/operations.ts';
import { DropZone } from './drop-zone.tsx';
import { lazily } from './lazily.tsx';
import { go, type Route, scrollToTop, trail } from './navigation.ts';
import { SCREENS } from './screens.ts';
import { Sidebar } from './sidebar.tsx';

const Entrance = lazily(() => import('../vault/entrance.tsx'));

/** A fault in one screen leaves the rest of the window working. What was thrown may hold sealed text, so is not shown. */
class Fence extends Component<{ children: ReactNode }, { broken: boolean }> {
  override state = { broken: false };
  static getDerivedStateFromError = () => ({ broken: true });
  override render() {
    if (!this.state.broken) return this.props.children;
    return (
      <Page
        title="This screen could not be shown"
        lead="Trapseal met a fault of its own. Nothing in your vault is lost. Please report the steps that led here."
        actions={<Button onClick={() => go('home')}>Go home</Button>}
      />
    );
  }
}

function Current({ route }: { route: Route }) {
  const status = useOperation('status', {});
  const { View, vault } = SCREENS[route.name] as { View: ComponentType; vault?: boolean };
  if (vault && status.isPending) return null;
  return vault && !status.data?.unlocked ? <Entrance /> : <View {...route.props} />;
}

export function App() {
  const route = trail.useValue((all) => all.route);
  // biome-ignore lint/correctness/useExhaustiveDependencies: each visit starts at the top
  useLayoutEffect(scrollToTop, [route.visit]);
  return (
    <div className="shell">
      <Sidebar />
      {/* It outlasts each screen, since one that opens on a dialog puts that here before it is in the page itself. */}
      <main>
        <Fence key={route.visit}>
          <Current route={route} />
        </Fence>
      </main>
      <DropZone />
    </div>
  );
}
