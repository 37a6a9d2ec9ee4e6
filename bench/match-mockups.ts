import { readFileSync } from 'node:fs';
import type { Browser } from 'playwright-core';
import type { Box, Size } from '../helpers/base/geometry.ts';
import { packagePath } from '../helpers/base/install.ts';
import { escapeXml } from '../helpers/operations/draw/svg.ts';

// Reads match-mockups.txt, and draws each mock-up as HTML in Chromium, the way a design tool exports it.

export interface Item extends Box {
  kind: string;
  text: string;
  options: Record<string, string | undefined>;
}

export interface Mockup {
  name: string;
  set: string;
  size: Size;
  theme: Theme;
  font: string;
  /** The format, the scale, and any of "titled", "shadow" and "backdrop". */
  form: string[];
  command: string[];
  steps: string[];
  items: Item[];
}

type Theme = Record<'ground' | 'ink' | 'button' | 'field' | 'border' | 'tick', string> & {
  size: number;
  radius: number;
  isBold?: boolean;
};

const ADWAITA = { border: 'transparent', tick: '#3584e4', size: 13.3, radius: 6, isBold: true };
const THEMES: Record<string, Theme> = {
  adwaita: { ...ADWAITA, ground: '#fafafa', ink: '#323232', button: '#e6e6e6', field: '#e6e6e6' },
  'adwaita-dark': { ...ADWAITA, ground: '#242424', ink: '#ffffff', button: '#3a3a3a', field: '#3a3a3a' },
  gtk3: {
    ground: '#f6f5f4',
    ink: '#2e3436',
    button: '#f1f0ee',
    field: '#ffffff',
    border: '#cdc7c2',
    tick: '#3584e4',
    size: 13.3,
    radius: 5,
  },
  fusion: {
    ground: '#efefef',
    ink: '#000000',
    button: '#f7f7f7',
    field: '#ffffff',
    border: '#ababab',
    tick: '',
    size: 12,
    radius: 2,
  },
};
const TITLE_BAR_PX = 30;
const MARGIN_PX = 48;

const wordsOf = (line: string): string[] => line.match(/"[^"]*"|\S+/g) ?? [];

export function readMockups(): Mockup[] {
  const blocks = readFileSync(packagePath('bench/match-mockups.txt'), 'utf8').split(/^= /m).slice(1);
  return blocks.map((block) => {
    const [head, ...lines] = block.trim().split('\n');
    const [name, set, size, theme, font, form, command, ...steps] = head!.split(' | ') as [
      string,
      string,
      string,
      string,
      string,
      string,
      string,
    ];
    const [width, height] = size.split('x').map(Number) as [number, number];
    const from = lines[0]!.startsWith('from ') ? Number(lines.shift()!.slice(5)) : 0;
    const items = lines.map((line) => {
      const [kind, ...words] = wordsOf(line);
      const [x, y, width = 48, height = 26] = words.filter((word) => /^\d+$/.test(word)).map(Number);
      const options = words.filter((word) => /^[a-z]/.test(word)).map((word) => [...word.split('='), 'yes']);
      const text = words.find((word) => word.startsWith('"'))?.slice(1, -1) ?? '';
      return { kind: kind!, x: x! - from, y: y!, width, height, text, options: Object.fromEntries(options) };
    });
    const own = ['/usr/bin/python3', packagePath('bench/match-app.py')];
    const words = wordsOf(command).flatMap((word) => (word === 'APP' ? own : word.replaceAll('"', '')));
    return {
      name,
      set,
      size: { width, height },
      theme: THEMES[theme]!,
      font,
      form: form.split(' '),
      command: words,
      steps,
      items,
    };
  });
}

export async function drawMockup(browser: Browser, mockup: Mockup, title: string): Promise<Buffer> {
  const { size, theme, font, form, items } = mockup;
  const [format, scale] = form;
  const bar = form.includes('titled') ? TITLE_BAR_PX : 0;
  const margin = form.includes('shadow') || form.includes('backdrop') ? MARGIN_PX : 0;
  const viewport = { width: size.width + 2 * margin, height: size.height + bar + 2 * margin };
  const lights = ['#ff5f57', '#febc2e', '#28c840'].map((fill, at) =>
    div({ x: 10 + 20 * at, y: 9, width: 12, height: 12 }, `background:${fill};border-radius:6px`),
  );
  const titleBar = div(
    { x: 0, y: 0, width: size.width, height: bar },
    'background:#dcdcdc;color:#333;justify-content:center',
    lights.join('') + escapeXml(title),
  );
  const content = div({ x: 0, y: bar, ...size }, '', items.map((item) => htmlOf(item, theme)).join(''));
  const frame = `background:${theme.ground};overflow:hidden;${margin ? 'border-radius:10px;box-shadow:0 8px 24px #0006' : ''}`;
  const backdrop = form.includes('backdrop') ? 'linear-gradient(135deg,#c9d6ea,#e9d5df)' : 'none';
  const context = await browser.newContext({ viewport, deviceScaleFactor: Number.parseInt(scale!, 10) });
  try {
    const page = await context.newPage();
    await page.setContent(
      `<style>div{position:absolute;box-sizing:border-box;display:flex;align-items:center;white-space:pre}</style>
      <body style="margin:0;height:100vh;background:${backdrop};color:${theme.ink};font:${theme.size}px '${font}'">
      ${div({ x: margin, y: margin, width: size.width, height: size.height + bar }, frame, (bar ? titleBar : '') + content)}`,
    );
    const png = await page.screenshot({ omitBackground: true });
    if (format === 'png') return png;
    const encode = `(async () => {
      const image = new Image();
      image.src = 'data:image/png;base64,${png.toString('base64')}';
      await image.decode();
      const canvas = Object.assign(document.createElement('canvas'), { width: image.width, height: image.height });
      canvas.getContext('2d').drawImage(image, 0, 0);
      return canvas.toDataURL('image/${format}', 0.85).split(',')[1];
    })()`;
    return Buffer.from(await page.evaluate<string>(encode), 'base64');
  } finally {
    await context.close();
  }
}

function div({ x, y, width, height }: Box, style: string, content: string = ''): string {
  return `<div style="left:${x}px;top:${y}px;width:${width}px;height:${height}px;${style}">${content}</div>`;
}

function htmlOf(item: Item, theme: Theme): string {
  const { kind, x, y, width, height, options } = item;
  const text = escapeXml(item.text);
  const isBold = options.bold ?? (kind === 'button' && theme.isBold);
  const ink = options.ink ?? (options.disabled ? '#929595' : theme.ink);
  const type = `color:${ink};font-size:${options.size ?? theme.size}px;font-weight:${isBold ? 700 : 400};`;
  const face = (fill: string, border: string, radius: number): string =>
    `${type}background:${options.fill ?? fill};border-radius:${options.radius ?? radius}px;box-shadow:inset 0 0 0 1px ${options.border ?? border};`;
  const draw: Record<string, () => string> = {
    box: () => div(item, face('none', 'transparent', 0)),
    text: () =>
      div({ x, y: y - 20, width: 0, height: 41 }, type + (options.centre ? 'justify-content:center' : ''), text),
    button: () =>
      div(
        item,
        `${face(options.disabled ? '#faf9f8' : theme.button, theme.border, theme.radius)}justify-content:center;${options.hug ? `width:auto;padding:0 ${options.hug}px` : ''}`,
        text,
      ),
    field: () =>
      div(item, `${face(theme.field, theme.border, theme.radius)}padding-left:${theme.radius > 2 ? 9 : 3}px`, text),
    check: () => {
      const isFilled = options.on && theme.tick;
      const look = `background:${isFilled || (theme.isBold ? 'none' : '#fff')};color:${isFilled ? '#fff' : '#000'};border:${theme.isBold ? 2 : 1}px solid ${isFilled || '#c4c0bc'}`;
      const tick = div(
        item,
        `${look};border-radius:${theme.radius / 2}px;justify-content:center`,
        options.on ? '✓' : '',
      );
      return tick + div({ x: x + width + 4, y, width: 0, height }, type, text);
    },
    switch: () =>
      div(
        item,
        `background:${options.on ? theme.tick : '#e0e0e0'};border-radius:13px`,
        div({ x: options.on ? 24 : 2, y: 2, width: 22, height: 22 }, 'background:#fff;border-radius:11px'),
      ),
    icon: () => div(item, `border:${Math.max(2, width / 7)}px solid ${ink};border-radius:35%`),
  };
  return draw[kind]!();
}
