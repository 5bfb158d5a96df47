// Makes text that a Go regular expression is likely to match. gitleaks, not this, says whether it does.
import { type AST, RegExpParser } from '@eslint-community/regexpp';
import type { seeded } from '../../test/support/random.js';

type Random = ReturnType<typeof seeded>;

const PRINTABLE = Array.from({ length: 95 }, (_, at) => String.fromCharCode(32 + at));
const OPEN_ENDED_REPEATS = 12;

const asJavaScript = (pattern: string): string =>
  pattern
    .replace(/\(\?[a-zA-Z-]+\)|\\[Az]/g, '')
    .replace(/\(\?(?:[a-zA-Z-]+:|P<\w+>)/g, '(?:')
    .replaceAll('[:alnum:]', 'a-zA-Z0-9');

function sampleOfNode(node: AST.Node, random: Random): string {
  const pick = <T>(items: readonly T[]): T => items[random.int(items.length)] as T;
  switch (node.type) {
    case 'Pattern':
    case 'Group':
    case 'CapturingGroup':
      return sampleOfNode(pick(node.alternatives), random);
    case 'Alternative':
      return node.elements.map((element) => sampleOfNode(element, random)).join('');
    case 'Quantifier': {
      const times = node.min + random.int(Math.min(node.max - node.min, OPEN_ENDED_REPEATS) + 1);
      return Array.from({ length: times }, () => sampleOfNode(node.element, random)).join('');
    }
    case 'Character':
      return String.fromCodePoint(node.value);
    case 'CharacterClass':
    case 'CharacterSet': {
      const pattern = new RegExp(node.raw);
      const all = PRINTABLE.filter((character) => pattern.test(character));
      const plain = all.filter((character) => /[A-Za-z\d]/.test(character));
      return pick(plain.length > 0 ? plain : all) ?? '\n';
    }
    default:
      return '';
  }
}

export function sampleOf(pattern: string, random: Random): string {
  try {
    return sampleOfNode(new RegExpParser().parsePattern(asJavaScript(pattern)), random);
  } catch {
    return '';
  }
}
