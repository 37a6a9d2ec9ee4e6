import { readdirSync, readFileSync } from 'node:fs';
import { packagePath } from '../helpers/base/install.ts';

/** For each toolkit and control: null if there is none, and else where it falls short. */
type Outcomes = Record<string, Record<string, string[] | null>>;

const FOLDER = 'tests/matrix/outcomes';

const INTRODUCTION = `# Toolkits

Which standard controls Seer can read and use, on Linux. \`make generate\` writes this page from the last run of the matrix in \`tests/matrix\`, which has a gallery for each toolkit. Each gallery logs what it receives. "yes" means that all of this held:

- The outline shows the control with its name, value and states.
- Its [step](acting.md#steps) works, and the app received just that.
- \`act\` says what happened, and an assertion agrees.
- When it is disabled, under a panel or behind a modal dialog, the step is refused and the app receives nothing.
- The [audit](audit.md) finds nothing, in the light and the dark theme.

A number points to a note, and "–" means that the gallery has no such control. [Seer on Linux](linux.md#toolkits) has the versions, and what each toolkit needs.`;

/** The manual's page, from what the matrix recorded on each system. */
export function toolkitTable(): string {
  const notes: string[] = [];
  const numberOf = (note: string): number => notes.indexOf(note) + 1 || notes.push(note);
  const sections = readdirSync(packagePath(FOLDER))
    .sort()
    .map((file) => {
      const outcomes: Outcomes = JSON.parse(readFileSync(packagePath(FOLDER, file), 'utf8'));
      const toolkits = Object.keys(outcomes);
      const rows = Object.keys(outcomes[toolkits[0]!]!).map((control) => [
        control.replace(/(?<!drop)-/g, ' '),
        ...toolkits.map((toolkit) => {
          const cell = outcomes[toolkit]![control];
          return cell ? cell.map(numberOf).join(', ') || 'yes' : '–';
        }),
      ]);
      const head = ['Control', ...toolkits];
      const title = file.replace(
        /^(.)(.*)-(.*)\.json$/,
        (_, first, rest, version) => `${first.toUpperCase()}${rest} ${version}`,
      );
      return `## ${title}\n\n${[head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n')}`;
    });
  const list = notes.map((note, index) => `${index + 1}. ${note}`).join('\n');
  return `${[INTRODUCTION, ...sections, '## Notes', list].join('\n\n')}\n`;
}
