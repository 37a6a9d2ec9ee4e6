import type { Command } from '../../terminal/command.ts';
import { summariseApproval, summariseCleaning, summariseReport } from '../../terminal/summaries.ts';
import { printingJson } from '../adapters.ts';
import { STORE_FLAGS } from './verify.ts';

const LOOP_DIR_HELP: string = STORE_FLAGS['loop-dir']!.help;

export const EVIDENCE_COMMANDS: Command[] = [
  {
    name: 'approve',
    summary: "Make a reviewed run's image its baseline; this is a person's decision",
    usage: ['[flags] NAME…', '[flags] --run ID [--run ID…]', '[flags] [--all] [--remove-unused]'],
    flags: {
      run: { value: 'ID', help: "this run, rather than a name's latest", repeatable: true },
      all: { help: "the last suite's failed and new checks, except those with a fault or an error" },
      'despite-faults': { help: 'approve the named runs even if an assertion or the audit failed, or they vary' },
      'remove-unused': { help: 'retire the baselines that the last complete suite did not use' },
      from: { value: 'DIR', help: 'take the runs from this folder, such as a downloaded CI artifact' },
      'loop-dir': { value: 'DIR', help: LOOP_DIR_HELP },
      'baseline-dir': { value: 'DIR', help: 'install in this folder (default: the one that the run used)' },
      'per-platform': { help: "install in this platform's folder, even if the run did not use one" },
    },
    operands: { 'NAME…': 'name' },
    output: 'envelope',
    schema: 'approve',
    load: printingJson('approve', summariseApproval),
  },
  {
    name: 'report',
    summary: "Turn a saved result or a run's folder into Markdown, a review page or a ZIP",
    usage: ['INPUT --out FILE.md [--export FILE.zip] [--html FILE]', 'INPUT --html FILE'],
    flags: {
      out: { value: 'FILE.md', help: 'write Markdown that suits a pull-request comment', writes: true, mcp: true },
      export: {
        value: 'FILE.zip',
        help: "pack a run's verified files, which are not anonymised",
        writes: true,
        mcp: true,
      },
      html: { value: 'FILE', help: 'write a self-contained review page', writes: true, mcp: true },
    },
    operands: { INPUT: 'input' },
    output: 'envelope',
    schema: 'report',
    mcp: true,
    load: printingJson('report', summariseReport),
  },
  {
    name: 'clean',
    summary: 'Remove old runs, pictures and logs; baselines and files that you named stay',
    usage: ['[--keep N] [--older-than AGE] [--dry-run]'],
    flags: {
      keep: {
        value: 'N',
        help: 'keep the newest N of each check and of each kind of output (default 10, or 0 with --older-than)',
      },
      'older-than': { value: 'AGE', help: 'remove only what is older than this: 30m, 12h, 7d, 4w' },
      'dry-run': { help: 'list what would go, and remove nothing' },
      'loop-dir': { value: 'DIR', help: LOOP_DIR_HELP },
    },
    output: 'envelope',
    schema: 'clean',
    load: printingJson('clean', summariseCleaning),
  },
  {
    name: 'diagnostics',
    summary: 'Print versions and tools for a bug report, with no paths or names',
    usage: [''],
    flags: {},
    output: 'envelope',
    schema: 'diagnostics',
    mcp: true,
    load: printingJson('diagnostics'),
  },
];
