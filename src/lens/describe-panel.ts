import { type Masker, masked, partOf } from '../domain/masked.js';
import type { PanelMember } from '../domain/report.js';
import type { Lens } from '../domain/spec.js';

export function describePanel(lenses: readonly Lens[], masker: Masker): PanelMember[] {
  return lenses.map(({ id, title, persona_name, guide }) => ({
    id,
    title: masker.maskName(title),
    role: masker.maskName(persona_name),
    // A guide opens with its question. Masking comes first, since a cut could leave a part of a value.
    question: partOf(masker.maskName(guide), /^.*?(?:[.?](?=\s)|$)/s) ?? masked``,
  }));
}
