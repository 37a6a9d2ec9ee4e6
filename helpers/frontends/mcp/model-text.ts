import { countOf } from '../../base/words.ts';

/** Claude Code swaps a reply of over 50,000 characters for a file's name, and Codex cuts one at about 10,000 tokens. */
export const MODEL_CHARACTERS = 16_000;

/** Cuts the middle out of a long text, since the verdict comes first and the next step last. */
export function fitText(text: string, advice: string, most: number = MODEL_CHARACTERS): string {
  if (text.length <= most) return text;
  const endLength = Math.floor(most / 8);
  // A line that is cut short could pass for a whole one.
  const start = text.slice(0, most - endLength).replace(/\n[^\n]{0,500}$|[\ud800-\udbff]$/, '');
  const end = text.slice(text.length - endLength).replace(/^[^\n]{0,500}\n|^[\udc00-\udfff]/, '');
  // The middle of a line may be an app's words, which must not start one.
  const lead = text.at(-end.length - 1) === '\n' ? '' : '…';
  const missing = countOf(text.length - start.length - end.length, 'character');
  return `${start}\n[Left out here: ${missing}. ${advice}]\n${lead}${end}`;
}
