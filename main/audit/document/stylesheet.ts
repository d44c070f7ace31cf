export const STYLESHEET = `
:root { color-scheme: light dark; --paper: #fff; --panel: #f5f5f2; --ink: #1c1f23; --quiet: #565d66; --rule: #d5d7d9;
  --accent: #27508f; --good: #1c7350; --bad: #b3261e; --caution: #d39a1c; }
@media screen and (prefers-color-scheme: dark) {
  :root { --paper: #16181c; --panel: #20242a; --ink: #e8eaed; --quiet: #a4abb5; --rule: #41464e;
    --accent: #8fb6f5; --good: #58c295; --bad: #f2877e; --caution: #e0b352; }
}
* { box-sizing: border-box; print-color-adjust: exact; }
body { margin: 0; background: var(--paper); color: var(--ink); font: 15px/1.55 system-ui, sans-serif; }
main { max-width: 62rem; margin: 0 auto; padding: 3rem 1.5rem 5rem; overflow-wrap: break-word; }
header { border-bottom: 2px solid var(--ink); margin-bottom: 1.5rem; }
header p { color: var(--quiet); margin: 0 0 1rem; }
h1 { font-size: 1.9rem; line-height: 1.2; letter-spacing: -.01em; margin: 0 0 .5rem; }
h2 { font-size: 1.25rem; margin: 2.5rem 0 .75rem; padding-bottom: .3rem; border-bottom: 1px solid var(--rule); }
h3 { font-size: 1rem; margin: 1.75rem 0 .5rem; }
h1, h2, h3, figcaption { break-after: avoid; }
p, li { max-width: 48rem; }
p, li, dd, td { white-space: pre-line; }
code, pre { font: .87em/1.5 ui-monospace, monospace; overflow-wrap: anywhere; }
pre { background: var(--panel); padding: .8rem 1rem; border-radius: 6px; white-space: pre-wrap; }
.callout { max-width: none; background: var(--panel); border-left: 4px solid var(--accent); border-radius: 0 6px 6px 0;
  padding: .9rem 1.2rem; font-size: 1.1rem; }
.callout.good { border-color: var(--good); } .callout.bad { border-color: var(--bad); }
dl { display: grid; grid-template-columns: fit-content(14rem) minmax(0, 1fr); gap: .3rem 1.5rem; }
dt { color: var(--quiet); } dd { margin: 0; }
.scroll { overflow-x: auto; margin: 1rem 0; }
table { border-collapse: collapse; width: 100%; font-size: .9rem; font-variant-numeric: tabular-nums; }
th, td { text-align: left; vertical-align: top; padding: .4rem 1rem .4rem 0; border-bottom: 1px solid var(--rule); }
th { color: var(--quiet); font-weight: 600; vertical-align: bottom; border-color: var(--quiet); }
td { max-width: 28rem; } .number { text-align: right; } .number + :not(.number) { padding-left: 1rem; }
.checks { list-style: none; padding: 0; }
.checks li { display: grid; grid-template-columns: 7.5rem minmax(0, 1fr); max-width: none; padding: .4rem 0;
  border-bottom: 1px solid var(--rule); }
.checks small { display: block; color: var(--quiet); font-size: .9em; }
b.pass { color: var(--good); } b.fail { color: var(--bad); } b.skipped { color: var(--quiet); }
figure { margin: 1.5rem 0; font-size: .9rem; } figcaption { font-weight: 600; margin-bottom: .5rem; }
.row { display: grid; grid-template-columns: minmax(0, 3fr) minmax(0, 5fr) minmax(0, 2.4fr); gap: 1.75rem;
  align-items: center; margin: .15rem 0; }
.row svg { width: 100%; height: 20px; overflow: visible; }
.value, .legend { color: var(--quiet); font-variant-numeric: tabular-nums; }
.legend { display: flex; flex-wrap: wrap; gap: 0 1.2rem; margin-bottom: .6rem; }
.legend svg { width: 18px; height: 12px; margin-right: .4rem; }
.patterns { position: absolute; width: 0; height: 0; }
rect.good { fill: var(--good); } rect.bad { fill: var(--bad); } rect.caution { fill: var(--caution); }
.paper { fill: var(--paper); } .rule { fill: var(--rule); }
.grid { stroke: var(--rule); } .zero { stroke: var(--ink); }
.mark { stroke: var(--bad); stroke-width: 2; stroke-dasharray: 3 2; }
.range { stroke: var(--accent); stroke-width: 2.5; stroke-linecap: round; } .point { fill: var(--accent); }
text { fill: var(--quiet); font-size: 12px; text-anchor: middle; }
tr, figure, .row, .callout, .checks li { break-inside: avoid; }
@page { margin: 18mm 16mm; }
@media print {
  :root { font-size: 10pt; } body { font-size: 1rem; } main { max-width: none; padding: 0; }
  .scroll { overflow: visible; } table { font-size: .8rem; } th, td { padding-right: .5rem; }
}
`;
