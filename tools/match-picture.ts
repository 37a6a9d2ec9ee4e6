import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { drawMockup, type Item, readMockups } from '../bench/match-mockups.ts';
import { withTempDir } from '../helpers/base/files.ts';
import { openSession } from '../helpers/base/session.ts';
import { briefOfMatch } from '../helpers/frontends/terminal/match-brief.ts';
import { perform } from '../helpers/workflows/operations.ts';
import { publish } from './publish-picture.ts';

// Makes the picture of docs/matching.md from one of the benchmark's screens, and prints the lines that go with it.

const screen = readMockups().find(({ name }) => name === 'adw-mail')!;
const redesigned = screen.items.flatMap((item): Item | Item[] => {
  if (item.text === 'Spam') return [item, { ...item, y: item.y + 38, text: 'Trash' }];
  if (item.text === 'Compose') item.options.fill = '#26a269';
  if (item.x === 11) return { ...item, width: item.width + 20 };
  if (item.x < 165 || item.options.centre) return item;
  return { ...item, x: item.x + 20, width: item.width > 300 ? item.width - 20 : item.width };
});

await withTempDir(openSession(), async (cwd) => {
  const browser = await chromium.launch({ executablePath: '/usr/bin/chromium', args: ['--disable-gpu'] });
  const design = { ...screen, font: 'Noto Sans', form: ['png', '1x'], items: redesigned };
  writeFileSync(join(cwd, 'design.png'), await drawMockup(browser, design, 'Mail'));
  await browser.close();
  const result = await perform('match', openSession({ cwd }), {
    mockup: 'design.png',
    command: screen.command,
    clean: true,
  });
  publish(result.artifacts.marked!, 'match.png');
  console.log(briefOfMatch(result, cwd));
});
