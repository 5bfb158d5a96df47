import type { JSX } from 'preact';
import type { Mark } from '../../../domain/marks.js';
import { MAX_REASON_LENGTH } from '../../../domain/waiver.js';
import { count } from '../../wording.js';
import type { Frame } from '../page-data.js';
import { commandsOf, MARKS_FILE, type MarkedFinding, marksFileOf } from './decisions.js';
import type { ShownFinding } from './findings.js';
import { KEY_HELP } from './keys.js';
import { Terms } from './legend.js';
import type { Marks } from './marks.js';
import { CopyButton, Dialog } from './parts.js';

/** Windows allows a typed command 8,191 characters. */
const MAX_IN_COMMANDS = 200;
const EXAMPLES = { harmless: 'A made-up value for the tests', rotated: 'Revoked, and replaced in the secret store' };
const MEANINGS = {
  harmless: 'It opens nothing: it is a fixture, an example or no credential.',
  rotated: 'It was real, and its provider no longer accepts it.',
};

interface Closable {
  readonly onClose: () => void;
}

interface ReasonProps extends Closable {
  readonly decision: Mark['decision'];
  readonly findings: readonly ShownFinding[];
  readonly marks: Marks;
  readonly onReason: (reason: string) => void;
}

export function ReasonDialog({ decision, findings, marks, onReason, onClose }: ReasonProps): JSX.Element {
  // The last reason is offered again, since findings of one kind tend to follow each other.
  const last = [...marks.values(), marks.get(findings[0]?.fingerprint ?? '')].findLast(
    (mark) => mark?.decision === decision,
  );
  const submit = (event: Event): void => {
    event.preventDefault();
    const typed = new FormData(event.currentTarget as HTMLFormElement).get('reason') as string;
    onReason(typed.trim().replace(/\s+/g, ' '));
  };
  return (
    <Dialog title={`Mark ${count(findings.length, 'finding')} as ${decision}`} onClose={onClose}>
      <form onSubmit={submit}>
        <p>{MEANINGS[decision]}</p>
        <label>
          Reason, for whoever reads the waiver later
          <input
            name="reason"
            required
            pattern=".*\S.*"
            maxLength={MAX_REASON_LENGTH}
            autocomplete="off"
            placeholder={EXAMPLES[decision]}
            defaultValue={last?.reason}
          />
        </label>
        <div class="buttons">
          <button type="submit" class="primary">
            Save
          </button>
          <button type="button" onClick={onClose}>
            Cancel
          </button>
        </div>
      </form>
    </Dialog>
  );
}

function Command({ text }: { text: string }): JSX.Element {
  return (
    <div class="command">
      <pre>{text}</pre>
      <CopyButton text={text}>Copy</CopyButton>
    </div>
  );
}

function download(content: unknown): void {
  const href = URL.createObjectURL(
    new Blob([`${JSON.stringify(content, undefined, 2)}\n`], { type: 'application/json' }),
  );
  Object.assign(document.createElement('a'), { href, download: MARKS_FILE }).click();
}

export function ExportDialog({
  frame,
  marked,
  onClose,
}: Closable & { frame: Frame; marked: readonly MarkedFinding[] }): JSX.Element {
  const place = frame.isAudit ? 'in a clone of each repository' : 'where you ran the scan';
  const commands = marked.length > MAX_IN_COMMANDS ? [] : commandsOf(marked, frame);
  return (
    <Dialog title={`Export ${count(marked.length, 'mark')}`} onClose={onClose}>
      <p>
        Marks live only in this browser. To turn them into waivers, run one of these {place}, and commit the waiver
        file.
      </p>
      {commands.length > 0 && <h3>As a command</h3>}
      {commands.map(({ repository, text }) => (
        <div key={repository}>
          {repository && <p class="repository">{repository}</p>}
          <Command text={text} />
        </div>
      ))}
      <h3>As a file</h3>
      <button type="button" class="primary" onClick={() => download(marksFileOf(marked, frame))}>
        Download {MARKS_FILE}
      </button>
      <Command text={`secretscan waive --from ${MARKS_FILE}${frame.waiveFlags}`} />
      {frame.fileCommand && (
        <>
          <h3>Sensitive files</h3>
          <p>These files block by their names, whatever you mark. If they are harmless, waive them too.</p>
          <Command text={frame.fileCommand} />
        </>
      )}
    </Dialog>
  );
}

export function KeysDialog({ onClose }: Closable): JSX.Element {
  return (
    <Dialog title="Keys" onClose={onClose}>
      <Terms terms={KEY_HELP} />
    </Dialog>
  );
}
