/** An image's configuration: its environment, the history of its build, and its other settings. */
import * as z from 'zod';
import type { Container } from '../container.js';

const configSchema = z.looseObject({
  rootfs: z.looseObject({ diff_ids: z.array(z.string()).nullish() }),
  config: z.looseObject({ Env: z.array(z.string()).nullish() }).nullish(),
  history: z.array(z.looseObject({ created_by: z.string().optional(), empty_layer: z.boolean().optional() })).nullish(),
});

export type ImageConfig = z.infer<typeof configSchema>;

export const isImageConfig = (value: unknown): value is ImageConfig =>
  value !== undefined && configSchema.safeParse(value).success;

/** As the Dockerfile had it, but for the build arguments that builders put before a command. */
const instructionOf = (step: string): string =>
  step
    .replace(/^(?:\/bin\/sh -c )?#\(nop\)\s*|\s*# buildkit$/g, '')
    .replace(/^(?=\/bin\/sh -c |\|\d)/, 'RUN ')
    .replace(/\s+/g, ' ');

export async function readImageConfig({ text }: Container, image: ImageConfig): Promise<void> {
  const history = image.history ?? [];
  const variables = (image.config?.Env ?? []).map((variable) => `${variable.replace(/\r?\n/g, '\\n')}\n`);
  const steps = history.map(({ created_by = '' }) => `${instructionOf(created_by)}\n`);
  const rest = {
    ...image,
    config: { ...image.config, Env: undefined },
    history: history.map((step) => ({ ...step, created_by: undefined })),
  };
  await text('config!environment', '.env', variables);
  await text('config!history', '.sh', steps);
  await text('config!settings', '.json', [JSON.stringify(rest, null, 1)]);
}

const MAX_SHOWN_WORDS = 12;
const COPIES_FILES = /^(?:COPY|ADD|WORKDIR)$/;
const OPERATOR = /^(?:&&|\|\|?|;|>>?)$/;
const PATH = /^[\w./~*-]{1,80}$/;
const SUBCOMMAND = /^(?:install|ci|add|update|upgrade|build|run|clone|config|set|login|download|get)$/;

/** Keeps commands, their flags' names and the files that they write. Any other argument could be a value that no rule knows. */
function withoutValues(instruction: string): string {
  const command = instruction.replace(/^RUN (?:\|\d+ .*?)?\/bin\/(?:ba)?sh -c /, 'RUN ');
  const [keyword = '', ...words] = command.match(/(?:"[^"]*"?|'[^']*'?|[^\s"'])+/g) ?? [];
  const shown = words.map((word, at) => {
    const before = words[at - 1];
    if (OPERATOR.test(word) || SUBCOMMAND.test(word)) return word;
    if (word.startsWith('-')) return /^--[a-z-]+|^-[a-zA-Z]/.exec(word)?.[0] ?? '…';
    const isNamed = COPIES_FILES.test(keyword) || (before === undefined ? keyword === 'RUN' : OPERATOR.test(before));
    // A quote that is escaped, or the lines of a here-document, may hide where a command starts.
    return isNamed && PATH.test(word) && !/\\["']|<</.test(words.slice(0, at).join(' ')) ? word : '…';
  });
  const kept = [/^[A-Za-z/]{2,20}$/.test(keyword) ? keyword : '…', ...shown.slice(0, MAX_SHOWN_WORDS)];
  return [...kept, ...(shown.length > MAX_SHOWN_WORDS ? ['…'] : [])].join(' ').replace(/\u2026(?: \u2026)+/g, '…');
}

/** The instruction that made each layer, in their order. */
export function instructionsOf({ history }: ImageConfig): (string | undefined)[] {
  return (history ?? [])
    .filter(({ empty_layer }) => !empty_layer)
    .map(({ created_by }) => created_by && withoutValues(instructionOf(created_by).slice(0, 2000)));
}
