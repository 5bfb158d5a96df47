/** An organisation's settings, which are added to those of each repository. */
import { parseSettings } from './settings.js';
import { type SettingsSource, sourceOnDisk } from './settings-source.js';

/** A settings file with the files that it extends. It is plain data, so that it can be sent to another machine. */
export interface SettingsCopy {
  readonly name: string;
  readonly text: string;
  /** By the path that names each. */
  readonly extended: [string, SettingsCopy][];
}

const emptyCopyOf = ({ name, text }: SettingsSource): SettingsCopy => ({ name, text, extended: [] });

function copyingInto(copy: SettingsCopy, source: SettingsSource): SettingsSource {
  const open = async (path: string): Promise<SettingsSource> => {
    const other = await source.open(path);
    const otherCopy = emptyCopyOf(other);
    copy.extended.push([path, otherCopy]);
    return copyingInto(otherCopy, other);
  };
  return { ...source, open };
}

/** Whatever is wrong with the files is refused here. */
export async function copySettings(path: string): Promise<SettingsCopy> {
  const source = sourceOnDisk(path);
  const copy = emptyCopyOf(source);
  await parseSettings(copyingInto(copy, source));
  return copy;
}

function sourceOf({ name, text, extended }: SettingsCopy): SettingsSource {
  return { name, text, open: async (path) => sourceOf(new Map(extended).get(path) as SettingsCopy) };
}

/** The added settings come last, so that a repository cannot replace one of their rules with its own. */
export function withAddedSettings(own: SettingsSource | undefined, added: SettingsCopy): SettingsSource {
  if (!own) return sourceOf(added);
  return {
    name: `${own.name} with ${added.name}`,
    text: 'extends = ["own", "added"]',
    open: async (path) => (path === 'own' ? own : sourceOf(added)),
  };
}
