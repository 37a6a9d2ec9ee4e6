import { dirname } from 'node:path';
import type { ExploreResult } from '../../base/contracts/explore.ts';
import { groupBy } from '../../base/lists.ts';
import { shortPath } from '../../base/paths.ts';
import { joinLines, printableJson } from '../../base/words.ts';

const MAX_FINDINGS = 20;
const MAX_NAMES = 200;

/** What is wrong first, then the screens' names. */
export function briefOfExploring(result: ExploreResult, cwd: string): string {
  const { status, summary, screens, crashes, not_pressed, suite, notes, artifacts, recovery } = result;
  const short = (path: string): string => shortPath(cwd, path);
  const more = (count: number): string | false => count > 0 && `- and ${count} more`;
  const findings = screens
    .flatMap((screen) => screen.findings.map((finding) => ({ screen, ...finding })))
    .sort((a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'));
  const names = screens.map(({ name }) => name);
  const reasons = groupBy(not_pressed, ({ reason }) => reason).map((group) => `${group.length} ${group[0]!.reason}`);
  return joinLines([
    `${status}: ${summary}`,
    ...crashes.map(
      ({ kind, summary, steps, repeats }) =>
        `- ${kind}: ${summary}${repeats ? '' : ' (it did not happen again)'}; steps: ${printableJson(steps)}`,
    ),
    ...findings
      .slice(0, MAX_FINDINGS)
      .map(
        ({ screen, severity, rule, summary, crop }) =>
          `- ${severity} ${rule} in ${screen.name}: ${summary}${severity === 'error' ? `; steps: ${printableJson(screen.steps)}; picture: ${short(crop!)}` : ''}`,
      ),
    more(findings.length - MAX_FINDINGS),
    `screens: ${names.slice(0, MAX_NAMES).join(', ')}`,
    more(names.length - MAX_NAMES),
    reasons.length > 0 && `not pressed: ${reasons.join(', ')}`,
    ...(suite?.left_out ?? []).map(({ name, reason }) => `no check for ${name}: ${reason}`),
    ...(suite?.stale ?? []).map(({ name, reason }) => `stale check ${name}: ${reason}`),
    ...notes.map((note) => `note: ${note}`),
    `pictures: ${short(dirname(screens[0]!.picture))}`,
    artifacts.html && `map: ${short(artifacts.html)}`,
    recovery && `next: ${recovery.next_action}`,
  ]);
}
