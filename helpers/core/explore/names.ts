import { plainName } from './manners.ts';

export const FIRST_SCREEN = 'main';
const MAX_PART_LETTERS = 40;

/** A label as one part of a screen's name, in any script. Empty if it has no letter or figure. */
export function namePart(label: string): string {
  const words =
    plainName(label)
      .toLowerCase()
      .replace(/['’]/g, '')
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return [...words.join('-')].slice(0, MAX_PART_LETTERS).join('').replace(/-$/, '');
}

/** The name, with a number if it is taken. */
export function freeName(wanted: string, isTaken: (name: string) => boolean): string {
  let name = wanted;
  for (let turn = 2; isTaken(name); turn++) name = `${wanted}-${turn}`;
  return name;
}
