import type { Command, Flag } from '../../terminal/command.ts';
import { printingJson } from '../adapters.ts';
import { COMPARE_FLAGS, OCR_FLAG, STORE_FLAGS } from './verify.ts';

const RESULT_FLAGS: Record<string, Flag> = {
  html: { value: 'FILE', help: 'write a page for reviewing and approving', writes: true },
  junit: { value: 'FILE', help: 'write a JUnit XML report', writes: true },
  'allow-unused': { help: 'do not fail over baselines that no check uses' },
};

// Neither is offered over MCP: a suite starts programs.
export const SUITE_COMMANDS: Command[] = [
  {
    name: 'suite',
    summary: 'Run the checks of a suite file, or check a folder of screenshots',
    usage: ['[FILE] [flags]', '--images DIR [flags]'],
    flags: {
      images: { value: 'DIR', help: 'check every PNG and JPEG under this folder, instead of seer.suite.json' },
      only: {
        value: 'PATTERN',
        help: 'only names that contain this, or fit this wildcard or /regex/',
        repeatable: true,
      },
      sandbox: { help: 'start every app in a sandbox, whatever the suite file says' },
      jobs: { value: 'N', help: 'checks at once (default: by the cores and load for images and clean apps, else 1)' },
      shard: { value: 'I/N', help: 'run part I of N; "seer merge" joins the parts' },
      ...RESULT_FLAGS,
      ...STORE_FLAGS,
      ...COMPARE_FLAGS,
      'no-stored-masks': { help: 'leave out the masks that were approved with the baselines' },
      'fail-on-warning': { help: 'fail each check that has a warning' },
      build: { value: 'ID', help: 'with --shard, a label such as a commit; merge refuses shards whose labels differ' },
      repeat: { value: 'N', help: 'run each check N times, and fail those whose pictures vary' },
      ocr: { help: `with --images, ${OCR_FLAG.help}` },
      webp: { help: 'with --images, check WebP files too' },
      'keep-passed': { help: 'with --images, keep a run for unchanged images too' },
    },
    operands: { FILE: 'file' },
    output: 'envelope',
    schema: 'suite',
    load: printingJson('suite'),
  },
  {
    name: 'init',
    summary: 'Write a starter suite for an app; it overwrites nothing',
    usage: ['-- COMMAND…'],
    flags: {},
    takesProgram: true,
    output: 'envelope',
    schema: 'init',
    load: printingJson('init', ({ summary }) => summary),
  },
  {
    name: 'merge',
    summary: "Join a suite's shards into one result, and fail if one is missing",
    usage: ['[flags] RESULT_OR_FOLDER…'],
    flags: { ...RESULT_FLAGS, 'loop-dir': STORE_FLAGS['loop-dir']! },
    operands: { 'RESULT_OR_FOLDER…': 'shards' },
    output: 'envelope',
    schema: 'suite',
    load: printingJson('merge'),
  },
];
