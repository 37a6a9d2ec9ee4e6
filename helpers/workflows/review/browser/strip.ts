import { grow } from '../../../base/geometry.ts';
import type { PageMoment } from '../model.ts';
import { decodePicture } from './decode.ts';
import { byId, element } from './dom.ts';

const MARK = { colour: '#ff4020', marginPx: 8, shareOfWidth: 1 / 200 };

/** Shows a check's timeline as small pictures, each of which opens at its full size. */
export async function showStrip(timeline: PageMoment[]): Promise<void> {
  const buttons = timeline.map(({ time, summary }) =>
    element('button', '', element('span', '', element('i', '', time), ' ', summary)),
  );
  byId('timeline').replaceChildren(
    ...buttons.map((button, index) => element('li', timeline[index]!.isNoticeable ? 'noticeable' : '', button)),
  );
  for (const [index, moment] of timeline.entries()) {
    buttons[index]!.prepend(await marked(moment));
    buttons[index]!.title = moment.summary;
    buttons[index]!.addEventListener('click', () => enlarge(moment));
  }
}

async function enlarge(moment: PageMoment): Promise<void> {
  const dialog = byId<HTMLDialogElement>('moment');
  dialog.replaceChildren(element('p', '', element('i', '', moment.time), ' ', moment.summary), await marked(moment));
  dialog.onclick = (): void => dialog.close();
  dialog.showModal();
}

async function marked({ picture, box }: PageMoment): Promise<HTMLCanvasElement> {
  const canvas = await decodePicture(picture);
  if (!box) return canvas;
  const { x, y, width, height } = grow(box, MARK.marginPx);
  const lineWidth = Math.max(2, canvas.width * MARK.shareOfWidth);
  Object.assign(canvas.getContext('2d')!, { strokeStyle: MARK.colour, lineWidth }).strokeRect(x, y, width, height);
  return canvas;
}
