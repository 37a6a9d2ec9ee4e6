import type { CheckRequest } from '../../base/contracts/requests.ts';
import type { CheckFields } from '../../base/contracts/suite-file.ts';
import { FieldError, givenFields, inField, listOf } from '../../base/fields.ts';
import type { Size } from '../../base/geometry.ts';
import { parseSize, SCREEN_EDGE_PX } from '../../base/values.ts';
import { expectationOf } from '../../core/assert/expectation.ts';
import type { RuleChoice } from '../../core/audit/choice.ts';
import { chooseRules } from '../../core/audit/choice.ts';
import { compareSettings } from '../../core/compare/settings.ts';
import { checkSelector } from '../../core/elements/selector.ts';
import { comparable } from '../../core/elements/text.ts';
import { clockOf } from '../../operations/launch/launch-request.ts';
import { readSteps, WINDOW_EDGE_POINTS } from '../../operations/steps/step-fields.ts';

/** Finds the mistakes that a schema cannot, in a check or in a suite's defaults, before anything runs. */
export function validateFields(fields: CheckFields): void {
  const { command, screen, env = {}, assert = [], steps = [] } = fields;
  if (listOf(command)[0]?.trim() === '') throw new FieldError('command', 'must not be empty');
  const badVariable = Object.keys(env).find((name) => !/^[^=\0]+$/.test(name));
  if (badVariable !== undefined) throw new FieldError('env', `cannot set ${JSON.stringify(badVariable)}`);
  screenOf({ screen });
  clockOf(fields);
  if (fields.window_size) parseSize(fields.window_size, 'window_size', WINDOW_EDGE_POINTS);
  inField(['only_element'], () => fields.only_element && checkSelector(fields.only_element));
  compareSettings(fields);
  for (const [index, entry] of assert.entries()) inField(['assert', index], () => expectationOf(entry));
  for (const [index, text] of fields.never?.entries() ?? [])
    if (comparable(text).trim() === '') throw new FieldError(['never', index], 'must hold something visible');
  readSteps(steps);
  inField(['audit_rules'], () => chooseRules(fields.audit_rules ?? [], [], { keyboard: true }));
  inField(['audit_ignore'], () => chooseRules([], fields.audit_ignore ?? []));
}

export function checkTarget(request: CheckRequest): void {
  const targets = ['app', 'window_id', 'command'] as const;
  if (givenFields(request, ...targets).length !== 1)
    throw new FieldError([], (spell) => `give exactly one of ${targets.map(spell).join(', ')}`);
  refuseStrayRules(request);
  if (request.source && request.wait_text === undefined)
    throw new FieldError('source', (spell) => `goes with ${spell('wait_text')}`);
}

export function refuseStrayRules(request: CheckFields): void {
  for (const field of givenFields(request, 'audit_rules', 'audit_ignore'))
    if ((request.audit ?? request.keyboard) === undefined)
      throw new FieldError(field, (spell) => `goes with ${spell('audit')}`);
  inField(['audit_rules'], () => rulesOf(request));
}

/** Undefined if nothing is to be audited. */
export function rulesOf({
  audit = false,
  keyboard,
  audit_rules = [],
  audit_ignore = [],
}: CheckFields): RuleChoice | undefined {
  return audit || keyboard ? chooseRules(audit_rules, audit_ignore, { audit, keyboard }) : undefined;
}

export function screenOf({ screen }: CheckFields): Size | undefined {
  return screen === undefined ? undefined : parseSize(screen, 'screen', SCREEN_EDGE_PX);
}
