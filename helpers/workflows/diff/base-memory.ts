import { join } from 'node:path';
import type { CheckFields } from '../../base/contracts/suite-file.ts';
import type { Masks } from '../../base/contracts/verify.ts';
import { nullIfUnreadable } from '../../base/errors.ts';
import { jsonText, writeTogether } from '../../base/files.ts';
import { seerVersion } from '../../base/install.ts';
import type { Session } from '../../base/session.ts';
import { platformOf } from '../../desktop/registry.ts';
import { COMPANIONS } from '../../operations/evidence/companions.ts';
import { loadSubject } from '../../operations/evidence/subject.ts';
import { keptFolder, keyOf, recall, remember } from './cache.ts';
import { isSeen, type Missed, type Seen, type Shot } from './shot.ts';

/** A screen of the base, with what is known to vary on it. */
export interface Known {
  shot: Shot;
  unstable: Masks;
}

type Kept = Omit<Known, 'shot'> & { facts: Omit<Seen, 'subject' | 'blink' | 'log'> | Missed };

/** What earlier calls learnt of one build of the base. */
export class BaseMemory {
  private readonly folder: string;

  constructor(session: Session, cache: string, identity: unknown) {
    this.folder = keptFolder(join(cache, 'seen'), [identity, seerVersion(), platformOf(session)]);
  }

  fact<T>(about: unknown): T | undefined {
    return recall<T>(this.pathOf(about, '.json'));
  }

  keepFact(about: unknown, value: unknown): void {
    remember(this.pathOf(about, '.json'), value);
  }

  async screen(name: string, fields: CheckFields): Promise<Known | undefined> {
    const kept = this.fact<Kept>([name, fields]);
    if (!kept) return undefined;
    const { facts, unstable } = kept;
    if ('miss' in facts) return { shot: facts, unstable };
    const subject = await loadSubject(this.pathOf([name, fields], '.png')).catch((error) =>
      error.code === 'image_not_found' ? null : nullIfUnreadable(error),
    );
    return subject?.elements ? { shot: { ...facts, subject: { ...subject, sourcePath: null } }, unstable } : undefined;
  }

  keepScreen(name: string, fields: CheckFields, { shot, unstable }: Known): void {
    if (!isSeen(shot)) {
      this.keepFact([name, fields], { unstable, facts: { ...shot, lastFrame: undefined, appLog: undefined } });
      return;
    }
    const { subject, blink: _, log: __, ...facts } = shot;
    const path = this.pathOf([name, fields], '.png');
    const files = new Map<string, Uint8Array | string>([
      [path + COMPANIONS.sidecar, jsonText(subject.capture.sidecar)],
      [path + COMPANIONS.elements, JSON.stringify(subject.elements)],
      [path, subject.image.bytes],
    ]);
    writeTogether(files, { replacesAnything: true });
    this.keepFact([name, fields], { unstable, facts });
  }

  private pathOf(about: unknown, ending: string): string {
    return join(this.folder, keyOf(about) + ending);
  }
}
