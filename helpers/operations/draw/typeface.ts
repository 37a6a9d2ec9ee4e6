import bidiPackage, { type Bidi } from 'bidi-js';
import type { Font, GlyphRun } from 'fontkit';
import type { Point } from '../../base/geometry.ts';
import type { Session } from '../../base/session.ts';
import { installCommand } from '../../desktop/common/packages.ts';
import { fontsCovering, packagedFont } from './fonts.ts';

interface Run {
  text: string;
  font: Font;
  rightToLeft: boolean;
  /** Where the run's first character stands on the line, counted from the left. */
  place: number;
}

const INVISIBLE = /[\p{Cc}\p{Default_Ignorable_Code_Point}]/u;
const MAX_NAMED_CHARACTERS = 12;

// The package's types describe an ES module, but it is CommonJS.
const bidi: Bidi = (bidiPackage as unknown as () => Bidi)();

/**
 * Measures lines of text and turns them into SVG path data. The renderer's own text layout is not used,
 * because it drops a line that mixes fonts when they disagree on a ligature, and cannot say what it lacks.
 */
export class Typeface {
  /** Above and below the baseline, as fractions of the size. */
  readonly ascent: number;
  readonly descent: number;
  private readonly fonts: Font[];

  /** `texts` is everything that will be drawn, so that installed fonts are searched once, and only if needed. */
  constructor(session: Session, texts: readonly string[], font: Font = packagedFont()) {
    this.ascent = font.ascent / font.unitsPerEm;
    this.descent = Math.abs(font.descent) / font.unitsPerEm;
    this.fonts = [font];
    if (this.missing(texts).length > 0) this.fonts.push(packagedFont());
    const lacking = this.missing(texts).map((character) => character.codePointAt(0)!);
    if (lacking.length > 0) this.fonts.push(...fontsCovering(session, lacking));
  }

  /** The characters that no font has. Each is drawn as an empty box. */
  missing(texts: readonly string[]): string[] {
    const characters = [...new Set(texts.join('\n').normalize())];
    return characters.filter((character) => !INVISIBLE.test(character) && !this.fontFor(character));
  }

  /** The width of one line. */
  measure(line: string, sizePx: number): number {
    return this.shape(line).reduce((sum, [font, run]) => sum + (run.advanceWidth * sizePx) / font.unitsPerEm, 0);
  }

  /** Path data for one line, whose baseline starts at `origin`. */
  outline(line: string, sizePx: number, origin: Point): string {
    let path = '';
    let x = origin.x;
    for (const [font, { glyphs, positions }] of this.shape(line)) {
      const scale = sizePx / font.unitsPerEm;
      for (const [index, { xOffset, yOffset, xAdvance }] of positions.entries()) {
        path += glyphs[index]!.path.transform(
          scale,
          0,
          0,
          -scale,
          x + xOffset * scale,
          origin.y - yOffset * scale,
        ).toSVG();
        x += xAdvance * scale;
      }
    }
    return path;
  }

  /** Splits the line where its font or direction changes, and returns the pieces from left to right. */
  private shape(line: string): [Font, GlyphRun][] {
    const text = line
      .normalize()
      .replaceAll('\t', '    ')
      .replace(/\p{Cc}/gu, '');
    const embedding = bidi.getEmbeddingLevels(text);
    const places: number[] = [];
    for (const [place, index] of bidi.getReorderedIndices(text, embedding).entries()) places[index] = place;
    const runs: Run[] = [];
    let index = 0;
    for (const character of text) {
      const last = runs.at(-1);
      const level = embedding.levels[index]!;
      const font = this.fontFor(character) ?? (INVISIBLE.test(character) ? last?.font : undefined) ?? this.fonts[0]!;
      const rightToLeft = level % 2 === 1;
      const shown = (rightToLeft && bidi.getMirroredCharacter(character)) || character;
      if (last?.font === font && level === embedding.levels[index - 1]) last.text += shown;
      else runs.push({ text: shown, font, rightToLeft, place: places[index] ?? index });
      index += character.length;
    }
    return runs
      .sort((a, b) => a.place - b.place)
      .map(({ text, font, rightToLeft }) => [font, font.layout(text, [], null, null, rightToLeft ? 'rtl' : 'ltr')]);
  }

  private fontFor(character: string): Font | undefined {
    return this.fonts.find((font) => font.hasGlyphForCodePoint(character.codePointAt(0)!));
  }
}

/** The warning for the characters that Typeface.missing lists. */
export function describeMissing(characters: readonly string[]): string {
  const named = characters.slice(0, MAX_NAMED_CHARACTERS).map((character) => {
    return `${character} (U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0')})`;
  });
  const more = characters.length > named.length ? ` and ${characters.length - named.length} more` : '';
  return (
    `no installed font has ${named.join(', ')}${more}, so boxes stand in; install an outline font that does ` +
    `(${process.platform === 'darwin' ? 'add one in Font Book' : installCommand('more fonts')})`
  );
}
