// The whole kit. The shell and the first screen import single files instead, which keeps start-up small.
export * from './buttons.tsx';
export * from './dialog.tsx';
export * from './facts.tsx';
export * from './fields.tsx';
export * from './files.tsx';
export * from './form.tsx';
export * from './format.ts';
export * from './layout.tsx';
export * from './list-fields.tsx';
export * from './notices.tsx';
export * from './operations.ts';
export * from './outcomes.tsx';
export * from './paged-list.tsx';
export * from './person.tsx';
export * from './progress.tsx';
export * from './table.tsx';
export * from './tabs.tsx';
