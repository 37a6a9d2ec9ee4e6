import type { Command, Flag } from '../../terminal/command.ts';
import { summariseVerdict } from '../../terminal/summaries.ts';
import { printingJson } from '../adapters.ts';
import { MASK_FLAGS, SETTLE_FLAGS } from './capture.ts';
import {
  AUDIT_FLAGS,
  KEYBOARD_FLAG,
  LAUNCH_FLAGS,
  STEP_FLAG,
  TIMELINE_FLAGS,
  WINDOW_CHOICE_FLAGS,
} from './shared-flags.ts';

export const COMPARE_FLAGS: Record<string, Flag> = {
  ...MASK_FLAGS,
  'max-diff-pixels': { value: 'N', help: 'number of pixels that may differ', mcp: true },
  resize: { help: "resample the current image to the baseline's size", mcp: true },
  'ignore-antialiasing': { help: 'forgive pixels that look like anti-aliasing', mcp: true },
  'color-threshold': { value: 'N', help: 'forgive colour differences up to N, from 0 to 1', mcp: true },
};

export const STORE_FLAGS: Record<string, Flag> = {
  'loop-dir': { value: 'DIR', help: 'folder of runs and baselines (default .seer/loop)', writes: true, mcp: true },
  'baseline-dir': { value: 'DIR', help: 'keep baselines in this folder, ready to commit', mcp: true },
  'per-platform': { help: 'keep separate baselines for macOS and Linux', mcp: true },
};

const BASELINE_FLAGS: Record<string, Flag> = {
  ...STORE_FLAGS,
  'no-stored-masks': { help: 'leave out the masks that were approved with the baseline', mcp: true },
  'fail-on-warning': {
    help: 'fail if there is a warning, such as a changed title or a traceback in the log',
    mcp: true,
  },
  'create-baseline': { help: "save the image as the first baseline; needs a person's approval" },
  'update-baseline': { help: "compare, then replace the baseline; needs a person's approval" },
};

export const OCR_FLAG: Flag = { help: 'read the changed places with OCR, and say what they read now', mcp: true };

const MAX_AGE_FLAG: Flag = { value: 'SECONDS', help: 'refuse a capture older than this', mcp: true };

const STATELESS_FLAGS: Record<string, Flag> = {
  'diff-out': { value: 'FILE', help: 'two images: write the diff here', writes: true },
  'json-out': { value: 'FILE', help: 'two images: write the result here too', writes: true },
};

export const VERIFY_COMMANDS: Command[] = [
  {
    name: 'check',
    summary: 'Find or start an app, wait for it to settle, capture it and say what changed',
    usage: ['NAME (--app APP | --window-id ID) [flags]', 'NAME [flags] -- COMMAND…'],
    flags: {
      ...WINDOW_CHOICE_FLAGS,
      ...LAUNCH_FLAGS,
      'no-clean': { help: 'start it as it is, though the baseline was made with --clean' },
      'no-sandbox': { help: 'start it unconfined, though the baseline was made with --sandbox' },
      'only-element': { value: 'SELECTOR', help: 'check this one element, wherever it is', mcp: true },
      step: STEP_FLAG,
      ...AUDIT_FLAGS,
      keyboard: KEYBOARD_FLAG,
      ...TIMELINE_FLAGS,
      'wait-text': { value: 'TEXT', help: 'first wait until the window says this', once: true, mcp: true },
      source: { value: 'ax|ocr', help: 'how --wait-text reads the window (default ax)', mcp: true },
      ...SETTLE_FLAGS,
      timeout: { value: 'SECONDS', help: 'for the window, its text and settling together (default 30)', mcp: true },
      ...COMPARE_FLAGS,
      ...BASELINE_FLAGS,
      'max-age': { value: 'SECONDS', help: 'accepted as in verify; a check always captures afresh', mcp: true },
    },
    operands: { NAME: 'name' },
    takesProgram: true,
    output: 'envelope',
    schema: 'check',
    mcp: true,
    load: printingJson('check', summariseVerdict),
  },
  {
    name: 'verify',
    summary: 'Compare an image with its approved baseline and keep the evidence',
    usage: ['[flags] CURRENT NAME'],
    flags: {
      ...COMPARE_FLAGS,
      ...BASELINE_FLAGS,
      'max-age': MAX_AGE_FLAG,
      ocr: OCR_FLAG,
      'no-explain': { help: 'give the verdict and the diff, and leave changes[] empty' },
    },
    operands: { CURRENT: 'image', NAME: 'name' },
    output: 'envelope',
    schema: 'verify',
    mcp: true,
    load: printingJson('verify', summariseVerdict),
  },
  {
    name: 'compare',
    summary: 'Compare two images, with no baseline and no history',
    usage: ['[flags] BASELINE CURRENT'],
    flags: { ...COMPARE_FLAGS, ...STATELESS_FLAGS, 'max-age': MAX_AGE_FLAG, ocr: OCR_FLAG },
    operands: { BASELINE: 'baseline', CURRENT: 'current' },
    output: 'envelope',
    operation: 'verify',
    schema: 'compare',
    load: printingJson('compare', (result) => ('summary' in result ? result.summary : undefined)),
  },
  {
    name: 'loop-compare',
    summary: 'The same as verify, or as compare when given two images',
    usage: ['[flags] [--] CURRENT NAME', '[flags] [--] BASELINE CURRENT'],
    flags: { ...COMPARE_FLAGS, ...BASELINE_FLAGS, ...STATELESS_FLAGS, 'max-age': MAX_AGE_FLAG, ocr: OCR_FLAG },
    operands: { CURRENT: 'image', NAME: 'name' },
    output: 'envelope',
    operation: 'verify',
    schema: 'loop-compare',
    load: async () => (await import('../script-forms.ts')).loopCompare,
  },
];
