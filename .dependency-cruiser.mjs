/** The folders of main/, top to bottom. */
const LAYERS = [
  'desktop',
  'cli',
  'operations',
  'audit',
  'study',
  'gate',
  'runs',
  'sandbox',
  'custody',
  'traps',
  'base',
];

const inMain = (folders) => `^main/(${folders.join('|')})/`;
const WINDOW = '^(renderer|preload)/';
const values = { dependencyTypesNot: ['type-only', 'type-import'] };

const rules = [
  ...LAYERS.slice(1).map((layer, above) => ({
    name: `layer-${layer}`,
    comment: 'A folder of main/ imports only from those below it.',
    from: { path: inMain([layer]) },
    to: { path: inMain(LAYERS.slice(0, above + 1)) },
  })),
  { name: 'known-layers-only', from: {}, to: { path: '^main/', pathNot: inMain(LAYERS) } },
  { name: 'store-below-main', from: { path: '^store/' }, to: { path: '^main/', pathNot: inMain(['base']) } },
  {
    name: 'electron-in-desktop-only',
    from: { pathNot: '^(main/desktop|preload)/' },
    to: { path: '(^|/)node_modules/electron/|^electron(/|$)' },
  },
  { name: 'window-takes-types-only', from: { path: WINDOW }, to: { path: '^(main|store)/', ...values } },
  { name: 'window-has-no-node', from: { path: WINDOW }, to: { dependencyTypes: ['core'] } },
  { name: 'bridge-is-types-only', from: { pathNot: '^preload/' }, to: { path: '^preload/', ...values } },
  { name: 'renderer-stays-apart', from: { pathNot: '^renderer/' }, to: { path: '^renderer/' } },
  {
    name: 'no-cycles',
    comment: 'Types are erased, so only a cycle of values counts.',
    from: {},
    to: { circular: true, viaOnly: values },
  },
];

export default {
  forbidden: rules.map((rule) => ({ severity: 'error', ...rule })),
  options: {
    tsPreCompilationDeps: true,
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '\\.test\\.tsx?$' },
  },
};
