/** The commands that scan and give a verdict. */
import type { Command } from 'commander';
import { preCommit, prePush } from '../commands/hook/scans.js';
import { scan } from '../commands/scan.js';
import { DEFAULT_OUT } from '../pipeline/index.js';
import { addAuditCommands } from './audit-commands.js';
import type { Finish } from './exit-codes.js';
import { readHookInput } from './hook-stdin.js';
import { addPreReceiveCommand } from './pre-receive-command.js';
import { addFormatFlag, printReport, type ReportFlags } from './report-output.js';
import { addScanFlags, addScopeFlags, scanOptionsOf } from './scan-flags.js';

const HOOK_OUT_HELP = 'where reports go (default: secretscan in the git folder)';

export function addScanCommands(program: Command, finish: Finish): void {
  addFormatFlag(addScanFlags(addScopeFlags(program.command('scan'))))
    .description('scan for secrets and give a verdict')
    .argument('[path...]', 'folders and files to scan, as with --target')
    .option('--image <name>', 'scan this image from its registry, in place of a target')
    .option('--platform <os/arch>', "the image's platform (default: Linux on this machine's processor)")
    .action(async (_paths, _, command: Command) => {
      const flags: ReportFlags = command.optsWithGlobals();
      finish(await printReport(await scan(scanOptionsOf(flags)), flags.out ?? DEFAULT_OUT, flags));
    });
  addFormatFlag(addScanFlags(program.command('pre-push'), HOOK_OUT_HELP))
    .description('scan what a push would send; by hand, what this branch has that the remote lacks')
    .argument('[remote]', "the remote's name")
    .argument('[url]', 'its URL, as git passes it to the hook')
    .action(async (remote: string | undefined, url: string | undefined, _, command: Command) => {
      const flags: ReportFlags = command.optsWithGlobals();
      const input = await readHookInput(url !== undefined);
      const { report, out } = await prePush({ ...scanOptionsOf(flags), remote, input });
      finish(await printReport(report, out, flags));
    });
  addFormatFlag(addScanFlags(program.command('pre-commit'), HOOK_OUT_HELP))
    .description('scan --staged, with the report kept out of the work tree')
    .argument('[files...]', 'outside a commit, scan these files instead, as the pre-commit framework asks')
    .action(async (files: string[], _, command: Command) => {
      const flags: ReportFlags = command.optsWithGlobals();
      const { report, out } = await preCommit(scanOptionsOf(flags), files);
      finish(await printReport(report, out, flags));
    });
  addPreReceiveCommand(program, finish);
  addAuditCommands(program, finish);
}
