import { SeerError } from '../../base/errors.ts';
import { PNG_SIGNATURE, pngChunk, readPngStructure } from '../../core/image/png-chunks.ts';
import type { Answer, Own } from '../common/answer-log.ts';
import { answerIn } from './osascript.ts';
import type { RawScreen, Survey } from './windows.ts';

/** The fields of any script's request and facts that bear on whose they are. */
interface Asked {
  pid?: number | null;
  windowId?: number;
  popups?: unknown[];
  path?: unknown;
}
type Facts = Partial<Survey> & { lines?: { text: string }[] };

/** A colour profile can hold the display's serial number, and the other chunks are free text. */
const PLAIN_CHUNKS = ['IHDR', 'pHYs', 'sRGB', 'gAMA', 'cICP'];

/** Whatever is not known to be the self-test's own is dropped. */
export function ownAnswers(answers: Answer[], own: Own): Answer[] {
  const read = answers.map((answer) => ({ answer, facts: factsOf(answer) }));
  // A title in the window list also shows that captures are of the window, and not of the wallpaper.
  const titled = read
    .flatMap(({ facts }) => facts?.windows ?? [])
    .filter(({ kCGWindowName }) => kCGWindowName?.startsWith(own.title));
  const pids = new Set([own.pid, ...titled.map((raw) => raw.kCGWindowOwnerPID)]);

  return read.flatMap(({ answer, facts }): Answer[] => {
    const asked: Asked = answer.request;
    const keep = (kept: Facts | undefined, request: object = asked): Answer[] => [
      { ...answer, request, stdout: kept ? JSON.stringify({ facts: kept }) : '' },
    ];
    switch (answer.call) {
      case 'windows':
        return keep(facts && ownSurvey(facts, pids));
      case 'displays':
        return keep(facts && { ...facts, screens: unnamed(facts.screens) });
      case 'session':
        return keep(facts);
      case 'input':
        return asked.pid === null || pids.has(asked.pid) ? keep(facts) : [];
      case 'tree':
      case 'system-events tree':
        // A text field's menu lists the user's services and devices.
        return pids.has(asked.pid ?? 0) && !asked.popups?.length ? keep(facts) : [];
      case 'text':
        return (facts?.lines?.some(({ text }) => text.includes(own.label)) ?? true)
          ? keep(facts, { ...asked, path: asked.path && 'text.png' })
          : [];
      case 'screencapture':
        if (answer.file && !titled.some((raw) => raw.kCGWindowNumber === asked.windowId)) return [];
        return [{ ...answer, stdout: '', file: answer.file && plainPng(answer.file) }];
      default:
        return [];
    }
  });
}

function factsOf({ stdout }: Answer): Facts | undefined {
  return answerIn(stdout).facts as Facts | undefined;
}

function ownSurvey({ windows, titles, apps, front, screens, ...rest }: Facts, pids: Set<number | undefined>): Facts {
  const isOwn = (_: unknown, index: number): boolean => pids.has(windows?.[index]?.kCGWindowOwnerPID ?? 0);
  return {
    ...rest,
    windows: windows?.filter(isOwn) ?? null,
    titles: titles?.filter(isOwn),
    apps: apps?.filter(({ pid }) => pids.has(pid)),
    front: front && pids.has(front.pid) ? front : null,
    screens: unnamed(screens),
  };
}

/** A display can be named after its owner, as an iPad is. */
function unnamed(screens: RawScreen[] | null | undefined): RawScreen[] | null {
  return screens?.map((screen, index) => ({ ...screen, name: `Display ${index + 1}` })) ?? null;
}

/** Undefined for a file that is no whole PNG. */
function plainPng(base64: string): string | undefined {
  try {
    const { chunks, pixelData } = readPngStructure(Buffer.from(base64, 'base64'));
    return Buffer.concat([
      PNG_SIGNATURE,
      ...[...chunks].flatMap(([type, content]) => (PLAIN_CHUNKS.includes(type) ? pngChunk(type, content) : [])),
      ...pixelData.flatMap((content) => pngChunk('IDAT', content)),
      ...pngChunk('IEND', Buffer.alloc(0)),
    ]).toString('base64');
  } catch (error) {
    if (!(error instanceof SeerError)) throw error;
    return undefined;
  }
}
