import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../helpers/base/install.ts';
import { chromiumCommand } from './planted.ts';

export const TOOLKITS = ['gtk3', 'gtk4', 'qt', 'chromium'] as const;
export type Toolkit = (typeof TOOLKITS)[number];

export const RULE_OF = {
  unreachable: 'keyboard_unreachable',
  ringless: 'focus_invisible',
  hidden: 'focus_invisible',
  trap: 'focus_trap',
  early: 'focus_order',
} as const;

export interface Control {
  kind: 'button' | 'check' | 'radio' | 'field' | 'slider' | 'editor';
  name: string;
  fault?: keyof typeof RULE_OF;
}

/** From phrases such as "button Save ringless". */
export function controlsOf(...phrases: string[]): Control[] {
  return phrases.map((phrase) => {
    const [kind, name, fault] = phrase.split(' ');
    return { kind, name, fault } as Control;
  });
}

/** The command that shows these controls. A page is written to `folder`. */
export function formCommand(toolkit: Toolkit, controls: Control[], folder: string): string[] {
  if (toolkit !== 'chromium')
    return ['/usr/bin/python3', packagePath('bench/keyboard-app.py'), toolkit, JSON.stringify(controls)];
  const rows = controls.map(({ kind, name, fault }, index) => {
    const attributes = [
      `aria-label="${name}"`,
      fault === 'unreachable' && 'tabindex="-1"',
      (index === 0 || fault === 'early') && controls.some((other) => other.fault === 'early') && 'tabindex="1"',
      fault === 'ringless' && 'style="outline: none"',
      fault === 'hidden' && 'style="position: fixed; left: -400px"',
      fault === 'trap' && `onkeydown="return event.key !== 'Tab'"`,
    ]
      .filter(Boolean)
      .join(' ');
    const markup = {
      button: `<button ${attributes}>${name}</button>`,
      check: `<label><input type="checkbox" ${attributes}> ${name}</label>`,
      radio: `<label><input type="radio" name="choice" ${attributes}> ${name}</label>`,
      field: `<input placeholder="${name}" ${attributes}>`,
      slider: `<input type="range" ${attributes}>`,
      editor: `<textarea ${attributes}>${name}</textarea>`,
    };
    return `<p>${markup[kind]}</p>`;
  });
  writeFileSync(
    join(folder, 'page.html'),
    `<!doctype html><title>Form</title><body style="columns: ${Math.ceil(rows.length / 12)}">${rows.join('')}`,
  );
  return chromiumCommand(folder, ['--window-size=700,640']);
}
