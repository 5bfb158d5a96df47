/** The application of `report.html`. It builds elements and text nodes only; no string is ever parsed as markup. */
import { render } from 'preact';
import { App } from './app.js';
import { unpack } from './findings.js';
import { Tabs } from './tabs.js';

const byId = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;
const contents = unpack(JSON.parse(byId('data').textContent ?? ''));

byId('data').remove();
byId('app').replaceChildren();
render(<Tabs />, byId('tabs'));
render(<App {...contents} />, byId('app'));
