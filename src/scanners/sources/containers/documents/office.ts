/** Word, Excel, PowerPoint and OpenDocument files, which are zips of XML parts. */
import type { ZipEntry } from '../archives/zip-entry.js';
import { type Container, orDamaged } from '../container.js';
import { outputOf, paragraphsOf } from './paragraphs.js';
import { readWorkbook } from './workbook.js';
import { readXml } from './xml.js';

const OFFICE_TEXT =
  /^(?:word\/(?:glossary\/)?(?:document|header|footer|footnotes|endnotes|comments)\d*|ppt\/(?:slides|notesSlides)\/\w+|xl\/drawings\/drawing\d+)\.xml$/;
const OPEN_DOCUMENT_TEXT = /^(?:[^/]+\/)?(?:content|styles)\.xml$/;
const OPEN_DOCUMENT_TYPE = 'application/vnd.oasis.opendocument.';

/** Each table of a spreadsheet is a sheet, and so a member. */
async function readSheets(container: Container, entry: ZipEntry): Promise<void> {
  const output = outputOf(entry);
  let name: string | undefined = entry.name;
  async function* untilNextSheet(): AsyncGenerator<string> {
    for (let part = await output.next(); !part.done; part = await output.next()) {
      if (typeof part.value === 'string') yield part.value;
      else {
        name = part.value.table ?? entry.name;
        return;
      }
    }
  }
  while (name !== undefined) {
    const sheet: string = name;
    name = undefined;
    await container.text(sheet, '.json', untilNextSheet());
  }
}

async function openDocumentType(entry: ZipEntry | undefined): Promise<string | undefined> {
  const type = entry && `${await entry.open().peek(2 * OPEN_DOCUMENT_TYPE.length)}`;
  return type?.startsWith(OPEN_DOCUMENT_TYPE) ? type.slice(OPEN_DOCUMENT_TYPE.length) : undefined;
}

async function hasPassword(manifest: ZipEntry | undefined): Promise<boolean> {
  let isEncrypted = false;
  await readXml(manifest, {
    open: (name) => {
      isEncrypted ||= name === 'encryption-data';
    },
  });
  return isEncrypted;
}

/** Resolves to the parts that it did not read, such as settings, links and embedded files. Those are ordinary members. */
export async function readDocument(container: Container, entries: readonly ZipEntry[]): Promise<ZipEntry[]> {
  const part = (name: string): ZipEntry | undefined => entries.find((entry) => entry.name === name);
  let rest = [...entries];
  let type: string | undefined;
  await orDamaged(container, async () => {
    type = await openDocumentType(part('mimetype'));
    if (type && (await hasPassword(part('META-INF/manifest.xml')))) {
      container.skip('encrypted');
      type = undefined;
    } else if (part('xl/workbook.xml')) rest = await readWorkbook(container, entries);
  });
  const textPart = type ? OPEN_DOCUMENT_TEXT : OFFICE_TEXT;
  for (const entry of rest.filter(({ name }) => textPart.test(name))) {
    const isSheets = type?.startsWith('spreadsheet') && entry.name === 'content.xml';
    await orDamaged(container, () =>
      isSheets ? readSheets(container, entry) : container.text(entry.name, '.txt', paragraphsOf(entry)),
    );
  }
  return rest.filter(({ name }) => !textPart.test(name));
}
