import type { Envelope } from '../../base/envelope.ts';
import { printableJson } from '../../base/words.ts';
import { briefOfAny } from '../terminal/briefs.ts';
import { fitText } from './model-text.ts';

/** A result as text of a length that agents pass on whole. */
export function briefReply(result: Envelope, cwd: string, wantsJson: boolean): string {
  const { artifacts } = result as Envelope & { artifacts?: { report?: string | null } };
  const whole = artifacts?.report ? `The whole result is in ${artifacts.report}` : 'Ask for less; see seer_help.';
  return fitText(wantsJson ? printableJson(result) : briefOfAny(result, cwd), whole);
}
