import type { AuditReport, Finding } from '../../base/contracts/finding.ts';
import type { CheckFields } from '../../base/contracts/suite-file.ts';
import { type Box, boxOf, centre, containsPoint, scaleBox, translate, union } from '../../base/geometry.ts';
import type { RuleChoice } from '../../core/audit/choice.ts';
import { errorsFirst } from '../../core/audit/rules.ts';
import { roleInWords } from '../../core/elements/roles.ts';
import { crop } from '../../core/image/image.ts';
import { encodePng } from '../../core/image/png-encode.ts';
import { partsNamed } from '../../core/view/only-element.ts';
import { onlyShown, pictured } from '../../core/view/view.ts';
import { withTitle } from '../../desktop/common/target.ts';
import { examineView, keyboardTrialOf } from '../../operations/audit/audit-view.ts';
import { anchorsOf } from '../../operations/observe/layout.ts';
import type { AppSession } from '../../operations/observe/watched.ts';
import type { Look } from './look-around.ts';

/** What is kept of a screen. */
export interface Portrait extends Pick<AuditReport, 'findings' | 'rules_not_run' | 'focus_order'> {
  png: Buffer;
  scale: number;
  title: string;
  /** The fields that narrow a check to it. */
  aim: Pick<CheckFields, 'title' | 'only_element'>;
}

/** The front window with its menus, and what the audit finds on the part that takes input. */
export async function portraitOf(session: AppSession, look: Look, rules: RuleChoice): Promise<Portrait> {
  const { view, surface } = look;
  const { windows, layers, scale, picture } = view;
  const anchors = anchorsOf(windows);
  const anchor = anchors[surface.layer]!;
  const frame = layers.flatMap(({ bounds }, index) => (anchors[index] === anchor ? bounds : [])).reduce(union);
  const { findings, rules_not_run } = await examineView(session, view, rules);
  // A menu is worked by the arrow keys.
  const trial = surface.kind === 'menu' ? undefined : await keyboardTrialOf(session, view, rules);
  const byKeyboard = trial?.findings.map(({ closeUp: _, ...finding }) => finding) ?? [];
  // What lies behind is dimmed or covered, and has had its own turn.
  const isOwn = ({ bounds }: Finding): boolean =>
    containsPoint(surface.kind === 'window' ? boxOf(picture.size) : scaleBox(surface.frame, scale), centre(bounds));
  return {
    png: await (windows.length === 1 ? picture.png() : encodePng(crop(picture.image, frame))),
    scale,
    title: surface.title || windows[anchor]!.title,
    findings: [...findings.filter(isOwn), ...byKeyboard].sort(errorsFirst).map((finding) => within(frame, finding)),
    rules_not_run: [...rules_not_run, ...(trial?.rules_not_run ?? [])],
    focus_order: trial?.stops.map((stop) => ({
      ...stop,
      bounds: stop.bounds && translate(stop.bounds, -frame.x, -frame.y),
    })),
    aim: aimAt(look, anchor),
  };
}

/** The finding, placed in a part of the view's picture. */
function within(frame: Box, finding: Finding): Finding {
  const bounds = translate(finding.bounds, -frame.x, -frame.y);
  const [was, is] = [finding.bounds, bounds].map(({ x, y }) => ` at ${x},${y} `);
  return { ...finding, bounds, summary: finding.summary.replace(was!, is!) };
}

function aimAt({ view, surface }: Look, anchor: number): Portrait['aim'] {
  const { title } = view.windows[anchor]!;
  const isNamed = anchor > 0 && title.trim() !== '' && withTitle(view.windows, title).length === 1;
  const elements = pictured(onlyShown(view));
  // A message often has no title, and then its own element must stand for it.
  const standsApart = surface.kind === 'menu' || (surface.kind === 'dialog' && !isNamed);
  const [holder] = surface.panel ? [surface.panel] : standsApart ? surface.elements : [];
  const only_element =
    holder &&
    [`${roleInWords(holder)}:${holder.name ?? ''}`, `${holder.native_role}:${holder.name ?? ''}`].find((selector) => {
      const [found, other] = partsNamed(selector, elements);
      return (
        found?.id === holder.id &&
        !other &&
        surface.parts.every(({ element }) => containsPoint(holder.bounds!, centre(element.bounds!)))
      );
    });
  return { ...(isNamed && { title }), ...(only_element && { only_element }) };
}
