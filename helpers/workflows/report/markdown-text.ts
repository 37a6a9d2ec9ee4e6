import { countOf, oneLine } from '../../base/words.ts';

const MAX_TEXT_LENGTH = 600;
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

/** Someone else's text, made to stay text: no markup, link, mention or line of its own, in CommonMark or on GitHub. */
export function escapeMarkdown(source: string): string {
  const characters = [
    ...source
      .slice(0, 2 * MAX_TEXT_LENGTH + 1)
      .replace(/\s+/g, ' ')
      .trim(),
  ];
  const line =
    characters.length > MAX_TEXT_LENGTH ? `${characters.slice(0, MAX_TEXT_LENGTH).join('')}…` : characters.join('');
  return (
    oneLine(line)
      // An underscore inside a word, as in needs_baseline, is no markup.
      .replace(/[\\`*[\]|~$]|(?<![a-z\d])_|_(?![a-z\d])|:(?=\/\/)|(?<=www)\.|^[-+#]|(?<=^\d+)[.)](?= |$)/gi, '\\$&')
      .replace(/[&<>]/g, (character) => ENTITIES[character]!)
      // Code hosts look for @names and #numbers after rendering, so only a zero-width space stops them.
      .replace(/(?<!\w)@(?=\w)|#(?=\d+\b)/g, '$&&#8203;')
  );
}

/** A heading and as many of its lines as fit, with a count of the rest. Empty if there are no lines. */
export function section(title: string, lines: string[], maxLength: number, head: string[] = []): string {
  const shown = linesWithin(lines, maxLength);
  const rest = shown.length < lines.length ? ['', `And ${countOf(lines.length - shown.length, 'more row')}.`] : [];
  return lines.length > 0 ? [`## ${title}`, '', ...head, ...shown, ...rest].join('\n') : '';
}

export function tableHead(...titles: string[]): string[] {
  return [tableRow(...titles), tableRow(...titles.map(() => '---'))];
}

export function tableRow(...cells: string[]): string {
  return `| ${cells.join(' | ')} |`;
}

export function linesWithin(lines: string[], maxLength: number): string[] {
  let length = 0;
  return lines.filter((line) => {
    length += line.length + 1;
    return length <= maxLength;
  });
}
