import type { Conditions } from '../../base/contracts/capture.ts';
import { quoted } from '../../base/words.ts';
import type { Verdict } from '../../operations/verify/verdict.ts';

const WORDS: Record<keyof Conditions, string> = {
  platform: 'The platform',
  scale: 'The scale',
  clean: '--clean',
  sandbox: '--sandbox',
  text_scale: '--text-scale',
  font: 'The font',
  theme: 'The theme',
  locale: 'The locale',
  active: "The window's focus",
};

/** A sentence for each thing that shapes pixels and is not as it was for the baseline. */
export function changedConditions(stored: Conditions = {}, found: Conditions): string[] {
  // The usual size is not recorded.
  const [approved, now] = [stored, found].map((given) => ({ text_scale: 1, ...given })) as [Conditions, Conditions];
  const told = (value: unknown): string =>
    typeof value === 'boolean' ? (value ? 'on' : 'off') : typeof value === 'string' ? quoted(value) : String(value);
  const keys = (Object.keys(WORDS) as (keyof Conditions)[]).filter(
    (key) => approved[key] !== undefined && now[key] !== undefined && approved[key] !== now[key],
  );
  // These two bring the rest with them.
  const root = keys.find((key) => key === 'platform' || key === 'clean');
  return (root ? [root] : keys).map(
    (key) => `${WORDS[key]} differs from the baseline's: it was ${told(approved[key])} and is ${told(now[key])}.`,
  );
}

export function withCauses(verdict: Verdict, causes: string[]): Verdict {
  const differs = verdict.status !== 'pass' && (Boolean(verdict.pixels_changed) || verdict.size_evidence !== undefined);
  return differs && causes.length > 0
    ? { ...verdict, conditions_changed: causes, summary: [...causes, verdict.summary].join(' ') }
    : verdict;
}
