/** The repository's `[severity]` table, which has the last word on what was raised. */
import { masked, word } from '../domain/masked.js';
import type { Disposition } from '../domain/report.js';
import type { Secret } from '../domain/secret.js';
import { type Gate, namesRule } from '../domain/settings.js';

const SEVERITIES = { block: 'P0', warn: 'P1', note: 'P3' } as const;

/** Of the names that fit a rule, its own id wins, and then the longest. */
function gateFor(ruleId: string, table: Readonly<Record<string, Gate>>): Gate | undefined {
  const [name] = Object.keys(table)
    .filter((name) => namesRule(name, ruleId))
    .sort((a, b) => Number(b === ruleId) - Number(a === ruleId) || b.length - a.length);
  return name === undefined ? undefined : table[name];
}

/** It neither raises what was rejected nor lowers a hard gate. */
export function withChosenSeverity(
  { ruleId, hardGate }: Secret,
  decided: Disposition,
  table: Readonly<Record<string, Gate>> = {},
): Disposition {
  const gate = gateFor(ruleId, table);
  if (!gate || hardGate || decided.status === 'REJECTED') return decided;
  const warnsAlready = decided.status === 'UNCERTAIN' || decided.severity === 'P2';
  if (decided.severity === SEVERITIES[gate] || (gate === 'warn' && warnsAlready)) return decided;
  const reason = masked`${decided.reason} The settings give this rule the severity "${word(gate)}".`;
  return { status: 'CONFIRMED', severity: SEVERITIES[gate], reason };
}
