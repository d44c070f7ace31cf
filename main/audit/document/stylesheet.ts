/** The window's colours and outcome textures, on white for the sake of print. */
export const STYLESHEET = `
:root { color-scheme: light dark; --paper: #fff; --panel: #f8f6f1; --ink: #1f2230; --quiet: #5c5e69; --rule: #e2ddd0;
  --accent: #30408f; --wax: #a8401f; --good: #1c6b4b; --bad: #ab2534; --caution: #7d5500; }
@media screen and (prefers-color-scheme: dark) {
  :root { --paper: #17191e; --panel: #1f2229; --ink: #e9e7e1; --quiet: #a7aab5; --rule: #31353f;
    --accent: #a9b7ff; --wax: #e8865f; --good: #72d0a4; --bad: #ff9aa2; --caution: #ebc169; }
}
* { box-sizing: border-box; print-color-adjust: exact; }
body { margin: 0; background: var(--paper); color: var(--ink); font: 15px/1.55 system-ui, sans-serif; }
main { max-width: 62rem; margin: 0 auto; padding: 3rem 1.5rem 5rem; overflow-wrap: break-word; }
header { border-bottom: 2px solid var(--wax); margin-bottom: 1.5rem; }
nav { display: flex; flex-wrap: wrap; gap: .2rem 1.2rem; margin-bottom: 1rem; font-size: .9rem; }
nav a { color: var(--accent); }
h1, h2 { font-family: 'Source Serif 4', Georgia, serif; }
header p { color: var(--quiet); margin: 0 0 1rem; }
h1 { font-size: 2rem; line-height: 1.2; letter-spacing: -.01em; margin: 0 0 .5rem; }
h2 { font-size: 1.4rem; margin: 2.5rem 0 .75rem; padding-bottom: .3rem; border-bottom: 1px solid var(--rule); }
h3 { font-size: 1rem; margin: 1.75rem 0 .5rem; }
h1, h2, h3, figcaption { break-after: avoid; }
p, li { max-width: 48rem; }
p, li, dd, td { white-space: pre-line; }
code, pre { font: .87em/1.5 ui-monospace, monospace; overflow-wrap: anywhere; }
pre { background: var(--panel); padding: .8rem 1rem; border-radius: 6px; white-space: pre-wrap; }
.callout { max-width: none; background: var(--panel); border-left: 4px solid var(--accent); border-radius: 0 6px 6px 0;
  padding: .9rem 1.2rem; font-size: 1.1rem; }
.callout.good { border-color: var(--good); } .callout.bad { border-color: var(--bad); font-weight: 600; }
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
figure { display: grid; grid-template-columns: fit-content(30%) minmax(0, 1fr) max-content; column-gap: 1.75rem;
  margin: 1.5rem 0; font-size: .9rem; }
figure > * { grid-column: 1 / -1; } figcaption { font-weight: 600; margin-bottom: .5rem; }
.row { display: grid; grid-template-columns: subgrid; align-items: center; }
.row svg { align-self: stretch; width: 100%; height: auto; min-height: 26px; overflow: visible; contain: size; }
.value, .legend { color: var(--quiet); font-variant-numeric: tabular-nums; }
.legend { display: flex; flex-wrap: wrap; gap: 0 1.2rem; margin-bottom: .6rem; }
.legend svg { width: 18px; height: 18px; margin-right: .4rem; vertical-align: middle; overflow: visible; }
.patterns { position: absolute; width: 0; height: 0; }
rect.good { fill: var(--good); } rect.bad { fill: var(--bad); } rect.caution { fill: var(--caution); }
.bar { stroke: var(--quiet); } .bar.void { stroke-dasharray: 3 2; }
.bar.handled { stroke: var(--good); } .bar.confidentlyWrong { stroke: var(--bad); } .bar.missed { stroke: var(--caution); }
.grid { stroke: var(--rule); } .zero { stroke: var(--quiet); }
.mark { stroke: var(--bad); stroke-width: 2; stroke-dasharray: 3 2; }
.range { stroke: var(--accent); stroke-width: 2.5; stroke-linecap: round; } .point { fill: var(--accent); }
text { fill: var(--quiet); font-size: 12px; text-anchor: middle; }
tr, figure, .row, .callout, .checks li { break-inside: avoid; }
@page { margin: 18mm 16mm; }
@media print {
  :root { font-size: 10pt; } body { font-size: 1rem; } main { max-width: none; padding: 0; }
  nav { display: none; } .scroll { overflow: visible; } table { font-size: .8rem; } th, td { padding-right: .5rem; }
}
`;
