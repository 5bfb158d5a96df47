/**
 * `report.html`: one file that loads nothing. What is about the run as a whole is plain HTML. The findings are data,
 * which the application in `app/` draws. The build bundles that and `style/` into files that are copied in as text.
 */
import { readFileSync } from 'node:fs';
import { crypto } from '../../domain/on-demand.js';
import type { Verdict } from '../../domain/report.js';
import { packageFile } from '../../system/package.js';
import { count } from '../wording.js';
import { type Listing, renderData } from './data.js';
import { html, Markup, notice } from './markup.js';

/** Findings come worst first, so only the least important are left out. */
const MAX_FINDINGS = 50_000;
/** Nothing is fetched or sent, and the script cannot turn a string into markup even by mistake. */
const POLICY =
  "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'";

/** A part of the page that the application shows under a tab. Without a script, all are shown. */
export interface View {
  readonly id: 'changes' | 'repositories' | 'details';
  readonly title: string;
  readonly content: Markup;
}

export interface Page {
  readonly verdict: Verdict;
  /** What was scanned, in a word or two. */
  readonly name: string;
  readonly headline: string;
  /** What was scanned, in full. */
  readonly about: readonly Markup[];
  /** What bears on the verdict and is not a finding. */
  readonly notices: readonly Markup[];
  readonly views: readonly View[];
  readonly listing: Listing;
}

const built = (name: string): string => readFileSync(packageFile(`dist/${name}`), 'utf8');

const digestOf = (text: string): string => crypto().hash('sha256', text, 'base64');

function bodyOf({ verdict, name, headline, about, notices, views, listing }: Page): Markup {
  const total = listing.findings.length;
  const cut = notice('MORE', `The JSON report beside this page has ${count(total - MAX_FINDINGS, 'more finding')}.`);
  const items = total > MAX_FINDINGS ? [...notices, cut] : notices;
  const fallback = html`<noscript><p>Listing the findings needs JavaScript. The Markdown report beside this page has them as text.</p></noscript>`;
  return html`<header class="top" data-word="${verdict}"><div class="wrap">
<p class="brand"><b>secretscan</b> <span>${name}</span></p>
<h1><span class="verdict">${verdict}</span> <span id="headline">${headline}</span></h1>
<ul class="about">${about.map((item) => html`<li>${item}</li>`)}</ul>
<div id="tabs"></div></div></header>
<main class="wrap" tabindex="-1">
${items.length > 0 ? html`<ul class="notices" data-view="overview">${items}</ul>` : ''}
${total > 0 ? html`<div id="app">${fallback}</div>` : ''}
${views
  .filter(({ content }) => content.source !== '')
  .map(({ id, title, content }) => html`<div data-view="${id}" data-title="${title}">${content}</div>`)}
</main>`;
}

export function* renderPage(page: Page): Generator<string> {
  const { listing } = page;
  const script = listing.findings.length > 0 ? built('report-page.js') : undefined;
  const allowed = script ? `; script-src 'sha256-${digestOf(script)}'` : '';
  yield html`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${new Markup(POLICY + allowed)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>secretscan: ${page.verdict} - ${page.name}</title>
<style>${new Markup(built('report-page.css'))}</style></head>
<body>${bodyOf(page)}
`.source;
  if (script) {
    yield '<script id="data" type="application/json">';
    yield* renderData({ ...listing, findings: listing.findings.slice(0, MAX_FINDINGS) });
    yield `</script>\n<script>${script}</script>\n`;
  }
  yield '</body></html>\n';
}
