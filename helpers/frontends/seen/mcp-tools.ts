import { readFile } from 'node:fs/promises';
import type { CaptureItem, CaptureResult, Target } from '../../base/contracts/seen.ts';
import { usageError } from '../../base/errors.ts';
import type { Session } from '../../base/session.ts';
import { parseNumber } from '../../base/values.ts';
import { printableJson } from '../../base/words.ts';
import { fitForModel } from '../mcp/model-picture.ts';
import { fitText, MODEL_CHARACTERS } from '../mcp/model-text.ts';
import type { CallToolResult, Tool } from '../mcp/serve.ts';
import { call, listTargets, stopSession } from './client.ts';
import { TARGET_ID } from './flags.ts';
import { indented } from './screen-text.ts';

type Input = Record<string, unknown>;
type Content = CallToolResult['content'];

export interface SeenTool extends Tool {
  run(input: Input, session: Session): Promise<Content>;
}

const OUTPUTS: string[] = ['image', 'text', 'both'];
const FORMATS: string[] = ['png', 'jpeg'];
const TARGET_FORMS = '"all", "display:<id>", "app:<name>" or "window:<id>"';
const CUT_ADVICE = 'Capture one window, or run "seen capture" in a shell.';
const TARGET = {
  type: 'string',
  description: `${TARGET_FORMS}. Default "all", every display. <name> is any part of an app's name or bundle ID; list_targets gives IDs.`,
};

export const TOOLS: SeenTool[] = [
  {
    name: 'capture_screen',
    description:
      'See the screen now. Saves a picture of each matching display or window, and returns it with the text read from it. ' +
      'Name an app or window when you can: it is sharper, and shows nothing private beside it.',
    inputSchema: objectOf({
      target: TARGET,
      output: {
        type: 'string',
        enum: OUTPUTS,
        description: 'Default "both". "text" costs the fewest tokens; "image" is quickest.',
      },
      format: { type: 'string', enum: FORMATS, description: 'Default "png".' },
      max_dimension: {
        type: 'integer',
        minimum: 1,
        description: 'Longest edge of the saved file in pixels; default 1568.',
      },
    }),
    run: captureScreen,
  },
  {
    name: 'list_targets',
    description: 'List the displays and the app windows on screen, with their IDs.',
    inputSchema: objectOf({}),
    run: async (_, session) => json(await listTargets(session)),
  },
  {
    name: 'start_watch',
    description:
      'Capture now and at each interval, in the background, into the folder that capture_screen saves to. ' +
      'At most 2 sessions at once, of at most 200 captures each.',
    inputSchema: objectOf(
      {
        interval_seconds: { type: 'number', description: 'At least 5.' },
        duration_seconds: { type: 'number', description: 'Above 0 and at most 1800.' },
        target: TARGET,
      },
      ['interval_seconds', 'duration_seconds'],
    ),
    async run(input, session): Promise<Content> {
      const body = {
        interval: numberOf(input, 'interval_seconds'),
        duration: numberOf(input, 'duration_seconds'),
        capture: { target: parseTarget(input.target) },
      };
      return json(await call({ method: 'POST', path: '/sessions', body, schema: 'seen-session' }, session));
    },
  },
  {
    name: 'stop_watch',
    description: 'End a watch session.',
    inputSchema: objectOf({ session_id: { type: 'string', description: 'From start_watch or watch_status.' } }, [
      'session_id',
    ]),
    async run({ session_id: id }, session): Promise<Content> {
      if (typeof id !== 'string') throw wrong('session_id', "a session's UUID", id);
      return [{ type: 'text', text: await stopSession(id, session) }];
    },
  },
  {
    name: 'watch_status',
    description: 'List the running watch sessions, with how many captures each has taken.',
    inputSchema: objectOf({}),
    run: async (_, session) => json(await call({ method: 'GET', path: '/sessions', schema: 'seen-sessions' }, session)),
  },
];

export function parseTarget(text: unknown = 'all'): Target {
  const [, all, kind, value] =
    (typeof text === 'string' && /^(?:(all)|(display|app|window)\s*:(.+))$/is.exec(text.trim())) || [];
  if (all) return 'all';
  if (!kind || !value) throw wrong('target', TARGET_FORMS, text);
  if (kind.toLowerCase() === 'app') return { app: value.trim() };
  const id = parseNumber(value, 'the ID in "target"', TARGET_ID);
  return kind.toLowerCase() === 'display' ? { display: id } : { window: id };
}

async function captureScreen(input: Input, session: Session): Promise<Content> {
  const body = {
    target: parseTarget(input.target),
    output: choiceOf(input, 'output', OUTPUTS),
    format: choiceOf(input, 'format', FORMATS),
    maxDimension: input.max_dimension === undefined ? undefined : numberOf(input, 'max_dimension'),
  };
  const { items } = await call<CaptureResult>(
    { method: 'POST', path: '/capture', body, schema: 'seen-capture' },
    session,
  );
  const images: Content = [];
  const descriptions: string[] = [];
  for (const item of items) {
    session.signal.throwIfAborted();
    const picture = body.output === 'text' ? undefined : await fitForModel(await readFile(item.path), item.path);
    if (picture) images.push(picture.block);
    const read = item.text && indented(item.text).join('\n').trimStart();
    const text = read && fitText(read, CUT_ADVICE, Math.floor(MODEL_CHARACTERS / items.length));
    descriptions.push(describe({ ...item, text }, picture && picture.scale < 1 ? picture.note : undefined));
  }
  return [...images, { type: 'text', text: descriptions.join('\n\n') }];
}

function describe({ path, text }: CaptureItem, scaling: string | undefined): string {
  return [`Path: ${path}`, scaling && `Image: ${scaling}`, text && `Text: ${text}`].filter(Boolean).join('\n');
}

function objectOf(properties: Record<string, object>, required?: string[]): Tool['inputSchema'] {
  return { type: 'object', properties, required, additionalProperties: false };
}

function json(value: unknown): Content {
  return [{ type: 'text', text: printableJson(value) }];
}

function numberOf(input: Input, name: string): number {
  const value = input[name];
  if (typeof value === 'number' && Number.isFinite(value)) return value;
  throw wrong(name, 'a number', value);
}

function choiceOf(input: Input, name: string, choices: string[]): unknown {
  if (input[name] === undefined || choices.includes(input[name] as string)) return input[name];
  throw wrong(name, `one of ${choices.join(', ')}`, input[name]);
}

function wrong(name: string, expected: string, value: unknown): Error {
  return usageError(`"${name}" must be ${expected}; got ${JSON.stringify(value)?.slice(0, 100) ?? 'nothing'}`);
}
