import '@fontsource-variable/inter/wght.css';
import '@fontsource-variable/source-serif-4/wght.css';
import './ui/styles/index.css';
import './shell/shell.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { App } from './shell/app.tsx';
import { follow } from './shell/app-events.ts';
import { jobs } from './ui/jobs.ts';
import { queryClient } from './ui/operations.ts';

const root = createRoot(document.getElementById('root') as HTMLElement);

/** A new key throws away the state of every screen. */
const render = () =>
  root.render(
    <QueryClientProvider key={crypto.randomUUID()} client={queryClient}>
      <App />
    </QueryClientProvider>,
  );

window.trapseal.onEvent((event) => {
  if (event.type !== 'locked') return follow(event);
  queryClient.clear();
  jobs.set(new Map());
  render();
});

render();
