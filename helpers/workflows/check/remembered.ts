import type { Conditions } from '../../base/contracts/capture.ts';
import { FieldError, refuseTogether } from '../../base/fields.ts';

interface Start {
  command?: string | string[];
  clean?: boolean;
  no_clean?: boolean;
  sandbox?: boolean;
  no_sandbox?: boolean;
  text_scale?: number;
}

/** The request, starting its app as the baseline's was started. A baseline can only close a sandbox, never open one. */
export function withRememberedLaunch<R extends Start>(request: R, approved: Conditions = {}): R {
  refuseTogether<Start>(request, 'clean', 'no_clean');
  refuseTogether<Start>(request, 'sandbox', 'no_sandbox');
  refuseTogether<Start>(request, 'sandbox', 'no_clean');
  if (request.command === undefined) return request;
  const sandbox = request.sandbox ?? (!request.no_sandbox && approved.sandbox === true);
  if (sandbox && request.no_clean)
    throw new FieldError(
      'no_clean',
      (spell) => `needs ${spell('no_sandbox')} too, since the baseline was made in a sandbox, which is always clean`,
    );
  const clean = sandbox || (request.clean ?? (!request.no_clean && approved.clean === true));
  const text_scale = request.text_scale ?? (clean ? approved.text_scale : undefined);
  return { ...request, sandbox, clean, ...(text_scale && { text_scale }) };
}

/** What a baseline keeps of how its app was started. Nothing is known of an app that was already running. */
export function launchConditions({
  command,
  clean,
  sandbox = false,
  text_scale,
}: Start): Pick<Conditions, 'clean' | 'sandbox' | 'text_scale'> {
  return command === undefined
    ? {}
    : { clean: clean || sandbox, sandbox, ...(text_scale && text_scale !== 1 && { text_scale }) };
}
