import { SeerError } from '../../helpers/base/errors.ts';
import { expectationOf } from '../../helpers/core/assert/expectation.ts';
import { assertOn } from '../../helpers/core/assert/pixel-guard.ts';
import { viewOf } from '../corpus/replay.ts';
import { readView } from '../corpus/store.ts';

const _failing = (code) => () => Promise.reject(new SeerError(code, 'no OCR'));

/** A recorded view, with each element changed or, for null, left out of its tree. */
function _edited(name, edit = (element) => element, tree = {}) {
  const view = viewOf(readView(name));
  return {
    ...view,
    tree: { ...view.tree, ...tree, elements: view.tree.elements.flatMap((element) => edit(element) ?? []) },
  };
}

async function _ask(view, entry, read = async () => []) {
  const inspection = {
    source: 'accessibility',
    complete: true,
    issues: [],
    region: null,
    elements: view.tree.elements,
  };
  const { status, reason, evidence, warnings } = await assertOn(
    { ...view, read },
    inspection,
    expectationOf(entry).condition,
  );
  return { outcome: status === 'error' ? evidence.basis : (reason ?? status), guard: evidence.pixel_guard, warnings };
}
