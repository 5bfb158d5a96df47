/** `report.html`: one file that loads nothing, with the findings as data that its script draws a page at a time. */
import type { Report } from '../../domain/report.js';
import { count } from '../wording.js';
import { renderData } from './data.js';
import { html, Markup } from './markup.js';
import { runPage } from './page.js';
import { appendix, summary } from './sections.js';
import { STYLE } from './style.js';
import { sinceLastRound, suppressions } from './suppressions.js';

/** Findings come worst first, so only the least important are left to `state.json`. */
const MAX_FINDINGS = 50_000;
/** Nothing is fetched or sent, and the script cannot turn a string into markup even by mistake. */
const POLICY =
  "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'";

function findingsFrame(total: number): Markup {
  if (total === 0) return html``;
  const cut = total > MAX_FINDINGS ? html`<p>state.json has ${count(total - MAX_FINDINGS, 'more finding')}.</p>` : '';
  return html`<section><h2>Findings <span id="shown" role="status"></span></h2>
<div id="filters">
<fieldset id="status"><legend>Status</legend></fieldset>
<fieldset id="severity"><legend>Severity</legend></fieldset>
<label class="search">Path<input id="path" type="search" placeholder="Part of a path, or an id" autocomplete="off" spellcheck="false"></label>
</div>
<noscript><p>Listing the findings needs JavaScript. report.md, beside this file, has them as text.</p></noscript>
<div id="findings" class="card"></div><button id="more" type="button" hidden></button>${cut}</section>`;
}

export function* renderHtml(report: Report): Generator<string> {
  const { findings, verdict } = report;
  yield html`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${new Markup(POLICY)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>secretscan: ${verdict}</title>
<style>${new Markup(STYLE)}</style></head>
<body><main>${summary(report)}
${findingsFrame(findings.length)}
${sinceLastRound(report)}${suppressions(report)}${appendix(report)}</main>
`.source;
  if (findings.length > 0) {
    yield '<script id="data" type="application/json">';
    yield* renderData(findings.slice(0, MAX_FINDINGS), report);
    yield `</script>\n<script>(${runPage})()</script>\n`;
  }
  yield '</body></html>\n';
}
