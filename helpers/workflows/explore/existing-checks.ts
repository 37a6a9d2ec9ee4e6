import { isDeepStrictEqual } from 'node:util';
import type { CheckFields } from '../../base/contracts/suite-file.ts';
import { SeerError } from '../../base/errors.ts';
import type { Session } from '../../base/session.ts';
import { quoted } from '../../base/words.ts';
import { isSameScreen } from '../../core/explore/novelty.ts';
import { keyOf, sharedSteps } from '../../core/explore/route.ts';
import { structureOf } from '../../core/explore/sight.ts';
import { withTitle } from '../../desktop/common/target.ts';
import { readSteps } from '../../operations/steps/step-fields.ts';
import type { Exploration, FoundScreen } from './find-screens.ts';
import type { Entry, SuiteTarget } from './suite-target.ts';
import { withWalker } from './walker.ts';

/** Starts the description of each check that exploring writes. */
export const EXPLORED = 'Found by seer explore';

/** The screen that a check of the file reaches, or why it no longer does. Neither, if it is about something else. */
export async function whereLeads(
  session: Session,
  target: SuiteTarget,
  entry: Entry,
  { screens, plan }: Exploration,
): Promise<{ screen?: FoundScreen; stale?: string }> {
  const [fields] = [...target.runsOf({ ...entry, variants: false }).values()] as [CheckFields];
  const { start } = plan;
  if (!isDeepStrictEqual(fields.command, start.command)) return {};
  const steps = readSteps(fields.steps);
  const isAlike = isDeepStrictEqual(fields.env ?? {}, start.env ?? {});
  const same = screens.find((screen) => keyOf(screen.steps) === keyOf(steps));
  if (same && isAlike && (fields.title === undefined || same.title.includes(fields.title))) return { screen: same };
  // Its steps may press anything, so it gets no more room than the exploring had, and none is replayed without a sandbox.
  if (!start.sandbox) return {};
  const { cwd, env, home, files, window_size, timeout = start.timeout, title } = fields;
  try {
    return await withWalker(
      session,
      { ...start, cwd, env, home, files, window_size, timeout, steps },
      plan,
      async ({ look }) => {
        if (title !== undefined && withTitle(look.view.windows, title).length === 0)
          return { stale: `its steps open no window titled ${quoted(title)}` };
        const screen = screens.find(({ structure }) => isSameScreen(structure, structureOf(look.surface)));
        const fallsShort =
          screen && screen.steps.length < steps.length && sharedSteps(screen.steps, steps) === screen.steps.length;
        if (fallsShort && entry.description === EXPLORED)
          return { stale: `its steps now end on ${quoted(screen.name)}` };
        return { screen: isAlike ? screen : undefined };
      },
    );
  } catch (error) {
    session.signal.throwIfAborted();
    if (!(error instanceof SeerError)) throw error;
    return { stale: error.message.replace(/^exploring could not begin: /, '').split('\n')[0]! };
  }
}
