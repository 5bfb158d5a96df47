/** The checks on whole files: those that git should ignore, and those that it should not track. */
import { checkGitignoreCoverage } from '../checks/gitignore-coverage.js';
import { checkTrackedSensitiveFiles, findHarmlessEnvironmentFiles } from '../checks/tracked-sensitive-files.js';
import type { CheckResult } from '../domain/report.js';
import type { Search } from './find-secrets.js';
import type { Inputs } from './inputs.js';
import type { SuppressionResult } from './suppressions.js';

export async function checkFiles(
  { target, spec }: Inputs,
  { sources, sensitiveFiles, masker }: Search,
  { files: waived }: SuppressionResult,
): Promise<CheckResult[]> {
  const unwaived = sensitiveFiles.filter((source) => !waived.has(source));
  const harmless = await findHarmlessEnvironmentFiles(target, sources, sensitiveFiles);
  return [
    await checkGitignoreCoverage({ target, sources, spec, masker }),
    checkTrackedSensitiveFiles(unwaived, harmless, waived.size, masker),
  ];
}
