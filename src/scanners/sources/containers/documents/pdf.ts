/** The text of a PDF, a page to a member, with its links, form fields, metadata and attached files. */
import { getDocument, type PDFDocumentProxy, type PDFPageProxy } from 'unpdf/pdfjs';
import { MAX_HELD_BYTES } from '../../../../domain/limits.js';
import { Bytes } from '../bytes.js';
import { textRuns } from '../compiled.js';
import { type Container, orDamaged, type Reader } from '../container.js';

/** Nothing is drawn, run, fetched or printed. */
const OPTIONS = { verbosity: 0, isEvalSupported: false, disableFontFace: true, useSystemFonts: false, useWasm: false };
const MIN_WRAPPED_LENGTH = 30;

/** A word that is longer than a line is cut at the right margin, which is taken to be as wide as the left. */
function isWrapped(line: string, left: number, right: number, pageWidth: number): boolean {
  const isOneWord = line.length >= MIN_WRAPPED_LENGTH && !line.includes(' ');
  return isOneWord && right + (2 * (right - left)) / line.length >= pageWidth - left;
}

async function* textOf(page: PDFPageProxy): AsyncGenerator<string> {
  let [line, left, right] = ['', 0, 0];
  for (const item of (await page.getTextContent()).items) {
    if (!('str' in item)) continue;
    if (line === '') left = item.transform[4];
    if (item.str !== '') right = item.transform[4] + item.width;
    line += item.str;
    if (!item.hasEOL) continue;
    yield isWrapped(line, left, right, page.view[2] ?? Infinity) ? line : `${line}\n`;
    line = '';
  }
  yield `${line}\n`;
  for (const { unsafeUrl, contentsObj, fieldName, fieldValue } of await page.getAnnotations()) {
    const field = typeof fieldValue === 'string' && `${JSON.stringify(fieldName)}: ${JSON.stringify(fieldValue)}`;
    for (const text of [unsafeUrl, contentsObj?.str, field]) if (text) yield `${text}\n`;
  }
}

async function readParts(container: Container, pdf: PDFDocumentProxy): Promise<void> {
  container.budget.expectMembers(pdf.numPages);
  for (let number = 1; number <= pdf.numPages; number++) {
    await orDamaged(container, async () => {
      const page = await pdf.getPage(number);
      await container.text(`page ${number}`, '.txt', textOf(page));
      page.cleanup();
    });
  }
  await container.text('metadata', '.json', [JSON.stringify((await pdf.getMetadata()).info, null, 1)]);
  const attached: Record<string, { filename: string; content: Uint8Array }> = (await pdf.getAttachments()) ?? {};
  for (const { filename, content } of Object.values(attached)) {
    container.budget.countBytes(content.length);
    await container.member(filename, Bytes.of(Buffer.from(content)));
  }
}

export const readPdf: Reader = async (container) => {
  const file = await container.bytes.peekAll(MAX_HELD_BYTES);
  if (!file) return container.skip('too-large-to-open');
  const task = getDocument({ ...OPTIONS, data: new Uint8Array(file) });
  try {
    const pdf = await task.promise.catch((error: Error) => error);
    if (!(pdf instanceof Error) && 'numPages' in pdf) return await readParts(container, pdf);
    container.skip(pdf.name === 'PasswordException' ? 'encrypted' : 'damaged');
    await container.strings(textRuns([file]));
  } finally {
    await task.destroy();
  }
};
