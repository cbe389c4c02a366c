/** The style sheet inside a saved report. */
export const PRINT_STYLE = `
@page { margin: 18mm }
body { max-width: 720px; margin: 3rem auto; padding: 0 1rem; color: #1d2127; background: #fff;
  font: 11.5pt/1.55 Charter, "Iowan Old Style", "Palatino Linotype", Palatino, P052, Georgia, serif }
h1 { font-size: 2.1em; line-height: 1.15; font-weight: 500; margin: 0 }
h2 { font-size: 1.3em; margin: 2.2em 0 0.6em; padding-top: 0.6em; border-top: 1px solid #d9d6cf; break-after: avoid }
h3 { font-size: 1em; margin: 1.4em 0 0.2em; break-after: avoid }
figure { margin: 2em 0; overflow-x: auto }
figure:has(svg), tr { break-inside: avoid }
svg { max-width: 100%; height: auto }
figcaption, table, footer { font: 9.5pt/1.45 system-ui, sans-serif }
figcaption { margin: 0.6em 0 }
table { width: 100%; border-collapse: collapse; border-block: 1px solid; font-variant-numeric: tabular-nums }
th, td { padding: 0.25em 0.6em; text-align: left; vertical-align: top }
th { border-bottom: 1px solid #888 }
.number { text-align: right }
.question { font-size: 1.15em; font-style: italic }
.headline { font-size: 1.2em }
.caution { padding-left: 1em; border-left: 3px solid #b7791f }
code, pre { font: 8.5pt/1.4 ui-monospace, monospace; overflow-wrap: anywhere; white-space: pre-wrap }
footer { margin-top: 3em }
@media print { body { margin: 0 auto } details { display: none } }
`;
