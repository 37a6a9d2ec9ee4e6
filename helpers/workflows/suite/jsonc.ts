import {
  createScanner,
  findNodeAtLocation,
  getNodeValue,
  type JSONPath,
  type Node,
  parseTree,
  printParseErrorCode,
  visit,
} from 'jsonc-parser';
import { SeerError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { oneLine } from '../../base/words.ts';

/** Of jsonc-parser's SyntaxKind, a const enum that erasable TypeScript cannot import. */
const COMMA_TOKEN = 5;
const LENIENT = { allowTrailingComma: true };

const SYNTAX_ERRORS: Record<string, string> = {
  InvalidSymbol: 'this is not JSON; put names and text in straight double quotes',
  PropertyNameExpected: 'a field name in double quotes is missing',
  CloseBraceExpected: 'a closing } is missing',
  CloseBracketExpected: 'a closing ] is missing',
  CommaExpected: 'a comma is missing before this',
  ColonExpected: 'a colon is missing before this',
  ValueExpected: 'a value is missing',
  EndOfFileExpected: 'there is more after the closing }',
  UnexpectedEndOfComment: 'this comment never ends',
  UnexpectedEndOfString: 'this text has no closing quote on its line',
  InvalidEscapeCharacter: 'a backslash in text must be written \\\\',
  InvalidCharacter: 'a tab in text must be written \\t',
};

export interface Jsonc {
  value: unknown;
  /** The line of a value, or of the nearest one around it. */
  lineOf(path: JSONPath): number;
}

/** JSON with comments and trailing commas. A repeated field is refused, since one of the two would be lost. */
export function parseJsonc(text: string, source: string): Jsonc {
  const refuse = (line: number, column: number, problem: string): never => {
    throw new SeerError('invalid_input', `${source}:${line + 1}:${column + 1}: ${problem}`);
  };
  const open: Set<string>[] = [];
  const begin = (): void => {
    if (open.push(new Set()) <= LIMITS.jsonDepth) return;
    throw new SeerError('input_too_large', `${source} nests deeper than the limit of ${LIMITS.jsonDepth} levels`);
  };
  const end = (): void => void open.pop();
  visit(
    text,
    {
      onObjectBegin: begin,
      onArrayBegin: begin,
      onObjectEnd: end,
      onArrayEnd: end,
      onObjectProperty(name, _offset, _length, line, column): void {
        if (open.at(-1)!.has(name)) refuse(line, column, `the field ${JSON.stringify(name)} is given twice`);
        open.at(-1)!.add(name);
      },
      onError: (code, _offset, _length, line, column) =>
        refuse(line, column, SYNTAX_ERRORS[printParseErrorCode(code)] ?? 'this is not valid JSON'),
    },
    LENIENT,
  );
  const root = parseTree(text, [], LENIENT)!;
  const nodeAt = (path: JSONPath): Node => findNodeAtLocation(root, path) ?? nodeAt(path.slice(0, -1));
  return { value: getNodeValue(root), lineOf: (path) => text.slice(0, nodeAt(path).offset).split(/\r\n?|\n/).length };
}

/** The text with more entries at the end of a top-level list. All else stays as it is, and new lines look like the old. */
export function appendToList(text: string, field: string, entries: { comment?: string; json: string }[]): string {
  if (entries.length === 0) return text;
  const list = findNodeAtLocation(parseTree(text, [], LENIENT)!, [field])!;
  const last = list.children!.at(-1);
  const [itemsEnd, close] = [last ? last.offset + last.length : list.offset + 1, list.offset + list.length - 1];
  const ending = /\r\n?|\n/.exec(text)?.[0] ?? '\n';
  const indentAt = (offset: number): string =>
    /^[ \t]*/.exec(
      text
        .slice(0, offset)
        .split(/[\r\n]/)
        .at(-1)!,
    )![0];
  const outer = indentAt(list.offset);
  const inner = last && indentAt(last.offset) !== outer ? indentAt(last.offset) : outer + (outer || '  ');
  const tail = text.slice(itemsEnd, close);
  const hasComma = createScanner(tail, true).scan() === COMMA_TOKEN;
  const lines = entries.flatMap(({ comment, json }, index) => [
    ...(comment ? [`// ${oneLine(comment)}`] : []),
    json + (hasComma || index < entries.length - 1 ? ',' : ''),
  ]);
  return [
    text.slice(0, itemsEnd) + (last && !hasComma ? ',' : '') + tail.trimEnd(),
    ...lines.map((line) => inner + line),
    outer + text.slice(close),
  ].join(ending);
}
